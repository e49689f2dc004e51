"""The voices of both realities. Each note starts and ends on zero."""

import numpy as np

from synthesis import Signal, clock, damp, fade, glide, modes, noise, seeded


def harp(pitch: float, seconds: float) -> Signal:
    """A gut string plucked a fifth of the way along."""
    partials = [(n, np.sin(n * np.pi * 0.21) / n**1.3, 0.9 / n**0.75) for n in range(1, 15)]
    return fade(modes(pitch, seconds, partials), 0.005, seconds / 3)


def lute(pitch: float, seconds: float) -> Signal:
    """A brighter pair of strings, slightly apart in tune."""
    partials = [(n, np.sin(n * np.pi * 0.15) / n**1.45, 1.15 / n**0.9) for n in range(1, 13)]
    pair = modes(pitch, seconds, partials) + 0.35 * modes(pitch * 1.0018, seconds, partials)
    return fade(pair, 0.004, min(0.35, seconds / 3))


def kalimba(pitch: float, seconds: float) -> Signal:
    partials = [(1, 1, seconds / 3.5), (2, 0.18, seconds / 8), (5.9, 0.12, 0.025)]
    return fade(modes(pitch, seconds, partials), 0.004, seconds / 3)


def plucked_bass(pitch: float, seconds: float) -> Signal:
    partials = [(n, 1 / n**1.7, 1.4 / n) for n in range(1, 8)]
    return fade(modes(pitch, seconds, partials), 0.012, 0.15)


def bell(pitch: float, seconds: float) -> Signal:
    """Glass: a slowly beating fundamental under brief inharmonic partials."""
    ring = seconds / 3.5
    partials = [
        (1, 1, ring),
        (1.003, 0.25, ring),
        (2, 0.22, ring * 0.6),
        (2.76, 0.14, ring * 0.22),
        (4, 0.09, ring * 0.35),
        (5.4, 0.06, ring * 0.12),
        (8.93, 0.025, ring * 0.06),
    ]
    return fade(modes(pitch, seconds, partials), 0.004, seconds / 3)


def pad(pitch: float, seconds: float) -> Signal:
    """Three detuned hollow tones that swell and recede."""
    time = clock(seconds)
    random = seeded(f"pad {pitch:.1f}")
    sound = np.zeros_like(time)
    for detune, weight in ((0.997, 0.3), (1, 1), (1.0036, 0.3)):
        for harmonic, level in ((1, 1), (2, 0.16), (3, 0.2), (5, 0.04)):
            cycles = pitch * detune * harmonic * time + random.random()
            sound += weight * level * np.sin(2 * np.pi * cycles)
    return fade(sound, seconds / 4, seconds / 3)


def bowed_glass(pitch: float, seconds: float) -> Signal:
    """A singing tone whose vibrato grows as it is held."""
    time = clock(seconds)
    vibrato = 0.25 * np.minimum(time, 1) * np.sin(2 * np.pi * 4.8 * time)
    phase = 2 * np.pi * pitch * time + vibrato
    sound = np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)
    return fade(sound, 0.16, 0.35)


def sub_bass(pitch: float, seconds: float) -> Signal:
    """A sine with just enough overtones to carry on small speakers."""
    return fade(modes(pitch, seconds, [(1, 1, 4), (2, 0.2, 3), (3, 0.12, 2)]), 0.12, 0.4)


def hand_drum(pitch: float, seconds: float) -> Signal:
    return damp(glide(pitch * 1.6, pitch, seconds, 0.018, 0.2), seconds / 4)


def woodblock(pitch: float, seconds: float) -> Signal:
    partials = [(1, 1, 0.022), (2.3, 0.4, 0.012), (3.9, 0.15, 0.007)]
    return fade(modes(pitch, seconds, partials), 0.002, seconds / 3)


def shaker(name: str) -> Signal:
    return damp(noise(name, 0.13, 3200, 6000), 0.03, 0.018)
