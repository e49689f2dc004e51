"""Play an arrangement into a loop whose length depends on the score alone, so that all stay in step."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

import reverb
from notation import Arrangement, Part, Score
from synthesis import Signal, bandpass, samples, seeded


class Stroke(NamedTuple):
    """A note as it is played, timed in seconds."""

    start: float
    seconds: float
    pitch: float
    level: float


def perform(score: Score, part: Part) -> Iterator[Stroke]:
    random = seeded(f"{part.voice.__name__} {part.level}")
    for note in score.notes(part.texts):
        if note.beats < part.shortest:
            continue
        late, heavy = part.looseness * random.uniform(-1, 1, 2)
        to_bar_line = score.beats_per_bar - note.beat % score.beats_per_bar
        yield Stroke(
            start=score.seconds(note.beat + part.delay) + 0.008 * late,
            seconds=part.touch(score.seconds(note.beats), score.seconds(to_bar_line)),
            pitch=note.pitch * 2**part.octave,
            level=part.level * (part.dynamics[note.section] if part.dynamics else 1) * (1 + 0.15 * heavy),
        )


def track(score: Score, part: Part) -> Signal:
    """One part as a circular track: whatever rings past the end sounds at the start."""
    loop = np.zeros(samples(score.seconds(score.beats())))
    voice = cache(part.voice)
    for stroke in perform(score, part):
        sound = voice(stroke.pitch, stroke.seconds)
        loop[(samples(stroke.start) + np.arange(len(sound))) % len(loop)] += stroke.level * sound
    return loop


def render(score: Score, arrangement: Arrangement) -> Signal:
    dry = np.sum([track(score, part) for part in arrangement.parts], axis=0)
    return bandpass(reverb.looped(dry, arrangement.reverb_seconds, arrangement.wet), 30, 7000)
