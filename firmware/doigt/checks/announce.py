"""Speaks to a builder through the table's own parts: beeps, lights, the display and speech."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol, Self, TypeVar

from doigt.board.hardware import Hardware
from doigt.board.parts.display import Display
from doigt.board.parts.leds import Colour, Leds
from doigt.board.parts.piezo import Piezo
from doigt.board.parts.ports import Ports
from doigt.board.parts.seat_leds import SeatLeds
from doigt.board.parts.speaker import Speaker
from doigt.board.parts.speech import Speech
from doigt.board.pins import AMPLIFIER_PINS, may_drive
from doigt.checks import problems
from doigt.checks.bus import chip_answers
from doigt.checks.buttons import examination_of
from doigt.checks.codes import spelt
from doigt.checks.finding import Finding, Status
from doigt.checks.prompts import Prompt
from doigt.checks.system import this_platform
from doigt.checks.walk import Guide
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.language import _, terminal_language
from doigt.referee.pads import ALL_PADS, Pad, seat_of
from doigt.show import frames, tunes
from doigt.show.beeps import STAND_BY_SECONDS
from doigt.show.lights import AMBER, GREEN, RED
from doigt.show.screen import PAGE_SECONDS
from doigt.show.sound import tones

_log = logging.getLogger(__name__)

_MOST_FINDINGS = 3
_BETWEEN_SECONDS = 1.5
_GAIN = 0.36


class _Part(Protocol):
    def close(self) -> None: ...


P = TypeVar("P", bound=_Part)


class Announcer(Guide):
    """Uses whichever parts open. `trouble` says, by its key in the settings, why one does not."""

    def __init__(
        self, hardware: Hardware, ports: Ports, settings: Settings, speech: Speech
    ) -> None:
        self.trouble: dict[str, Exception] = {}
        self._clock, self._speech, self._wanted = hardware.clock, speech, settings.parts
        self._closing = ExitStack()
        wiring = settings.wiring()
        answered = chip_answers(hardware, wiring)

        def seat_leds() -> SeatLeds:
            if not may_drive(wiring.seat_led_pins, wiring, answered):
                raise DeviceError(_("The seats' LEDs stay dark until a touch chip answers."))
            return SeatLeds(hardware, wiring.seat_led_pins)

        def speaker() -> Speaker:
            amplifier = may_drive(AMPLIFIER_PINS, wiring, answered)
            opened = Speaker(ports, self._clock.now, settings.sound_output, amplifier)
            opened.turn_card_up()
            return opened

        self.piezo = self._open("piezo", lambda: Piezo(hardware, wiring.piezo_pin))
        self.leds = self._open("leds", lambda: Leds(ports, wiring.leds_per_seat))
        self.seat_leds = self._open("seat_leds", seat_leds)
        self.display = self._open(
            "display", lambda: Display(ports, wiring.display_bus, wiring.display_addresses)
        )
        self.speaker = self._open("speaker", speaker)

    def findings(self, findings: Sequence[Finding]) -> None:
        """The first few problems, failures before warnings, or a tune for none."""
        worst = [f for s in (Status.FAILED, Status.WARNING) for f in findings if f.status is s]
        if not worst:
            self.play(tunes.READY, GREEN)
            self.tell([_("Nothing failed.")])
        for index, finding in enumerate(worst[:_MOST_FINDINGS]):
            self._clock.sleep(_BETWEEN_SECONDS if index else 0)
            self.play(spelt(finding), AMBER if finding.ok else RED, finding.pads or ALL_PADS)
            self.tell([finding.detail, finding.remedy])

    def prompt(self, prompt: Prompt) -> None:
        """Aloud, without waiting for its end."""
        if self.speaker:
            self.speaker.cut()
        self._say(prompt.sentence.replace("…", "."))

    def touch(self, pad: Pad) -> None:
        self._ask([pad])

    def lift(self, pad: Pad, felt: bool) -> None:
        self.play(*((tunes.COUNT, GREEN) if felt else (tunes.FAULT, RED)), [pad])

    def add(self, pads: Sequence[Pad], kept: Pad) -> None:
        self.play(tunes.COUNT, AMBER, [kept])
        self._ask([kept, *pads])

    def keep(self, pad: Pad, lifted: Sequence[Pad]) -> None:
        self.play(tunes.COUNT, AMBER, [pad])
        self._ask([pad])

    def release(self, pads: Sequence[Pad], done: bool) -> None:
        self.play(*((tunes.COUNT, GREEN) if done else (tunes.FAULT, RED)), pads)
        self._ask([])

    def play(self, tune: tunes.Tune, colour: Colour, pads: Sequence[Pad] = ALL_PADS) -> None:
        """On the piezo and the speaker, with a flash for each note."""
        start = self._clock.now() + max(STAND_BY_SECONDS, self.speaker.delay if self.speaker else 0)
        notes = tunes.shifted(tune, start)
        with self._using("speaker"):
            if self.speaker:
                self.speaker.play(tones(notes, self.speaker.rate, _GAIN))
        for note in notes:
            if self.piezo:
                self.piezo.stand_by()
            self._sleep_until(note.at)
            self.light(dict.fromkeys(pads, colour))
            if self.piezo:
                self.piezo.sound(note.hertz, note.level)
            self._sleep_until(note.end)
            self.light({})
        if self.piezo:
            self.piezo.hush()

    def light(self, colours: dict[Pad, Colour]) -> None:
        with self._using("leds"):
            if self.leds:
                self.leds.show(colours)
        with self._using("seat_leds"):
            if self.seat_leds:
                self.seat_leds.show({seat_of(pad) for pad in colours})

    def show(self, frame: bytes) -> None:
        with self._using("display"):
            if self.display:
                self.display.show(frame)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._speech.close()
        with self._using("closing"):  # a part may have been pulled out meanwhile
            self._closing.close()

    def _ask(self, pads: Sequence[Pad]) -> None:
        """Shows where fingers are wanted."""
        self.light(dict.fromkeys(pads, AMBER))
        self.show(frames.message(" ".join(pads)))

    def tell(self, sentences: list[str]) -> None:
        for sentence in filter(None, sentences):
            spoken_by = self._say(sentence)
            for page in frames.pages([sentence]) if self.display else ():
                self.show(page)
                self._clock.sleep(PAGE_SECONDS)
            self._sleep_until(spoken_by)

    def _say(self, sentence: str) -> float:
        """Returns when it will have been said."""
        with self._using("speech"):
            if self.speaker:
                clip = self._speech.clip_now(terminal_language(), sentence.replace("`", ""))
                at = self.speaker.earliest()
                self.speaker.play([(at, clip, _GAIN)])
                return at + clip.seconds
        return self._clock.now()

    def _sleep_until(self, moment: float) -> None:
        self._clock.sleep(max(0.0, moment - self._clock.now()))

    def _open(self, key: str, open_part: Callable[[], P]) -> P | None:
        if getattr(self._wanted, key):
            with self._using(key):
                part = open_part()
                self._closing.callback(part.close)
                return part
        return None

    @contextmanager
    def _using(self, key: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a broken part or library is a finding, not the end
            _log.warning("%s failed", key, exc_info=True)
            self.trouble.setdefault(key, error)


def announce_failure(
    hardware: Hardware, ports: Ports, settings: Settings, speech: Speech, error: Exception
) -> None:
    """For a table that cannot start: finds out why, and says so. Hold the board's lock."""
    try:
        examination = examination_of(hardware, settings.wiring(), this_platform())
        failed = [finding for finding in examination.find_chips() if not finding.ok]
        with Announcer(hardware, ports, settings, speech) as announcer:
            announcer.findings(failed or [problems.CANNOT_START.found("play", error=error)])
    except Exception:  # the error that brought us here is the one to report
        _log.exception("The failure could not be announced")
