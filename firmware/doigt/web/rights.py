"""Which page may ask for what."""

from doigt.table.match import Ruling
from doigt.table.view import Phase, View
from doigt.web import messages
from doigt.web.client import Client
from doigt.web.phones import Phones

# Only those who are playing may change the course of a game.
_FOR_PLAYERS = {*Ruling, "undo", "leave", "go_on", "pause", "one_finger"}
# These are said for one seat.
_PERSONAL = ("object", "yes", "no", "go_on", "strike")
_AT_REST = (Phase.LOBBY, Phase.OVER, Phase.PAUSED, Phase.MENU, Phase.ASLEEP)
LEAVING_THE_GAME = ("new_game", "go_back")


def in_play(view: View) -> bool:
    """Whether people are in the middle of a game, which starting another would end."""
    return view.begun and not view.practice and view.phase not in _AT_REST


def only_watches(client: Client, view: View) -> bool:
    people = {seat.seat for seat in (*view.seats, *view.departed) if not seat.bot}
    return not client.is_the_table and client.seat not in people


def action_of(asked: messages.ForTheTable) -> str | None:
    if isinstance(asked, messages.Learn):
        return "new_game"
    return asked.action if isinstance(asked, messages.Do) else None


def may_do(client: Client, action: str, view: View, phones: Phones) -> bool:
    if not only_watches(client, view):
        return True
    if action in LEAVING_THE_GAME:
        gone = {phone.seat for phone in phones.shown if phone.gone}
        deserted = all(seat.bot or seat.seat in gone for seat in view.seats)
        return deserted or not in_play(view)
    return action not in _FOR_PLAYERS


def acts_for_its_own_seat(
    client: Client, asked: messages.ForTheTable, view: View, phones: Phones
) -> bool:
    """The table's screen acts for everyone who has no phone at hand."""
    match asked:
        case messages.Do(action="claim") if view.last:
            seat = view.last.announcer
        case messages.Do(action=action, seat=seat) if action in _PERSONAL:
            pass
        case messages.Key(seat=seat):
            pass
        case _:
            return True
    if any(each.bot and each.seat == seat for each in view.seats):
        return False
    page = phones.page_at(seat)
    return page is client if page else client.is_the_table
