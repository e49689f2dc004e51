"""The program's icon: the robot's head on a rounded square that is half day and half night.

After a change, python3 art/icon.py also writes the one for Windows.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from agents import portrait
from canvas import CLEAR, Canvas

SIDE, SCALE = 32, 8
_DAY, _NIGHT = ("62b4dc", "86cde0", "b4e2dc", "ffefc0"), ("0a0c1f", "121836", "1c2a55", "2a4478")


def build(assets: Path) -> None:
    y, x = np.mgrid[:SIDE, :SIDE]
    is_night = 4 * x + y > 78
    icon = Canvas(SIDE, SIDE)
    for band, (day, night) in enumerate(zip(_DAY, _NIGHT)):
        icon.fill((y >= 8 * band) & ~is_night, day).fill((y >= 8 * band) & is_night, night)
    for star in ((24, 3), (28, 7), (29, 22), (21, 6)):
        icon.dot(*star, "fff2a0")
    head = portrait()
    icon.paste(Canvas.of(head.image.resize((head.w * 2, head.h * 2), Image.Resampling.NEAREST)), 4, 2)
    past_corner = np.hypot(*(np.maximum(abs(axis - (SIDE - 1) / 2) - 10, 0) for axis in (x, y))) > 5.8
    icon.fill(past_corner, CLEAR)
    Canvas.of(icon.image.resize((SIDE * SCALE,) * 2, Image.Resampling.NEAREST)).save(assets / "art" / "icon.png")


if __name__ == "__main__":
    # Windows wants the usual sizes in one file.
    root = Path(__file__).resolve().parent.parent
    build(root / "assets")
    picture = Image.open(root / "assets" / "art" / "icon.png").convert("RGBA")
    picture.save(root / "packaging" / "windows" / "twinscape.ico", sizes=[(side, side) for side in (16, 32, 48, 64, 256)])
