"""Tries the microphone: the level of a voice, clipping, the room's noise, and hearing a number."""

import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import closing
from math import log10
from operator import mul

from doigt.board.parts.microphone import Microphone
from doigt.board.parts.sound_system import NoDevice
from doigt.checks.finding import Finding, Status
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.language import _
from doigt.voice.model import find_model, read_weights

_LISTEN_S = 2.0
_POLL_S = 0.1
_SETTLING_BLOCKS = 20  # Many microphones pop as they start.
_WORD_BLOCKS = 10
_CLIPPED = 32_500
_MOST_CLIPPED = 0.001

# In dB of full scale, or between two levels.
_DEAD_DB = -95
_FAINT_DB = -45
_NOISY_DB = -35
_VOICE_OVER_ROOM_DB = 10
_CLEAR_OVER_ROOM_DB = 20


def check_microphone(
    settings: Settings, sleep: Callable[[float], None] = time.sleep
) -> Iterator[Finding]:
    try:
        with closing(_open(settings)) as microphone:
            sleep(_LISTEN_S)
            blocks = [array("h", pcm) for _at, pcm in microphone.read()]
    except DeviceError as error:
        yield _cannot_open(settings, error)
        return
    yield _judge(microphone.name, blocks[_SETTLING_BLOCKS:])
    try:
        read_weights(model := find_model(settings.voice.model_folder))
    except DeviceError as error:
        yield Finding("voice", _lacking(settings), str(error))
    else:
        yield Finding("voice", Status.GOOD, _("The speech model is at {path}.").format(path=model))


def hear_a_number(
    settings: Settings,
    lang: str,
    stop: Callable[[], bool] = lambda: False,
    seconds: float = 8,
    sleep: Callable[[float], None] = time.sleep,
) -> tuple[int | None, Finding]:
    """Listens until a number is surely heard, `stop` says so, or the time is up."""
    blocks: list[array[int]] = []
    try:
        with closing(_open(settings)) as microphone:
            model = find_model(settings.voice.model_folder)
            from doigt.voice.embedding import Embedder
            from doigt.voice.trial import MicrophoneTest

            trial = MicrophoneTest(microphone, Embedder(model), lang)
            for _poll in range(round(seconds / _POLL_S)):
                if stop():
                    break
                sleep(_POLL_S)
                fresh = microphone.read()
                blocks += (array("h", pcm) for _at, pcm in fresh)
                if (number := trial.hear(fresh)) is not None:
                    heard = _("Heard {number}.").format(number=number)
                    return number, Finding("microphone", Status.GOOD, heard)
    except DeviceError as error:
        return None, _cannot_open(settings, error)
    levels = _judge(microphone.name, blocks[_SETTLING_BLOCKS:])
    if levels.status is not Status.GOOD:
        return None, levels
    remedy = _("Say one number clearly, near the microphone, while the others keep quiet.")
    return None, Finding("microphone", Status.WARNING, _("No number was heard."), remedy)


def _open(settings: Settings) -> Microphone:
    if not settings.parts.microphone:
        raise NoDevice(_("The microphone is turned off in the settings."))
    return Microphone(settings.voice.microphone)


def _cannot_open(settings: Settings, error: DeviceError) -> Finding:
    status = _lacking(settings) if isinstance(error, NoDevice) else Status.WARNING
    return Finding("microphone", status, str(error))


def _lacking(settings: Settings) -> Status:
    """The status when hearing is missing. Never a failure, since claims still work."""
    return Status.WARNING if settings.choices.get("calls") == "voice" else Status.ABSENT


def _judge(name: str, blocks: "list[array[int]]") -> Finding:
    levels = sorted(map(_level, blocks))
    if len(levels) < _WORD_BLOCKS or levels[-1] < _DEAD_DB:
        return Finding(
            "microphone",
            Status.WARNING,
            _("{name} gives no sound at all.").format(name=name),
            _("Unmute it, allow programs to use it, or try another microphone."),
        )
    room, voice = levels[len(levels) // 5], levels[-_WORD_BLOCKS]
    clipped = sum(abs(sample) >= _CLIPPED for block in blocks for sample in block)
    clipping = clipped / sum(map(len, blocks))
    detail = _("{name}: level {voice} dBFS, room noise {room} dBFS, {clipping} % clipped.").format(
        name=name, voice=round(voice), room=round(room), clipping=f"{100 * clipping:.1f}"
    )
    spoken = voice - room >= _VOICE_OVER_ROOM_DB
    if clipping > _MOST_CLIPPED:
        remedy = _("It is too loud: move the microphone further away, or lower its gain.")
    elif room > _NOISY_DB:
        remedy = _("The room is noisy: many calls will need a claim. Find a quieter place.")
    elif spoken and (voice < _FAINT_DB or voice - room < _CLEAR_OVER_ROOM_DB):
        remedy = _("The voice is faint: move the microphone nearer, or raise its gain.")
    else:
        hint = "" if spoken else _("To measure a voice, run the check again while counting aloud.")
        return Finding("microphone", Status.GOOD, f"{detail} {hint}".strip())
    return Finding("microphone", Status.WARNING, detail, remedy)


def _level(block: "array[int]") -> float:
    """The loudness in dB, without the steady offset that cheap microphones add."""
    variance = sum(map(mul, block, block)) / len(block) - (sum(block) / len(block)) ** 2
    return 10 * log10(max(variance, 0.01) / 32768**2)
