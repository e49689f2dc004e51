"""Write an Aseprite file: RGBA, one layer, a compressed cel in each frame and a tag for each animation."""

import zlib
from collections.abc import Container
from struct import pack

from canvas import Canvas

Animations = dict[str, list[tuple[Canvas, int]]]
"""For each tag, its pictures and their durations in milliseconds."""

_LAYER, _CEL, _TAGS, _PALETTE = 0x2004, 0x2005, 0x2018, 0x2019


def _string(text: str) -> bytes:
    return pack("<H", len(text.encode())) + text.encode()


def _chunk(kind: int, data: bytes) -> bytes:
    return pack("<IH", len(data) + 6, kind) + data


def encode(animations: Animations, played_once: Container[str] = ()) -> bytes:
    frames, tags = [], pack("<H8x", len(animations))
    for name, run in animations.items():
        tags += pack("<HHBH10x", len(frames), len(frames) + len(run) - 1, 0, name in played_once) + _string(name)
        frames += run
    colours = sorted({colour for picture, _ in frames for _, colour in picture.image.getcolors()})
    palette = pack("<III8x", len(colours), 0, len(colours) - 1) + b"".join(pack("<2x4B", *each) for each in colours)
    layer = pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + _string("figure")
    body, (w, h) = b"", frames[0][0].image.size
    for picture, duration in frames:
        chunks = [] if body else [_chunk(_PALETTE, palette), _chunk(_LAYER, layer), _chunk(_TAGS, tags)]
        cel = pack("<HhhBHh5xHH", 0, 0, 0, 255, 2, 0, w, h) + zlib.compress(picture.image.tobytes(), 9)
        chunks.append(_chunk(_CEL, cel))
        body += pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), duration, len(chunks))
        body += b"".join(chunks)
    header = pack("<I5HIH12x", 128 + len(body), 0xA5E0, len(frames), w, h, 32, 1, 100)
    return header + pack("<HBBhhHH84x", len(colours), 1, 1, 0, 0, 16, 16) + body
