"""The voices of both realities. Each note starts and ends on zero."""

import numpy as np

from synthesis import Signal, clock, damp, fade, glide, modes, noise, seeded, sustained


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


def sunken_bell(pitch: float, seconds: float) -> Signal:
    """Bronze through water: dull and wavering, and without the minor third that would leave the scale."""
    partials = [(1, 1, 1.3), (2, 0.5, 0.9), (2.008, 0.25, 0.9), (3, 0.22, 0.5), (4.2, 0.1, 0.12), (5.4, 0.05, 0.07)]
    return fade(modes(pitch, seconds, partials), 0.012, seconds / 2)


def marimba(pitch: float, seconds: float) -> Signal:
    return fade(modes(pitch, seconds, [(1, 1, 0.22), (4, 0.3, 0.06), (9.9, 0.06, 0.015)]), 0.003, seconds / 3)


def music_box(pitch: float, seconds: float) -> Signal:
    """A steel tooth, and the click of the pin that lifts it."""
    partials = [(1, 1, 0.5), (2, 0.08, 0.25), (3, 0.04, 0.12), (6.27, 0.1, 0.02)]
    return fade(modes(pitch, seconds, partials), 0.003, seconds / 2)


def piano(pitch: float, seconds: float) -> Signal:
    """Stiff strings under a felt hammer: a quick fall, then a long after-sound."""
    prompt = [(n * (1 + 0.0002 * n * n), 0.6 / n**1.5, 0.4 / n**0.6) for n in range(1, 8)]
    after = [(n * 1.0006, 0.5 / n**1.9, 2.4 / n**0.6) for n in range(1, 5)]
    return fade(modes(pitch, seconds, prompt + after), 0.007, 0.45)


def flute(pitch: float, seconds: float) -> Signal:
    """A wooden pipe that speaks with a puff of breath."""
    breath = damp(noise("breath", seconds, pitch * 1.5, pitch * 4), 0.15)
    tone = sustained(pitch, seconds, (1, 0.3, 0.12, 0.03), 0.004)
    return fade(tone * np.exp(-clock(seconds) / 4) + 0.07 * breath, 0.07, 0.18)


def reed(pitch: float, seconds: float) -> Signal:
    """A tongued, hollow tone of mostly odd harmonics."""
    tone = sustained(pitch, seconds, (1, 0.05, 0.36, 0.04, 0.12, 0.02, 0.03))
    return fade(tone * np.exp(-clock(seconds) / 1.6), 0.03, 0.12)


def horn(pitch: float, seconds: float) -> Signal:
    return fade(sustained(pitch, seconds, (1, 0.55, 0.25, 0.1, 0.04)), 0.14, 0.25)


def organ(pitch: float, seconds: float) -> Signal:
    """Flue stops in octaves and a fifth, through a slow tremulant."""
    tremulant = 1 + 0.12 * np.sin(2 * np.pi * 3.2 * clock(seconds))
    return fade(tremulant * sustained(pitch, seconds, (1, 0.45, 0.12, 0.15)), 0.06, 0.2)


def ensemble(pitch: float, seconds: float, harmonics: list[float]) -> Signal:
    """Three players on one note, each with a tuning and a vibrato of their own."""
    players = ((1, 1, 0.004), (0.9975, 0.25, 0.002), (1.0032, 0.25, -0.003))
    tones = [level * sustained(pitch * tune, seconds, harmonics, vibrato) for tune, level, vibrato in players]
    return np.sum(tones, axis=0)


def strings(pitch: float, seconds: float) -> Signal:
    """Muted bows: a sawtooth that loses its edge above 2 kHz."""
    harmonics = [1 / n / (1 + (n * pitch / 2200) ** 2) for n in range(1, 10)]
    return fade(ensemble(pitch, seconds, harmonics), 0.2, 0.35)


def choir(pitch: float, seconds: float) -> Signal:
    """Voices on "oh": the harmonics near that vowel's two formants stand out."""
    n = np.arange(1, 7)
    vowel = sum(level / (1 + ((n * pitch - formant) / 130) ** 2) for formant, level in ((430, 0.7), (820, 0.35)))
    return fade(ensemble(pitch, seconds, list(0.5 / n**2 + vowel)), 0.3, 0.45)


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


def shaker(pitch: float, seconds: float) -> Signal:
    """Each pitch is a different shake: a band of noise from there upwards."""
    return damp(noise(f"shaker {pitch:.0f}", seconds, pitch, 6000), 0.03, 0.018)


def drip(pitch: float, seconds: float) -> Signal:
    return damp(glide(pitch * 0.7, pitch, seconds, 0.012), seconds / 4)


def wind(pitch: float, seconds: float) -> Signal:
    """One gust about this pitch or, low down, one wave."""
    return fade(noise(f"wind {pitch:.0f}", seconds, pitch * 0.7, pitch * 1.6), seconds / 2, seconds / 2)
