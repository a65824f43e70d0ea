import pytest
from msgspec.structs import replace

from doigt.files.settings import settings_path
from doigt.files.settings_loader import load_settings
from doigt.referee.timing import TIMINGS
from doigt.store.choices import Choices
from doigt.table.inputs import Configure, Rename, Roster, Start
from doigt.table.options import Player
from tests.store.party import Party


@pytest.fixture
def party(home):
    party = Party()
    party.post(Configure(timing=TIMINGS["expert"]))  # as a flag would
    party.loop.attach(Choices(home, party.loop.post))
    return party


def test_nothing_is_written_until_something_is_chosen(party, home):
    party.post(Start((Player(1), Player(2))))
    party.post(Configure(teach=True))
    party.loop.close()
    assert not home.exists()


def test_only_what_was_chosen_is_remembered(party, home):
    party.post(Configure(lang="fr"))
    party.post(Configure(volume=1, cards="box"))
    settings = load_settings(home)
    assert (settings.language, settings.volume, settings.cards) == ("fr", 1, "box")
    assert settings.timing is None


def test_a_timing_is_remembered_with_its_tempo_and_spares_the_custom_window(party, home):
    home.mkdir()
    settings_path(home).write_text("[custom_window]\nopens = -99\n")
    chosen = replace(TIMINGS["strict"], tempo=800)
    party.post(Configure(timing=chosen))
    assert load_settings(home).timing == chosen
    assert "opens = -99" in settings_path(home).read_text()


@pytest.mark.parametrize(("text", "mode"), [("volume = ", 0o644), ("volume = 2", 0o444)])
def test_a_broken_or_protected_file_is_left_alone_with_one_warning(party, home, text, mode):
    home.mkdir()
    settings_path(home).write_text(text)
    settings_path(home).chmod(mode)
    for volume in (1, 2, 4):
        party.post(Configure(volume=volume))
    assert settings_path(home).read_text() == text
    assert ["will be forgotten" in notice for notice in party.notices] == [True]


def test_the_way_of_calling_the_names_and_the_kind_of_game_are_remembered(party, home):
    party.post(Configure(calls="voice", pace="faster", length="short", commentary="off"))
    party.post(Roster((Player(2, 'Zoé "Z"'), Player(3, bot="mix"))))
    party.post(Rename(4, "a\nb \ud83d"))
    party.post(Configure(calls="claim", deaf=True))  # the microphone failed
    kept = load_settings(home)
    assert (kept.calls, kept.pace, kept.length, kept.commentary) == (
        "voice",
        "faster",
        "short",
        "off",
    )
    assert kept.names == ("", 'Zoé "Z"', "", "a b ?")
