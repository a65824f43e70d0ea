"""Replays traces with the code of this checkout, or of another in a process of its own.

This file is that process too, so it imports only what every release has.
"""

import os
import pickle
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from doigt.files.trace import Heading
from doigt_sim import replay


class Seen(NamedTuple):
    """Times are in ms."""

    moves: list  # of (pad, down, time, doubtful)
    blind: list  # of (pad, since, until): the pad was out, or unwatched
    cpu_seconds: float


def replayed(pads, seats, times, levels, checkout=None):
    trace = (tuple(pads), tuple(seats), times, levels)
    if checkout is None:
        return Seen(*_replay(*trace))
    other = _replayer(checkout)
    pickle.dump(trace, other.stdin)
    other.stdin.flush()
    return Seen(*pickle.load(other.stdout))


@cache
def _replayer(checkout):
    """It ends when this process does."""
    search = os.pathsep.join(str(Path(checkout, part)) for part in ("firmware", "sim"))
    return subprocess.Popen(
        [sys.executable, "-B", __file__],
        env={**os.environ, "PYTHONPATH": search},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def _replay(pads, seats, times, levels):
    rows = list(zip(times.tolist(), levels.tolist(), strict=True))
    began = time.process_time()
    found = list(replay.happenings(Heading(pads, seats=seats), rows))
    spent = time.process_time() - began
    moves, blind, out = [], [], {}
    for each in found:
        if isinstance(each, replay.Move):
            moves.append((each.pad, each.down, each.ms, each.doubtful))
        elif each.cause == "back":
            blind += [(pad, out.pop(pad), each.ms) for pad in each.pads if pad in out]
        elif each.lasts_ms:
            blind += [(pad, each.ms, each.ms + each.lasts_ms) for pad in each.pads]
        else:
            out = dict.fromkeys(each.pads, each.ms) | out
    return moves, blind + [(pad, since, rows[-1][0]) for pad, since in out.items()], spent


if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):
        pickle.dump(_replay(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.flush()
