"""`touch` alone: frames in, edges out."""

from random import Random

import pytest

from doigt.referee.pads import ALL_PADS
from doigt.referee.signals import Edge, Gap, PadsBack, PadsOut
from doigt.touch.bank import Bank
from tests.touch.frames import BARE, finger, moves, nothing, path, signals, wavering

TWELVE = ALL_PADS[:12]


def near(*times, within):
    return [(n % 2 == 0, pytest.approx(at * 1000, abs=within)) for n, at in enumerate(times)]


def doubts(told):
    return [edge for edge in told if isinstance(edge, Edge) and edge.doubtful]


@pytest.mark.parametrize(("depth", "peel"), [(25, 0.006), (25, 0.1), (91, 0.1), (450, 0.006)])
def test_a_finger_of_any_depth_is_dated_by_the_middle_of_its_peel(depth, peel):
    told = signals({"1L": finger(depth, 0.5, 3.0013, peel=peel, hover=0.2), "1R": nothing}, 4)
    assert moves(told, "1L") == near(0.5, 3.0013, within=2 + 80 * peel)
    assert moves(told, "1R") == [] and doubts(told) == []


def test_a_deep_finger_s_slow_lift_says_how_far_out_its_date_may_be():
    """Pressure follows the counts here, so the middle of the peel in load is 28 ms early."""
    drop = wavering(wavering(finger(400, 0.5, 12.2, peel=0.1, hover=0.2), 0.1, 10), 0.25, 0.7)
    (lift,) = (edge for edge in signals({"1L": drop}, 13) if not (edge.down or edge.doubtful))
    assert abs(lift.at - 12.2) < lift.slack + 0.01 < 0.05


def test_a_lift_is_dated_between_two_frames():
    for at in (2.0003, 2.0011, 2.0022, 2.0034):
        told = signals({"1L": finger(91, 0.5, at, peel=0.008)}, 2.5)
        assert moves(told, "1L")[1][1] == pytest.approx(at * 1000, abs=0.5)


@pytest.mark.parametrize(("step", "jitter"), [(0.001, 0), (0.01, 0), (0.02, 0), (0.006, 0.8)])
def test_frames_may_come_at_any_rate(step, jitter):
    told = signals(
        {"1L": finger(150, 0.5, 2.5, 3.5, 3.7, peel=0.04)}, 4.5, step=step, jitter=jitter
    )
    assert moves(told, "1L") == near(0.5, 2.5, 3.5, 3.7, within=10)


@pytest.mark.parametrize("hertz", [50, 60])
def test_hum_tremor_and_wander_lift_no_finger(hertz):
    drop = finger(200, 0.5, 9, peel=0.05, hover=0.15)
    restless = wavering(wavering(wavering(drop, 0.15, hertz), 0.12, 10), 0.25, 0.9)
    told = signals({"1L": restless}, 10, noise=4)
    assert moves(told, "1L") == near(0.5, 9, within=15) and doubts(told) == []


def eased_to(share):
    eased = 200 * share
    drop = path((0.5, 0), (0.52, 200), (3, 200), (3.04, eased), (3.3, eased), (3.34, 200))
    return signals({"1L": wavering(drop, 0.1, 10)}, 4, noise=2)


def test_a_feint_is_nothing_and_a_return_is_two_moves_and_between_them_it_is_not_sure():
    assert len(moves(eased_to(0.7), "1L")) == 1
    assert moves(eased_to(0.1), "1L") == near(0.51, 3.02, 3.32, within=8)
    assert doubts(eased_to(0.1)) == []
    assert [edge.down for edge in doubts(eased_to(0.43))] == [False, True]


def test_a_finger_that_leaves_very_slowly_is_let_go_with_a_doubt():
    told = signals({"1L": path((0.5, 0), (0.52, 200), (3, 200), (6, 0))}, 7)
    assert [(edge.down, edge.doubtful) for edge in told] == [(True, False), (False, True)]


def test_a_leak_is_no_finger_and_hides_none():
    heavy, other = finger(130, 0.5, 4.0, 5, 8), finger(130, 0.8, 4.5, 5.3, 8)
    light = finger(45, 6, 7.5, peel=0.03, hover=0.2)
    drops = {"1R": heavy, "2R": lambda at: light(at) + (heavy(at) + other(at)) / 5, "3R": other}
    told = signals(drops, 9)
    assert moves(told, "2R") == near(6, 7.5, within=6) and doubts(told) == []


def test_a_second_fall_shows_that_the_first_was_no_lift():
    rolls = path((0.5, 0), (0.52, 100), (3, 100), (3.04, 45), (3.3, 45), (3.34, 0))
    told = signals({"1L": rolls}, 4)
    assert moves(told, "1L") == near(0.51, 3.32, within=5) and doubts(told) == []


@pytest.mark.parametrize(("hover", "doubtful"), [(0.0, True), (0.22, False)])
def test_what_a_lift_leaves_is_learnt_from_the_table(hover, doubtful):
    times = [0.5 + 1.5 * number for number in range(25)]
    earlier, last = finger(100, *times, hover=hover), path((40, 0), (40.02, 75))
    told = signals({"1L": lambda at: earlier(at) - last(at)}, 41, step=0.008)
    assert (told[-1].down, told[-1].doubtful) == (False, doubtful)
    assert doubts(told[:-1]) == []


def test_one_very_deep_touch_leaves_no_mark():
    deep, usual = finger(533, 2, 2.5), finger(60, 0.5, 1, 9, 9.5, 10, 10.5)
    told = signals({"1L": lambda at: deep(at) + usual(at)}, 11)
    assert moves(told, "1L") == near(0.5, 1, 2, 2.5, 9, 9.5, 10, 10.5, within=5)


@pytest.mark.parametrize("step", [0.014, 0.025, 0.035])
def test_quick_taps_are_felt_between_slow_frames(step):
    times = [0.5 + 0.11 * number for number in range(12)]
    told = signals({"1L": finger(80, *times, peel=0.04, hover=0.3)}, 2.5, step=step, noise=0.5)
    assert moves(told, "1L") == near(*times, within=20) and doubts(told) == []


def test_bare_levels_that_jump_are_named_and_followed():
    jumps = dict(zip(TWELVE[:6], (70, -110, 0, 100, -40, 0), strict=True))
    stays = finger(91, 0.5, 1, 1.5, 2, 5, 6)

    def drop(pad):
        return lambda at: jumps[pad] * (at > 3) + stays(at) * (pad == "2R")

    told = signals({pad: drop(pad) for pad in jumps}, 7, seated=TWELVE)
    assert [each.cause for each in told if isinstance(each, PadsOut)] == ["jolted"]
    assert moves(told, "2R") == near(0.5, 1, 1.5, 2, 5, 6, within=5)
    assert {each.pad for each in told if isinstance(each, Edge)} == {"2R"}


def test_two_fingers_that_share_one_way_back_to_the_board_both_rest():
    first = path((0.5, 0), (0.52, 100), (2, 100), (2.04, 27), (4, 27), (4.02, 0))
    told = signals({"1L": first, "1R": finger(27, 2.02, 4.01, peel=0.04)}, 5)
    assert moves(told, "1L") == near(0.51, 4.01, within=8)
    assert moves(told, "1R") == near(2.02, 4.01, within=15)


def test_a_lift_is_not_hidden_by_the_other_hand_landing_just_after_it():
    drops = {"1L": finger(100, 0.5, 2, hover=0.2), "1R": finger(100, 2.1, peel=0.1)}
    assert moves(signals(drops, 3), "1L") == near(0.5, 2, within=5)


@pytest.mark.parametrize("seed", range(20))
def test_any_levels_give_edges_in_order(seed):
    random, bank, told, at = Random(seed), Bank(ALL_PADS[:3]), [], 0.0
    levels, noise = [BARE] * 3, random.choice((0, 0, 1, 8))
    for _stretch in range(40):
        levels[random.randrange(3)] = random.choice((0, 1, 200, 500, 640, 690, BARE, BARE, 1023))
        step = random.choice((0.004, 0.014, 0.035, 0.3))
        bank.between_calls = random.random() < 0.5
        for _frame in range(random.choice((1, 3, 10, 50))):
            at += step
            told += bank.feed(at, [max(0, round(random.gauss(each, noise))) for each in levels])
    told += bank.finish()
    for pad in ALL_PADS[:3]:
        times = [ms for _down, ms in moves(told, pad)]
        assert times == sorted(times) and all(0 <= ms <= at * 1000 for ms in times)


def test_a_leak_is_not_learnt_from_a_pad_that_has_had_no_finger():
    first, second = finger(1.2, 0.5, 2, 3, peel=0.02), finger(1.2, 6, peel=0.05)
    loads = {
        "1L": lambda at: first(at) + second(at) / 4,
        "1R": lambda at: second(at) + first(at) / 4,
        "2L": lambda at: second(at) / 4,
    }
    drops = {pad: lambda at, f=load: BARE * f(at) / (1 + f(at)) for pad, load in loads.items()}
    told = signals(drops, 7)
    assert len(moves(told, "1R")) == 1 and moves(told, "2L") == []


def test_a_child_is_felt_after_an_adult():
    adult, child = finger(300, 0.5, 3), finger(150, 4, 6)
    told = signals({"1L": lambda at: adult(at) + child(at)}, 7)
    assert [down for down, _ms in moves(told, "1L")] == [True, False] * 2


def test_drift_is_followed_on_a_bare_pad_and_not_under_a_finger():
    drift, held = path((0, 0), (200, 40)), finger(60, 1, 190)
    told = signals({"1L": drift, "2R": held}, 200, step=0.02)
    assert moves(told, "1L") == [] and moves(told, "2R") == near(1, 190, within=20)


def test_one_wrong_reading_is_no_move():
    bank, told = Bank(["1L", "1R"]), []
    for frame in range(500):
        levels = [BARE - 91 * (frame > 100), BARE]
        told += bank.feed(frame * 0.004, [1023, 212] if frame % 37 == 36 else levels)
    assert [(edge.pad, edge.down) for edge in told] == [("1L", True)]


def test_a_trace_may_begin_under_fingers_if_the_bare_levels_are_given():
    told = signals({"1L": path((2, 200), (2.02, 0))}, 3, bare=[BARE])
    assert [down for down, _ms in moves(told, "1L")] == [True, False]
    assert moves(told, "1L")[1][1] == pytest.approx(2010, abs=3)


def test_a_lift_is_told_before_the_bank_says_that_it_has_settled():
    drop = wavering(finger(200, 0.5, 3, peel=0.1, hover=0.25), 0.1, 10)
    bank, settled = Bank(["1L"]), 0.0
    for frame in range(1000):
        for edge in bank.feed(frame * 0.004, [round(BARE - drop(frame * 0.004))]):
            assert edge.down or edge.at >= settled
            lifted = not edge.down
        settled = bank.settled
    assert lifted and settled > 3.9


@pytest.mark.parametrize("counts", [90, -90])
def test_twelve_inputs_moving_as_one_are_the_sensor_and_no_hands(counts):
    jolt = path((1, 0), (1.004, counts), (1.3, counts), (1.304, 0))
    out, back = signals(dict.fromkeys(TWELVE, jolt), 2, seated=TWELVE[:4])
    assert (out, back) == (PadsOut(TWELVE, "jolted", ""), PadsBack(TWELVE))


def test_twelve_fingers_of_seated_players_may_move_as_one():
    told = signals(dict.fromkeys(TWELVE, finger(91, 1, 3)), 4, seated=TWELVE)
    assert all(moves(told, pad) == near(1, 3, within=2) for pad in TWELVE)


@pytest.mark.parametrize("drop", [715, -150], ids=["shorted", "unhooked"])
def test_a_pad_that_fails_under_its_finger_is_named_and_has_not_lifted(drop):
    failing = path((0.5, 0), (0.506, 91), (2, 91), (2.001, drop))
    landing, out = signals({"1L": failing, "1R": nothing}, 3)
    assert (landing.down, out) == (True, PadsOut(("1L",), "dead", ""))


def test_a_feint_that_follows_a_wander_still_has_its_time_to_come_back():
    sinks, feints = ((3, 200), (3.05, 138)), ((3.2, 138), (3.24, 50), (3.54, 50), (3.58, 160))
    drop = path((0.5, 0), (0.52, 200), *sinks, *feints)
    told = signals({"1L": wavering(drop, 0.3, 50)}, 5, noise=2)
    assert moves(told, "1L") == near(0.5, 3.22, 3.56, within=30)
    assert [edge.down for edge in doubts(told)] == [False, True]


@pytest.mark.parametrize("hum", [0.15, 0.5])
def test_the_quick_taps_of_a_very_rough_finger_are_all_felt(hum):
    times = (0.5, 3, 4, 4.1, 4.18, 4.3)
    told = signals({"1L": wavering(finger(200, *times, peel=0.03), hum, 50)}, 5, noise=2)
    assert moves(told, "1L") == near(*times, within=15) and doubts(told) == []
    # Half a finger of hum could hide a further tap between two of them.
    assert any(isinstance(gap, Gap) and gap.since < 4.05 < gap.until for gap in told) == (hum > 0.2)


def burst(since, until, seed):
    random = Random(seed)
    return lambda at: random.gauss(0, 25) if since < at < until else 0.0


@pytest.mark.parametrize("seed", range(10))
def test_a_burst_of_noise_under_a_hovering_finger_is_not_trusted(seed):
    stay = wavering(finger(90, 0.5, 3, peel=0.03, hover=0.2), 0.1, 50)
    noise = burst(3.2, 4.2, seed)
    told = signals({"1L": lambda at: stay(at) + noise(at)}, 5.5, noise=2, seed=seed)
    gaps = [gap for gap in told if isinstance(gap, Gap)]
    assert 2.9 < gaps[0].since < 3.3 and gaps[-1].until < 4.6
    down, ms = moves(told, "1L")[-1]
    assert not down and ms < 3420  # it takes a slice or two to know


@pytest.mark.parametrize(("noise", "seed"), [(6.5, 50), (8, 13), (8, 34), (8, 42)])
def test_steady_noise_is_no_burst(noise, seed):
    stays = [finger(100, 1 + second, 1.6 + second, peel=0.03) for second in range(12)]
    pad = wavering(lambda at: sum(stay(at) for stay in stays), 0.1, 50)
    told = signals({"1L": pad}, 14, noise=noise, seed=seed)
    assert len(moves(told, "1L")) == 24
    assert not any(isinstance(signal, Gap) for signal in told)


def test_a_landing_in_two_steps_may_have_been_either():
    stay = finger(200, 0.5, 3, peel=0.03)
    steps = path((4, 0), (4.02, 130), (4.09, 130), (4.1, 400))
    told = signals({"1L": wavering(lambda at: stay(at) + steps(at), 0.1, 50)}, 5, noise=2)
    landing = [edge for edge in told if isinstance(edge, Edge)][-1]
    assert landing.down
    assert landing.at - landing.slack < 4.03 and landing.at + landing.slack > 4.09
