"""The village's colours, darkest first, and how each looks in reality B's autumn night."""

import numpy as np
from PIL import Image

from canvas import Canvas, Ramp, grown, rgba

_AT_NIGHT: dict[str, str] = {}


def _ramp(day: str, night: str) -> Ramp:
    _AT_NIGHT.update(zip(day.split(), night.split(), strict=True))
    return day.split()


INK, SHADOW, WARM = "35243a", "17304048", "ffc266"
GRASS = _ramp("3f7f4c 559a4e 6db052 84c25a a8d66c", "1f2c4c 283c5c 31496a 3c5a78 54788e")
DIRT = _ramp("a07850 c39a66 d9b57c e8cc96", "3c3558 51486c 635a80 797096")
EARTH = _ramp("2e1c1e 46291f 583626 7a5034 a87848", "110e20 1c162c 282038 463854 6c5c7c")
WATER = _ramp("3a86bc 4496c8 5cb0d8 d2f2f0", "181e52 1d2762 2f4088 84a8e0")
OAK = _ramp("1c3c3c 265c44 367e48 58a44c 8cc858", "281632 522240 8a3640 c05c3c e8964c")
BIRCH = _ramp("2c4a38 487a3c 70a040 a2c44c d4e474", "30203a 62403e 9c6840 cc9a4a f0d078")
PINE = _ramp("16303a 1c4a48 276652 3c865c 68ac6c", "10122c 1a2246 263862 38567e 6088a8")
BLOSSOM = _ramp("5c2c54 a84c7c dc7c9c f4aabc ffdee0", "1c2858 2c5890 4494bc 7cd4dc d0fcf4")
WOOD = ("4a2e34", "70452f", "9a6638", "c28e50", "e0b474")
STONE = ("4c4860", "6e6c80", "9694a0", "bcbab8", "e0dcd0")
PLASTER = ("b89c88", "dcc6a4", "f4e6c4")
FLOOR = _ramp("8a5a3c b47c4c c48e58", "5c3632 86523a 966240")
PAPER = _ramp("c8a880 e2caa0", "946848 b88858")
BRICK = ("582838", "8c3838", "b8503c", "d8744c", "f0a068")
SLATE = ("282c50", "384c7c", "4a6ca0", "6490bc", "94bcd8")
THATCH = ("644030", "9c6c38", "c89848", "e4bc60", "f8e090")
PLUM = ("44284c", "6c3868", "945088", "bc78a8", "e0acc8")
GLASS = _ramp("40608c 78acd0 c8ecf4", "f09c40 ffd068 fff4c0")
FLAME = _ramp("e8682c ffb840 fff0a8", "f07830 ffc048 fff8d0")
PETALS = _ramp("fff8ec ffd84c f478a0 9c90f4", "b4f4f0 e89848 b868d0 68b4fc")
GHOST = ("34589c", "5098c8", "88dce8", "e0fffc")


def night(day: Canvas) -> Canvas:
    """Listed colours take their twins, the rest turn moonlit, and glass and flames light what is near."""
    pixels = np.array(day.image)
    pixels[..., :3] = pixels[..., :3] * (0.47, 0.47, 0.64) + (6, 6, 24)
    result = Canvas.of(Image.fromarray(pixels))
    for colour, twin in _AT_NIGHT.items():
        result.fill(day.where(colour), twin)
    glow = lit = np.any([day.where(colour) for colour in (*GLASS, *FLAME)], axis=0)
    for _ in range(3):
        glow = grown(grown(glow))
        result.glaze(glow & ~lit & (pixels[..., 3] > rgba(SHADOW)[3]), WARM, 0.11)
    return result
