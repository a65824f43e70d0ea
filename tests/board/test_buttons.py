"""Buttons on GPIO pins, whose contacts bounce."""

import json
from pathlib import Path

import pytest

from doigt.board.wiring import Wiring
from doigt.errors import BadInput, DeviceError
from doigt.table import events
from doigt_sim.faults import inject
from doigt_sim.result import result_of
from doigt_sim.rig import Rig
from doigt_sim.script_player import play_script
from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import doigt, playing
from tests.files.scripts import script_in
from tests.table.hands import Hands

EXAMPLE = Path(__file__).parents[2] / "docs/examples/first-game.toml"
SETTINGS = '[wiring]\nsensor = "buttons"\nseats = 3\n[parts]\ndisplay = false\n'


@pytest.fixture
def buttons(home):
    home.mkdir()
    (home / "settings.toml").write_text(SETTINGS)


def three_players():
    table = Hands(rig=Rig(table="buttons"))
    table.start(3, ["red 8"] * 30)
    return table


def test_a_script_gives_the_same_verdicts_as_with_pads():
    pads, buttons = (
        result_of(play_script(script_in(f'table = "{table}"\n' + EXAMPLE.read_text())))
        for table in ("ideal", "buttons")
    )
    assert (buttons.piles, buttons.winners) == (pads.piles, pads.winners)
    for ours, theirs in zip(buttons.calls, pads.calls, strict=True):
        assert (ours.outcome, ours.counts) == (theirs.outcome, theirs.counts)
        assert [f.kind for f in ours.faults] == [f.kind for f in theirs.faults]
        assert ours.lifts == pytest.approx(theirs.lifts, abs=2)


def test_a_bouncing_button_is_dated_by_its_first_edge_and_claims_by_two_taps():
    table = three_players()
    for ms in range(-60, 60, 11):
        assert table.play({"2R": ms}).outcome == "hit"
        assert table.view.last.reading.moves == {"2R": (ms,)}


@pytest.mark.parametrize("lift", [None, -200, -100, 70, 180])
def test_a_button_that_chatters_blames_nobody_and_claims_nothing(lift):
    table = three_players()
    for pad in ("1R", "2R"):
        inject(table.rig, "button_chatters", pad=pad)
    beat = table.count_in().beat
    if lift is not None:
        table.lift("2R", at=beat + lift / 1000)
    count = table.next(events.Count, events.Verdict, events.Stopped)
    assert (count.counts, count.faults) == ((3 if lift is None else 2,), ())
    assert count.lifts == ({} if lift is None else {"2R": pytest.approx(lift, abs=35)})
    assert table.next(events.Verdict).outcome == "miss"


@pytest.mark.parametrize(
    ("openings", "outcome"),
    [
        ([(0, 55)], "stayed"),
        ([(0, 90)], "returned"),
        ([(-400, -360), (0, 90)], "replay"),
        ([(-400, -395), (0, 90)], "returned"),
    ],
)
def test_a_long_opening_is_a_return_unless_the_contact_has_just_chattered(openings, outcome):
    table = three_players()
    beat = table.count_in().beat
    for off, back in openings:
        table.lift("2R", at=beat + off / 1000)
        table.put("2R", at=beat + back / 1000)
    event = table.next(events.Count, events.Verdict)
    if isinstance(event, events.Verdict):
        assert (event.outcome, event.doubtful) == (outcome, True)
    else:
        assert ([fault.kind for fault in event.faults] or ["stayed"]) == [outcome]


def test_a_stall_changes_no_date():
    table = three_players()
    beat = table.count_in().beat
    table.lift("2R", at=beat + 0.245)
    table.clock.at(beat + 0.1, lambda: table.clock.sleep(0.6))
    assert table.next(events.Count, events.Verdict).lifts == {"2R": 245}


def test_changes_that_the_kernel_dropped_make_a_replay():
    table = three_players()
    beat = table.count_in().beat
    table.lift("2R", at=beat)
    for step in range(1200):
        table.rig.move("5L", step % 2 == 0, beat + 0.1 + step / 10_000)
    table.clock.at(beat - 0.05, lambda: table.clock.sleep(0.4))
    assert table.next(events.Count, events.Verdict).doubtful
    assert "2R" not in table.view.down


def test_a_button_held_at_power_on_is_felt_at_once():
    rig = Rig(table="buttons")
    rig.move("2R", True)
    rig.clock.sleep(1)
    assert Hands(rig=rig).view.down == ("2R",)


def test_pins_that_cannot_be_read_name_the_remedy_and_a_chip_s_fault_is_refused():
    rig = Rig(Wiring(sensor="buttons"))
    with pytest.raises(BadInput, match="pad_unplugged"):
        inject(rig, "reset")
    inject(rig, "no_edge_detection")
    with pytest.raises(DeviceError, match="gpiod"):
        Hands(rig=rig)


@pytest.mark.parametrize(
    ("mistake", "code", "said"),
    [
        ("pad_shorted:2L", 72, "Pin 13"),
        ("pad_unplugged:2L", 73, "pin 13"),
        ("pads_bridged:2L", 75, "15, 13"),
        ("pads_swapped:2L", 76, "2L → 13"),
        ("no_edge_detection", 71, "gpiod"),
    ],
)
def test_the_doctor_names_the_wire_and_its_header_pin(buttons, mistake, code, said):
    result = doigt("doctor", "--board", "sim", "--pads", "--json", "--inject", mistake)
    [failed] = [check for check in json.loads(result.stdout)["checks"] if not check["ok"]]
    assert (result.returncode, failed["code"]) == (1, code)
    assert said in failed["detail"] + failed["remedy"]


def test_calibrate_learns_any_order_of_the_buttons(buttons):
    mistake = ("--board", "sim", "--inject", "pads_reversed")
    assert doigt("calibrate", *mistake).returncode == 0
    assert doigt("doctor", "--pads", *mistake).returncode == 0
    assert doigt("doctor", "--pads", "--board", "sim").returncode == 1


@pytest.mark.slow
def test_the_pi_s_own_path_dates_a_lift_through_gpiod(buttons):
    with (
        StandIn(table="buttons") as board,
        playing("--board", "pi", "--players", 3, "--seed", 1, env=board.environment) as play,
    ):
        board.move([(pad, True, None) for pad in play.next("waiting")["pads"]])
        board.move([("2R", False, play.next("count_in")["beat"] - 0.04)])
        assert play.next("count")["lifts"] == {"2R": -40}
