from itertools import pairwise

import pytest

from doigt.files.trace_rows import UNREAD, Merge
from doigt.referee.signals import Frames


def slope(pad, period, since, until):
    """A level that rises by a count each millisecond, so that it tells the time."""
    times = [n * period for n in range(1, 2000) if since <= n * period < until]
    return Frames((pad,), (0,), times, [(round(at * 1000),) for at in times])


def merged(silent=lambda pad, at: False):
    merge, rows, lags = Merge(("1L", "5L")), [], []
    for at in (quarter / 4 for quarter in range(20)):
        for pad, period in (("1L", 0.004), ("5L", 0.0047)):
            if not silent(pad, at):
                merge.feed(slope(pad, period, at, at + 0.25))
                rows += merge.rows()
        lags.append(at + 0.25 - (rows[-1][0] if rows else 0))
    return [*rows, *merge.rows(last=True)], max(lags)


def test_two_paces_make_whole_rows_as_they_come():
    rows, lag = merged()
    assert len(rows) == 1249 and lag < 0.01
    assert all(levels == pytest.approx([at * 1000] * 2, abs=1) for at, levels in rows)


@pytest.mark.parametrize("lost", [0, 1])
def test_a_silent_chip_reads_as_unread_and_holds_nothing_up(lost):
    rows, lag = merged(lambda pad, at: pad == ("1L", "5L")[lost] and 1 <= at < 3.5)
    assert lag < 1.01 and all(0 < b[0] - a[0] < 0.013 for a, b in pairwise(rows))
    assert all(levels[1 - lost] == pytest.approx(at * 1000, abs=1) for at, levels in rows)
    assert {levels[lost] for at, levels in rows if 1.15 < at < 3.35} == {UNREAD}
    assert all(levels[lost] == pytest.approx(at * 1000, abs=1) for at, levels in rows if at > 3.51)
