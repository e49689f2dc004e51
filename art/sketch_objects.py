"""Find a sketch's objects and wire switches and plates to their targets."""

from dataclasses import dataclass

from sketch_format import SCENERY_CLASSES, TILE_CLASSES, Cell, Sketch, SketchError, place
from tiled_xml import ObjectId, Value

Box = tuple[int, int, int, int]
_ONE_PER_CELL = ("agent", "switch", "plate", "node", "sign")


@dataclass
class MapObject:
    id: int
    character: str
    kind: str
    box: Box
    properties: dict[str, Value]


def _box(kind: str, corner: Cell, free: set[Cell]) -> Box:
    """The object whose top left is `corner`. Water is cut into columns, so that only its surface is a top edge."""
    (x, y), w, h = corner, 1, 1
    if kind in _ONE_PER_CELL:
        return x, y, 1, 1
    while (x, y + h) in free:
        h += 1
    while kind != "tree" and all((x + w, y + dy) in free for dy in range(h)):
        if (x + w, y + h) in free or (x + w, y - 1) in free:
            break
        w += 1
    return x, y, w, h


def _wire(source: MapObject, found: list[MapObject]) -> None:
    targets: list[MapObject] = []
    for character in dict.fromkeys(str(source.properties.pop("targets", ""))):
        matches = [each for each in found if each.character == character]
        if not matches:
            raise SketchError(f"[things.{source.character}]: its target {character!r} is not an object in the grid")
        targets += matches
    for number, target in enumerate(targets, 1):
        source.properties["target" if number == 1 else f"target{number}"] = ObjectId(target.id)


def objects(sketch: Sketch) -> list[MapObject]:
    found: list[MapObject] = []
    free = {character: set[Cell]() for character in sketch.legend}
    for cell in sketch.cells():
        free[sketch.at(*cell)].add(cell)
    for cell in sketch.cells():
        character = sketch.at(*cell)
        thing, rest = sketch.legend[character], free[character]
        if thing.kind in SCENERY_CLASSES + TILE_CLASSES or cell not in rest:
            continue
        x, y, w, h = box = _box(thing.kind, cell, rest)
        covered = {(x + dx, y + dy) for dx in range(w) for dy in range(h)}
        rest -= covered
        touching = {(cx + dx, cy + dy) for cx, cy in covered for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))} & rest
        if touching and thing.kind not in (*_ONE_PER_CELL, "water", "tree"):
            raise SketchError(f"{place(cell)}: the {thing.kind} drawn with {character!r} is not a rectangle")
        number = thing.properties.get("number")
        if thing.kind == "agent" and any(
            each.kind == "agent" and each.properties["number"] == number for each in found
        ):
            raise SketchError(f"{place(cell)}: agent {number} appears twice")
        found.append(MapObject(len(found) + 1, character, thing.kind, box, dict(thing.properties)))
    for source in found:
        _wire(source, found)
    return found
