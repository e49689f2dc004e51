"""Choose a sketch's tiles: autotiled terrain and walls, then decoration wherever it hides nothing."""

import xml.etree.ElementTree as ET
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from neighbours import DEEP_WEIGHTS, ENCLOSED, SIDES, STEPS, blob
from sketch_format import TILE_CLASSES, Cell, Sketch

Roles = dict[str, list[int]]
Piece = dict[Cell, int]
_LEDGE_PARTS = {(False, False): "single", (False, True): "left", (True, True): "middle", (True, False): "right"}


@dataclass
class Layer:
    name: str
    reality: str = ""
    tiles: dict[Cell, int] = field(default_factory=dict)


def read_roles(tileset: Path) -> Roles:
    """The ids of a tileset's tiles by role; see tileset.py."""
    roles: Roles = {}
    for tile in ET.parse(tileset).getroot().findall("tile[@type]"):
        roles.setdefault(tile.attrib["type"], []).append(int(tile.attrib["id"]))
    return roles


class Painter:
    def __init__(self, sketch: Sketch, roles: Roles) -> None:
        self.sketch, self.roles = sketch, roles
        self.ground = {cell for cell in sketch.cells() if sketch.at(*cell) == "#"}
        self.walled = {cell for cell in sketch.cells() if self._has_wall(*cell)}
        self.vacant = {cell for cell in sketch.cells() if sketch.at(*cell) in ".:"}
        self.roomy = self.vacant - self._margins()

    def _dice(self, purpose: str, cell: Cell) -> Random:
        """Seeded by cell, so that editing one corner of a sketch leaves the rest as it was."""
        return Random(f"{self.sketch.properties['title']} {purpose} {cell}")

    def _mask(self, cell: Cell, joins: Callable[[Cell], bool]) -> int:
        return sum(bit for bit, (dx, dy) in STEPS.items() if joins(self.sketch.clamp(cell[0] + dx, cell[1] + dy)))

    def _kin(self, cell: Cell) -> int:
        """The mask of the neighbours drawn with the same character."""
        return self._mask(cell, lambda near: self.sketch.at(*near) == self.sketch.at(*cell))

    def _has_wall(self, x: int, y: int) -> bool:
        if self.sketch.at(x, y) in ".:#":
            return self.sketch.at(x, y) == ":"
        row, column = self.sketch.rows[y], "".join(line[x] for line in self.sketch.rows)
        across, down = (
            {next((c for c in side if c in ".:#"), "#") for side in (line[at::-1], line[at:])}
            for line, at in ((row, x), (column, y))
        )
        return any(":" in ends and "." not in ends for ends in (across, down))

    def _margins(self) -> set[Cell]:
        """The cells around gameplay things, which props keep out of."""
        margins = set()
        for x, y in self.sketch.cells():
            kind = self.sketch.kind(x, y)
            if kind not in ("empty", "terrain", "wall", "water", "ledge"):
                margins |= {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in range(-2 if kind == "tree" else -1, 1)}
        return margins

    def _terrain(self, cell: Cell) -> int:
        dice, mask = self._dice("terrain", cell), blob(self._mask(cell, self.ground.__contains__))
        if mask != ENCLOSED:
            return dice.choice(self.roles[f"terrain {mask}"])
        buried = self._mask(cell, lambda near: self._mask(near, self.ground.__contains__) == ENCLOSED) == ENCLOSED
        if dice.random() < (0.04 if buried else 0.92):
            return dice.choice(self.roles["shallow"])
        return dice.choices(self.roles["deep"], DEEP_WEIGHTS)[0]

    def _walls(self) -> Layer:
        layer, backed = Layer("back walls"), self.walled | self.ground
        for cell in sorted(self.walled):
            variants = self.roles[f"wall {self._mask(cell, backed.__contains__) & SIDES}"]
            layer.tiles[cell] = self._dice("wall", cell).choices(variants, (8, 2, 2, 1)[: len(variants)])[0]
        for cell in sorted(self.ground):  # fills the terrain's cut corners
            if self._mask(cell, self.walled.__contains__) and self._mask(cell, backed.__contains__) & SIDES == SIDES:
                layer.tiles[cell] = self.roles[f"wall {SIDES}"][0]
        return layer

    def _rules(self) -> list[Layer]:
        terrain = Layer("terrain")
        only = {reality: Layer(f"only {reality}", reality) for reality in "ab"}
        for cell in self.sketch.cells():
            character = self.sketch.at(*cell)
            thing = self.sketch.legend[character]
            if thing.kind == "terrain":
                terrain.tiles[cell] = self._terrain(cell)
            elif thing.kind == "block":
                mask = self._kin(cell) & SIDES
                terrain.tiles[cell] = self.roles[f"block {character} {mask}"][0]
            elif thing.kind in TILE_CLASSES:
                left, right = (self.sketch.at(cell[0] + dx, cell[1]) == character for dx in (-1, 1))
                role = f"ledge {_LEDGE_PARTS[left, right]}" if thing.kind == "ledge" else thing.kind
                only.get(str(thing.properties.get("reality")), terrain).tiles[cell] = self.roles[role][0]
        return [terrain, *only.values()]

    def _pieces(self, place: str) -> list[Piece]:
        pieces: dict[str, Piece] = {}
        for role, (tile, *_) in self.roles.items():
            if role.startswith(place + " "):
                _, name, column, row = role.split()
                pieces.setdefault(name, {})[int(column), int(row)] = tile
        return list(pieces.values())

    def _scatter(self, layer: Layer, place: str, chance: float, room: set[Cell], support: int, gap: int = 0) -> None:
        """Put pieces in `room`, with terrain below (`support` 1), above (-1) or nowhere near (0), `gap` cells apart."""
        pieces, crowded = self._pieces(place), set[Cell]()
        last: Piece = {}
        for x, y in sorted(room):
            dice = self._dice(place, (x, y))
            if dice.random() >= chance:
                continue
            piece = dice.choice([each for each in pieces if each is not last])
            w, h = (max(offset[axis] for offset in piece) + 1 for axis in (0, 1))
            cells = {(x + dx, y + dy - (h - 1 if support > 0 else 0)): tile for (dx, dy), tile in piece.items()}
            if any(cell not in room or cell in layer.tiles or cell in crowded for cell in cells):
                continue
            if support and any((x + dx, y + support) not in self.ground for dx in range(w)):
                continue
            if support < 0 and h > 1 and (x, y + h) not in self.vacant:
                continue
            layer.tiles |= cells
            crowded |= {
                (cx + dx, cy + dy) for cx, cy in cells for dx in range(-gap, gap + 1) for dy in range(-gap, gap + 1)
            }
            last = piece

    def layers(self) -> tuple[list[Layer], Layer]:
        """The tile layers behind the objects, back to front, and the one in front of them."""
        props, turf, front = Layer("decoration"), Layer("turf"), Layer("front")
        if self.sketch.is_plain:
            return [self._walls(), *self._rules()], front
        lush = self.sketch.chapter == "grove"
        inner_wall = {
            cell for cell in self.roomy & self.walled if self._mask(cell, self.walled.__contains__) == ENCLOSED
        }
        self._scatter(props, "large", 0.5 if lush else 0.36, self.roomy, 1, gap=1)
        self._scatter(props, "small", 0.5 if lush else 0.26, self.roomy, 1, gap=0 if lush else 1)
        self._scatter(props, "hanging", 0.3, self.roomy, -1, gap=1)
        self._scatter(props, "mural", 0.16, inner_wall, 0, gap=3)
        self._scatter(turf, "turf", 0.9 if lush else 0.4, self.vacant, 1)
        self._scatter(
            turf, "turf", 0.7, {cell for cell in self.sketch.cells() if self.sketch.kind(*cell) == "water"}, 1
        )
        self._scatter(turf, "fringe", 0.45, self.vacant, -1)
        self._scatter(front, "front", 0.25 if lush else 0.08, self.roomy, 1)
        return [self._walls(), props, turf, *self._rules()], front
