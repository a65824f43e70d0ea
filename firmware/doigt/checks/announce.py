"""Speaks to a builder through the table's own parts: beeps, lights, the display and speech."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Self, TypeVar

from doigt.board.hardware import Hardware
from doigt.board.parts.display import Display
from doigt.board.parts.leds import Colour, Leds
from doigt.board.parts.piezo import Piezo
from doigt.board.parts.ports import Ports
from doigt.board.parts.seat_leds import SeatLeds
from doigt.board.parts.speaker import Speaker
from doigt.board.parts.speech import Speech
from doigt.board.pins import AMPLIFIER_PINS, may_drive
from doigt.checks.bus import chip_answers
from doigt.checks.buttons import examination_of
from doigt.checks.finding import Finding, Status
from doigt.checks.problems import PROBLEMS
from doigt.checks.prompts import Prompt
from doigt.checks.system import this_platform
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.language import _, terminal_language
from doigt.referee.pads import ALL_PADS, Pad, is_right, seat_of
from doigt.show import frames, tunes
from doigt.show.beeps import STAND_BY_SECONDS
from doigt.show.looks import AMBER, GREEN, RED
from doigt.show.screen import PAGE_SECONDS
from doigt.show.sound import tones

_log = logging.getLogger(__name__)

_MOST_FINDINGS = 3
_BETWEEN_SECONDS = 1.5
_GAIN = 0.36

# The beeps of a code, as (semitone, milliseconds). None is a rest.
_LONG, _SHORT, _PAUSE = ((0, 450), (None, 200)), ((7, 120), (None, 230)), ((None, 500),)
_CHIRP = ((19, 50), (None, 250))
_FALLING, _RISING = ((16, 120), (9, 120)), ((9, 120), (16, 120))

Part = TypeVar("Part", Piezo, Leds, SeatLeds, Display, Speaker)


class Announcer:
    """Uses whichever parts can be opened. `trouble` has the error of each one that fails."""

    def __init__(
        self, hardware: Hardware, ports: Ports, settings: Settings, speech: Speech
    ) -> None:
        self.trouble: dict[str, Exception] = {}
        self._clock, self._speech, self._wanted = hardware.clock, speech, settings.parts
        self._closing = ExitStack()
        wiring = settings.wiring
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
        """Announces the first few problems, failures first, or plays a tune if there is none."""
        worst = [f for s in (Status.FAILED, Status.WARNING) for f in findings if f.status is s]
        if not worst:
            self.play(tunes.READY, GREEN)
            self.tell([_("Nothing failed.")])
        for index, finding in enumerate(worst[:_MOST_FINDINGS]):
            self._clock.sleep(_BETWEEN_SECONDS if index else 0)
            self.play(_beeps(finding), AMBER if finding.ok else RED, finding.pads or ALL_PADS)
            self.tell([finding.detail, finding.remedy])

    def signal(self, prompt: Prompt) -> None:
        """Beeps for what the builder has just done, and shows where fingers are wanted."""
        if prompt.kind in ("felt", "missed"):
            tune, colour = (tunes.COUNT, GREEN) if prompt.kind == "felt" else (tunes.FAULT, RED)
            self.play(tune, colour, prompt.pads)
        elif prompt.kind == "next":
            self.play(tunes.COUNT, AMBER, prompt.pads[:1])
        wanted = prompt.pads if prompt.kind in ("first", "next") else ()
        self._light(dict.fromkeys(wanted, AMBER))
        self.show(frames.message(" ".join(wanted)))

    def read_out(self, prompt: Prompt) -> None:
        """Starts to say the prompt, and cuts off the last one. It does not wait."""
        if self.speaker:
            self.speaker.cut()
        self._say(prompt.sentence.replace("…", "."))

    def tell(self, sentences: list[str]) -> None:
        """Says and displays each sentence, and waits for its end."""
        for sentence in filter(None, sentences):
            spoken_by = self._say(sentence)
            for page in frames.pages([sentence]) if self.display else ():
                self.show(page)
                self._clock.sleep(PAGE_SECONDS)
            self._sleep_until(spoken_by)

    def play(self, tune: tunes.Tune, colour: Colour, pads: Sequence[Pad] = ALL_PADS) -> None:
        """Plays a tune on the piezo and the speaker, with a flash for each note."""
        start = self._clock.now() + max(STAND_BY_SECONDS, self.speaker.delay if self.speaker else 0)
        notes = tunes.shifted(tune, start)
        with self._using("speaker"):
            if self.speaker:
                self.speaker.play(tones(notes, self.speaker.rate, _GAIN))
        for note in notes:
            if self.piezo:
                self.piezo.stand_by()
            self._sleep_until(note.at)
            self._light(dict.fromkeys(pads, colour))
            if self.piezo:
                self.piezo.sound(note.hertz, note.level)
            self._sleep_until(note.end)
            self._light({})
        if self.piezo:
            self.piezo.hush()

    def _light(self, colours: dict[Pad, Colour]) -> None:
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

    def _say(self, sentence: str) -> float:
        """Starts to say the sentence, and returns the time at which it will end."""
        with self._using("speech"):
            if self.speaker:
                clip = self._speech.clip_now(terminal_language(), sentence.replace("`", ""))
                at = self.speaker.earliest()
                self.speaker.play([(at, clip, _GAIN)])
                return at + clip.seconds
        return self._clock.now()

    def _sleep_until(self, moment: float) -> None:
        self._clock.sleep(max(0.0, moment - self._clock.now()))

    def _open(self, key: str, open_part: Callable[[], Part]) -> Part | None:
        if getattr(self._wanted, key):
            with self._using(key):
                return self._closing.enter_context(closing(open_part()))
        return None

    @contextmanager
    def _using(self, key: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a broken part is reported, and the others go on
            _log.warning("%s failed", key, exc_info=True)
            self.trouble.setdefault(key, error)


def _beeps(finding: Finding) -> tunes.Tune:
    """Long beeps for the tens of its code and short ones for the units, then each pad's place."""
    tens, units = divmod(finding.code or 0, 10)
    notes: list[tuple[int | None, int]] = [*_LONG * tens, *_PAUSE, *_SHORT * units]
    for pad in finding.pads[:2]:
        notes += [*_PAUSE, *_CHIRP * seat_of(pad), *(_RISING if is_right(pad) else _FALLING)]
    return tunes.tune(*notes)


def announce_failure(
    hardware: Hardware, ports: Ports, settings: Settings, speech: Speech, error: Exception
) -> None:
    """For a table that cannot start: finds out why, and says so. Needs `lock_board`."""
    try:
        examination = examination_of(hardware, settings.wiring, this_platform())
        failed = [finding for finding in examination.find_chips() if not finding.ok]
        with Announcer(hardware, ports, settings, speech) as announcer:
            announcer.findings(failed or [PROBLEMS["cannot_start"].found("play", error=error)])
    except Exception:  # the error that brought us here is the one to report
        _log.exception("The failure could not be announced")
