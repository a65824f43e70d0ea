"""A verdict goes by the edges' times, and once the number is out nobody gets out of it."""

import pytest

from doigt.referee.pads import ALL_PADS
from doigt.referee.signals import Edge, PadsBack, PadsOut
from doigt.runtime.ports import Output
from doigt.table import events, inputs
from doigt.table.inputs import Request
from doigt.table.options import Player
from tests.table.hands import BareHands, Hands


@pytest.fixture
def table():
    table = Hands()
    table.start(3, ["red 8"] * 9)
    return table


def run_to(table, moment):
    table.run(moment - table.now)


def stop_play(table, since, until):
    """The sensing goes on, and what it saw is read all at once."""
    run_to(table, since)
    unread = []
    while table.now < until:
        unread += table.sensing.wait(until)
    table.post(*(signal for signal in unread if isinstance(signal, inputs.Input)))


def test_a_lift_that_an_output_owed_during_a_stop_is_counted(table):
    beat = table.count_in().beat
    lifts = [Edge("2R", False, beat)]
    bot = Output()
    bot.tick = lambda now: beat if now < beat else table.loop.post(lifts.pop()) if lifts else None
    table.loop.attach(bot)
    stop_play(table, beat - 0.1, beat + 1)
    assert table.next(events.Count).counts == (2,)


@pytest.mark.parametrize("stopped", [(0.4, 1.2), (-0.1, 1.2), (0.4, 0.8), (0.6, 4.0), (0.4, 4.0)])
def test_a_claim_made_while_the_play_process_is_stopped_counts(table, stopped):
    beat = table.count_in().beat
    table.lift("1R", at=beat)
    for number, after in enumerate((0.62, 0.74, 0.86, 0.98)):
        table.clock.at(beat + after, lambda down=number % 2 == 0: table.rig.move("1R", down))
    stop_play(table, beat + stopped[0], beat + stopped[1])
    verdict = table.next(events.Verdict)
    assert (verdict.outcome, verdict.call) == ("hit", 2)


@pytest.mark.parametrize("after", [0.1, 0.3, 0.6])
@pytest.mark.parametrize(
    ("command", "then"),
    [
        (inputs.Do(Request.SHUT_DOWN), events.Requested),
        (inputs.Do(Request.RECALIBRATE), events.Requested),
        (inputs.Do("pause"), events.Paused),
        (inputs.Do("new_game"), events.Lobby),
        (inputs.Do("leave", 2), events.Left),
        (inputs.Start((Player(1), Player(2))), events.Started),
    ],
)
def test_a_command_after_the_beat_waits_for_the_verdict(table, command, then, after):
    run_to(table, table.count_in().beat + after)
    table.post(command)
    table.next(events.Count)
    table.tap("1R", 2)
    assert table.next(events.Verdict, then).outcome == "hit"
    table.next(then, within=0.1)


@pytest.mark.parametrize("after", [0.01, 0.3, 0.44])
def test_fingers_that_a_page_loses_after_the_beat_stay_until_the_count(table, after):
    run_to(table, table.count_in().beat + after)
    table.post(inputs.Interrupt(("2R",)))
    count = table.next(events.Count, events.Stopped)
    assert (count.counts, count.faults) == ((3,), ())
    assert table.next(events.Verdict).outcome == "miss"
    assert table.view.stage.missing == (2,)


def test_fingers_that_a_page_loses_before_the_beat_stop_the_count_in(table):
    run_to(table, table.count_in().beat - 0.1)
    table.post(inputs.Interrupt(("2R",)))
    assert table.next(events.Count, events.Stopped) == events.Stopped()


def test_after_an_outage_three_taps_alone_open_no_menu(table):
    table.post(Edge("1L", True, table.now), PadsOut(ALL_PADS, "lost", "0x5A"), PadsBack(ALL_PADS))
    table.run(1)
    table.tap("1R", 3)
    assert table.view.phase == "waiting"


class Saved(list):
    keep = list.append


@pytest.mark.parametrize("cards", [5, 9])
def test_a_verdict_is_saved_and_shown_before_the_new_game_that_waited_for_it(cards):
    saved, views, witness = Saved(), {}, Output()
    witness.handle = lambda event, view: views.update({type(event): view})
    table = BareHands(outputs=[witness], keeper=saved)
    table.start(3, ["red 8"] * cards)
    table.call({})
    table.post(inputs.Do("new_game"), inputs.Do("claim"))
    assert (saved[-2].game.sizes, saved[-1]) == ((2, 1, 1), None)
    assert [seat.cards for seat in views[events.Verdict].seats] == [2, 1, 1]
    assert views[events.Lobby].phase == "lobby"


def test_a_name_given_on_the_final_scores_is_for_the_next_game():
    table = BareHands()
    table.start(3, ["red 8"] * 5)
    table.post(inputs.Rename(1, "Al"))
    table.play({})
    assert table.next(events.GameOver) == events.GameOver((1,), (2, 1, 1), ("Al",))
    finished = table.table.match
    table.post(inputs.Rename(1, "Bo"))
    assert table.table.match is finished and table.view.seats[0].name == "Al"
    table.post(inputs.Do("rematch"))
    assert table.view.seats[0].name == "Bo"
