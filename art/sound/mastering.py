"""Final levels: loudness matching for the music, clean ends for the effects."""

import numpy as np

from synthesis import RATE, Signal, fade, gain


def peak(sound: Signal) -> float:
    return float(np.max(np.abs(sound)))


def loudness(sound: Signal) -> float:
    """Ungated level in decibels through an approximate K-weighting curve."""
    squared = np.fft.rfftfreq(len(sound), 1 / RATE) ** 2
    weight = squared / (squared + 38**2) * np.sqrt(1 + 1.51 * squared**2 / (squared**2 + 1680**4))
    weighted = np.fft.irfft(np.fft.rfft(sound) * weight, len(sound))
    return float(10 * np.log10(np.mean(weighted**2)) - 0.691)


def loop(sound: Signal, loudness_db: float) -> Signal:
    """Set a loop's loudness, leaving its ends as they are."""
    return sound * gain(loudness_db - loudness(sound))


def one_shot(sound: Signal, peak_db: float) -> Signal:
    """Trim a long sound's silent tail, ease both ends, cancel DC and set the peak."""
    if len(sound) > RATE / 2:
        sound = sound[: np.flatnonzero(np.abs(sound) > 1e-3 * peak(sound))[-1]]
    sound = fade(sound, 0.002, 0.01)
    window = np.hanning(len(sound))
    sound -= window * np.sum(sound) / np.sum(window)
    return sound * gain(peak_db) / peak(sound)
