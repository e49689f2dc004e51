"""Band-limited building blocks: oscillators, envelopes, noise and filters."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 22050
HIGHEST_PARTIAL = 9000.0
"""Partials above this many hertz are dropped, so that nothing aliases."""


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Signal:
    """The time of each sample in a sound of this length."""
    return np.arange(samples(seconds)) / RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def hertz(note: str) -> float:
    """The equal-tempered frequency of a name such as "D4" or "F#5"."""
    semitone = "C C# D D# E F F# G G# A A# B".split().index(note[:-1])
    return float(440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12))


def seeded(name: str) -> np.random.Generator:
    """A random stream that depends on nothing but its name."""
    return np.random.default_rng(zlib.crc32(name.encode()))


def fade(sound: Signal, attack: float, release: float) -> Signal:
    """Ease both ends to exactly zero."""
    time = np.arange(len(sound)) / RATE
    rise = np.minimum(time / attack, 1)
    fall = np.minimum(time[::-1] / release, 1)
    return sound * (np.sin(rise * np.pi / 2) * np.sin(fall * np.pi / 2)) ** 2


def modes(pitch: float, seconds: float, partials: Iterable[tuple[float, float, float]]) -> Signal:
    """Sum decaying sines, each a (frequency ratio, level, decay time)."""
    time = clock(seconds)
    sound = np.zeros_like(time)
    for ratio, level, decay in partials:
        if pitch * ratio < HIGHEST_PARTIAL:
            sound += level * np.exp(-time / decay) * np.sin(2 * np.pi * pitch * ratio * time)
    return sound


def sustained(pitch: float, seconds: float, harmonics: Iterable[float], vibrato: float = 0) -> Signal:
    """A steady tone with these levels of harmonics, and a vibrato that grows to this fraction of its pitch."""
    time = clock(seconds)
    waver = vibrato / 5 * np.minimum(time, 1) * np.sin(2 * np.pi * 5 * time)
    phase = pitch * (2 * np.pi * time + waver)
    sound = np.zeros_like(time)
    for harmonic, level in enumerate(harmonics, 1):
        if pitch * harmonic < HIGHEST_PARTIAL:
            sound += level * np.sin(harmonic * phase)
    return sound


def glide(start: float, end: float, seconds: float, lag: float, overtones: float = 0) -> Signal:
    """A tone that settles from one pitch on another with time constant `lag`."""
    pitch = end * (start / end) ** np.exp(-clock(seconds) / lag)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    sound = np.sin(phase)
    for harmonic in range(2, 6):
        if harmonic * max(start, end) < HIGHEST_PARTIAL:
            sound += overtones ** (harmonic - 1) * np.sin(harmonic * phase)
    return sound


def damp(sound: Signal, decay: float, attack: float = 0.004) -> Signal:
    """Give a sound the envelope of something struck."""
    time = np.arange(len(sound)) / RATE
    return fade(sound * np.exp(-time / decay), attack, time[-1] / 4)


def bandpass(sound: Signal, low: float, high: float) -> Signal:
    """A circular zero-phase filter: it keeps loops seamless and removes DC."""
    frequency = np.fft.rfftfreq(len(sound), 1 / RATE)
    response = frequency**2 / np.sqrt((frequency**4 + low**4) * (1 + (frequency / high) ** 6))
    return np.fft.irfft(np.fft.rfft(sound) * response, len(sound))


def noise(name: str, seconds: float, low: float, high: float) -> Signal:
    """A band of noise with unit RMS."""
    sound = bandpass(seeded(name).standard_normal(samples(seconds)), low, high)
    return sound / np.std(sound)


def layer(*parts: tuple[float, Signal]) -> Signal:
    """Mix (start time, sound) pairs into a sound just long enough for all."""
    mix = np.zeros(max(samples(start) + len(sound) for start, sound in parts))
    for start, sound in parts:
        mix[samples(start) : samples(start) + len(sound)] += sound
    return mix
