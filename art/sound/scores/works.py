"""The clockwork: 7/8, counted in eighths as 2 + 2 + 3, in A mixolydian, like a wheel short of a tooth.

In the thin section the tune keeps starting, and sticks on one note. By day a reed over a marimba and
a ticking escapement; by night a music box over a soft organ and a slow pendulum.
"""

import instruments as voice
from notation import Arrangement, Part, Piece, Score, held, struck

SCORE = Score(
    beats_per_minute=192,
    beats_per_bar=7,
    chords={
        "A": "A2 A3 C#4 E4 A4",
        "G/A": "A2 G3 B3 D4 G4",
        "G": "G2 G3 B3 D4 G4",
        "Em7": "E2 G3 B3 D4 E4",
        "D": "D3 A3 D4 F#4 A4",
        "D/F#": "F#2 A3 D4 F#4 A4",
        "A/C#": "C#3 A3 C#4 E4 A4",
        "Bm7": "B2 F#3 B3 D4 A4",
        "F#m7": "F#2 A3 C#4 E4 A4",
    },
    sections=(
        "A   G/A  A   Em7  A   G   D/F# Em7",
        "D   A/C# Bm7 F#m7 G   D   Em7  G",
        "Bm7 Bm7  G   G    Em7 Em7 D/F# G",
    ),
)

MELODY = (
    """A4 - E5 - C#5 B4 A4 | B4:2 G4 -:3  | A4 - E5 - C#5 E5 F#5 | G5:2 E5 -:3 |
       A5 - E5 - C#5 B4 A4 | B4:2 D5 G4:3 | A4 B4 D5:2 F#5 D5:1  | E5:2 B4 -:3""",
    """F#5:4 A5:2 F#5:1 | E5:4 C#5:1 B4 A4 | D5:4 F#5:2 D5:1    | C#5:4 -:2 A4:1 |
       B4:2 D5 G5 A5:1  | F#5:2 D5 A4:3    | G4 B4 E5:2 G5 E5:1 | D5:4 -:3""",
    "-:7 | B4 - F#5:2 -:3 | -:7 | B4 - G5:2 -:3 | -:7 | B4 - E5 - E5 E5 E5 | D5:4 -:3 | -:4 D5:1 B4 G4",
)

WHEEL = ("1 3 2 3 1 3 4", "1 3 2 4 1 2 3", "1:2 3 2:3 | 1:2 3 2 3:1")
ESCAPEMENT = ("A5:2 E5 A5 E5:1", "A5:2 E5 A5:1 E5 E5", "A5:4 E5:3")
BELLOWS = ("-:2 2+3:1 - 2+3:2 -:1", "- 3 - 4 - 3 2", "")

DAY = Arrangement(
    (
        Part(voice.reed, 0.19, held(0.02), MELODY, looseness=0.4, dynamics=(1, 1, 0.85)),
        Part(voice.marimba, 0.22, struck(0.6), WHEEL, looseness=0.4),
        Part(voice.plucked_bass, 0.19, held(0.05), ("0:3 -:1 0:2 -:1", "0:4 0:3", "0:7")),
        Part(voice.woodblock, 0.11, struck(0.1), ESCAPEMENT),
    ),
    reverb_seconds=1.2,
    wet=0.2,
)

NIGHT = Arrangement(
    (
        Part(voice.music_box, 0.22, held(0.45), MELODY, octave=1, looseness=0.3),
        Part(voice.organ, 0.05, held(0.12), ("1:7", "1+2:7", "1+2+3:7"), delay=-0.2),
        Part(voice.organ, 0.06, held(0.08), BELLOWS),
        Part(voice.sub_bass, 0.12, held(0.1), ("0:7",) * 3),
        Part(voice.hand_drum, 0.09, struck(0.25), ("A2:4 E2:3", "A2:4 E2:3", "A2:7")),
    ),
    reverb_seconds=2.8,
    wet=0.34,
)

PIECE = Piece(SCORE, DAY, NIGHT)
