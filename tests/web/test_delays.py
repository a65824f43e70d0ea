"""Touches that arrive late or out of order, at a table on a virtual clock."""

from collections import Counter
from random import Random

import pytest

from doigt.referee.signals import Edge
from doigt.runtime.ports import Output
from doigt.table import events
from doigt.table.inputs import Key
from doigt.table.options import Options
from doigt.web.fingers import Hand, PageFingers
from doigt.web.messages import Alive, Touch
from tests.table.hands import BareHands

SEATS = (1, 2, 3, 4)


class Page:
    def __init__(self):
        self.hand, self.moves = Hand("network"), 0


class Evening(Output):
    """Two pages, with two seats each."""

    def __init__(self, seed, start):
        self.random = Random(seed)
        self.table = table = BareHands(Options(calls="claim", start=start))
        self.fingers = PageFingers(table.loop.post, simulated=True)
        self.pages = Page(), Page()
        self.on_the_way = []
        table.loop.attach(self)
        table.start(len(SEATS), ["red 8"] * 400)

    def handle(self, event, view):
        self.fingers.follow([event], view, self.table.now)

    def tick(self, now):
        self.on_the_way.sort(key=lambda sent: sent[0])
        while self.on_the_way and self.on_the_way[0][0] <= now:
            _at, page, message = self.on_the_way.pop(0)
            self.fingers.take(page.hand, None, message, now)
        check = self.fingers.follow([], self.table.loop.view, now)
        dues = [check, *(sent[0] for sent in self.on_the_way[:1])]
        return min(filter(None, dues), default=None)

    def move_at_once(self, down):
        now = self.table.now
        for seat in SEATS:
            page = self.pages[seat % 2]
            page.moves += 1
            self.fingers.take(page.hand, None, Touch(f"{seat}R", down, now), now)

    def plan_moves(self, instant, earliest):
        """Gives them in order, and how many fingers are down when the window closes."""
        moves, down = [], len(SEATS)
        for seat in SEATS:
            # The caller lifts, since with no count-in that is what makes the call.
            calling = seat == self.table.view.announcer
            if calling or self.random.random() < 0.5:
                lift = instant + (0 if calling else self.random.uniform(earliest, 0.1))
                moves.append((lift, seat, False))
                if not calling and self.random.random() < 0.15:
                    moves.append((lift + 0.1, seat, True))
                else:
                    down -= 1
        return sorted(moves), down

    def play_a_call(self, late_browser):
        """Gives the true count, those announced, and whether the call is to be played again."""
        table, random = self.table, self.random
        table.skip_events()
        seen = len(table.events)
        counted_in = table.view.options.start == "beat"
        if counted_in:
            table.post(Key(table.view.announcer, 0))
        self.move_at_once(down=True)
        if counted_in:
            instant = table.next(events.CountIn).beat
        else:
            instant = table.next(events.Armed).at + 0.8
        moves, truth = self.plan_moves(instant, -0.2 if counted_in else 0)
        share_delayed = random.choice((0, 0.02, 0.1, 0.5, 1))

        def delay():
            return random.uniform(0, 1) if random.random() < share_delayed else 0.005

        for page in self.pages:
            own = [move for move in moves if self.pages[move[1] % 2] is page]
            handed = [at + (delay() if late_browser else 0) for at, _seat, _down in own]
            for sent, (at, seat, down) in zip(handed, own, strict=True):
                arrives = sent + (0.005 if late_browser else delay())
                self.on_the_way.append((arrives, page, Touch(f"{seat}R", down, at)))
            for at in (instant + step * 0.03 for step in range(-10, 40)):
                alive = Alive(at, page.moves + sum(sent <= at for sent in handed))
                self.on_the_way.append((at + (0.005 if late_browser else delay()), page, alive))
            page.moves += len(own)
        table.loop.attach(self)  # to be woken for them
        table.run(instant + 6 - table.now)
        happened = table.events[seen:]
        counts = [event.counts[0] for event in happened if isinstance(event, events.Count)]
        verdicts = [event for event in happened if isinstance(event, events.Verdict)]
        self.move_at_once(down=False)
        table.run(0.5)
        # With no verdict, a stray finger was thought to have left, and the table armed again.
        return truth, counts, not verdicts or verdicts[-1].doubtful


@pytest.mark.parametrize("late_browser", [False, True], ids=["network", "browser"])
@pytest.mark.parametrize("start", ["beat", "caller"])
def test_with_messages_delayed_by_up_to_a_second_every_count_is_right_or_replayed(
    start, late_browser
):
    evening, tally = Evening(24, start), Counter()
    for _call in range(100):
        truth, counts, replayed = evening.play_a_call(late_browser)
        assert replayed or counts == [truth]
        # A page can vouch for all that it was given, so the network never makes a wrong count.
        assert late_browser or counts in ([], [truth])
        tally[replayed] += 1
    assert min(tally[True], tally[False]) >= 20


@pytest.mark.parametrize(
    ("real", "dated", "slack"), [(9.95, 9.95, 0), (9.6, 9.9, 0.3), (10.5, 10, 0)]
)
def test_a_lift_keeps_its_own_date_up_to_a_tenth_of_a_second_back(real, dated, slack):
    told, hand = [], Hand()
    fingers = PageFingers(told.append, simulated=True)
    fingers.take(hand, None, Touch("1R", True, 5), now=5)
    fingers.take(hand, None, Touch("1R", False, real), now=10)
    assert told[1:] == [Edge("1R", False, pytest.approx(dated), slack=pytest.approx(slack))]
