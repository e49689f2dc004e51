"""The digests of the maps as last generated, which tell an edited map from one that is only out of date."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import atomic_file


@dataclass(frozen=True)
class GeneratedMap:
    sketch: Path
    path: Path
    content: bytes


def digest(content: bytes) -> str:
    """Line ends do not count, since a checkout may convert them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read(record: Path) -> dict[str, str]:
    """The digests by file name. A lost or damaged line only makes its map count as edited."""
    lines = record.read_text(encoding="utf-8", errors="replace").splitlines() if record.exists() else []
    return {name: value for value, _, name in (line.partition("  ") for line in lines) if name}


def conflicts(record: Path, maps: list[GeneratedMap]) -> list[str]:
    """A message for each map that cannot be written without losing an edit."""
    digests = read(record)
    return [
        f"{each.path} was edited, or was not made from {each.sketch}. A level has one source:\n"
        "  delete the sketch to make the map the source, or\n"
        "  delete the map to go back to the sketch."
        for each in maps
        # A map that already equals the new one has nothing to lose, as after an interrupted run.
        if each.path.exists()
        and digest(each.path.read_bytes()) not in (digests.get(each.path.name), digest(each.content))
    ]


def write(record: Path, maps: list[GeneratedMap], others: dict[str, str]) -> None:
    """Write maps that have no `conflicts`, then a record of them and of `others`."""
    for each in maps:
        atomic_file.replace(each.path, each.content)
    digests = others | {each.path.name: digest(each.content) for each in maps}
    atomic_file.replace(record, "".join(f"{value}  {name}\n" for name, value in sorted(digests.items())).encode())
