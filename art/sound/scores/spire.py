"""The top of the stopped sky: a broad 6/4 in G lydian.

The theme is the grove's, slowed and set over G so that it never comes home, and the answer turns it
upside down. By day strings and a horn over a harp; by night a felt piano, bowed glass and the wind.
"""

import instruments as voice
from notation import Arrangement, Part, Piece, Score, held, pedalled, struck

SCORE = Score(
    beats_per_minute=126,
    beats_per_bar=6,
    chords={
        "Gmaj9": "G2 D3 B3 F#4 A4",
        "A/G": "G2 E3 C#4 E4 A4",
        "Em7": "E2 E3 B3 D4 G4",
        "Bm7": "B2 F#3 B3 D4 A4",
        "F#m7": "F#2 C#3 A3 E4 A4",
        "D": "D3 A3 D4 F#4 A4",
    },
    sections=(
        "Gmaj9 A/G   Gmaj9 A/G Em7  Bm7 F#m7 A/G",
        "Bm7   F#m7  Gmaj9 D   Em7  Bm7 A/G  Gmaj9",
        "A/G   Gmaj9 Em7   Bm7 F#m7 A/G",
    ),
)

MELODY = (
    """F#5:2 E5:1 A4:2 D5:1 | E5:2 C#5:1 A4:3 | B4 D5 E5 F#5:2 A5:1 | C#6:3 A5:2 -:1 |
       B5:2 A5:1 D5:2 G5:1  | A5:2 F#5:1 D5:3 | - C#5 E5 A5:2 F#5:1 | E5:4 -:2""",
    """D5:2 E5:1 B5:2 F#5:1 | E5:2 A5:1 C#6:3 | D6:3 B5:2 A5:1       | F#5:5 -:1 |
       G5:2 A5:1 E6:2 B5:1  | D6:2 B5:1 F#5:3 | A5:2 E5:1 C#5:2 E5:1 | D5:4 -:2""",
    "-:6 | -:3 F#5:2 E5:1 | B4:4 -:2 | -:3 F#5:2 E5:1 | A4:4 -:2 | -:3 C#5:2 E5:1",
)

# Joins half-way through the theme, and echoes its opening where the melody rests.
COUNTER_MELODY = (
    "-:6 | -:6 | -:6 | -:3 E4 | G4:3 B4 | F#4:6 | A4:3 E4 | C#4:3 E4",
    "F#4:3 D4 | A4:6 | B4:3 D5 | A4:3 D4:2 A4:1 | B4:3 G4 | F#4:3 A4 | E4:3 A4 | B4:5 -:1",
    "C#5:2 B4:1 E4:2 A4:1 | B4:3 - | -:3 G4:2 E4:1 | D4:3 - | -:3 E4 | A4:3 -",
)

SWEEP = ("0 1 2 3 4 3", "0 1 2:.5 3 4:1 3 2", "1:2 3:1 4:3")
STARS = ("-:6 | -:4 4:1 3", "-:6 | -:4 3:1 4", "-:2 4:4")

DAY = Arrangement(
    (
        Part(voice.strings, 0.16, held(0.2), MELODY, delay=-0.15, looseness=0.3, dynamics=(1, 1, 0.8)),
        Part(voice.horn, 0.09, held(0.12), COUNTER_MELODY, delay=-0.08, dynamics=(0.9, 1, 1.1)),
        Part(voice.harp, 0.22, pedalled(1.9), SWEEP, octave=1, looseness=1),
        Part(voice.strings, 0.08, held(0.2), ("0:6",) * 3, delay=-0.2),
        Part(voice.strings, 0.035, held(0.2), ("2:6", "1+2:6", ""), delay=-0.2),
    ),
    reverb_seconds=2.8,
    wet=0.35,
)

NIGHT = Arrangement(
    (
        Part(voice.piano, 0.27, held(0.45), MELODY, looseness=0.6),
        Part(voice.piano, 0.14, pedalled(3.4), ("0:2 1:1 2:3", "0 1 2:4", "0:6"), looseness=1),
        Part(voice.bowed_glass, 0.06, held(0.25), COUNTER_MELODY, delay=-0.1),
        Part(voice.pad, 0.04, held(0.7), ("0+2+3:6",) * 3, delay=-0.6),
        Part(voice.bell, 0.04, struck(1.3), STARS, octave=2, looseness=1),
        Part(voice.wind, 0.009, held(3.5), ("A5:6 | -:6", "D6:6 | -:6", "E5:6"), looseness=1),
    ),
    reverb_seconds=5,
    wet=0.45,
)

PIECE = Piece(SCORE, DAY, NIGHT)
