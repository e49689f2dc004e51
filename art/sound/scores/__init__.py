"""One piece for each chapter, all on the notes of D major so that the effects fit any bar.

Each has three sections: a theme, its answer, and a thinner one that leaves room to think. The game
cross-fades between a piece's arrangements at any moment, so no voice of one may hold a semitone
against a voice of the other.
"""

from notation import Piece
from scores import grove, ruins, spire, works

PIECES: dict[str, Piece] = {"grove": grove.PIECE, "ruins": ruins.PIECE, "works": works.PIECE, "spire": spire.PIECE}
