"""Any command at any moment, through the real loop and journal, with restarts."""

from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from doigt.files.settings_loader import load_settings
from doigt.referee.pads import ALL_PADS
from doigt.runtime.ports import Output
from doigt.show.narration import Narrator
from doigt.show.screen import Screen
from doigt.show.signs import Signboard
from doigt.show.soundtrack import Soundtrack
from doigt.show.terminal import PlainLines
from doigt.store.choices import Choices
from doigt.store.history import read_game
from doigt.store.journal import Journal
from doigt.store.location import journal_path
from doigt.table import events, inputs
from doigt.table.actions import ACTIONS
from doigt.table.options import CHOICES, Options, Player
from doigt.web.update import Update
from tests.table.hands import BareHands, deck

DECK = deck("red 1", "red 3", "red 0", "thief 2", "red 3", "double +", "thief 0", "red 2", "red 1")
SEATS = st.integers(1, 4)
LIFTED = st.sampled_from(["1234", "", "2", "13"])
START = inputs.Start((Player(1), Player(2, "Al"), Player(3)), deck=DECK)
COMMANDS = st.one_of(
    st.just(START),
    st.builds(inputs.Do, st.sampled_from(sorted(ACTIONS)), SEATS, st.integers(0, 3)),
    st.builds(inputs.Do, st.sampled_from(["new_game", "undo", "void", "pause", "resume"])),
    st.builds(inputs.Rename, SEATS, st.sampled_from(["Léa 🙂", "Bo", ""])),
    st.builds(inputs.Key, SEATS, st.integers(0, 3)),
    st.builds(inputs.Do, st.just("leave"), SEATS),
    st.builds(inputs.ComeBack, SEATS),
)


class Witness(Output):
    """Notes what each stored game was last announced to be, and has the presenters show it."""

    def __init__(self):
        self.games = {}  # by their numbers in the journal, the last played last
        self.resuming = self._number = None
        self._presenters = [Narrator().messages, Soundtrack().handle, Signboard().handle]

    def handle(self, event, view):
        for present in self._presenters:
            present(event, view)
        if not isinstance(event, events.Changed):
            Update(view, 0, [event]).encode("fr", [])
        if not view.begun or view.box or view.practice or isinstance(event, events.Stopped):
            assert not isinstance(event, events.Verdict), "a verdict came with another game's view"
            return
        if isinstance(event, events.Started) and not event.again:
            self._number = self.resuming if event.resumed else len(self.games) + 1
            self.games[self._number] = self.games.pop(self._number, {})
        game = self.games[self._number]
        if isinstance(event, events.Verdict | events.Undone):
            game["cards"] = event.cards
        elif isinstance(event, events.Started | events.Left | events.Returned):
            game["cards"] = tuple(seat.cards for seat in view.seats)
        if view.card:  # a finished game keeps the names under which it was played
            game["names"] = {seat.seat: seat.name for seat in view.seats}


class AnyMoment(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._folder = TemporaryDirectory()
        self.home = Path(self._folder.name)
        self.witness, self.kept = Witness(), {}
        self._power_on()

    def _power_on(self):
        self.table = table = BareHands(Options().changed(load_settings(self.home).choices))
        self.journal = table.loop.keeper = Journal(self.home, table.loop.post)
        stored = self.journal.latest()
        table.loop.attach(self.witness)
        table.loop.attach(Choices(self.home, table.loop.post))
        table.loop.attach(Screen(SimpleNamespace(show=len)))
        table.loop.attach(PlainLines(lambda: None, lambda: None))
        if stored:
            self._resume(stored)

    def _resume(self, stored):
        if not stored.match.game.over:
            self.witness.resuming = stored.id
            self.table.post(inputs.Restore(stored.match))

    def teardown(self):
        self.journal.close()
        self._folder.cleanup()

    @initialize(cards=st.sampled_from([5, 9]), start=st.sampled_from(["beat", "caller"]))
    def deal(self, cards, start):
        self.table.post(inputs.Choose({"start": start}))
        self.table.post(inputs.Start((Player(1), Player(2), Player(3)), deck=DECK[:cards]))

    @rule(command=COMMANDS)
    def command(self, command):
        self.table.post(command)

    @rule(name=st.sampled_from([name for name, choice in CHOICES.items() if choice.values]))
    def choose_in_the_page(self, name):
        self._choose(name, self.table.view.options.following(name))

    @rule(seats=st.sets(SEATS))
    def give_more_time(self, seats):
        self._choose("wide", tuple(sorted(seats)))

    def _choose(self, name, value):
        if self.table.loop.running:
            self.table.post(inputs.Choose({name: value}))
            assert self.table.view.options.saved[name] == value

    @precondition(lambda self: len(self.witness.games) > 1 and not self.table.view.in_a_call)
    @rule()
    def carry_on_an_older_game(self):
        self._resume(read_game(journal_path(self.home), next(iter(self.witness.games))))

    @rule(pad=st.sampled_from(ALL_PADS[:8]), times=st.integers(1, 3))
    def tap(self, pad, times):
        self.table.tap(pad, times)

    @rule(seconds=st.sampled_from([0.3, 1, 5]))
    def wait(self, seconds):
        self.table.run(seconds)

    @rule(lifted=LIFTED, claimed=st.booleans())
    def play_a_call(self, lifted, claimed):
        self.interrupt_a_call(lifted, claimed, meanwhile=None, after=0)

    @rule(lifted=LIFTED, ending=st.sampled_from([inputs.Do("new_game"), START]))
    def end_the_game_during_a_hit(self, lifted, ending):
        self.interrupt_a_call(lifted, claimed=True, meanwhile=ending, after=0.1)

    @rule(
        lifted=LIFTED,
        claimed=st.booleans(),
        meanwhile=COMMANDS,
        after=st.sampled_from([-1, 0.1, 0.7]),
    )
    def interrupt_a_call(self, lifted, claimed, meanwhile, after):
        table = self.table
        if not table.view.begun:
            table.post(START)
        wanted = table.view.pads
        table.hands_off()
        table.put(*wanted)
        table.run(0.1)
        table.loop.run(table.now + 5, lambda: table.view.secret)
        beat = getattr(table.view.stage, "beat", table.now + 1)
        table.lift(*(pad for pad in wanted if pad[0] in lifted), at=beat)
        table.loop.run(beat + after)
        table.post(*filter(None, [meanwhile]))
        table.loop.run(beat + 0.8)
        table.post(*[inputs.Do("claim")] * claimed)

    @rule()
    def restart(self):
        self.journal.close()
        self._power_on()

    @invariant()
    def what_was_announced_is_stored(self):
        for number, announced in self.witness.games.items():
            scores = read_game(journal_path(self.home), number).standing.scores
            assert tuple(s.cards for s in scores if s.cards is not None) == announced["cards"]
            assert announced["names"].items() <= {s.seat: s.name for s in scores}.items()

    @invariant()
    def the_latest_game_is_the_last_played(self):
        assert read_game(journal_path(self.home)).id == list(self.witness.games)[-1]

    @invariant()
    def cards_are_conserved(self):
        if match := self.table.table.match:
            game = match.game
            held = sum(game.piles, game.draw_pile + game.in_play + game.set_aside)
            assert sorted(map(str, held)) == sorted(map(str, match.setup.deck))

    @invariant()
    def what_is_shown_as_kept_survives(self):
        self.kept |= self.table.view.options.saved
        restarted = Options().changed(load_settings(self.home).choices)
        assert {name: restarted.value(name) for name in self.kept} == self.kept

    @invariant()
    def no_output_has_failed(self):
        assert not self.table.told(events.Notice)


TestAnyMoment = AnyMoment.TestCase
TestAnyMoment.settings = settings(
    max_examples=30,
    stateful_step_count=20,
    phases=[Phase.generate],  # shrinking takes minutes
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
