"""A small aliased drawing surface. Colours are hex strings, `rrggbb` or `rrggbbaa`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

Point = tuple[float, float]
Ramp = Sequence[str]
CLEAR = "00000000"


@cache
def rgba(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour.ljust(8, "f")))


def mix(first: str, second: str, amount: float) -> str:
    return bytes(round(p + (q - p) * amount) for p, q in zip(rgba(first), rgba(second))).hex()


def shifted(mask: np.ndarray, dx: int, dy: int) -> np.ndarray:
    """The mask moved right and down, with False moving in."""
    pad = max(abs(dx), abs(dy))
    h, w = mask.shape
    return np.pad(mask, pad)[pad - dy : pad - dy + h, pad - dx : pad - dx + w]


def grown(mask: np.ndarray) -> np.ndarray:
    return mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)


class Canvas:
    """Shapes replace pixels, `paste` blends. With `wrap`, both repeat across the side edges."""

    def __init__(self, w: int, h: int, colour: str = CLEAR, wrap: bool = False) -> None:
        self.w, self.h = w, h
        self.image = Image.new("RGBA", (w, h), rgba(colour))
        self._draw = ImageDraw.Draw(self.image)
        self._repeats = (-w, 0, w) if wrap else (0,)

    @staticmethod
    def of(image: Image.Image) -> Canvas:
        canvas = Canvas(*image.size)
        canvas.image.paste(image.convert("RGBA"))
        return canvas

    def rect(self, x: float, y: float, w: float, h: float, colour: str) -> None:
        x, y, w, h = round(x), round(y), round(w), round(h)
        if w > 0 and h > 0:
            for dx in self._repeats:
                self._draw.rectangle((x + dx, y, x + dx + w - 1, y + h - 1), rgba(colour))

    def dot(self, x: float, y: float, colour: str) -> None:
        self.rect(x, y, 1, 1, colour)

    def oval(self, x: float, y: float, rx: float, ry: float, colour: str, ring: int = 0) -> None:
        """An ellipse around (x, y); only its rim if `ring` gives a thickness."""
        x, y, rx, ry = round(x), round(y), round(rx), round(ry)
        for dx in self._repeats:
            box = (x + dx - rx, y - ry, x + dx + rx, y + ry)
            self._draw.ellipse(box, None if ring else rgba(colour), rgba(colour), ring or 1)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.oval(x, y, radius, radius, colour)

    def poly(self, points: Sequence[Point], colour: str) -> None:
        for dx in self._repeats:
            self._draw.polygon([(round(x) + dx, round(y)) for x, y in points], rgba(colour))

    def diamond(self, x: float, y: float, rx: float, ry: float, colour: str) -> None:
        x, y, rx, ry = round(x), round(y), round(rx), round(ry)
        self.poly([(x - rx, y), (x, y - ry), (x + rx, y), (x, y + ry)], colour)

    def line(self, points: Sequence[Point], colour: str, width: int = 1) -> None:
        for dx in self._repeats:
            self._draw.line([(round(x) + dx, round(y)) for x, y in points], rgba(colour), width)

    def paste(self, other: Canvas, x: float = 0, y: float = 0) -> Canvas:
        for dx in self._repeats:
            self.image.alpha_composite(other.image, (round(x) + dx, round(y)))
        return self

    def mask(self) -> np.ndarray:
        return np.asarray(self.image)[..., 3] > 0

    def where(self, colour: str) -> np.ndarray:
        return (np.asarray(self.image) == rgba(colour)).all(axis=2)

    def fill(self, mask: np.ndarray, colour: str) -> Canvas:
        self.image.paste(rgba(colour), mask=Image.fromarray(mask))
        return self

    def glaze(self, mask: np.ndarray, colour: str, amount: float) -> Canvas:
        """Move the masked pixels toward a colour, keeping their alpha."""
        pixels = np.array(self.image)
        old = pixels[mask, :3]
        pixels[mask, :3] = np.rint(old + (np.array(rgba(colour)[:3]) - old) * amount)
        self.image.paste(Image.fromarray(pixels))
        return self

    def outline(self, colour: str) -> Canvas:
        mask = self.mask()
        return self.fill(grown(mask) & ~mask, colour)

    def rim(self, dx: int, dy: int, colour: str) -> Canvas:
        """Recolour the silhouette's edge that faces (dx, dy)."""
        mask = self.mask()
        return self.fill(mask & ~shifted(mask, -dx, -dy), colour)

    def crop(self, x: int, y: int, w: int, h: int) -> Canvas:
        return Canvas.of(self.image.crop((x, y, x + w, y + h)))

    def mirrored(self) -> Canvas:
        return Canvas.of(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))

    def flipped(self) -> Canvas:
        return Canvas.of(self.image.transpose(Image.Transpose.FLIP_TOP_BOTTOM))

    def turned(self, quarters: int = 1) -> Canvas:
        return Canvas.of(self.image.rotate(90 * quarters, expand=True))

    def save(self, path: Path) -> None:
        """Write a PNG, indexed if that loses nothing."""
        pixels = np.array(self.image)
        pixels[pixels[..., 3] == 0] = 0
        colours, indices = np.unique(pixels.view("<u4").ravel(), return_inverse=True)
        if len(colours) > 256:
            Image.fromarray(pixels).save(path)
            return
        indexed = Image.frombytes("P", (self.w, self.h), indices.astype(np.uint8).tobytes())
        indexed.putpalette(colours.tobytes(), "RGBA")
        indexed.save(path, bits=8)


def grid(text: str, inks: Mapping[str, str], mirror: bool = False) -> Canvas:
    """Draw whitespace-separated rows of ink letters; `.` is clear. `mirror` adds the right half."""
    rows = text.split()
    width = max(map(len, rows))
    rows = [row.ljust(width, ".") for row in rows]
    if mirror:
        rows = [row + row[::-1] for row in rows]
    canvas = Canvas(len(rows[0]), len(rows))
    canvas.image.putdata([rgba(CLEAR if ink == "." else inks[ink]) for row in rows for ink in row])
    return canvas


def standing(picture: Canvas, w: int = 16, h: int = 16) -> Canvas:
    """The picture centred on the bottom edge of a larger cell."""
    return Canvas(w, h).paste(picture, (w - picture.w) // 2, h - picture.h)


def halo(canvas: Canvas, x: float, y: float, radii: Sequence[int], colour: str) -> None:
    """Stack translucent discs into a banded glow."""
    for radius in radii:
        layer = Canvas(2 * radius + 1, 2 * radius + 1)
        layer.disc(radius, radius, radius, colour)
        canvas.paste(layer, round(x) - radius, round(y) - radius)
