"""Convolution reverb from a synthetic room."""

import numpy as np

from synthesis import Signal, clock, fade, noise, samples


def looped(sound: Signal, seconds: float, wet: float) -> Signal:
    """Reverberate circularly, so that the tail wraps round to the start."""
    time = clock(seconds)
    room = noise("room body", seconds, 260, 2200) * 1e-3 ** (time / seconds)
    room += 0.6 * noise("room air", seconds, 2200, 6000) * 1e-3 ** (2 * time / seconds)
    room = fade(room, 0.03, seconds / 4)
    room /= np.linalg.norm(room)
    echo = np.fft.irfft(np.fft.rfft(sound) * np.fft.rfft(room, len(sound)), len(sound))
    return sound + wet * echo


def tailed(sound: Signal, seconds: float, wet: float) -> Signal:
    """Reverberate a one-shot sound, lengthening it by the tail."""
    return looped(np.pad(sound, (0, samples(seconds))), seconds, wet)
