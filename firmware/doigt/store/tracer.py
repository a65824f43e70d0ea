"""Keeps the levels of the last calls in memory, and stores those that are doubted or disputed."""

from collections import deque
from pathlib import Path
from weakref import ref

from msgspec import Struct, field

from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.store.call_levels import CallLevels
from doigt.store.traces import Kind, store_trace, traces_folder
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Tell
from doigt.table.match import Call
from doigt.table.view import View
from doigt.touch.frames import Frames

MOST_CALLS = 50
_MOST_BYTES = 1_800_000  # only wildly noisy pads come near it
_LAST_LEVELS_SECONDS = 3.5  # after the count

_NOT_STORED = N_("A trace of this call cannot be stored in {folder} ({error}). Play goes on.")


class _Kept(Struct, eq=False, weakref=True):
    levels: CallLevels
    notes: list[str] = field(default_factory=list)  # for a bug report: they name no player
    played: bool = False  # a count-in that merely stopped is no call
    doubted: bool = False
    unstored: bool = False
    path: Path | None = None


class Tracer(Output):
    """It waits for the disk: in real time, wrap it in `Threaded`."""

    name = N_("the keeping of traces")

    def __init__(self, home: Path, post: Post) -> None:
        self._home = home
        self._post = post
        self._calls: deque[_Kept] = deque(maxlen=MOST_CALLS)
        self._current: _Kept | None = None
        self._ends = 0.0
        self._shown: Call | None = None
        self._latest: ref[_Kept] | None = None
        self._entries: list[ref[_Kept] | None] = []  # all that an undo could take back
        self._warned = False

    def handle(self, event: Event, view: View) -> None:
        if view.last is not self._shown:
            self._shown = view.last
            # By the view, since with the box's cards no verdict tells of a doubt.
            if view.last and view.last.reading is None:
                self._doubt()
        match event:
            case events.CountIn():
                self._begin(event, view)
            case events.Count():
                self._counted(event)
            case events.Started() | events.Lobby():
                self._entries.clear()
            case events.Verdict(ruling=None):
                self._entries.append(self._latest)
            case events.PadTrouble() if self._current:
                self._current.notes.append(f"{event.cause}: {' '.join(event.pads)}")
            case events.Left():
                self._entries.append(None)
            case events.Verdict():
                self._dispute(f"ruling: {event.ruling}")
            case events.VoteOpened():
                self._dispute(f"vote asked: {event.ruling}")
            case events.Undone():
                self._dispute("undone")
                del self._entries[-1:]

    def levels(self, frames: Frames) -> None:
        if self._current:
            self._current.levels.add(frames)

    def tick(self, now: float) -> float | None:
        if now >= self._ends:
            self._end()
        self._store()
        return self._ends if self._current else None

    def close(self) -> None:
        self._end()
        self._store()

    def _begin(self, count_in: events.CountIn, view: View) -> None:
        self._end()
        timing = view.options.timing
        levels = CallLevels(count_in.beat, tuple(seat.seat for seat in view.seats))
        self._current = _Kept(levels, [f"window: {timing.opens} to {timing.closes} ms; beat at 0"])
        self._ends = count_in.count_at + _LAST_LEVELS_SECONDS
        self._latest = ref(self._current)

    def _counted(self, count: events.Count) -> None:
        if kept := self._current:
            kept.played = True
            kept.notes += [
                "counts: " + " ".join(map(str, count.counts)),
                "lifts: " + " ".join(f"{pad}={ms}" for pad, ms in count.lifts.items()),
                *(f"fault: {fault.pad} {fault.kind}" for fault in count.faults),
            ]

    def _doubt(self) -> None:
        if self._latest and (kept := self._latest()):
            kept.notes.append("doubted: the call was played again")
            kept.played = kept.doubted = kept.unstored = True

    def _end(self) -> None:
        kept, self._current = self._current, None
        if kept and kept.played:
            kept.levels.pack()
            self._calls.append(kept)
            while sum(each.levels.size for each in self._calls) > _MOST_BYTES:
                self._calls.popleft()

    def _dispute(self, note: str) -> None:
        if self._entries and (entry := self._entries[-1]) and (kept := entry()):
            kept.notes.append(note)
            kept.unstored = True

    def _store(self) -> None:
        for kept in self._calls:
            wanted, kept.unstored = kept.unstored, False
            if wanted and (text := kept.levels.trace(kept.notes)):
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
