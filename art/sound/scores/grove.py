"""The perfect day: 4/4 in D major.

By day a lute over harp, plucked bass and hand percussion; by night bells on the melody's main
notes, a counter-melody, pads and sub bass.
"""

import instruments as voice
from notation import Arrangement, Part, Piece, Score, held, pedalled, struck

SCORE = Score(
    beats_per_minute=96,
    beats_per_bar=4,
    chords={
        "D": "D3 A3 D4 E4 F#4",
        "D/F#": "F#2 F#3 A3 D4 F#4",
        "Em7": "E2 G3 B3 D4 E4",
        "F#m7": "F#2 A3 C#4 E4 F#4",
        "Gmaj7": "G2 G3 B3 D4 F#4",
        "G": "G2 G3 B3 D4 G4",
        "A": "A2 A3 C#4 E4 A4",
        "Asus": "A2 A3 D4 E4 A4",
        "Bm7": "B2 A3 B3 D4 F#4",
    },
    sections=(
        "D     F#m7  Gmaj7 Asus  Bm7   G     Em7   A",
        "Gmaj7 A     F#m7  Bm7   Em7   D/F#  Gmaj7 Asus",
        "Bm7   G     D     F#m7  G     D/F#  Em7   Asus",
    ),
)

MELODY = (
    """F#5:1.5 E5:.5 A4:1 D5 | E5:1.5 C#5:.5 A4:2 | -:.5 B4 D5 E5 F#5:1 A5 | E5:3 -:1 |
       F#5:1.5 E5:.5 B4:1 D5 | D5:1.5 B4:.5 G4:2  | -:.5 G4 B4 D5 F#5:1 E5 | C#5:2 -:1 D5:.5 E5""",
    """F#5 B5:1.5 A5:.5 F#5:1 | E5:2.5 -:.5 C#5 D5    | E5 A5:1.5 F#5:.5 E5:1 | D5:2.5 -:.5 B4 D5 |
       G5:1.5 F#5:.5 E5:1 B4  | A5:1.5 F#5:.5 E5:1 D5 | B5:1.5 A5:.5 F#5:1 D5 | E5:3 -:1""",
    """-:2 F#5:1.5 E5:.5 | B4:3 -:1           | -:2 E5:1.5 D5:.5  | A4:3 -:1 |
       - B4 D5 F#5       | A5:1.5 F#5:.5 D5:2 | E5:1.5 D5:.5 B4:2 | A4:2 -:1 D5:.5 E5""",
)

# Moves where the melody holds, mostly in thirds and sixths beneath it.
COUNTER_MELODY = (
    "A4:2 F#4 | A4:2 F#4:1 E4 | D4:2 B4 | A4 B4 A4 E4 | D4:2 F#4 | B4:2 D5:1 B4 | E4:2 G4 | A4 E4 A4:2",
    "D5:3 B4:1 | C#5 B4 A4:2 | A4 C#5:2 A4:1 | B4 A4 F#4:2 | B4:2 G4 | F#4:2 A4 | D5:2 B4 | A4 B4 D5 A4",
    "B4:2 - | - B3 D4 G4 | F#4:2 - | - C#4 E4 F#4 | G4:2 B4 | A4:3 F#4:1 | G4:3 E4:1 | D4:2 E4",
)

PICKING = ("-:.5 1 2 4 - 3 2 1", "1:.5 2 3 4 2 3 4 3", "-:.5 1 3 4 - - 2 -")
BASS = ("0:2.5 -:1.5", "0:2.5 -:1.5", "0:4")
TAPS = "- A3:3 | - A3:3 | - A3:3 | - A3:2.5 A3:.25 A3"
SHAKES = ("-:.5 G7 - A7 - F#7 - A7",) * 3
GLINTS = ("-:3.5 3:.5", "-:1.5 2:1 3 1:.5", "-:.5 3:.75 2:2.75")

DAY = Arrangement(
    (
        Part(voice.lute, 0.46, held(0.45), MELODY, looseness=0.6),
        Part(voice.kalimba, 0.06, struck(0.9), ("", "", MELODY[2]), octave=1, delay=1.5, looseness=1),
        Part(voice.harp, 0.27, pedalled(1.9), PICKING, looseness=1, dynamics=(1, 0.9, 1.1)),
        Part(voice.plucked_bass, 0.28, held(0.06), BASS),
        Part(voice.plucked_bass, 0.21, held(0.06), ("-:2.5 0:1.5", "-:2.5 0:1.5", ""), looseness=1),
        Part(voice.pad, 0.022, held(0.75), ("1+2+3:4",) * 3, delay=-0.5),
        Part(voice.hand_drum, 0.15, struck(0.3), ("D2:2.5 D2:1.5", "D2:2.5 D2:1.5", "D2:4")),
        Part(voice.hand_drum, 0.1, struck(0.16), (TAPS, TAPS, "-:4 | -:4 | -:4 | -:3.5 A3:.25 A3"), looseness=1),
        Part(voice.woodblock, 0.07, struck(0.1), ("-:3 A5:1", "-:3 A5:1", ""), looseness=1),
        Part(voice.shaker, 0.034, struck(0.13), SHAKES, looseness=1, dynamics=(0.85, 1, 0.5)),
        Part(voice.shaker, 0.018, struck(0.13), ("", "A7 F#7 G7 E7", ""), looseness=1),
    ),
    reverb_seconds=1.6,
    wet=0.25,
)

NIGHT = Arrangement(
    (
        Part(voice.bell, 0.3, held(1.2), MELODY, looseness=0.3, shortest=1),
        Part(voice.bell, 0.045, held(1.2), MELODY, delay=0.75, shortest=1),
        Part(voice.bowed_glass, 0.12, held(0.25), COUNTER_MELODY, delay=-0.1),
        Part(voice.sub_bass, 0.22, held(0.125), ("0:4",) * 3, octave=-1),
        Part(voice.pad, 0.05, held(1), ("0+1+2+3:4",) * 3, delay=-0.6),
        Part(voice.bell, 0.05, struck(1.5), GLINTS, octave=2, looseness=1),
    ),
    reverb_seconds=3.8,
    wet=0.36,
)

PIECE = Piece(SCORE, DAY, NIGHT)
