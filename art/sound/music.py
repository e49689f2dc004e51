"""The two arrangements of the score, sample for sample in step."""

import numpy as np

import instruments as voice
import reverb
from score import BEAT, COUNTER_MELODY, MELODY, SECONDS, bars, section
from synthesis import Signal, bandpass, hertz, samples, seeded

# One picking pattern a section: a chord tone for each eighth note, or a rest.
PICKING = (
    (None, 0, 1, 3, None, 2, 1, 0),
    (0, 1, 2, 3, 1, 2, 3, 2),
    (None, 0, 2, 3, None, None, 1, None),
)


class Loop:
    """A circular track: whatever rings past the end sounds at the start."""

    def __init__(self, name: str) -> None:
        self.sound: Signal = np.zeros(samples(SECONDS))
        self.random = seeded(name)

    def play(self, beat: float, note: Signal, level: float, looseness: float = 0) -> None:
        """Add a note; `looseness` from 0 to 1 varies its timing and weight."""
        late, heavy = looseness * self.random.uniform(-1, 1, 2)
        start = samples(beat * BEAT + 0.008 * late)
        where = (start + np.arange(len(note))) % len(self.sound)
        self.sound[where] += note * level * (1 + 0.15 * heavy)


def percussion() -> Signal:
    loop = Loop("percussion")
    low, high = voice.hand_drum(hertz("D2"), 0.3), voice.hand_drum(hertz("A3"), 0.16)
    block = voice.woodblock(hertz("A5"), 0.1)
    for start, _ in bars():
        part = section(start)
        loop.play(start, low, 0.16)
        if part < 2:
            loop.play(start + 2.5, low, 0.13, 1)
            loop.play(start + 1, high, 0.1, 1)
            loop.play(start + 3, block, 0.07, 1)
        if start % 16 == 12:
            loop.play(start + 3.5, high, 0.11, 1)
            loop.play(start + 3.75, high, 0.07, 1)
        for eighth in range(8):
            if eighth % 2 or part == 1:
                level = (0.034 if eighth % 2 else 0.018) * (0.85, 1, 0.5)[part]
                loop.play(start + eighth / 2, voice.shaker(f"shaker {start} {eighth}"), level, 1)
    return loop.sound


def reality_a() -> Signal:
    """Lute over harp, plucked bass and hand percussion."""
    loop = Loop("a")
    for note in MELODY:
        length = note.beats * BEAT + 0.45
        loop.play(note.beat, voice.lute(note.pitch, length), 0.46, 0.6)
        if section(note.beat) == 2:
            loop.play(note.beat + 1.5, voice.kalimba(note.pitch * 2, 0.9), 0.06, 1)
    for start, chord in bars():
        part = section(start)
        for eighth, tone in enumerate(PICKING[part]):
            if tone is not None:
                # Strings are damped soon after the bar line to keep chord changes clean.
                ring = min(1.9, (8 - eighth) / 2 * BEAT + 0.5)
                level = (0.27, 0.24, 0.3)[part]
                loop.play(start + eighth / 2, voice.harp(chord.tones[tone], ring), level, 1)
        if part == 2:
            loop.play(start, voice.plucked_bass(chord.bass, 4 * BEAT), 0.3)
        else:
            loop.play(start, voice.plucked_bass(chord.bass, 2.6 * BEAT), 0.28)
            loop.play(start + 2.5, voice.plucked_bass(chord.bass, 1.6 * BEAT), 0.21, 1)
        for pitch in chord.tones[:3]:
            loop.play(start - 0.5, voice.pad(pitch, 5.2 * BEAT), 0.022)
    return bandpass(reverb.looped(loop.sound + percussion(), 1.6, 0.25), 35, 7000)


def reality_b() -> Signal:
    """Bells on the melody's main notes, a counter-melody, pads and sub bass."""
    loop = Loop("b")
    for note in MELODY:
        if note.beats >= 1:
            strike = voice.bell(note.pitch, 2.8)
            loop.play(note.beat, strike, 0.3, 0.3)
            loop.play(note.beat + 0.75, strike, 0.045)
    for note in COUNTER_MELODY:
        loop.play(note.beat - 0.1, voice.bowed_glass(note.pitch, note.beats * BEAT + 0.25), 0.12)
    for start, chord in bars():
        loop.play(start, voice.sub_bass(chord.bass / 2, 4.2 * BEAT), 0.22)
        for pitch in (chord.bass, *chord.tones[:3]):
            loop.play(start - 0.6, voice.pad(pitch, 5.6 * BEAT), 0.05)
        glints = (((3.5, 2),), ((1.5, 1), (2.5, 2), (3.5, 0)), ((0.5, 2), (1.25, 1)))
        for offset, tone in glints[section(start)]:
            loop.play(start + offset, voice.bell(chord.tones[tone] * 4, 1.5), 0.05, 1)
    return bandpass(reverb.looped(loop.sound, 3.8, 0.36), 28, 7000)
