"""Games by voice on the virtual clock: recordings into the microphone, fingers onto the chips."""

import shutil
from functools import partial
from pathlib import Path

import pytest

from doigt.game import Outcome
from doigt.table import events, inputs
from doigt.table.match import Ruling
from doigt.table.options import Options, Player
from doigt.table.view import Phase
from doigt.voice.count import ORDER, PACE_S
from doigt.voice.embedding import SIZE
from doigt.voice.output import Hearing
from doigt.voice.profiles import ProfileStore
from doigt_sim.simulation import Simulation
from tests.voice.simulated_microphone import SimulatedMicrophone

FIXTURES = Path(__file__).parents[1] / "fixtures"
ADDED = "pl"  # a language with no prototypes, in which newcomers are asked to count
ANA = (Player(1, "Ana"), Player(2, bot="mix"), Player(3, bot="mix"))
PEOPLE = (Player(1), Player(2), Player(3))


class VoiceTable(Simulation):
    def __init__(self, home, synthetic, model, players=ANA, delay=0.0, begin=True, **options):
        super().__init__(Options(calls="voice", **options))
        self.profiles = ProfileStore(home)
        self.synthetic = synthetic
        self.microphone = SimulatedMicrophone(self.clock.now, delay)
        self.loop.attach(self.microphone)
        self.loop.attach(Hearing(lambda: self.microphone, self.profiles, self.loop.post, model))
        self.post(inputs.Start(players) if begin else inputs.Roster(players))

    def enrol(self, voice="en", counts=(), first=1, pace=PACE_S):
        """Counts for one player, wrongly at first if `counts` are given. Lists the cues."""
        cues, counts, kinds = [], list(counts), (events.Cued, events.Waiting, events.Lobby)
        while isinstance(cued := self.next(*kinds), events.Cued) or not cues:
            if isinstance(cued, events.Cued):
                cues.append(cue := self.view.stage.cue)
                words = () if cue.done else counts.pop(0) if counts else ORDER
                for place, word in enumerate(words):
                    if word is not None:
                        at = cue.ticks[first] + place * pace
                        self.microphone.say(self.synthetic(word, 0, voice), at)
        return cues

    def call(self, word, lift=(), onset=0.0, voice="en", forget=True):
        """Runs to the count."""
        self.run(0.1)
        self.lift(*(pad for pad in self.rig.pads if pad not in self.view.pads))
        self.put(*self.view.pads)
        if forget:
            self.forget_events()
        beat = self.next(events.CountIn).beat
        self.lift(*lift, at=beat)
        if word is not None:
            self.microphone.say(self.synthetic(word, 2, voice), beat + onset)
        return self.next(events.Count)

    def claim(self):
        self.run(0.8)
        assert self.view.phase is Phase.CLAIM
        self.tap(f"{self.view.announcer}R", 2)
        return self.next(events.Verdict)

    def takes(self, number):
        """How many are stored for Ana."""
        self.loop.close()
        profile = self.profiles.load("Ana")
        return len(profile.takes["en"].get(number, ())) if profile else 0

    def notices(self):
        return [e.message.format(**e.values) for e in self.events if isinstance(e, events.Notice)]


@pytest.fixture
def new_table(home, synthetic, speech_model):
    return partial(VoiceTable, home, synthetic, speech_model)


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture(scope="module")
def enrolled(tmp_path_factory, synthetic, speech_model):
    home = tmp_path_factory.mktemp("enrolled")
    table = VoiceTable(home, synthetic, speech_model, begin=False)
    table.post(inputs.AskVoice(1, "enrol"))
    began = table.clock.now()
    return home, table.enrol(), table.clock.now() - began


@pytest.fixture
def returning(home, enrolled, new_table):
    shutil.copytree(enrolled[0], home)
    return new_table


@pytest.mark.parametrize("lang", ["en", "fr", "fr-ca"])
def test_a_stranger_is_heard_from_the_first_call_in_the_tables_language(new_table, lang):
    table = new_table(lang=lang)
    assert table.call(3, onset=0.1, voice=lang[:2]).counts == (3,)
    counted = table.clock.now()
    verdict = table.next(events.Verdict)
    assert (verdict.outcome, verdict.call, table.view.last.source) == (Outcome.HIT, 3, "voice")
    assert table.view.last.onset_ms == pytest.approx(100, abs=40)
    assert table.clock.now() - counted < 0.3
    assert table.takes(3) == 0


def call_with_no_count_in(table, word, onset, lifts):
    """Times are from the first lift. Gives that instant, and the count."""
    table.put(*table.view.pads)
    first = table.next(events.Armed).at + 2
    table.microphone.say(table.synthetic(word), first + onset)
    for pad, after in lifts.items():
        table.lift(pad, at=first + after)
    return first, table.next(events.Count)


@pytest.mark.parametrize("onset", [-0.3, 0.2])
def test_with_no_count_in_the_word_dates_the_call(new_table, onset):
    table = new_table(PEOPLE, start="caller")
    first, count = call_with_no_count_in(table, 1, onset, {"2R": 0, "3R": 0.05})
    assert (count.beat - first, count.counts) == (pytest.approx(onset, abs=0.04), (1,))
    verdict = table.next(events.Verdict)
    assert (verdict.outcome, verdict.call) == (Outcome.HIT, 1)


@pytest.mark.parametrize(("word", "onset"), [("banana", -0.3), (1, -1.2)])
def test_another_word_or_an_earlier_number_leaves_the_lift_to_date_it(new_table, word, onset):
    table = new_table(PEOPLE, start="caller")
    first, count = call_with_no_count_in(table, word, onset, {"2R": 0, "3R": 0.05})
    assert count.beat == pytest.approx(first, abs=0.03)
    assert table.claim().outcome is Outcome.HIT
    assert table.view.last.source == "claim"


def test_a_number_with_no_lift_makes_no_call(new_table, synthetic):
    table = new_table(PEOPLE, start="caller")
    table.put(*table.view.pads)
    table.microphone.say(synthetic(3), table.next(events.Armed).at + 0.5)
    table.run(3)
    assert (table.view.phase, table.view.last) == (Phase.ARMED, None)


def test_a_change_of_language_is_heard_at_the_next_call(table):
    table.post(inputs.Choose({"lang": "fr"}))
    table.call(0, voice="fr")
    assert table.next(events.Verdict).call == 0


def test_enrolment_is_one_count_in_under_ten_seconds_and_stores_no_sound(enrolled):
    home, cues, seconds = enrolled
    assert [(c.seat, c.number, c.done, c.total) for c in cues[:10]] == [
        (1, (done + 1) % 10, done, 10) for done in range(10)
    ]
    assert seconds < 10
    takes = ProfileStore(home).load("Ana").takes["en"]
    assert [len(take) for each in takes.values() for take in each] == [SIZE * 2] * 10
    assert [path.suffix for path in home.rglob("*") if path.is_file()] == [".json"]


def test_a_returning_player_is_heard_in_the_language_that_they_counted_in(returning):
    table = returning(lang="fr")
    table.call(2, lift=["2R"])
    assert table.next(events.Verdict).call == 2


def test_in_french_a_count_with_a_word_missing_or_one_too_many_is_asked_for_again(new_table):
    table = new_table(lang=ADDED)
    cues = table.enrol("fr", counts=[ORDER[1:], (0, *ORDER)])
    assert [cue.again for cue in cues if not cue.done] == [False, True, True]
    table.call(2, lift=["2R"], voice="fr")
    assert table.next(events.Verdict).call == 2


@pytest.mark.parametrize("voice", ["en", "fr"])
def test_a_count_from_0_to_9_is_not_learnt_one_too_high(new_table, voice):
    table = new_table(lang=ADDED)
    table.enrol(voice, counts=[range(10)])
    table.call(2, voice=voice)
    assert table.next(events.Verdict).call == 2


def test_a_count_that_ends_in_ten_leaves_0_to_its_prototype(new_table):
    table = new_table(lang=ADDED)
    table.enrol(counts=[range(1, 11)])
    table.call(0)
    assert table.next(events.Verdict).call == 0
    assert (table.takes(9), table.takes(0)) == (1, 0)


@pytest.mark.parametrize(("first", "pace"), [(0, 0.5), (3, 0.8)])
def test_a_count_off_the_beeps_still_gives_each_word_its_number(new_table, first, pace):
    table = new_table(lang=ADDED)
    assert not any(cue.again for cue in table.enrol(first=first, pace=pace))
    table.call(2)
    assert table.next(events.Verdict).call == 2


def test_ten_words_with_a_hole_among_them_are_never_learnt(new_table):
    table = new_table(lang=ADDED)
    table.enrol(counts=[(1, 2, None, 4, 5, 6, 7, 8, 9, "ten", 0)] * 3)
    assert table.profiles.names() == []
    [notice] = table.notices()
    assert notice.startswith("The count of seat 1 was unclear")


def test_in_an_added_language_each_player_counts_and_keeps_their_own_words(new_table, synthetic):
    table = new_table((ANA[0], Player(2, "Bo"), ANA[2]), lang=ADDED)
    began = table.clock.now()
    for seat, voice in ((1, "es"), (2, "de")):
        while table.next(events.Cued).seat != seat:
            pass
        for word, at in zip(ORDER, table.view.stage.cue.ticks[1:], strict=False):
            table.microphone.say(synthetic(word, 0, voice), at)
    table.next(events.Waiting)
    assert table.clock.now() - began < 20
    for voice in ("es", "de"):
        table.call(2, voice=voice)
        assert table.next(events.Verdict).call == 2
    assert {table.profiles.load(name).counted_in for name in ("Ana", "Bo")} == {"own"}


@pytest.mark.parametrize("format_", [1, 2])
def test_a_stored_voice_is_heard_where_no_stranger_would_be(home, new_table, format_):
    shutil.copytree(FIXTURES / f"format_{format_}/voices", home / "voices")
    table = new_table(lang=ADDED)
    table.call(3)
    assert table.next(events.Verdict).call == 3


def test_a_voice_of_format_1_goes_on_learning_and_its_file_is_left_as_it_is(
    home, new_table, doubting
):
    shutil.copytree(FIXTURES / "format_1/voices", home / "voices")
    [path] = home.glob("voices/*")
    stored = path.read_bytes()
    table = new_table()
    table.call(3)
    table.claim()
    assert [table.takes(number) for number in range(10)] == [2, 2, 2, 3, 2, 2, 2, 2, 2, 2]
    assert (path.read_bytes(), table.profiles.names()) == (stored, ["Ana"])
    assert table.profiles.forget_all() == 1
    assert [*home.glob("voices/*")] == []


@pytest.mark.parametrize(("gain_db", "after"), [(24, 18), (0, 0), (-30, -24)])
def test_a_shout_turns_the_microphone_down_and_a_faint_number_turns_it_up(table, gain_db, after):
    table.microphone.gain_db = gain_db
    table.call(3)
    table.run(1)
    assert table.microphone.gain_db == after


def test_the_count_does_not_sway_what_is_heard(table):
    table.call(1)
    verdict = table.next(events.Verdict)
    assert (verdict.outcome, verdict.call) == (Outcome.MISS, 1)


@pytest.mark.parametrize(
    ("onset", "delay", "outcome"),
    [(0.33, 0, Outcome.HIT), (0.5, 0, Outcome.MISS), (0.33, 0.2, Outcome.HIT)],
)
def test_only_a_clearly_late_call_misses(new_table, onset, delay, outcome):
    table = new_table(delay=delay)
    table.call(1, lift=["2R", "3R"], onset=onset)
    verdict = table.next(events.Verdict)
    assert (verdict.call, verdict.outcome) == (1, outcome)


@pytest.mark.parametrize("word", [None, "banana", 7])
def test_silence_another_word_or_an_illegal_number_falls_back_to_a_claim(table, word):
    table.call(word)
    assert table.view.stage.listening
    assert table.next(events.Unheard).seat == 1
    assert table.claim().outcome is Outcome.HIT
    assert table.notices() == []
    assert table.takes(3) == 0


@pytest.fixture
def doubting(monkeypatch):
    monkeypatch.setattr("doigt.voice.recogniser.Guess.number", lambda guess, highest: None)


def test_a_claimed_call_is_learnt(table, doubting):
    table.call(3)
    table.claim()
    assert table.takes(3) == 1


def test_a_claim_of_a_number_that_was_not_said_is_not_learnt(table, doubting):
    table.call(2)
    assert table.claim().call == 3
    assert (table.takes(2), table.takes(3)) == (0, 0)


@pytest.mark.parametrize("dispute", [inputs.Do(Ruling.REJECT), inputs.Do("undo")])
def test_a_claim_taken_back_is_not_learnt(table, doubting, dispute):
    table.call(3)
    table.claim()
    table.post(dispute)
    assert table.takes(3) == 0


def test_a_voice_forgotten_during_a_game_stays_forgotten(returning, doubting):
    table = returning()
    table.call(3)
    table.claim()
    assert table.profiles.forget(" ANA ")
    table.loop.close()
    assert table.profiles.names() == []


def test_the_table_overrules_the_number_heard(table):
    table.call(1)
    table.next(events.Verdict)
    table.post(inputs.Do(Ruling.CORRECT, number=3))
    assert table.next(events.Verdict).outcome is Outcome.HIT


def test_a_nameless_voice_is_heard_but_not_stored(home, new_table):
    table = new_table((Player(1), *ANA[1:]), lang=ADDED)
    table.enrol()
    table.call(3)
    assert table.next(events.Verdict).call == 3
    assert not home.exists()
    table.post(inputs.Do("new_game"), inputs.Start((Player(1), *ANA[1:])))
    assert table.next(events.Cued).seat == 1


def test_a_player_who_enrols_in_the_lobby_is_not_asked_again(new_table):
    players = (Player(1), Player(2, "Bo"), ANA[2])
    table = new_table(players, begin=False, lang=ADDED)
    table.run(1)
    assert (table.view.phase, table.view.stage.known_voices) == (Phase.LOBBY, ())
    table.post(inputs.AskVoice(1, "enrol"))
    assert {cue.seat for cue in table.enrol()} == {1}
    table.run(10)
    assert (table.view.phase, table.view.stage.known_voices) == (Phase.LOBBY, (1,))
    assert len(table.view.seats) == 3
    table.post(inputs.Start(players))
    assert table.next(events.Cued).seat == 2
    table.post(inputs.Do(inputs.Request.SKIP_ENROLMENT))
    table.call(3)
    assert table.next(events.Verdict).call == 3


def test_the_lobby_knows_a_returning_player_by_name_and_can_forget_them(returning):
    table = returning(players=(Player(1, "An"), Player(2, " ana")), begin=False)
    table.run(1)
    assert table.view.stage.known_voices == (2,)
    table.post(inputs.AskVoice(1, "forget"), inputs.AskVoice(5, "forget"))
    table.run(1)
    assert table.profiles.names() == ["Ana"]
    table.post(inputs.AskVoice(2, "forget"))
    table.run(1)
    assert (table.view.stage.known_voices, table.profiles.names()) == ((), [])


def test_a_skip_in_the_lobby_goes_back_to_it_and_bots_are_never_cued(new_table):
    table = new_table(begin=False)
    table.post(inputs.AskVoice(2, "enrol"), inputs.AskVoice(1, "enrol"))
    assert table.next(events.Cued).seat == 1
    assert [seat.name for seat in table.view.seats] == ["Ana"]
    table.tap("1R", 2)
    table.run(20)
    assert (table.view.phase, table.view.stage.known_voices) == (Phase.LOBBY, ())
    assert sum(isinstance(event, events.Cued) for event in table.events) == 1


def test_one_player_skips_and_one_stays_silent_and_both_claim(new_table):
    table = new_table((Player(1), Player(2), ANA[2]), lang=ADDED)
    table.next(events.Cued)
    table.tap("1R", 2)
    table.run(20)
    asked = [e.seat for e in table.events if isinstance(e, events.Cued) and e.number == 1]
    assert asked == [1, 2, 2]
    assert table.notices() == ["No voice was heard from seat 2, so nothing was learnt."]
    table.call(3)
    assert not table.view.stage.listening
    assert table.claim().outcome is Outcome.HIT


def test_enrolment_waits_out_a_pause(new_table, synthetic):
    table = new_table(lang=ADDED)
    table.microphone.say(synthetic(1), table.next(events.Cued).beat)
    assert table.next(events.Cued).number == 2
    table.post(inputs.Do("pause"))
    table.run(30)
    assert table.view.phase is Phase.PAUSED
    table.post(inputs.Do("resume"))
    assert table.next(events.Cued).number == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:500],
        lambda text: text.replace('"version":2', '"version":3'),
        lambda text: text.replace('"0":["', '"0":["AAAA'),
    ],
)
def test_an_unreadable_voice_is_named_and_left_as_it_is(home, returning, spoil):
    [path] = home.glob("voices/*")
    path.write_text(spoilt := spoil(path.read_text()))
    table = returning()
    table.call(3, forget=False)
    assert table.next(events.Verdict).call == 3
    [notice] = table.notices()
    assert "Ana is damaged" in notice
    assert path.read_text() == spoilt
    assert table.profiles.names() == []
    [damage] = table.profiles.damaged()
    assert "Ana is damaged" in damage


def test_a_microphone_pulled_out_leaves_the_game_to_claims(table):
    table.microphone.read = list
    table.call(3)
    assert table.claim().outcome is Outcome.HIT
    table.run(3)
    [notice] = table.notices()
    assert notice.startswith("The microphone has stopped")
    assert table.view.options.calls == "claim"
