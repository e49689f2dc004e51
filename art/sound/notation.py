"""How a piece is written down: a score of chords, and the parts that play over it.

A part has one text for each section of the score. A text shorter than its section repeats, and an
empty one is silent. In a text, "|" divides bars and spaces divide notes:

    F#5:1.5   a pitch and its length in beats
    E5        a pitch as long as the note before it, or one beat at the start of a bar
    -:2       a rest
    0:4       a tone of the bar's chord, counted upwards from the bass
    1+2+3:4   several at once
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from synthesis import Signal, hertz

Voice = Callable[[float, float], Signal]
"""Plays a pitch in hertz for so many seconds."""

Touch = Callable[[float, float], float]
"""How long a note sounds, given its written length and the time to the bar line, all in seconds."""


def held(overlap: float) -> Touch:
    """As long as written, and `overlap` seconds more."""
    return lambda written, _: written + overlap


def struck(seconds: float) -> Touch:
    """The same length whatever is written."""
    return lambda *_: seconds


def pedalled(longest: float) -> Touch:
    """Left to ring, but damped soon after the bar line to keep chord changes clean."""
    return lambda _, to_bar_line: min(longest, to_bar_line + 0.5)


class Note(NamedTuple):
    section: int
    beat: float
    pitch: float
    beats: float


@dataclass(frozen=True)
class Score:
    """What both arrangements of a piece share."""

    beats_per_minute: float
    beats_per_bar: int
    chords: dict[str, str]
    """The pitches of each chord, bass first."""
    sections: tuple[str, ...]
    """The chords of each section, one to a bar."""

    def seconds(self, beats: float) -> float:
        return beats * 60 / self.beats_per_minute

    def beats(self) -> int:
        return self.beats_per_bar * sum(len(section.split()) for section in self.sections)

    def notes(self, texts: tuple[str, ...]) -> Iterator[Note]:
        """Read a part's texts against the chords."""
        start = 0
        for section, (progression, text) in enumerate(zip(self.sections, texts, strict=True)):
            names, bars = progression.split(), (text or f"-:{self.beats_per_bar}").split("|")
            if len(names) % len(bars):
                raise ValueError(f"{len(bars)} bars do not fill a section of {len(names)}: {text}")
            for index, name in enumerate(names):
                for beat, pitch, beats in self.read_bar(bars[index % len(bars)], self.chords[name].split()):
                    yield Note(section, start + beat, pitch, beats)
                start += self.beats_per_bar

    def read_bar(self, bar: str, chord: list[str]) -> Iterator[tuple[float, float, float]]:
        """Each note's beat within the bar, its pitch and its length."""
        beat, beats = 0.0, 1.0
        for token in bar.split():
            names, _, length = token.partition(":")
            beats = float(length or beats)
            if names != "-":
                for name in names.split("+"):
                    yield beat, hertz(chord[int(name)] if name.isdigit() else name), beats
            beat += beats
        if beat != self.beats_per_bar:
            raise ValueError(f"not {self.beats_per_bar} beats long: {bar.strip()}")


@dataclass(frozen=True)
class Part:
    voice: Voice
    level: float
    touch: Touch
    texts: tuple[str, ...]
    octave: int = 0
    delay: float = 0
    """In beats: negative for a voice that is slow to speak, positive for an echo."""
    looseness: float = 0
    """From 0 to 1, how much timing and weight vary."""
    shortest: float = 0
    """Notes of fewer beats are left out, which reduces a melody to its outline."""
    dynamics: tuple[float, ...] = ()
    """A factor on the level for each section, where they differ."""


@dataclass(frozen=True)
class Arrangement:
    parts: tuple[Part, ...]
    reverb_seconds: float
    wet: float


class Piece(NamedTuple):
    score: Score
    a: Arrangement
    b: Arrangement
