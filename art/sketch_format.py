"""Read and check a sketch. The format is described in sketch.py."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from palettes import CHAPTERS
from tiled_xml import Value

Cell = tuple[int, int]
MIN_W, MIN_H = 40, 23
TILE_CLASSES = ("ledge", "spikes", "phase")
_TYPES = {"locked": bool, "open": bool, "drained": bool, "number": int, "targets": str, "text": str, "a": str, "b": str}
_TYPE_NAMES = {bool: "true or false", int: "a whole number", str: "a string"}
_CHOICES = {
    "reality": ("a", "b"),
    "start": ("a", "b"),
    "needs": ("any", "all"),
    "chapter": CHAPTERS,
    "number": range(1, 10),
}


class SketchError(Exception):
    """A mistake in a sketch, worded for its designer."""


@dataclass(frozen=True)
class Thing:
    kind: str
    properties: dict[str, Value] = field(default_factory=dict)


_FIXED = {
    ".": Thing("empty"), "#": Thing("terrain"), ":": Thing("wall"),
    "a": Thing("block", {"reality": "a"}), "b": Thing("block", {"reality": "b"}),
    "=": Thing("ledge"), "^": Thing("spikes"), "%": Thing("phase"),
    "G": Thing("goal"), "~": Thing("water"), "T": Thing("tree"),
} | {str(number): Thing("agent", {"number": number}) for number in range(1, 10)}  # fmt: skip
SCENERY_CLASSES = ("empty", "terrain", "wall", "block")


@dataclass(frozen=True)
class Sketch:
    properties: dict[str, str]
    rows: list[str]
    legend: dict[str, Thing]

    @property
    def chapter(self) -> str:
        return self.properties["chapter"]

    @property
    def is_plain(self) -> bool:
        """The template is painted over in Tiled, so it leaves decoration to the game."""
        return self.properties["title"] == "Template"

    @property
    def w(self) -> int:
        return len(self.rows[0])

    @property
    def h(self) -> int:
        return len(self.rows)

    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.h) for x in range(self.w)]

    def clamp(self, x: int, y: int) -> Cell:
        return min(max(x, 0), self.w - 1), min(max(y, 0), self.h - 1)

    def at(self, x: int, y: int) -> str:
        x, y = self.clamp(x, y)
        return self.rows[y][x]

    def kind(self, x: int, y: int) -> str:
        return self.legend[self.at(x, y)].kind


def place(cell: Cell) -> str:
    return f"grid row {cell[1] + 1}, column {cell[0] + 1}"


def _check_value(where: str, key: str, value: Any) -> None:
    if not isinstance(value, Value):
        raise SketchError(f"{where}`{key}` must be a boolean, a number or a string")
    if key in _TYPES and type(value) is not _TYPES[key]:
        raise SketchError(f"{where}`{key}` must be {_TYPE_NAMES[_TYPES[key]]}, not {value!r}")
    if key in _CHOICES and value not in _CHOICES[key]:
        raise SketchError(f"{where}`{key}` must be one of {', '.join(map(str, _CHOICES[key]))}, not {value!r}")


def _thing(character: str, table: Any) -> Thing:
    where = f"[things.{character}]: "
    if len(character) != 1 or character in _FIXED or character.isspace():
        raise SketchError(f"{where}the name must be one character, and none of {''.join(_FIXED)}")
    if not isinstance(table, dict) or not isinstance(table.get("class"), str):
        raise SketchError(f'{where}needs a class, such as class = "door"')
    properties = dict(table)
    kind = properties.pop("class")
    if kind in SCENERY_CLASSES:
        raise SketchError(f"{where}{kind} is not a class; use its fixed character")
    for key, value in properties.items():
        _check_value(where, key, value)
        if kind in TILE_CLASSES and key != "reality":
            raise SketchError(f"{where}{kind} tiles take only `reality`, not `{key}`")
    if kind == "agent" and "number" not in properties:
        raise SketchError(f"{where}an agent needs a `number`")
    return Thing(kind, properties)


def _rows(text: str) -> list[str]:
    rows = text.replace(" ", ".").strip("\n").split("\n")
    width = max(map(len, rows), key=[len(row) for row in rows].count)
    for y, row in enumerate(rows):
        if len(row) != width:
            raise SketchError(f"grid row {y + 1} has {len(row)} characters, but most rows have {width}")
    if width < MIN_W or len(rows) < MIN_H:
        raise SketchError(f"the grid is {width}x{len(rows)}; it must be at least {MIN_W}x{MIN_H}")
    return rows


def load(path: Path) -> Sketch:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SketchError(f"not valid TOML: {error}") from error
    tables = document.pop("things", {})
    if not isinstance(tables, dict):
        raise SketchError("`things` must hold tables such as [things.D]")
    required = ("title", "chapter", "idea", "grid")
    for key in required:
        if key not in document:
            raise SketchError(f"`{key}` is missing; it must come before the first [things.X] table")
    for key, value in document.items():
        if key not in (*required, "nudge", "features", "start"):
            raise SketchError(f"unknown key `{key}`; a sketch has {', '.join(required)}, nudge, features, start and things")
        if not isinstance(value, str):
            raise SketchError(f"`{key}` must be a string")
        _check_value("", key, value)
    rows = _rows(document.pop("grid"))
    sketch = Sketch(
        document, rows, _FIXED | {character: _thing(character, table) for character, table in tables.items()}
    )
    for cell in sketch.cells():
        if (character := sketch.at(*cell)) not in sketch.legend:
            raise SketchError(
                f"{place(cell)}: {character!r} is not a fixed character and has no [things.{character}] table"
            )
    return sketch
