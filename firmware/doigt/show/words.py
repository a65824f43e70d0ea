"""The names of things, in the table's language. `narration` makes sentences of them."""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from doigt.game import Kind, Outcome
from doigt.language import N_, catalogue, languages
from doigt.referee.pads import seat_of
from doigt.referee.reading import Fault
from doigt.show import sentences
from doigt.show.tunes import ON_THE_BEAT_MS
from doigt.table.inputs import Offer
from doigt.table.options import CHOICES, LOUDEST
from doigt.table.view import View

CREDIT = N_("Le Jeu du Doigt is by Florian Sirieix and Benoit Turpin. This device is unofficial.")
PLAYER = N_("Player {seat}")
DRAW_PILE = N_("Draw pile")
PLUS = N_("A + stands for the most fingers there can be.")
UNREAD = N_("The table is not sure of that count, so the call is played again.")
DOUBTS = {
    "stall": N_("This computer fell behind, so the call is played again."),
    "network": N_("A phone answered too late, so the call is played again."),
}
BALLOTS = {True: N_("yes"), False: N_("no")}

RULES = (
    N_("Everyone rests a finger on a pad."),
    N_(
        "After three ticks, on the fourth, the caller says a number, "
        "and at that very instant everyone lifts or stays."
    ),
    N_("Hold still until the tone ends."),
    N_("If the number equals the fingers left, the caller taps twice and wins the card."),
    N_("If not, the next player calls."),
    N_("With two players, or on a double, use both pads."),
    N_("When the draw pile runs out, most cards wins."),
)

OUTCOMES = {Outcome.HIT: N_("Hit!"), Outcome.MISS: N_("Missed"), Outcome.REPLAY: N_("Replay it")}
FAULTS = {
    "early": N_("{name} lifted early."),
    "late": N_("{name} lifted late."),
    "returned": N_("{name} came back too soon."),
}
FAULT_KINDS = {"early": N_("too early"), "late": N_("too late"), "returned": N_("came back")}
_WITH_NO_COUNT_IN = (
    N_("The caller says a number, and at that very instant everyone lifts or stays."),
    sentences.STAYED_LESSON,
)
# By touch these read as a switch: its label, and the value at which it is on.
_SWITCHES = {"length": (N_("Short game"), "short"), "start": (N_("Count-in"), "beat")}
_A_LITTLE_MS = 120


def renamed(view: View, change: Callable[[str], str]) -> View:
    """A name that is changed to nothing gives way to its seat's number."""
    seats, departed = (
        tuple(replace(seat, name=change(seat.name)) for seat in each)
        for each in (view.seats, view.departed)
    )
    return replace(view, seats=seats, departed=departed)


class Words:
    def __init__(self, view: View) -> None:
        self.view = view
        translations = catalogue(view.options.lang)
        self.gettext = translations.gettext
        self.ngettext = translations.ngettext

    def name(self, seat: int) -> str:
        """As it was typed: whoever shows it keeps it from being read as markup."""
        known = (*self.view.seats, *self.view.departed)
        given = next((other.name for other in known if other.seat == seat), "")
        return given or self.gettext(PLAYER).format(seat=seat)

    def names(self, seats: Iterable[int]) -> str:
        *others, last = [self.name(seat) for seat in seats] or [""]
        if not others:
            return last
        return self.gettext("{others} and {last}").format(others=", ".join(others), last=last)

    def about(self, message: str, *seats: int, **fields: object) -> str:
        """A sentence whose `name` or `names` is that of these seats."""
        names = self.names(seats)
        return self.gettext(message).format(name=names, names=names, **fields)

    def winners(self, seats: Collection[int]) -> str:
        won = self.ngettext("{names} wins!", "{names} share the win!", len(seats))
        return won.format(names=self.names(seats))

    def card(self, kind: Kind) -> str:
        return self.gettext(kind.about.name)

    def card_with_effect(self, kind: Kind) -> str:
        return self.labelled(self.card(kind), self.gettext(kind.about.effect))

    def help_card(self) -> list[str]:
        return [*map(self.card_with_effect, Kind), self.gettext(PLUS)]

    def rules(self) -> list[str]:
        """About thirty seconds, when spoken."""
        how = _WITH_NO_COUNT_IN if self.view.options.start == "caller" else RULES[1:3]
        return [*map(self.gettext, (RULES[0], *how, *RULES[3:]))]

    def cards(self, count: int) -> str:
        return self.ngettext("{count} card", "{count} cards", count).format(count=count)

    def timing(self, ms: int) -> str:
        """Of a lift, in practice."""
        if abs(ms) <= ON_THE_BEAT_MS:
            return self.gettext(sentences.ON_THE_BEAT)
        return self.gettext((sentences.EARLY if ms < 0 else sentences.LATE)[abs(ms) > _A_LITTLE_MS])

    def count(self, counts: tuple[int, ...], total: int | None = None) -> str:
        if len(counts) == 1:
            fingers = self.ngettext("{count} finger", "{count} fingers", counts[0])
            return fingers.format(count=counts[0])
        if total is None:
            sides = self.gettext("{left} on the left, {right} on the right")
        else:
            sides = self.gettext("{total} in all, {left} on the left, {right} on the right")
        return sides.format(left=counts[0], right=counts[1], total=total)

    def fault(self, fault: Fault) -> str:
        return self.about(FAULTS[fault.kind], seat_of(fault.pad))

    def fault_kind(self, fault: Fault) -> str:
        return self.gettext(FAULT_KINDS[fault.kind])

    def item(self, item: Offer) -> str:
        if item.seat:
            return self.about(N_("More time for {name}"), item.seat)
        return self.gettext(_SWITCHES[item.name][0] if item.name in _SWITCHES else item.label)

    def question(self, item: Offer) -> str:
        return self.gettext("{item}?").format(item=self.item(item))

    def value(self, item: Offer) -> str | None:
        """What a setting of the menu stands at."""
        options = self.view.options
        match item.name:
            case "lang":
                return languages()[options.lang].name
            case "volume":
                level = self.gettext("{level} of {loudest}")
                return level.format(level=options.volume, loudest=LOUDEST)
            case "wide" if item.seat:
                return self.gettext(BALLOTS[item.seat in options.timing.wide])
            case name if name in _SWITCHES:
                return self.gettext(BALLOTS[options.value(name) == _SWITCHES[name][1]])
            case name if name in CHOICES and name != "wide":
                return self.gettext(CHOICES[name].values.get(options.value(name), N_("Custom")))
        return None

    def item_with_value(self, item: Offer) -> str:
        value = self.value(item)
        return self.labelled(self.item(item), value) if value else self.item(item)

    def labelled(self, label: str, text: str) -> str:
        return self.gettext("{label}: {text}").format(label=label, text=text)
