import pytest

from doigt.app.flags import PlayFlags, starting_options
from doigt.files.settings import settings_path
from doigt.files.settings_loader import load_settings
from doigt.store.choices import Choices
from doigt.table.inputs import Choose, Rename, Roster, Start
from doigt.table.options import CHOICES, Options, Player, checked
from tests.store.party import Party

UNUSUAL = {"lang": "fr", "wide": (2, 5), "calls": "voice", "volume": 0, "names": ("", "Léa 🙂")}


@pytest.fixture
def party(home):
    party = Party()
    party.post(Choose({"timing": "expert"}, "unchosen"))  # as a flag would
    party.loop.attach(Choices(home, party.loop.post))
    return party


def next_start(home, **flags):
    return starting_options(PlayFlags(choices=flags), load_settings(home))


@pytest.mark.parametrize("name", CHOICES)
def test_every_choice_that_a_page_sends_is_there_at_the_next_start(party, home, name):
    value = UNUSUAL[name] if name in UNUSUAL else Options().following(name)
    party.post(Choose(checked({name: value})))
    restarted = Options().changed(load_settings(home).choices)
    assert restarted.value(name) == value != Options().value(name)
    assert list(load_settings(home).choices) == [name]


def test_nothing_is_written_until_something_is_chosen(party, home):
    party.post(Start((Player(1), Player(2))))
    party.post(Choose({"teach": True}))
    party.post(Choose({"length": "short"}, "evening"))
    party.loop.close()
    assert not home.exists()


def test_choosing_what_is_already_in_force_is_remembered(party, home):
    party.post(Choose({"calls": "voice"}))
    party.post(Choose({"calls": "claim"}, "unchosen"))  # the microphone failed
    assert next_start(home).calls == "voice"
    party.post(Choose({"calls": "claim", "timing": "expert"}))
    assert (next_start(home).calls, next_start(home).timing.name) == ("claim", "expert")


def test_keeping_the_evenings_choices_keeps_no_flag():
    options = Options().changed({"cards": "box"}).changed({"wide": (3,)}, "evening")
    assert options.unsaved == ("wide",)
    assert (options.saving_all().saved, options.saving_all().unsaved) == ({"wide": (3,)}, ())


def test_a_timing_spares_the_custom_window_and_a_flag_spares_the_tempo(party, home):
    home.mkdir()
    settings_path(home).write_text("more_time = 2\n[custom_window]\nopens = -99\n")
    party.post(Choose({"timing": "strict", "tempo": 800}))
    assert "opens = -99" in settings_path(home).read_text()
    for flags, name in (({}, "strict"), ({"timing": "expert"}, "expert")):
        timing = next_start(home, **flags).timing
        assert (timing.name, timing.tempo, timing.wide) == (name, 800, (2,))


@pytest.mark.parametrize("sent", [{"volume": 5}, {"start": "x"}, {"teach": True}, {"wide": [9]}])
def test_a_page_can_choose_nothing_else(sent):
    with pytest.raises(ValueError):
        checked(sent)


@pytest.mark.parametrize(("text", "mode"), [("volume = ", 0o644), ("volume = 2", 0o444)])
def test_a_broken_or_protected_file_is_left_alone_with_one_warning(party, home, text, mode):
    home.mkdir()
    settings_path(home).write_text(text)
    settings_path(home).chmod(mode)
    for volume in (1, 2, 4):
        party.post(Choose({"volume": volume}))
    assert settings_path(home).read_text() == text
    assert ["will be forgotten" in notice for notice in party.notices] == [True]


def test_names_are_remembered_in_settings_that_windows_saved_as_ansi(party, home):
    home.mkdir()
    settings_path(home).write_bytes("# l’école\r\n".encode("cp1252"))
    party.post(Roster((Player(2, 'Léa "🙂"'), Player(3, bot="mix"))))
    party.post(Rename(4, "a\nb \ud83d"))
    assert next_start(home).names == ("", 'Léa "🙂"', "", "a b ?")
    assert settings_path(home).read_bytes().startswith("# l’école\r\n".encode())
