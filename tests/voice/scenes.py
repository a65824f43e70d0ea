"""Recordings placed in a made-up room, around the device's count-in."""

from dataclasses import dataclass

import numpy as np

from doigt.voice.call import WordFinder
from doigt.voice.count_in import Loopback
from doigt.voice.spectrum import TONE_HZ

RATE = 16_000
BEAT_S = 2.0
LENGTH_S = 4.0
TEMPO_S = 0.6
TICKS_S = [BEAT_S - ahead * TEMPO_S for ahead in (3, 2, 1)]
WORD_RMS = 0.05


@dataclass(frozen=True)
class Room:
    name: str
    babble_db: float | None = None
    tone_db: float | None = 0  # The ticks, against the word. The hold tone is 10 dB lower.
    piezo: bool = False
    tone_hz: float = TONE_HZ
    shout_db: float | None = None  # how far the word's peak is over full scale


QUIET = Room("Quiet")
ROOM_20 = Room("Room 20", babble_db=20)
ROOM_10 = Room("Room 10", babble_db=10)
CLIPPED = Room("Clipped by 12 dB", shout_db=12)


def rms(samples):
    return float(np.sqrt(np.mean(samples**2)))


def extent(clip):
    """The first and last sample within 30 dB of the clip's peak, over 10 ms."""
    level = np.convolve(clip**2, np.ones(RATE // 100), "same")
    loud = np.flatnonzero(level > level.max() / 1000)
    return loud[0], loud[-1]


def add(scene, sound, at):
    sound = sound[max(0, -at) : len(scene) - at]
    scene[max(0, at) :][: len(sound)] += sound


def tones(room, delay_s=0.0):
    """Three ticks, the beat and the hold tone. A piezo's are square waves, cut dead."""
    sound = np.zeros(round(LENGTH_S * RATE))
    if room.tone_db is None:
        return sound
    for tick in range(-3, 1):
        add(sound, np.ones(round(0.08 * RATE)), round((BEAT_S + delay_s + tick * TEMPO_S) * RATE))
    add(sound, np.full(round(0.37 * RATE), 0.316), round((BEAT_S + delay_s + 0.08) * RATE))
    phase = 2 * np.pi * room.tone_hz * np.arange(len(sound)) / RATE
    wave = np.sin(phase) + (np.sin(3 * phase) / 3 if room.piezo else 0)
    return sound * wave * WORD_RMS * 2**0.5 * 10 ** (room.tone_db / 20)


def babble(words, length, rng):
    sound = np.zeros(length)
    for _talker in range(6):
        at = -int(rng.integers(RATE))
        while at < length:
            word = words[rng.integers(len(words))]
            add(sound, word / rms(word), at)
            at += len(word)
    return sound / rms(sound)


def reverberate(sound, rng):
    """RT60 of 0.4 s, the direct sound 6 dB stronger than the echo."""
    time = np.arange(round(0.4 * RATE)) / RATE
    response = rng.standard_normal(len(time)) * 10 ** (-3 * time / 0.4)
    response *= 0.5 / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(sound) + len(time)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]


def scene(clip, room, rng, *, onset_s=0.0, talk=None, delay_s=0.0):
    """What the microphone gets when `clip` starts `onset_s` after the beat. None is no word."""
    sound = tones(room, delay_s)
    if clip is not None:
        first, last = extent(clip)
        at = round((BEAT_S + delay_s + onset_s) * RATE) - first
        gain = WORD_RMS / rms(clip[first:last])
        if room.shout_db is not None:
            gain = 10 ** (room.shout_db / 20) / np.abs(clip).max()
        add(sound, clip * gain, at)
    return in_room(sound, room, rng, talk)


def counting(clips, beeps, room, rng, *, talk=None):
    """Someone who counts from the second beep on, a little unevenly. None is a word left out."""
    sound = np.zeros(round((beeps[0] + 14) * RATE))
    beep = np.sin(2 * np.pi * room.tone_hz * np.arange(round(0.08 * RATE)) / RATE)
    for at in beeps:
        add(sound, beep * WORD_RMS * 2**0.5 * 10 ** (room.tone_db / 20), round(at * RATE))
    begins = beeps[1] + rng.uniform(-0.1, 0.1)
    for place, clip in enumerate(clips):
        if clip is not None:
            start, end = extent(clip)
            at = begins + place * (beeps[1] - beeps[0]) + rng.normal(0, 0.04)
            level = WORD_RMS * 10 ** (rng.normal(0, 2) / 20)
            add(sound, clip * (level / rms(clip[start:end])), round(at * RATE) - start)
    return in_room(sound, room, rng, talk)


def in_room(sound, room, rng, talk):
    """`talk` comes from `babble`, and a stretch of it is taken."""
    if room.babble_db is not None:
        sound = reverberate(sound, rng)
        stretch = talk[rng.integers(len(talk) - len(sound)) :][: len(sound)]
        sound += stretch * WORD_RMS * 10 ** (-room.babble_db / 20)
    sound += rng.standard_normal(len(sound)) * WORD_RMS * 10 ** (-45 / 20)
    return sound.clip(-1, 1).astype(np.float32)


def blocks(sound, rate=RATE):
    """As a microphone gives them, from time 0."""
    pcm = (sound.clip(-1, 1) * 32767).round().astype(np.int16)
    size = rate // 100
    return [(at / rate, pcm[at : at + size].tobytes()) for at in range(0, len(pcm), size)]


def follow(sound, rate=RATE, ticks=TICKS_S):
    """Gives the call, once it is over, and how long after the beat that was."""
    call = WordFinder(BEAT_S, ticks, rate, Loopback())
    for at, pcm in blocks(sound, rate):
        call.hear(at, pcm)
        if call.over:
            break
    return call, at + 0.01 - BEAT_S
