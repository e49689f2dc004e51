"""Print our licence, and those of all that the program holds on a target: python3 packaging/licences.py TARGET."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)[^.]*(\.(txt|md|mit|0))?$", re.IGNORECASE)
# A crate whose package has no text must offer one of these, whose words other crates supply.
STANDARD = ("MIT", "Apache-2.0", "Zlib", "CC0-1.0")
PREFACE = """The program also holds these, unchanged. The source of each is the Rust crate of that name and version.
Where one has no text of its own below, its licence's usual text applies."""
MINGW = Path("/usr/share/doc/mingw-w64-common/copyright")


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def crates(target: str) -> list[dict]:
    """Those that are linked in. SDL's source is one of the build's own."""
    tree = output("cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    has_sdl = any(name == "sdl3-sys" for name, _ in linked)
    known = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target))["packages"]
    return [it for it in known if it["source"] and ((it["name"], f"v{it['version']}") in linked or (has_sdl and it["name"] == "sdl3-src"))]


def notices(crate: dict) -> list[Path]:
    """A font's licence is a text file beside it. Where the GPL is offered beside another licence, we take the other."""
    folder = Path(crate["manifest_path"]).parent
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and not {"test", "tests", "examples"} & {*path.relative_to(folder).parts}]
    files = [path for path in files if "gpl" not in path.name.lower()]
    with_fonts = {path.parent for path in files if path.suffix in (".ttf", ".otf")}
    return [path for path in files if NOTICE.match(path.name) or (path.suffix == ".txt" and path.parent in with_fonts)]


def main() -> None:
    target = sys.argv[1]
    holders: dict[str, list[str]] = defaultdict(list)
    holders[(ROOT / "LICENSE").read_text("utf-8")].append("Twinscape")
    listed = ["The Rust standard library: MIT OR Apache-2.0, by the Rust Project Developers"]
    for crate in crates(target):
        name, files = f"{crate['name']} {crate['version']}", notices(crate)
        authors = f", by {', '.join(crate['authors'])}" if crate["authors"] else ""
        listed.append(f"{name}: {crate['license'] or 'see its text'}{authors}")
        if not files and not any(licence in (crate["license"] or "") for licence in STANDARD):
            sys.exit(f"{name} has no licence text, and offers no standard one")
        for path in files:
            holders[path.read_text("utf-8", "replace")].append(f"{name} ({path.name})")
    if "windows-gnu" in target and MINGW.exists():
        holders[MINGW.read_text("utf-8")].append("the MinGW-w64 runtime")
    parts = [f"{', '.join(names)}\n\n{text.strip()}" for text, names in holders.items()]
    parts.insert(1, "\n".join([PREFACE, "", *listed]))
    sys.stdout.buffer.write(f"\n\n{'=' * 100}\n".join(parts).encode() + b"\n")


if __name__ == "__main__":
    main()
