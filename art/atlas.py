"""Pack every sprite into sprites.png and list their places in sprites.toml."""

from pathlib import Path

import agents
import interface
import things
from canvas import Canvas
from logo import logo

WIDTH = 512


def build(assets: Path) -> None:
    sprites = {"logo": [logo()]} | agents.sprites() | things.sprites() | interface.sprites()
    sheet, tables = Canvas(WIDTH, WIDTH), ["# Written by art/build.py. Frames lie side by side, each w wide.\n"]
    x, y, shelf = 1, 1, 0
    for name, frames in sorted(sprites.items(), key=lambda sprite: -sprite[1][0].h):
        w, h = frames[0].w, frames[0].h
        if x + w * len(frames) >= WIDTH:
            x, y, shelf = 1, y + shelf + 2, 0
        tables.append(f"[{name}]\nx = {x}\ny = {y}\nw = {w}\nh = {h}\nframes = {len(frames)}\n")
        for frame in frames:
            if (frame.w, frame.h) != (w, h):
                raise ValueError(f"the frames of {name} differ in size")
            sheet.paste(frame, x, y)
            x += w
        x, shelf = x + 2, max(shelf, h)
    sheet.crop(0, 0, WIDTH, y + shelf + 1).save(assets / "art" / "sprites.png")
    (assets / "art" / "sprites.toml").write_text("\n".join(tables), encoding="utf-8")
