from statistics import mean, stdev

import pytest
from msgspec import json

from doigt.game import default_deck
from doigt.table import events, inputs
from doigt.table.options import Options, Player
from doigt_sim.bots import BOTS
from doigt_sim.bots.playing import PlayingBots
from doigt_sim.games import play_games
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation
from tests.cli.playing import doigt


def chance_of_winning(bot, against, players, games):
    """The lowest that the games allow, with 95% confidence."""
    return play_games([bot] + [against] * (players - 1), games, seed=1).seats[0].win_rate_95[0]


@pytest.mark.parametrize("players", [2, 4])
def test_the_learner_beats_a_habit_and_the_mix_beats_chance(players):
    assert chance_of_winning("learner", "habit", players, 100) > 1.3 / players
    assert chance_of_winning("mix", "random", players, 100) > 1.3 / players


@pytest.mark.parametrize("bot", BOTS)
def test_nothing_beats_the_mix(bot):
    assert chance_of_winning(bot, "mix", 2, 200) <= 1 / 2


def test_a_seed_fixes_the_statistics():
    flags = "sim", "games", "--players", 3, "--games", 20, "--json", "--seed"
    first = json.decode(doigt(*flags, 1).stdout)
    again, other = (json.decode(json.encode(play_games(["mix"] * 3, 20, s))) for s in (1, 2))
    assert first == again and first["calls"] != other["calls"]
    assert sum(seat["wins"] for seat in first["seats"]) == pytest.approx(20, abs=0.05)


def test_bots_play_a_game_through_the_chips_with_human_timing():
    table = Simulation(rig=Rig(chips=1))
    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, table.rig.move, seed=1))
    levels = ("random", "mix", "learner", "mix")
    players = tuple(Player(seat, bot=level) for seat, level in enumerate(levels, 1))
    table.post(inputs.Start(players, deck=default_deck(4)[::2]))
    assert sum(table.next(events.GameOver, within=1000).cards) >= 14
    lifts = [ms for e in table.events if isinstance(e, events.Count) for ms in e.lifts.values()]
    assert -70 < mean(lifts) < -10 and 30 < stdev(lifts) < 90


@pytest.mark.parametrize("start", ["beat", "caller"])
def test_bots_play_at_seats_that_have_no_pads(start):
    table = Simulation(Options(start=start), rig=Rig(chips=1))
    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, table.rig.move, seed=1))
    players = tuple(Player(seat, bot="mix") for seat in (1, 7, 8))
    table.post(inputs.Start(players, deck=default_deck(3)[::4]))
    assert sum(table.next(events.GameOver, within=300).cards) >= 7
    assert {"7R", "8R"} <= set(table.loop.view.out)
    assert not any(event.doubt for event in table.events if isinstance(event, events.Verdict))


@pytest.mark.parametrize("kind", [None, "ideal", "cardboard"])
def test_bots_play_a_game_with_no_count_in(kind):
    table = Simulation(Options(start="caller"), rig=Rig(table=kind or "ideal", chips=1))
    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, kind and table.rig.move, 1))
    players = tuple(Player(seat, bot="mix") for seat in (1, 2, 3))
    table.post(inputs.Start(players, deck=default_deck(3)[::4]))
    assert sum(table.next(events.GameOver, within=300).cards) >= 7
    counts = [event for event in table.events if isinstance(event, events.Count)]
    assert not any(isinstance(event, events.CountIn) for event in table.events)
    # On cardboard the sensor may doubt a finger, and stop a call through no fault of a bot.
    assert kind == "cardboard" or not any(isinstance(e, events.Stopped) for e in table.events)
    assert sum(isinstance(e, events.Verdict) and e.doubtful for e in table.events) <= 1
    assert not any(count.faults for count in counts)
    assert 100 < mean(ms for count in counts for ms in count.lifts.values()) < 200


def against_bots(start):
    table = Simulation(Options(start=start), rig=Rig(chips=1))
    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, table.rig.move, seed=2))
    bots = (Player(seat, bot="coin") for seat in (2, 3, 4, 5))
    table.post(inputs.Start((Player(1), *bots), first=1, deck=default_deck(5)[:12]))
    table.put("1R")
    return table


@pytest.mark.parametrize("stays", [False, True])
def test_bots_react_to_a_persons_call_and_then_make_their_own(stays):
    table = against_bots("caller")
    table.next(events.Armed)
    table.run(1)
    table.lift("1R")
    table.put("1R", at=table.clock.now() + (0.15 if stays else 1))
    count = table.next(events.Count)
    reactions = [ms for pad, ms in count.lifts.items() if pad != "1R"]
    assert reactions and all(100 < ms < 400 for ms in reactions)
    assert (count.counts, count.faults) == ((4 + stays - len(reactions),), ())
    assert table.next(events.Verdict).outcome == "miss"
    assert table.next(events.Armed).announcer == 2
    assert table.next(events.Beat, within=2).call is not None


def test_bots_are_back_in_time_for_a_quick_miss():
    table = against_bots("beat")
    beat = table.next(events.CountIn).beat
    table.lift("1R", at=beat)
    table.put("1R", at=beat + 0.7)
    assert table.next(events.CountIn).beat - beat < 4


def test_a_bot_whose_finger_is_not_felt_presses_again():
    table, missed = Simulation(rig=Rig(chips=1)), []

    def move(pad, down, at):
        if down and not missed:
            missed.append(pad)
        else:
            table.rig.move(pad, down, at)

    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, move, seed=1))
    table.post(inputs.Start(tuple(Player(seat, bot="mix") for seat in (1, 2, 3))))
    assert table.next(events.Awaited, events.CountIn).why == "finger"
    table.next(events.CountIn, within=2)


def quit_a_game_with_bots(kind, ms):
    table = Simulation(rig=Rig(seed=ms, table=kind, chips=1))
    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, table.rig.move, seed=1))
    table.post(inputs.Roster((Player(1),)))
    table.run(2)
    table.post(inputs.Start((Player(1), Player(3, bot="steady"), Player(4, bot="steady"))))
    table.run(ms / 1000)
    table.post(inputs.Do("new_game"))
    return table


@pytest.mark.parametrize("kind", ["ideal", "cardboard"])
def test_a_bots_finger_landing_or_resting_as_its_game_is_quit_takes_no_seat(kind):
    for ms in (*range(170, 370, 14), 600):
        table = quit_a_game_with_bots(kind, ms)
        for _look in range(30):
            assert [seat.seat for seat in table.view.seats] == [1], ms
            table.run(0.02)
        assert not any(isinstance(event, events.Joined) for event in table.events)


def test_a_person_can_take_the_seat_that_a_bot_has_just_left():
    table = quit_a_game_with_bots("ideal", 600)
    table.run(0.5)
    table.put("3R")
    assert table.next(events.Joined, within=1).seat == 3
