"""The names of things, in the table's language. `narration` makes sentences of them."""

from collections.abc import Iterable

from doigt.game import Kind, Outcome
from doigt.language import N_, catalogue, languages
from doigt.referee.pads import seat_of
from doigt.referee.reading import Fault
from doigt.table.match import Ruling
from doigt.table.options import LOUDEST
from doigt.table.view import Item, View

CREDIT = N_("Le Jeu du Doigt is by Florian Sirieix and Benoit Turpin. This device is unofficial.")
MENU_HINT = N_("Menu: hold one of your pads and tap the other three times.")
# A chip takes whatever rests on a pad at power-on for the bare pad.
UNFELT_HINT = N_(
    "Finger not felt? If it was resting at power-on, lift it for a second and put it back."
)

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

_OUTCOMES = {Outcome.HIT: N_("Hit!"), Outcome.MISS: N_("Missed"), Outcome.REPLAY: N_("Replay it")}
_FAULTS = {
    "early": N_("{name} lifted early."),
    "late": N_("{name} lifted late."),
    "returned": N_("{name} came back too soon."),
}
_FAULT_KINDS = {"early": N_("too early"), "late": N_("too late"), "returned": N_("came back")}
_RULINGS = {
    Ruling.VOID: N_("Void the call"),
    Ruling.VALIDATE: N_("Validate the call"),
    Ruling.REJECT: N_("Reject the claim"),
    Ruling.GRANT: N_("Grant the claim"),
    Ruling.CORRECT: N_("Correct the number"),
}
_ITEMS = {
    **{Item(ruling): label for ruling, label in _RULINGS.items() if ruling is not Ruling.CORRECT},
    Item.RESUME: N_("Carry on"),
    Item.UNDO: N_("Undo the last move"),
    Item.PAUSE: N_("Pause"),
    Item.REMATCH: N_("Play again"),
    Item.HELP: N_("Help card"),
    Item.RULES: N_("The rules"),
    Item.LANGUAGE: N_("Language"),
    Item.VOLUME: N_("Volume"),
    Item.TIMING: N_("Timing"),
    Item.CARDS: N_("Cards"),
    Item.LEAVE: N_("Leave the game"),
    Item.NEW_GAME: N_("New game"),
    Item.RECALIBRATE: N_("Reset the pads"),
    Item.SHUT_DOWN: N_("Switch off"),
}
_TIMINGS = {"family": N_("Family"), "strict": N_("Strict"), "expert": N_("Expert")}
_CARD_MODES = {"device": N_("In the device"), "box": N_("From the box")}


class Words:
    def __init__(self, view: View) -> None:
        self.view = view
        translations = catalogue(view.options.lang)
        self.gettext = translations.gettext
        self.ngettext = translations.ngettext

    def name(self, seat: int) -> str:
        """As it was typed: whoever shows it keeps it from being read as markup."""
        given = next((other.name for other in self.view.seats if other.seat == seat), "")
        return given or self.gettext("Player {seat}").format(seat=seat)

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
        plus = self.gettext("A + stands for the most fingers there can be.")
        return [*map(self.card_with_effect, Kind), plus]

    def rules(self) -> list[str]:
        """About thirty seconds, when spoken."""
        return [self.gettext(sentence) for sentence in RULES]

    def cards(self, count: int) -> str:
        return self.ngettext("{count} card", "{count} cards", count).format(count=count)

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
        return self.gettext(_OUTCOMES[outcome])

    def fault(self, fault: Fault) -> str:
        return self.gettext(_FAULTS[fault.kind]).format(name=self.name(seat_of(fault.pad)))

    def fault_kind(self, fault: Fault) -> str:
        return self.gettext(_FAULT_KINDS[fault.kind])

    def ruling(self, ruling: Ruling) -> str:
        return self.gettext(_RULINGS[ruling])

    def item(self, item: Item) -> str:
        return self.gettext(_ITEMS[item])

    def value(self, item: Item) -> str | None:
        """What a setting of the menu stands at."""
        options = self.view.options
        match item:
            case Item.LANGUAGE:
                return languages()[options.lang].name
            case Item.VOLUME:
                level = self.gettext("{level} of {loudest}")
                return level.format(level=options.volume, loudest=LOUDEST)
            case Item.TIMING:
                return self.gettext(_TIMINGS.get(options.timing.name, N_("Custom")))
            case Item.CARDS:
                return self.gettext(_CARD_MODES[options.cards])
        return None

    def item_with_value(self, item: Item) -> str:
        value = self.value(item)
        return self.labelled(self.item(item), value) if value else self.item(item)

    def labelled(self, label: str, text: str) -> str:
        return self.gettext("{label}: {text}").format(label=label, text=text)
