"""Sound effects, pitched in D major pentatonic to sit over any bar of the music."""

from collections.abc import Callable

import numpy as np

import reverb
from instruments import bell, hand_drum, harp, kalimba, lute, pad, woodblock
from synthesis import Signal, clock, damp, fade, glide, hertz, layer, noise, seeded


def run(voice: Callable[[float, float], Signal], notes: str, step: float, ring: float) -> Signal:
    """Notes in turn, `step` seconds apart."""
    return layer(*((i * step, voice(hertz(note), ring)) for i, note in enumerate(notes.split())))


def chirp(start: str, end: str, seconds: float, overtones: float = 0.2) -> Signal:
    tone = glide(hertz(start), hertz(end), seconds, seconds / 7, overtones)
    return damp(tone, seconds / 3, 0.008)


def puff(name: str, seconds: float, low: float, high: float) -> Signal:
    return damp(noise(name, seconds, low, high), seconds / 4, 0.006)


def jump() -> Signal:
    return layer((0, chirp("A3", "A4", 0.17, 0.3)), (0, 0.05 * puff("jump", 0.07, 600, 2200)))


def double_jump() -> Signal:
    return layer((0, chirp("D4", "D5", 0.15, 0.3)), (0.055, 0.6 * chirp("D5", "A5", 0.18)))


def land() -> Signal:
    return layer((0, hand_drum(hertz("D3"), 0.13)), (0, 0.2 * puff("land", 0.09, 200, 1200)))


def dash() -> Signal:
    return layer(
        (0, damp(noise("dash front", 0.16, 1600, 3800), 0.06, 0.03)),
        (0.03, damp(noise("dash wake", 0.23, 400, 1400), 0.08, 0.05)),
        (0, 1.1 * chirp("D5", "D4", 0.2)),
    )


def shift() -> Signal:
    """A breath in, then one note from each reality."""
    sound = layer(
        (0, 0.14 * fade(noise("shift", 0.16, 1200, 4000), 0.04, 0.12)),
        (0, 0.6 * chirp("D3", "D4", 0.24)),
        (0.015, 0.8 * harp(hertz("A4"), 0.22)),
        (0.06, 0.5 * bell(hertz("E6"), 0.36)),
    )
    return reverb.tailed(sound, 0.3, 0.25)


def refuse() -> Signal:
    return layer((0, chirp("F#3", "E3", 0.11, 0.5)), (0.1, chirp("E3", "D3", 0.15, 0.5)))


def possess() -> Signal:
    sound = layer(
        (0, fade(glide(hertz("D4"), hertz("D5"), 0.28, 0.06, 0.2), 0.04, 0.16)),
        (0.1, 0.7 * run(bell, "A5 D6", 0.08, 0.36)),
    )
    return reverb.tailed(sound, 0.3, 0.25)


def lever() -> Signal:
    return layer(
        (0, 0.5 * run(woodblock, "D5 E5", 0.035, 0.06)),
        (0.09, woodblock(hertz("A4"), 0.12)),
        (0.09, 0.6 * hand_drum(hertz("A3"), 0.16)),
    )


def plate() -> Signal:
    return layer((0, hand_drum(hertz("A2"), 0.14)), (0.025, 0.7 * kalimba(hertz("D4"), 0.2)))


def door() -> Signal:
    motor = glide(hertz("A2"), hertz("D3"), 0.42, 0.09, 0.55) + 0.4 * noise("door", 0.42, 150, 900)
    motor *= 1 + 0.3 * np.sin(2 * np.pi * 24 * clock(0.42))
    return layer((0, 0.35 * fade(motor, 0.05, 0.12)), (0.35, hand_drum(hertz("D3"), 0.2)))


def chop() -> Signal:
    return layer(
        (0, woodblock(hertz("E4"), 0.14)),
        (0, 0.4 * puff("chop", 0.08, 800, 3600)),
        (0.005, 0.6 * hand_drum(hertz("B2"), 0.18)),
        (0.06, 0.1 * puff("splinters", 0.2, 1800, 4500)),
    )


def node() -> Signal:
    return reverb.tailed(run(bell, "D5 A5 E6", 0.07, 0.6), 0.45, 0.3)


def splash() -> Signal:
    bubbles = [
        (0.07 + 0.05 * i + seeded(note).uniform(0, 0.03), 0.5 * 0.8**i * chirp("D4", note, 0.08, 0))
        for i, note in enumerate("A4 E5 B4 F#5 D5 A5".split())
    ]
    spray = damp(noise("splash", 0.5, 600, 3800), 0.11, 0.02)
    return layer((0, 0.4 * spray), (0, 0.7 * chirp("D4", "D3", 0.16)), *bubbles)


def lost() -> Signal:
    sound = layer((0, run(kalimba, "F#5 D5 B4 F#4", 0.11, 0.4)), (0.33, chirp("F#3", "B2", 0.6, 0.4)))
    return reverb.tailed(sound, 0.4, 0.25)


def win() -> Signal:
    """A plucked climb that the bells finish: both realities at once."""
    sound = layer(
        (0, run(lute, "D4 A4 D5 E5", 0.105, 0.7)),
        (0.42, 0.55 * run(bell, "F#5 A5 D6", 0.105, 1.4)),
        (0.25, 0.12 * run(pad, "D3 A3 F#4", 0, 1.5)),
    )
    return reverb.tailed(sound, 0.6, 0.3)


def rewind() -> Signal:
    """Reversed plucks, evenly spaced so that back-to-back grains flutter steadily."""
    grain = np.zeros_like(clock(0.25))
    for part, note in zip(np.array_split(grain, 2), ("A4", "D5")):
        part += fade(kalimba(hertz(note), 0.25)[: len(part)][::-1], 0.03, 0.025)
    return grain + 0.05 * fade(noise("rewind", 0.25, 900, 2800), 0.02, 0.02)


def menu_move() -> Signal:
    return kalimba(hertz("A5"), 0.08)


def menu_confirm() -> Signal:
    return run(kalimba, "A4 D5 A5", 0.055, 0.22)


def menu_back() -> Signal:
    return run(kalimba, "D5 A4", 0.07, 0.18)


PEAKS: dict[Callable[[], Signal], float] = {
    jump: -12,
    double_jump: -11,
    land: -13,
    dash: -9,
    shift: -8,
    refuse: -9,
    possess: -7,
    lever: -6,
    plate: -8,
    door: -7,
    chop: -6,
    node: -6,
    splash: -6,
    lost: -6,
    win: -6,
    rewind: -18,
    menu_move: -15,
    menu_confirm: -9,
    menu_back: -11,
}
"""Every effect and its peak in dBFS: the more often it is heard, the quieter."""
