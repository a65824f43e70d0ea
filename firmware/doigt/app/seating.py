"""Who sits where, by `--players` and `--bots`, and whether they can play."""

from collections.abc import Sequence

from doigt.app.flags import PlayFlags
from doigt.board.wiring import Wiring
from doigt.errors import DeviceError
from doigt.game import MAX_PLAYERS
from doigt.language import _
from doigt.referee.pads import seat_of
from doigt.referee.signals import PadsOut
from doigt.table.inputs import Roster, Start
from doigt.table.options import Player


def seating(flags: PlayFlags) -> Start | Roster:
    """The command that seats the players and the bots. Bots take the last seats."""
    seats = flags.players or MAX_PLAYERS
    people = seats - flags.bots
    bots = tuple(Player(seat, bot=flags.bot_level) for seat in range(people + 1, seats + 1))
    if flags.players is None:
        return Roster(bots)
    return Start(tuple(Player(seat) for seat in range(1, people + 1)) + bots)


def check_pads(flags: PlayFlags, wiring: Wiring, first_signals: Sequence[object]) -> None:
    people = (flags.players or 0) - flags.bots
    for signal in first_signals:
        if not (isinstance(signal, PadsOut) and signal.cause == "absent"):
            continue
        seat = min(map(seat_of, signal.pads))
        if seat > people:
            continue
        if signal.sensor:
            from doigt.board.sensors.mpr121.chips import no_chip_error

            cause = str(no_chip_error(signal.sensor, wiring.touch_bus))
        else:
            cause = _("The settings or the calibration give it no pads. Run `doigt calibrate`.")
        raise DeviceError(_("Seat {seat} cannot play. {cause}").format(seat=seat, cause=cause))
