"""Replace a file in one step, so that an interrupted write leaves the old one whole."""

import os
from pathlib import Path


def replace(path: Path, content: bytes) -> None:
    """A file that already holds `content` is left alone, since a new date makes cargo rebuild."""
    if path.exists() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
