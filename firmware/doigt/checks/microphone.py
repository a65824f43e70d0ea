"""Listens for a moment: the level of a voice, clipping, and the noise of the room."""

import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import closing
from math import log10
from operator import mul

from doigt.board.parts.microphone import Microphone, NoMicrophone
from doigt.checks.finding import Finding, Status
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.language import _
from doigt.voice.install import find_model

_LISTEN_S = 2.0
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
    # Nothing here fails: a table without hearing plays with claims.
    lacking = Status.WARNING if settings.calls == "voice" else Status.ABSENT
    if not settings.parts.microphone:
        yield Finding("microphone", lacking, _("The microphone is turned off in the settings."))
        return
    try:
        with closing(Microphone(settings.voice.microphone)) as microphone:
            sleep(_LISTEN_S)
            blocks = [array("h", pcm) for _at, pcm in microphone.read()]
    except DeviceError as error:
        status = lacking if isinstance(error, NoMicrophone) else Status.WARNING
        yield Finding("microphone", status, str(error))
        return
    yield _judge(microphone.name, blocks[_SETTLING_BLOCKS:])
    try:
        model = find_model(settings.voice.model_folder)
    except DeviceError as error:
        yield Finding("voice", lacking, str(error))
    else:
        yield Finding("voice", Status.GOOD, _("The speech model is at {path}.").format(path=model))


def _judge(name: str, blocks: "list[array[int]]") -> Finding:
    levels = sorted(map(_level, blocks))
    if len(levels) < _WORD_BLOCKS or levels[-1] < _DEAD_DB:
        return Finding(
            "microphone",
            Status.WARNING,
            _("{name} gives no sound at all.").format(name=name),
            _("Unmute it (on a Pi: alsamixer, then F4), and allow programs to use it."),
        )
    room, voice = levels[len(levels) // 5], levels[-_WORD_BLOCKS]
    clipped = sum(abs(sample) >= _CLIPPED for block in blocks for sample in block)
    clipping = clipped / sum(map(len, blocks))
    detail = _("{name}: level {voice} dBFS, room noise {room} dBFS, {clipping} % clipped.").format(
        name=name, voice=round(voice), room=round(room), clipping=f"{100 * clipping:.1f}"
    )
    spoken = voice - room >= _VOICE_OVER_ROOM_DB
    if clipping > _MOST_CLIPPED:
        remedy = _("It is too loud: lower its gain (on a Pi: alsamixer, then F4).")
    elif room > _NOISY_DB:
        remedy = _("The room is noisy: many calls will need a claim. Find a quieter place.")
    elif spoken and (voice < _FAINT_DB or voice - room < _CLEAR_OVER_ROOM_DB):
        remedy = _("The voice is faint: move the microphone nearer, or raise its gain.")
    else:
        hint = "" if spoken else _("To measure a voice, run the check again while counting aloud.")
        return Finding("microphone", Status.GOOD, f"{detail} {hint}".strip())
    return Finding("microphone", Status.WARNING, detail, remedy)


def _level(block: "array[int]") -> float:
    """Without the steady offset that cheap microphones add."""
    variance = sum(map(mul, block, block)) / len(block) - (sum(block) / len(block)) ** 2
    return 10 * log10(max(variance, 0.01) / 32768**2)
