"""Regenerate assets/sound: python3 art/sound/build.py [NAME...] (needs numpy, and oggenc from vorbis-tools).

A name is a piece or an effect, such as "ruins" or "jump". With none, everything is built.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np

import effects
import mastering
import music
from scores import PIECES
from synthesis import RATE, Signal, gain

OUTPUT = Path(__file__).resolve().parents[2] / "assets" / "sound"
MUSIC_LOUDNESS_DB = -25.5
# Half a decibel under -9 dBFS, because encoding moves the peaks.
MUSIC_CEILING_DB = -9.5
MUSIC_QUALITY = 5
EFFECT_QUALITY = 7
# A fixed serial number makes the same sound the same bytes.
ENCODER = f"oggenc --quiet --serial 1 --raw --raw-chan 1 --raw-rate {RATE} --raw-endianness 0".split()


def write(name: str, sound: Signal, quality: int, ceiling_db: float = 0) -> None:
    peak = mastering.peak(sound)
    if not 0 < peak < gain(ceiling_db):
        raise ValueError(f"{name} is silent, over {ceiling_db} dBFS or not finite: peak {peak}")
    samples = np.round(sound * 32767).astype("<i2").tobytes()
    command = [*ENCODER, "--quality", str(quality), "--output", str(OUTPUT / f"{name}.ogg"), "-"]
    subprocess.run(command, input=samples, check=True)
    print(f"{name:13}{len(sound) / RATE:6.2f} s  peak {20 * np.log10(peak):5.1f} dBFS")


def main() -> None:
    known = {*PIECES, *(effect.__name__ for effect in effects.PEAKS)}
    wanted = set(sys.argv[1:]) or known
    if unknown := wanted - known:
        sys.exit(f"no such sound: {', '.join(sorted(unknown))} (choose from {', '.join(sorted(known))})")
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for name, piece in PIECES.items():
        if name in wanted:
            for reality, arrangement in (("a", piece.a), ("b", piece.b)):
                loop = mastering.loop(music.render(piece.score, arrangement), MUSIC_LOUDNESS_DB)
                write(f"{name}_{reality}", loop, MUSIC_QUALITY, MUSIC_CEILING_DB)
    for effect, peak_db in effects.PEAKS.items():
        if effect.__name__ in wanted:
            write(effect.__name__, mastering.one_shot(effect(), peak_db), EFFECT_QUALITY)


if __name__ == "__main__":
    main()
