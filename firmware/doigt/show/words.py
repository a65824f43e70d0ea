"""The names of things, in the table's language. `narration` makes sentences of them."""

from collections.abc import Iterable

from doigt.game import Kind, Outcome
from doigt.language import N_, catalogue, languages
from doigt.referee.pads import seat_of
from doigt.referee.reading import Fault
from doigt.show.tunes import ON_THE_BEAT_MS
from doigt.table import stages
from doigt.table.actions import ACTIONS
from doigt.table.inputs import Offer
from doigt.table.match import Ruling
from doigt.table.options import LOUDEST
from doigt.table.view import View

CREDIT = N_("Le Jeu du Doigt is by Florian Sirieix and Benoit Turpin. This device is unofficial.")
MENU_HINT = N_("Menu: hold one of your pads and tap the other five times.")
# A chip takes whatever rests on a pad at power-on for the bare pad.
UNFELT_HINT = N_(
    "Finger not felt? If it was resting at power-on, lift it for a second and put it back."
)
PLAYER = N_("Player {seat}")
DRAW_PILE = N_("Draw pile")
PLUS = N_("A + stands for the most fingers there can be.")
UNREAD = N_("The table is not sure of that count, so the call is played again.")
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
TIMING_NAMES = {"family": N_("Family"), "strict": N_("Strict"), "expert": N_("Expert")}
CARD_MODES = {"device": N_("In the device"), "box": N_("From the box")}
TEMPOS = {500: N_("Quick"), 600: N_("Medium"), 750: N_("Gentle")}
PACES = {"steady": N_("Steady"), "faster": N_("Faster and faster")}
LENGTHS = {"full": N_("Whole deck"), "short": N_("Short")}
COMMENTARY_LEVELS = {"full": N_("Chatty"), "brief": N_("Brief"), "off": N_("None")}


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

    def card(self, kind: Kind) -> str:
        return self.gettext(kind.about.name)

    def effect(self, kind: Kind) -> str:
        return self.gettext(kind.about.effect)

    def card_with_effect(self, kind: Kind) -> str:
        return self.labelled(self.card(kind), self.effect(kind))

    def help_card(self) -> list[str]:
        return [*map(self.card_with_effect, Kind), self.gettext(PLUS)]

    def rules(self) -> list[str]:
        """About thirty seconds, when spoken."""
        return [self.gettext(sentence) for sentence in RULES]

    def cards(self, count: int) -> str:
        return self.ngettext("{count} card", "{count} cards", count).format(count=count)

    def milliseconds(self, count: int) -> str:
        unit = self.ngettext("{count} millisecond", "{count} milliseconds", count)
        return unit.format(count=count)

    def timing(self, ms: int) -> str:
        """Of a lift, to the nearest ten."""
        if abs(ms) <= ON_THE_BEAT_MS:
            return self.gettext("Right on the beat!")
        off = self.gettext("{time} early.") if ms < 0 else self.gettext("{time} late.")
        return off.format(time=self.milliseconds(round(abs(ms), -1)))

    def count(self, counts: tuple[int, ...], total: int | None = None) -> str:
        if len(counts) == 1:
            fingers = self.ngettext("{count} finger", "{count} fingers", counts[0])
            return fingers.format(count=counts[0])
        if total is None:
            sides = self.gettext("{left} on the left, {right} on the right")
        else:
            sides = self.gettext("{total} in all, {left} on the left, {right} on the right")
        return sides.format(left=counts[0], right=counts[1], total=total)

    def outcome(self, outcome: Outcome) -> str:
        return self.gettext(OUTCOMES[outcome])

    def fault(self, fault: Fault) -> str:
        return self.gettext(FAULTS[fault.kind]).format(name=self.name(seat_of(fault.pad)))

    def fault_kind(self, fault: Fault) -> str:
        return self.gettext(FAULT_KINDS[fault.kind])

    def ruling(self, ruling: Ruling) -> str:
        return self.item(ACTIONS[ruling].offer)

    def item(self, item: Offer) -> str:
        return self.gettext(item.label)

    def value(self, item: Offer) -> str | None:
        """What a setting of the menu stands at."""
        options = self.view.options
        match item.name:
            case "language":
                return languages()[options.lang].name
            case "volume":
                level = self.gettext("{level} of {loudest}")
                return level.format(level=options.volume, loudest=LOUDEST)
            case "timing":
                return self.gettext(TIMING_NAMES.get(options.timing.name, N_("Custom")))
            case "cards":
                return self.gettext(CARD_MODES[options.cards])
            case "tempo":
                return self.gettext(TEMPOS.get(options.timing.tempo, N_("Custom")))
            case "pace":
                return self.gettext(PACES[options.pace])
            case "length":
                return self.gettext(LENGTHS[options.length])
            case "wide" if isinstance(menu := self.view.stage, stages.Menu):
                return self.gettext(BALLOTS[menu.seat in options.timing.wide])
            case "commentary":
                return self.gettext(COMMENTARY_LEVELS[options.commentary])
        return None

    def item_with_value(self, item: Offer) -> str:
        value = self.value(item)
        return self.labelled(self.item(item), value) if value else self.item(item)

    def labelled(self, label: str, text: str) -> str:
        return self.gettext("{label}: {text}").format(label=label, text=text)
