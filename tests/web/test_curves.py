"""The photo finish's curves."""

from doigt.referee.reading import read
from doigt.referee.signals import Frames
from doigt.referee.timing import DEFAULT_TIMING
from doigt.table.match import Call, Ruling
from doigt.web.curves import Camera
from tests.web.running import STEADY_BOTS
from tests.web.talking import BarePage

PADS = ("1R", "2R", "3R", "4R", "5R")
CALL = Call(1, 2, "key", DEFAULT_TIMING, read((PADS[:4],), {"1R": [0]}, DEFAULT_TIMING))


def filmed(unread=lambda at: False):
    """1R lifts on the beat and hovers, 2R stays, 3R is bare, 4R is a page's, 5R is not in play."""
    times = [at for n in range(-400, 115) if not unread(at := n * 0.004)]
    rows = [(500 if at < 0 else 660, 640, 699 + n % 3, 650, 600) for n, at in enumerate(times)]
    camera = Camera()
    camera.start({"4R"})
    camera.take(Frames(PADS, (700,) * 5, times, rows))
    assert camera.shot_of(CALL) is None
    camera.stop(CALL, 0.0)
    return camera


def test_each_real_finger_is_drawn_against_its_own_depth():
    curves = filmed().shot_of(CALL.ruled(Ruling.VOID)).curves()
    assert sorted(curves) == ["1R", "2R"] and set(curves["2R"]) == {100}
    assert set(curves["1R"][:55]) == {100} and set(curves["1R"][59:]) == {20}


def test_no_curve_is_made_up_across_a_gap_or_lent_to_another_call():
    assert filmed(lambda at: 0.1 < at < 0.3).shot_of(CALL).curves() == {}
    assert filmed().shot_of(Call(1, 2, "key", DEFAULT_TIMING, None)) is None


def test_pages_get_the_pads_curves_with_the_count_and_not_before(serve):
    table = serve()
    page = BarePage(table)
    table.start("Zoé", *STEADY_BOTS)
    page.send("key", seat=1, number=0)
    page.touch("1R", True)
    table.count()
    [count] = [update for update in page.updates if update["curves"]]
    assert "count" in [event["event"] for event in count["events"]]
    assert sorted(count["curves"]) == ["2R", "3R"]
    assert BarePage(table).updates[0]["curves"] == count["curves"]
