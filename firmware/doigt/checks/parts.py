"""Checks the outputs by opening each. They are optional, so one that is absent is no failure."""

from collections.abc import Iterator
from pathlib import Path

from doigt.board import remedies
from doigt.board.parts.synthesisers import find_synthesisers
from doigt.board.wiring import hexadecimal
from doigt.checks.announce import Announcer
from doigt.checks.finding import Finding, Status, header_pin
from doigt.checks.guide import IF_NOTHING
from doigt.files.settings import Settings
from doigt.language import _, terminal_language
from doigt.referee.pads import SEATS, pads_of
from doigt.show import frames, tunes
from doigt.show.looks import GREEN


def check_outputs(announcer: Announcer, settings: Settings, home: Path) -> Iterator[Finding]:
    _play_a_scale(announcer)
    # LEDs and loudspeakers never answer: only the builder can tell whether they work.
    seen = {
        "piezo": (Status.UNKNOWN, _("It should have played a rising scale.")),
        "leds": (Status.UNKNOWN, _("Each seat should have lit in turn, from seat 1 clockwise.")),
    }
    seen["seat_leds"] = seen["leds"]
    wiring = settings.wiring
    led_pins = ", ".join(
        _("seat {seat}: {pin}").format(seat=seat, pin=header_pin(pin))
        for seat, pin in enumerate(wiring.seat_led_pins[: settings.seats], 1)
    )
    if announcer.display:
        address = hexadecimal(announcer.display.address)
        seen["display"] = Status.GOOD, _("It answers at {address}.").format(address=address)
    if announcer.speaker:
        played = _("{name} should have played a rising scale.").format(name=announcer.speaker.name)
        seen["speaker"] = Status.UNKNOWN, played
    for key, wires in IF_NOTHING.items():
        remedy = _(wires).format(pin=header_pin(wiring.piezo_pin), pins=led_pins)
        if not getattr(settings.parts, key):
            yield Finding(key, Status.ABSENT, _("It is turned off in the settings."))
        elif key in announcer.trouble:
            yield Finding(key, Status.ABSENT, str(announcer.trouble[key]), remedy)
        else:
            status, detail = seen[key]
            yield Finding(key, status, detail, "" if status is Status.GOOD else remedy)
    if announcer.speaker:
        yield _check_speech(home)


def _play_a_scale(announcer: Announcer) -> None:
    announcer.show(frames.message("doigt"))
    milliseconds = 500 if announcer.seat_leds else 120  # time to see each hand-wired LED
    for seat in SEATS:
        announcer.play(tunes.tune((None, 30), (2 * seat, milliseconds)), GREEN, pads_of(seat))


def _check_speech(home: Path) -> Finding:
    if found := find_synthesisers(terminal_language(), home / "piper"):
        name = found[0].voice.partition(" -")[0]
        return Finding("speech", Status.GOOD, _("It is made by {name}.").format(name=name))
    nothing = _("Nothing can speak. Run `sudo apt install espeak-ng`.")
    return Finding("speech", Status.ABSENT, remedies.for_the_system(nothing))
