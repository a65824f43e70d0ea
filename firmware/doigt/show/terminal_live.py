"""The live view: the story of the game scrolls up, above a panel that shows the table."""

from collections.abc import Callable

from rich import box
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from doigt.game import Outcome
from doigt.referee.pads import pads_of
from doigt.runtime.ports import Output
from doigt.show.narration import Narrator
from doigt.show.prompts import hint, left_to_the_caller, prompt, turn
from doigt.show.terminal import NAME, TROUBLES, harmless, middle_of_table, page_line
from doigt.show.terminal_keys import legend
from doigt.show.words import BALLOTS, CREDIT, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import Phase, SeatView, View

_WIDEST = 80
_OUTCOME_STYLES = {Outcome.HIT: "bold green", Outcome.MISS: "", Outcome.REPLAY: "yellow"}


class LiveView(Output):
    name = NAME

    def __init__(self, url: Callable[[], str | None], keys: bool) -> None:
        self._url, self._keys = url, keys
        self._live = Live(console=Console(markup=False), auto_refresh=False)
        self._view: View | None = None
        self._narrator = Narrator()
        self._story: list[Text] = []
        self._drawn: object = None

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        if isinstance(event, events.Ready):
            self._story.append(_text(Words(view).gettext(CREDIT), "dim"))
        messages = [message for message in self._narrator.messages(event, view) if message.written]
        if told := [message.text for message in messages if not message.remark]:
            # The help card and the rules read better a line at a time.
            lines = told if isinstance(event, events.Requested) else [" ".join(told)]
            self._story += [_text(line, _style(event)) for line in lines]
        self._story += [_text(message.text, "italic") for message in messages if message.remark]

    def tick(self, now: float) -> float | None:
        view = self._view
        if view is None:
            return None
        beats = _beats(view)
        struck = sum(at <= now for at in beats)
        state = view, struck, self._url()
        if state != self._drawn or self._story:
            self._drawn = state
            self._live.update(self._panel(Words(view), struck))
            self._live.start()
            story, self._story = self._story, []
            if story:
                self._live.console.print(Group(*story))  # this redraws the panel too
            else:
                self._live.refresh()
        return beats[struck] if struck < len(beats) else None

    def close(self) -> None:
        try:
            self.tick(0.0)  # the last events may have had no turn
        finally:
            self._live.stop()

    def _panel(self, words: Words, struck: int) -> RenderableType:
        view = words.view
        parts = [*_cards(words), *([_seats(words)] if view.seats else [])]
        if view.last and view.last.reading:
            count = words.gettext("Last count: {count}")
            style = "bold" if view.phase is Phase.CLAIM else ""
            parts.append(_text(count.format(count=words.count(view.last.reading.counts)), style))
        parts += [_prompt(view, struck), _text(hint(view), "dim")]
        url = self._url()
        panel = Panel(
            Group(*parts),
            title="Le Jeu du Doigt",
            subtitle=_text(page_line(words, url)) if url else None,
            width=min(_WIDEST, self._live.console.width),
        )
        return Group(panel, _legend(view)) if self._keys else panel


def _beats(view: View) -> tuple[float, ...]:
    match view.stage:
        case stages.CountIn(beat, ticks) | stages.Hold(beat, ticks) if ticks:
            return *ticks, beat
        case stages.Enrolling(cue):
            return *cue.ticks, cue.beat
    return ()


def _text(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def _style(event: Event) -> str:
    if isinstance(event, events.Verdict):
        return _OUTCOME_STYLES[event.outcome]
    if isinstance(event, events.Round):
        return event.card.about.colour
    if isinstance(event, events.GameOver):
        return "bold"
    return "yellow" if isinstance(event, TROUBLES) else ""


def _cards(words: Words) -> list[RenderableType]:
    kind = words.view.card
    if kind is None:
        return []
    name = _text(f" {words.card(kind)} ", f"bold reverse {kind.about.colour}")
    effect = words.gettext(kind.about.effect)
    return [Text.assemble(name, " ", effect), _text(middle_of_table(words))]


def _seats(words: Words) -> Table:
    view, _ = words.view, words.gettext
    dealt = view.card is not None or any(seat.cards for seat in view.seats)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, header_style="dim")
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(_("Pads"), justify="center", no_wrap=True)
    if dealt:
        table.add_column(_("On top"), justify="center")
        table.add_column(_("Cards"), justify="right")
    table.add_column()
    winners = view.stage.winners if isinstance(view.stage, stages.Over) else ()
    for seat in view.seats:
        starred = seat.seat == view.announcer or seat.seat in winners
        pile = [_text(seat.top or "-", "bold"), _text(str(seat.cards))] if dealt else []
        table.add_row(
            f"{'▶' if starred else ' '} {seat.seat}",
            _text(words.name(seat.seat)),
            " ".join(_pad(view, pad) for pad in pads_of(seat.seat)),
            *pile,
            _remark(words, seat),
            style="bold cyan" if starred else "",
        )
    return table


def _pad(view: View, pad: str) -> str:
    if pad in view.out:
        return "×"
    frozen = view.last.reading if view.phase is Phase.CLAIM and view.last else None
    return "●" if pad in (frozen.down if frozen else view.down) else "○"


def _remark(words: Words, seat: SeatView) -> Text:
    """A vote, or when each finger lifted in the last call."""
    view, _ = words.view, words.gettext
    if isinstance(view.stage, stages.Vote):
        vote = view.stage.votes.get(seat.seat)
        return _text("" if vote is None else _(BALLOTS[vote]))
    reading = view.last.reading if view.last and not _beats(view) else None
    if reading is None:
        return Text()
    pads = pads_of(seat.seat)
    lifts = " ".join(f"{ms:+d} ms" for pad, ms in reading.lifts.items() if pad in pads)
    faults = dict.fromkeys(words.fault_kind(f) for f in reading.faults if f.pad in pads)
    return _text(" ".join([lifts, *faults]), "yellow" if faults else "dim")


def _prompt(view: View, struck: int) -> Text:
    line = prompt(view)
    if view.phase in (Phase.WAITING, Phase.COUNT_IN) or left_to_the_caller(view):
        line = f"{turn(view)} {line}".strip()
    if view.keyed and view.phase is Phase.WAITING:
        line += " " + Words(view).gettext("The secret call is in.")
    if isinstance(view.stage, stages.Hold) and view.stage.called is not None:
        line = Words(view).gettext("The call is {number}.").format(number=view.stage.called)
    if beats := _beats(view):
        line = f"{'■ ' * struck}{'□ ' * (len(beats) - struck)} {line}"
    return _text(line, "bold")


def _legend(view: View) -> Columns:
    entries = (Text.assemble((f" {key} ", "reverse"), f" {does}") for key, does in legend(view))
    return Columns(entries, padding=(0, 2))
