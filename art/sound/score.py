"""The piece both realities play: 24 bars of 4/4 in D major at 96 BPM, 60 s.

Bars 1-8 state the theme, 9-16 answer it higher up, and 17-24 thin out to
leave room to think before the theme returns.
"""

from collections.abc import Iterator
from typing import NamedTuple

from synthesis import hertz

BEAT = 60 / 96
BEATS_PER_BAR = 4


class Chord(NamedTuple):
    bass: float
    tones: tuple[float, ...]


class Note(NamedTuple):
    beat: float
    pitch: float
    beats: float


def chord(names: str) -> Chord:
    bass, *tones = map(hertz, names.split())
    return Chord(bass, tuple(tones))


def line(text: str) -> Iterator[Note]:
    """Parse "pitch:beats" notes, with "-" for a rest and "|" between bars."""
    for index, bar in enumerate(text.split("|")):
        beat = float(index * BEATS_PER_BAR)
        for token in bar.split():
            name, length = token.split(":")
            if name != "-":
                yield Note(beat, hertz(name), float(length))
            beat += float(length)
        if beat != (index + 1) * BEATS_PER_BAR:
            raise ValueError(f"bar {index + 1} is not {BEATS_PER_BAR} beats long: {bar.strip()}")


CHORDS = {
    "D": chord("D3 A3 D4 E4 F#4"),
    "D/F#": chord("F#2 F#3 A3 D4 F#4"),
    "Em7": chord("E2 G3 B3 D4 E4"),
    "F#m7": chord("F#2 A3 C#4 E4 F#4"),
    "Gmaj7": chord("G2 G3 B3 D4 F#4"),
    "A": chord("A2 A3 C#4 E4 A4"),
    "Asus": chord("A2 A3 D4 E4 A4"),
    "Bm7": chord("B2 A3 B3 D4 F#4"),
}

PROGRESSION = [
    CHORDS[name]
    for name in """
    D     F#m7  Gmaj7 Asus  Bm7   Gmaj7 Em7   A
    Gmaj7 A     F#m7  Bm7   Em7   D/F#  Gmaj7 Asus
    Bm7   Gmaj7 D     F#m7  Gmaj7 D/F#  Em7   Asus
    """.split()
]

SECONDS = len(PROGRESSION) * BEATS_PER_BAR * BEAT

MELODY = list(line("""
    F#5:1.5 E5:.5 A4:1 D5:1     | E5:1.5 C#5:.5 A4:2         |
    -:.5 B4:.5 D5:.5 E5:.5 F#5:1 A5:1 | E5:3 -:1             |
    F#5:1.5 E5:.5 B4:1 D5:1     | D5:1.5 B4:.5 G4:2          |
    -:.5 G4:.5 B4:.5 D5:.5 F#5:1 E5:1 | C#5:2 -:1 D5:.5 E5:.5 |

    F#5:1 B5:1.5 A5:.5 F#5:1    | E5:2.5 -:.5 C#5:.5 D5:.5   |
    E5:1 A5:1.5 F#5:.5 E5:1     | D5:2.5 -:.5 B4:.5 D5:.5    |
    G5:1.5 F#5:.5 E5:1 B4:1     | A5:1.5 F#5:.5 E5:1 D5:1    |
    B5:1.5 A5:.5 F#5:1 D5:1     | E5:3 -:1                   |

    -:2 F#5:1.5 E5:.5           | B4:3 -:1                   |
    -:2 E5:1.5 D5:.5            | A4:3 -:1                   |
    -:1 B4:1 D5:1 F#5:1         | A5:1.5 F#5:.5 D5:2         |
    E5:1.5 D5:.5 B4:2           | A4:2 -:1 D5:.5 E5:.5
"""))

# Moves where the melody holds, mostly in thirds and sixths beneath it.
COUNTER_MELODY = list(line("""
    A4:2 F#4:2      | A4:2 F#4:1 E4:1     | D4:2 B4:2       | A4:1 B4:1 A4:1 E4:1   |
    D4:2 F#4:2      | B4:2 D5:1 B4:1      | E4:2 G4:2       | A4:1 E4:1 A4:2        |
    D5:3 B4:1       | C#5:1 B4:1 A4:2     | C#5:3 A4:1      | B4:1 A4:1 F#4:2       |
    B4:2 G4:2       | F#4:2 A4:2          | D5:2 B4:2       | A4:1 B4:1 D5:1 A4:1   |
    B4:2 -:2        | -:1 D4:1 F#4:1 G4:1 | F#4:2 -:2       | -:1 C#4:1 E4:1 F#4:1  |
    G4:2 B4:2       | A4:3 F#4:1          | G4:3 E4:1       | D4:2 E4:2
"""))


def section(beat: float) -> int:
    """0 in the theme, 1 in the answer, 2 in the quiet section."""
    return int(beat // (8 * BEATS_PER_BAR))


def bars() -> Iterator[tuple[int, Chord]]:
    """Each bar's first beat and its chord."""
    for index, harmony in enumerate(PROGRESSION):
        yield index * BEATS_PER_BAR, harmony
