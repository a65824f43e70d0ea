"""What `doigt sim replay` prints and draws."""

import sys
from collections import deque
from pathlib import Path

import msgspec

from doigt.errors import BadInput
from doigt.files.refusals import writing_where_asked
from doigt.files.trace_reader import TraceReader
from doigt.language import N_, _
from doigt.show.trace_plot import FORMATS, Mark, TracePlot
from doigt_sim.replay import Mishap, Move, happenings

_MISHAPS = {
    "gap": N_("not read for {ms} ms"),
    "burst": N_("a burst of noise"),
    "back": N_("can be read again"),
    "dead": N_("no reading: cut off, shorted or not answering"),
    "noisy": N_("too noisy to be read"),
    "jolted": N_("moved all together, as no hands do"),
}
_OTHER_MISHAP = N_("cannot be trusted ({cause})")


def show_replay(path: Path, json: bool, picture: Path | None) -> None:
    if picture and picture.suffix.lower() not in FORMATS:
        raise BadInput(_("--plot: end the file's name with .png or .svg."))
    if path.is_file():  # a bad line is found before anything is printed; a pipe is read only once
        deque(TraceReader(path), maxlen=0)
    trace = TraceReader(path)
    plot = TracePlot(trace.heading.pads, trace.heading.bare)
    edges = doubts = 0
    for each in happenings(trace.heading, plot.following(trace) if picture else trace):
        if isinstance(each, Move):
            edges, doubts = edges + 1, doubts + each.doubtful
            print(msgspec.json.encode(each).decode() if json else _move(each), flush=True)
        else:
            print(_mishap(each), file=sys.stderr if json else sys.stdout, flush=True)
        if picture:
            _mark(plot, each)
    if not json:
        summary = _("Landings and lifts: {edges}. Not sure: {doubts}.")
        print(summary.format(edges=edges, doubts=doubts))
    if picture:
        with writing_where_asked(picture):
            plot.save(picture)


def _move(move: Move) -> str:
    words = _("landing") if move.down else _("lift")
    doubt = ", " + _("not sure") if move.doubtful else ""
    return f"{move.ms:10.1f} ms  {move.pad}  {words}{doubt}"


def _mishap(mishap: Mishap) -> str:
    words = _(_MISHAPS.get(mishap.cause, _OTHER_MISHAP))
    words = words.format(ms=round(mishap.lasts_ms), cause=mishap.cause)
    return f"{mishap.ms:10.1f} ms  {' '.join(mishap.pads)}  {words}"


def _mark(plot: TracePlot, each: Move | Mishap) -> None:
    if isinstance(each, Move):
        sure = Mark.LANDING if each.down else Mark.LIFT
        plot.mark(each.pad, each.ms, Mark.DOUBT if each.doubtful else sure)
    elif each.cause != "back":
        for pad in each.pads:
            plot.mark(pad, each.ms, Mark.TROUBLE)
