"""Keeps the levels of the last calls in memory, and stores those that are doubted or disputed."""

from collections import deque
from math import inf
from pathlib import Path
from weakref import ref

from msgspec import Struct

from doigt.language import N_
from doigt.referee.signals import Frames
from doigt.runtime.ports import Output, Post
from doigt.store.call_levels import packed, trace_of
from doigt.store.traces import Kind, store_trace, traces_folder
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Tell
from doigt.table.match import Call
from doigt.table.view import View

MOST_CALLS = 50
_MOST_BYTES = 1_800_000  # only wildly noisy pads come near it
_LAST_LEVELS_SECONDS = 3.5  # after the count
_LOOK_BACK_SECONDS = 4.0  # from the count: all of a count-in

_NOT_STORED = N_("A trace of this call cannot be stored in {folder} ({error}). Play goes on.")


class _KeptCall(Struct, eq=False, weakref=True):
    beat: float
    seats: tuple[int, ...]
    notes: list[str]  # for a bug report: they name no player
    levels: bytes = b""  # once they have all come
    doubted: bool = False
    to_store: bool = False
    path: Path | None = None


class Tracer(Output):
    """It waits for the disk, so in real time it needs a thread."""

    name = N_("the keeping of traces")

    def __init__(self, home: Path, post: Post) -> None:
        self._home = home
        self._post = post
        self._calls: deque[_KeptCall] = deque(maxlen=MOST_CALLS)
        self._frames: deque[Frames] | None = None  # since the call was armed
        self._current: _KeptCall | None = None  # once it is counted or doubted
        self._instant, self._ends = inf, inf
        self._shown: Call | None = None
        self._latest: ref[_KeptCall] | None = None
        self._entries: list[ref[_KeptCall] | None] = []  # one for each entry of the match, for undo
        self._warned = False

    def handle(self, event: Event, view: View) -> None:
        if view.last is not self._shown:
            self._shown = view.last
            # Read from the view, because a game with the box's cards sends no verdict.
            if view.last and view.last.reading is None:
                self._doubt(view)
        match event:
            case events.CountIn(beat=instant) | events.Armed(at=instant):
                self._end()
                self._frames, self._instant, self._ends = deque(), instant, inf
            case events.Beat():
                self._instant = event.at
            case events.Count():
                self._counted(event, view)
            case events.Started() | events.Lobby():
                self._entries.clear()
            case events.Verdict(ruling=None) if self._entries[-1:] != [self._latest]:
                self._entries.append(self._latest)
            case events.PadTrouble() if self._current:
                self._current.notes.append(f"{event.cause}: {' '.join(event.pads)}")
            case events.Left() | events.Returned():
                self._entries.append(None)
            case events.Verdict() if event.ruling and not event.late:
                self._dispute(f"ruling: {event.ruling}")
            case events.VoteOpened():
                self._dispute(f"vote asked: {event.ruling}")
            case events.Undone():
                self._dispute("undone")
                del self._entries[-1:]

    def levels(self, frames: Frames) -> None:
        if self._frames is None or not frames.times:
            return
        self._frames.append(frames)
        while (
            not self._current and self._frames[0].times[-1] < frames.times[0] - _LOOK_BACK_SECONDS
        ):
            self._frames.popleft()

    def tick(self, now: float) -> float | None:
        if now >= self._ends:
            self._end()
        self._store()
        return self._ends if self._current else None

    def close(self) -> None:
        self._end()
        self._store()

    def _keep(self, instant: float, view: View) -> _KeptCall:
        timing = view.last.timing if view.last else view.timing
        window = f"window: {timing.opens} to {timing.closes} ms; beat at 0"
        self._current = _KeptCall(instant, tuple(seat.seat for seat in view.seats), [window])
        self._latest = ref(self._current)
        self._ends = instant + timing.ends / 1000 + _LAST_LEVELS_SECONDS
        return self._current

    def _counted(self, count: events.Count, view: View) -> None:
        kept = self._keep(count.beat, view)
        kept.notes += [
            "counts: " + " ".join(map(str, count.counts)),
            "lifts: " + " ".join(f"{pad}={ms}" for pad, ms in count.lifts.items()),
            *(f"fault: {fault.pad} {fault.kind}" for fault in count.faults),
        ]

    def _doubt(self, view: View) -> None:
        if self._frames is not None and not self._current:
            self._keep(self._instant, view)
        if self._latest and (kept := self._latest()):
            kept.notes.append("doubted: the call was played again")
            kept.doubted = kept.to_store = True

    def _end(self) -> None:
        if kept := self._current:
            kept.levels = packed(self._frames or ())
            self._calls.append(kept)
            while sum(len(each.levels) for each in self._calls) > _MOST_BYTES:
                self._calls.popleft()
        self._current = self._frames = None
        self._ends = inf

    def _dispute(self, note: str) -> None:
        if self._entries and (entry := self._entries[-1]) and (kept := entry()):
            kept.notes.append(note)
            kept.to_store = True

    def _store(self) -> None:
        for kept in self._calls:
            wanted, kept.to_store = kept.to_store, False
            if wanted and (text := trace_of(kept.levels, kept.beat, kept.seats, kept.notes)):
                kind: Kind = "doubted" if kept.doubted else "disputed"
                try:
                    kept.path = store_trace(self._home, kind, text, kept.path)
                except OSError as error:
                    self._warn(error)

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            values = {"folder": str(traces_folder(self._home)), "error": str(error.strerror)}
            self._post(Tell(_NOT_STORED, values))
        self._warned = True
