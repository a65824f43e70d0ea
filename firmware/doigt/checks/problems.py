"""Every problem that the doctor can name: its code, its likely cause and its remedy.

A code's tens say where to look: 1 the Pi, 2 the bus, 3 a chip, 4 an IRQ wire, 5 and 6 the pads,
7 the buttons, 8 the memory card.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from doigt.board import remedies
from doigt.board.system import is_ready_card
from doigt.checks.finding import Finding, Status
from doigt.language import N_, _
from doigt.referee.pads import Pad


class Problem(NamedTuple):
    code: int
    detail: str
    remedy: str | Callable[[], str]  # a function, if it depends on how doigt was installed
    status: Status = Status.FAILED
    with_no_login: str = ""  # on a ready card, in place of a remedy that needs a terminal

    def found(self, name: str, pads: Iterable[Pad] = (), **values: object) -> Finding:
        pads = tuple(pads)
        values["pads"] = ", ".join(pads)
        detail = _(self.detail).format(**values)
        remedy = self.with_no_login if self.with_no_login and is_ready_card() else self.remedy
        remedy = remedy() if callable(remedy) else _(remedy).format(**values)
        return Finding(name, self.status, detail, remedy, self.code, pads)


_SET_SPEED = N_(
    "Put `dtparam=i2c_arm_baudrate=400000` at the end of /boot/firmware/config.txt, then reboot."
)
TEST_AGAIN = N_("Run the pad test again, in Set-up: it learns every pad that you have built.")
_GROUND = N_(
    "Cover any bare copper with tape, and use the Pi's mains supply, not a battery. "
    "If that is not enough, lay foil on the floor of the box and wire it to GND (pin 9)."
)

I2C_DISABLED = Problem(
    11,
    N_("There is no I2C bus {bus} (header pins 3 and 5): I2C is probably switched off."),
    N_(
        "Put `dtparam=i2c_arm=on` in /boot/firmware/config.txt and `i2c-dev` in /etc/modules, "
        "then reboot. With no board, use `--board sim`."
    ),
    with_no_login=remedies.REINSTALL,
)
I2C_FORBIDDEN = Problem(
    12, N_("This user may not open I2C bus {bus} (header pins 3 and 5)."), remedies.join_groups
)
NO_GPIO = Problem(
    13,
    N_("The GPIO library does not work ({error}), so the piezo on pin {pin} is silent."),
    remedies.install_lgpio,
)
GPIO_FORBIDDEN = Problem(
    14,
    N_("This user may not use the GPIO pins, so the piezo on pin {pin} is silent."),
    remedies.join_groups,
)
UNWRITABLE_DIRECTORY = Problem(
    15,
    N_(
        "The GPIO library cannot write to the working directory, "
        "so the piezo on pin {pin} is silent."
    ),
    N_("Start doigt from a folder that it can write to, or set WorkingDirectory in the service."),
    with_no_login=remedies.REINSTALL,
)
NO_EDGES = Problem(
    16,
    N_("Pin {pin} cannot be watched for edges ({error}), so the chips are polled."),
    remedies.install_gpiod,
    Status.WARNING,
)
UNDERVOLTAGE = Problem(
    17,
    N_("The Pi reports too low a voltage: its supply is weak, or pins 2 and 4 are overloaded."),
    N_("Use the Pi's official supply with a short cable, and try without the LEDs and amplifier."),
    Status.WARNING,
)
DIPPED = UNDERVOLTAGE._replace(
    detail=N_(
        "The voltage fell too low during play: the supply is weak, or pins 2 and 4 are "
        "overloaded. This warning goes after {starts} starts without a dip."
    )
)
CANNOT_START = Problem(
    18, "{error}", N_("Run `doigt doctor`."), with_no_login=N_("Open the table's page on a phone.")
)
IDLE_CORE = Problem(
    19,
    N_("The bus (pins 3 and 5) runs at about {khz} kHz: it slows down with this Pi's idle core."),
    N_(
        "Put `core_freq_min={mhz}` at the end of /boot/firmware/config.txt, then reboot. "
        "If that is there already, the Pi is too hot or short of power."
    ),
    Status.WARNING,
    with_no_login=N_("Let air reach the Pi, and use its official supply."),
)

NO_ANSWER = Problem(
    21,
    N_("No touch chip answers at {address}: it has no power, or SDA and SCL are swapped or loose."),
    N_("Power off and check its wires: Vin to pin 1, SDA to pin 3, SCL to pin 5, GND to pin 9."),
)
SDA_LOW = Problem(
    22,
    N_("Every address seems to answer: SDA (pin 3) is held at ground."),
    N_("Power off and follow the wire from pin 3: it must reach SDA and touch nothing else."),
)
SCL_LOW = Problem(
    23,
    N_("The bus times out: SCL (pin 5) is held at ground."),
    N_("Power off and follow the wire from pin 5 to SCL. Pin 6, beside it, is a ground."),
)
UNRELIABLE = Problem(
    24,
    N_("{bad} of {total} reads from {address} went wrong: a wire is loose or too long."),
    N_("Push home the wires on pins 1, 3, 5 and 9, and keep them under 30 cm."),
)
TOO_FAST = Problem(
    25,
    N_("The bus (pins 3 and 5) runs at about {khz} kHz, and the touch chips allow 400."),
    _SET_SPEED,
    Status.WARNING,
    with_no_login=remedies.REINSTALL,
)
TOO_SLOW = Problem(
    26,
    N_("The bus (pins 3 and 5) runs at about {khz} kHz, so lifts are dated less finely."),
    _SET_SPEED,
    Status.WARNING,
    with_no_login=remedies.REINSTALL,
)
WRONG_BUS = Problem(
    27,
    N_("The touch chip at {address} is on the screen's bus, pins 16 and 18."),
    N_("Power off, then move its SDA to pin 3 and its SCL to pin 5."),
)
DISPLAY_ON_TOUCH_BUS = Problem(
    28,
    N_("A screen answers at {address} on the touch chips' bus, where it would delay them."),
    N_("Power off, then move the screen's SDA to pin 16 and its SCL to pin 18."),
)
BROKE_OFF = Problem(
    29,
    N_("The bus failed for a moment while the pads were being touched: a wire is loose."),
    N_("Push home the wires on pins 1, 3, 5 and 9, and keep them under 30 cm."),
)

WRONG_ADDRESS = Problem(
    31,
    N_("Nothing answers at {address}, but a chip does at {found}: its ADDR is {tie}."),
    N_(
        "Power off. That chip's ADDR must be {wanted}; "
        "only SDA goes to pin 3, and only SCL to pin 5."
    ),
)
ONLY_SECOND = Problem(
    32,
    N_(
        "Nothing answers at {address}, but a chip does at {found}: "
        "the first chip's ADDR is {tie}, or that chip is not connected."
    ),
    N_(
        "Power off. The first chip's ADDR must be {wanted} (on a Gator, the jumper is open). "
        "Check its wires to pins 1, 3, 5 and 9."
    ),
)
SAME_ADDRESS = Problem(
    33,
    N_("Two chips seem to answer together at {address}."),
    N_("Power off. On the second chip, tie ADDR to 3Vo or pin 1 (on a Gator, close the jumper)."),
)
NOT_AN_MPR121 = Problem(
    34,
    N_("What answers at {address} does not behave like an MPR121."),
    N_(
        "Power off, and take every other board off pins 3 and 5. If there is none, change the chip."
    ),
)
RESTARTS = Problem(
    35,
    N_("The touch chip at {address} keeps restarting: its power is loose."),
    N_("Push home its Vin wire (pin 1) and its GND wire (pin 9)."),
)
OVERCURRENT = Problem(
    36,
    N_("The touch chip at {address} reports over-current: its REXT resistor is shorted."),
    N_(
        "Power off. Clear its board of copper tape, solder and damp, and check that Vin is on "
        "pin 1 (3.3 V), not pin 2 (5 V). If it trips again, change the board."
    ),
)

IRQ_WRONG_PIN = Problem(
    41,
    N_("The IRQ wire of the chip at {address} is on pin {found}."),
    N_("Power off and move it to pin {pin}."),
)
IRQS_SWAPPED = Problem(
    42,
    N_("The IRQ wire of the chip at {address} is on pin {found}, which is the other chip's."),
    N_("Power off and move it to pin {pin}."),
)
IRQ_LOW = Problem(
    43,
    N_("Pin {pin}, for the IRQ of the chip at {address}, is held at ground."),
    N_("Power off and follow the wire from pin {pin}: it must reach IRQ and touch nothing else."),
)
NO_IRQ = Problem(
    44,
    N_("No IRQ wire from the chip at {address} reaches pin {pin}, so it is polled."),
    N_(
        "Play needs none. If the board has an IRQ pin, wire it to pin {pin} to spare the processor."
    ),
    Status.ABSENT,
)

DEAD = Problem(
    51,
    N_("No touch was felt on {pads}: the lead is off, or the tape is torn."),
    N_("Clip the lead firmly on bare copper, and follow it to {where}."),
)
WEAK = Problem(
    52,
    N_("A finger on {pads} gives only {depth} counts, and {needed} are needed."),
    N_("Use a thinner cover or a wider pad, and shorten the lead to {where}."),
)
STUCK = Problem(
    53,
    N_("{pads} stayed touched after the finger left: it is damp, or its tape has come loose."),
    N_("Dry the pad, stick its tape down, and fix the lead to {where} so that it cannot move."),
)
BRIDGED = Problem(
    54,
    N_("A finger reaches more than its own pad on {pads}: two tapes or clips are touching."),
    N_("Leave 5 mm between the tapes, and part the clips on {where}."),
)
SWAPPED = Problem(
    55,
    N_("These pads are on the wrong electrodes: {moves}."),
    N_("Run `doigt calibrate`, which learns any order, or move the leads: {where}."),
    with_no_login=TEST_AGAIN,
)
SHORTED = Problem(
    56,
    N_("No usable reading from {pads}: the lead touches ground or a supply."),
    N_("Follow the lead from {where}, and keep it clear of GND, of other metal and of the Pi."),
)
HEAVY = Problem(
    57,
    N_("The load on {pads} is {picofarads} pF, too much to feel a finger through."),
    N_("Shorten the lead to {where} to under 30 cm, and keep the pad off metal."),
)
LEAKY = Problem(
    58,
    N_("Between {pads}, up to {percent}% of a finger shows on another pad."),
    N_("Leave 5 mm between the tapes, and spread out the leads to {where}: do not bundle them."),
)
BOTH_PADS = Problem(
    59,
    N_("With one person on {pads}, a finger keeps only {percent}% of its depth."),
    _GROUND,
)
NOISY = Problem(
    61,
    N_("The reading of {pads} swings by {noise} counts: the lead picks up interference."),
    N_("Move the lead to {where} away from the LED and speaker wires."),
)
ALL_NOISY = Problem(
    62,
    N_("Most pads of the chip at {address} swing by {noise} counts: the supply is noisy."),
    N_("Use the Pi's official supply, check GND (pin 9), and move away from chargers and lamps."),
)
DROWNED = Problem(
    63,
    N_("A finger on {pads} gives {depth} counts, and with ±{noise} of noise {needed} are needed."),
    N_(
        "Move the lead to {where} away from other wires, use the Pi's official supply, "
        "or use a thinner cover."
    ),
)
MANY_FINGERS = Problem(
    64,
    N_("As fingers come and go on {pads}, one that stays keeps only {percent}% of its depth."),
    _GROUND,
)
MISREAD = Problem(
    65,
    N_("Play would misread a light finger on {pads}: the signal is weak or unsteady."),
    N_(
        "Use the Pi's official supply, away from chargers and lamps. Fix and spread out the leads "
        "to {where}, and try a thinner cover. Then try again, with still fingers."
    ),
)
NOT_TRIED = Problem(
    66,
    N_("{pads} were not tried together: the fingers did not come and go as asked."),
    N_("Run this again, and hold each step until the next is asked for. A friend may help."),
    Status.WARNING,
)
UNMAPPED = Problem(
    67,
    N_("{pads} work, but play leaves them out: the calibration or the settings have fewer seats."),
    N_("Run `doigt calibrate --seats {seats}`, and raise `seats` if the settings have it."),
    Status.WARNING,
    with_no_login=TEST_AGAIN,
)
NOT_LEARNT = Problem(
    67, N_("{pads} cannot play yet: the last pad test had fewer seats."), TEST_AGAIN, Status.WARNING
)

PINS_TAKEN = Problem(
    81,
    N_("The memory card gives pins of the buttons to a screen or an amplifier: {pins}."),
    "{remedy}",
)
NO_SCREEN_BUS = Problem(
    82, N_("The memory card was not prepared for a screen."), "{remedy}", Status.WARNING
)
NO_AMPLIFIER = Problem(
    83, N_("The memory card was not prepared for an amplifier."), "{remedy}", Status.WARNING
)
