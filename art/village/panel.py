"""The dialogue panel: a nine-slice of 24x24 with borders of 8."""

from canvas import Canvas, grid

_INKS = {"k": "241830", "g": "a8743c", "G": "e4bc60", "W": "fff0b8", "j": "70d0d8", "i": "484070f0", "_": "201c3ce8"}
_QUARTER = """
    .kkkk....... kWWGGkkkkkkk kWjjGGGGGGGG kGjjGggggggg kGGGGkkkkkkk .kGgkGgiiiii
    .kGgkg______ .kGgki______ .kGgki______ .kGgki______ .kGgki______ .kGgki______
"""


def panel() -> Canvas:
    top = grid(_QUARTER, _INKS, mirror=True)
    return Canvas(24, 24).paste(top).paste(top.flipped(), 0, 12)
