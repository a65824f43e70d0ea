"""What a builder is told to do, in plain text. `guide` picks each kit's steps from these."""

from typing import Literal, NamedTuple

from doigt.language import N_

Check = Literal["pi", "speaker", "piezo", "chip", "lights", "first_seat", "pads", "microphone"]


class Step(NamedTuple):
    name: str  # a table that is switched off comes back to it
    title: str
    text: tuple[str, ...]
    picture: str | None  # in web/static/setup/pictures, without ".svg"
    checks: Check | None
    expect: str = ""  # what shows that it is done


_UNPLUG = N_(
    "Switch the table off from the page, and unplug the Pi once its green light stays dark."
)
_PLUG_IN = N_("Ask an adult to look at your wires, then plug the Pi in again.")
_TEMPLATE = N_(
    "If the lid is not ready: check the ruler on each sheet of the template, cut the paper along "
    "the dashes, join the marks, and glue it to the lid. An adult cuts out what is circled in red."
)
_FIX = N_(
    "Tape the Pi and the wires inside the box so that nothing can move. If there is a speaker, "
    "prick its dots first, then tape it under them. Stand the bowl upside down over the hole, to "
    "hold the cards."
)
_SCALE = N_("You hear a rising scale.")
_BOTH = N_("Both touch boards answer.")
_EVERY = N_(
    "Every pad feels your finger. If some wires are swapped, leave them: the table learns any "
    "order."
)
_STILL = N_("Every pad still feels your finger.")
_LIT = N_("Each seat lights in turn, from seat 1.")
_JOINED = N_("On a breadboard, the five holes of a short row are joined.")
_SAME = N_(
    "Do the same for each seat. No tape or clip may touch another, and the leads stay apart: "
    "never bundle them."
)

STEPS = (
    Step(
        "pi",
        N_("Find pin 1"),
        (
            N_(
                "Pin 1 is at the memory card's end, in the row further from the edge. That row "
                "has the odd numbers."
            ),
            N_("Pins 2 and 4 carry 5 V: a wire put there by mistake can damage the Pi."),
            N_("Lay the Pi on cardboard. No clip, copper tape or other metal may touch it."),
        ),
        "pi",
        "pi",
        N_("The page says that the Pi is ready."),
    ),
    Step(
        "speaker",
        N_("The speaker"),
        (
            N_(
                "Plug the speaker into a USB socket. On a Pi Zero, use the adapter, in the "
                "socket marked USB, not PWR."
            ),
        ),
        "speaker",
        "speaker",
        _SCALE,
    ),
    Step(
        "piezo",
        N_("The piezo"),
        (
            _UNPLUG,
            N_(
                "Wire pin 32 to the resistor, the resistor to one leg of the piezo, and the "
                "other leg to pin 34."
            ),
            _JOINED,
            _PLUG_IN,
        ),
        "piezo",
        "piezo",
        _SCALE,
    ),
    Step(
        "touch-board",
        N_("The touch board"),
        (
            _UNPLUG,
            N_(
                "Plug the cable into the board. Put red on pin 1, blue on pin 3, yellow on pin "
                "5 and black on pin 9."
            ),
            _PLUG_IN,
        ),
        "touch-board",
        "chip",
        N_("The touch board answers."),
    ),
    Step(
        "second-board",
        N_("The second touch board"),
        (
            _UNPLUG,
            N_(
                "Close the second board's ADDR jumper with a drop of solder, and write B on it. "
                "Join the two boards with the short cable."
            ),
            _PLUG_IN,
        ),
        "second-board",
        "chip",
        _BOTH,
    ),
    Step(
        "breakouts",
        N_("The touch boards"),
        (
            _UNPLUG,
            N_(
                "Solder the boards' pins, and push them into a breadboard. Go by the names "
                "printed on them: the order varies."
            ),
            _JOINED,
            N_("Board A: Vin to pin 1, SDA to pin 3, SCL to pin 5, GND to pin 9, IRQ to pin 11."),
            N_(
                "Board B: Vin, SDA, SCL and GND to those of A, IRQ to pin 13, and ADDR to its "
                "own 3Vo."
            ),
            _PLUG_IN,
        ),
        "breakouts",
        "chip",
        _BOTH,
    ),
    Step(
        "first-seat",
        N_("The first seat"),
        (
            _TEMPLATE,
            N_(
                "For 1L, then 1R, lay one strip of copper tape along the orange line: mind its "
                "sharp edges. Leave 15 mm over the hole, and fold that under the lid."
            ),
            N_("Cover the orange square with three short strips, and rub them down hard."),
            N_(
                "Cut a square of the plastic sheet, as big as the grey one. Stick it flat on "
                "the pad with double-sided tape, leaving no air."
            ),
            N_(
                "Clip a lead on the tape at the hole. Its other end goes to the number printed "
                "by the tape: A0 is 0 on the first touch board."
            ),
        ),
        "first-seat",
        "first_seat",
        N_("1L and 1R feel your finger."),
    ),
    Step(
        "seats",
        N_("The other seats"),
        (_SAME,),
        "clips",
        "pads",
        _EVERY,
    ),
    Step(
        "eight-seats",
        N_("Seats 2 to 8"),
        (_SAME, N_("Seats 7 and 8 go to board B: B0 is its 0.")),
        "leads",
        "pads",
        _EVERY,
    ),
    Step(
        "seat-leds",
        N_("A light for each seat"),
        (
            _UNPLUG,
            N_(
                "Push a pencil through each circle marked LED, with no hand under it. Then push "
                "an LED up through each hole. Blue and white ones are dimmer."
            ),
            N_(
                "Join the long leg to a resistor with one wire, and the resistor to the seat's "
                "+ pin with another. A third joins the short leg to the seat's − pin. Fold a "
                "loose leg double, and wrap bare metal in tape."
            ),
            N_(
                "From seat 1, the + and − pins are 15 and 14, 22 and 20, 29 and 25, 31 and 30, "
                "33 and 34, 37 and 39."
            ),
            _PLUG_IN,
        ),
        "seat-leds",
        "lights",
        _LIT,
    ),
    Step(
        "strip",
        N_("The lights"),
        (
            _UNPLUG,
            N_(
                "Push the 74AHCT125 across the breadboard's groove, notch at the top. Wire pin "
                "2 to the + rail, pin 20 to the − rail, pin 19 to leg 2 and pin 23 to leg 5. "
                "Add the short links and both capacitors: the big one's stripe goes to −."
            ),
            N_(
                "Wire the end where the strip's arrows start, by its own labels: its colours "
                "vary. Stand it on edge along the template's grey circle, on the cardboard and "
                "never on copper, facing out, clockwise from the mark DI."
            ),
            _PLUG_IN,
        ),
        "strip",
        "lights",
        _LIT,
    ),
    Step(
        "display",
        N_("The display"),
        (
            _UNPLUG,
            N_(
                "Wire GND to pin 14, SDA to pin 16, Vin to pin 17 and SCL to pin 18. Fix it on "
                "its mark."
            ),
            _PLUG_IN,
        ),
        "display",
        "lights",
        N_("It shows “doigt”."),
    ),
    Step(
        "amplifier",
        N_("The amplifier and the microphone"),
        (
            _UNPLUG,
            N_(
                "Wire Vin to pin 4, GND to pin 6, BCLK to pin 12, LRC to pin 35 and DIN to pin "
                "40. Screw the speaker's two leads into the terminals, and ground neither."
            ),
            N_("Plug the microphone into a USB socket."),
            _PLUG_IN,
        ),
        "amplifier",
        "speaker",
        _SCALE,
    ),
    Step(
        "close",
        N_("Close the box"),
        (
            N_(
                "Glue a strip of corrugated cardboard, 12 mm wide, over each track from the "
                "hole to the plastic. It keeps a resting hand from being taken for a finger."
            ),
            N_("Keep the pads' leads away from the Pi and from the other wires."),
            N_("No clip or copper may touch the Pi, or bare metal on an LED's wires."),
            _FIX,
            N_("Lead the power cable out at a corner of the box."),
        ),
        "closed",
        "pads",
        _STILL,
    ),
    Step(
        "first-buttons",
        N_("The first two buttons"),
        (
            _TEMPLATE,
            _UNPLUG,
            N_(
                "Wire pin 39 to the breadboard's − rail. Fit the buttons of 1L and 1R, and push "
                "a pair of leads onto each. One lead goes to the rail. The other goes to pin 7 "
                "for 1L, and to pin 11 for 1R."
            ),
            N_(
                "With no buttons, glue one piece of foil to the lid and one under a springy "
                "flap of card, so that they meet only when pressed. Clip a lead on each."
            ),
            _PLUG_IN,
        ),
        "button",
        "first_seat",
        N_("1L and 1R feel your finger."),
    ),
    Step(
        "buttons",
        N_("The other buttons"),
        (
            _UNPLUG,
            N_(
                "Wire each other button to the rail and to its own pin. Never use pins 1, 2, 4 "
                "or 17: pressing would short the supply."
            ),
            _FIX,
            _PLUG_IN,
        ),
        "buttons",
        "pads",
        _EVERY,
    ),
    Step(
        "board",
        N_("Solder the board"),
        (
            N_(
                "Solder the LEDs and their capacitors, then the other parts and the sockets. "
                "The Pi's socket goes underneath."
            ),
            N_(
                "Plug in the small boards. Two touch boards are sold as 1982, and both fit: "
                "take the one whose pin names match those printed by the socket. Hang the Pi "
                "underneath, unplugged, on the riser and the M2.5 pillars."
            ),
        ),
        "board",
        "chip",
        _BOTH,
    ),
    Step(
        "plates",
        N_("The plates"),
        (
            N_(
                "Stand the board on the base with the 30 mm pillars. Lay the overlay, of "
                "plastic 1.5 mm thick, on the pads, and put the clear cover on the 25 mm "
                "pillars."
            ),
        ),
        "board",
        "pads",
        _EVERY,
    ),
)
