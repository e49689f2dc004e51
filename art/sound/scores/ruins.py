"""The drowned town: a slow, rocking 3/4 in B aeolian, whose answer remembers D major.

By day a wooden flute over a lute and dripping water; by night the town's bells, an octave down and
under water, and a humming choir.
"""

import instruments as voice
from notation import Arrangement, Part, Piece, Score, held, pedalled, struck

SCORE = Score(
    beats_per_minute=72,
    beats_per_bar=3,
    chords={
        "Bm": "B2 F#3 B3 D4 F#4",
        "G6": "G2 D3 B3 D4 E4",
        "F#m7": "F#2 F#3 A3 C#4 E4",
        "Em7": "E2 E3 B3 D4 G4",
        "D": "D2 D3 A3 D4 F#4",
        "A": "A2 E3 A3 C#4 E4",
    },
    sections=(
        "Bm G6  Bm F#m7 Em7 D  G6   F#m7",
        "G6 D   A  Bm   Em7 G6 F#m7 Bm",
        "G6 Em7 G6 D    Em7 Bm G6   F#m7",
    ),
)

MELODY = (
    """B4:2 F#5:1 | E5:1.5 D5:.5 B4:1  | D5:2 F#4:1      | A4:2 -:1 |
       B4:2 G5:1  | F#5:1.5 E5:.5 D5:1 | E5 B4:1.5 D5:.5 | C#5:2 -:1""",
    """D5:2 B5:1         | A5:1.5 F#5:.5 D5:1 | E5:2 A5:1           | F#5:2 -:1 |
       G5:1.5 E5:.5 B4:1 | D5:1.5 B4:.5 G4:1  | C#5:1.5 F#4:.5 A4:1 | B4:2 -:1""",
    "-:3 | B4:2 E5:1 | D5:3 | -:3 | G4:2 D5:1 | B4:3 | - D5 B4 | A4:2 -:1",
)

# Floats above the bells, and has the thin section's empty bars to itself.
DESCANT = (
    "-:3 | -:3 | - B4:2 | C#5 A4 F#4 | G4:2 B4:1 | A4:3 | B4:2 G4:1 | A4 F#4 A4",
    "B4:3 | F#4:2 A4:1 | C#5:3 | D5 B4 A4 | B4:2 G4:1 | G4:2 B4:1 | A4:3 | F#4:2 -:1",
    "G4:2 B4:1 | G4:2 -:1 | -:3 | F#4:2 A4:1 | E4:2 -:1 | - F#4 D4 | E4:3 | -:3",
)

ROCKING = ("-:.5 1 2 3:1 2:.5 | -:.5 1 3:1 2", "-:.5 1 2 3 4 2", "- 2+3:2 | - 1 2")
DRIPS = ("-:3 | -:2.5 2:.5 | -:3 | -:2 4:.5 2", "-:3 | -:2.5 4:.5", "-:.5 4:1.5 2:1 | -:2.5 2:.5")

DAY = Arrangement(
    (
        Part(voice.flute, 0.2, held(0.08), MELODY, delay=-0.03, looseness=0.5, dynamics=(1, 1, 0.85)),
        Part(voice.lute, 0.26, pedalled(1.8), ROCKING, looseness=1, dynamics=(1, 0.95, 0.8)),
        Part(voice.plucked_bass, 0.22, held(0.06), ("0:3",) * 3),
        Part(voice.drip, 0.12, struck(0.2), DRIPS, octave=2, looseness=1),
    ),
    reverb_seconds=2.2,
    wet=0.3,
)

NIGHT = Arrangement(
    (
        Part(voice.sunken_bell, 0.34, held(0.5), MELODY, octave=-1, looseness=0.4, shortest=1),
        Part(voice.choir, 0.1, held(0.2), DESCANT, delay=-0.12),
        Part(voice.choir, 0.04, held(0.4), ("1+2:3", "1+2+3:3", "1:3"), delay=-0.25),
        Part(voice.sub_bass, 0.17, held(0.1), ("0:3",) * 3),
        Part(voice.wind, 0.016, held(2.5), ("B3:3 | -:3",) * 3, looseness=1),
    ),
    reverb_seconds=4.5,
    wet=0.42,
)

PIECE = Piece(SCORE, DAY, NIGHT)
