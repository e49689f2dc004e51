"""Regenerate every file in assets/sound: python3 art/sound/build.py (needs numpy, and oggenc from vorbis-tools)."""

import subprocess
from pathlib import Path

import numpy as np

import effects
import mastering
import music
from synthesis import RATE, Signal

OUTPUT = Path(__file__).resolve().parents[2] / "assets" / "sound"
MUSIC_PEAK_DB = -9
# A fixed serial number makes the same sound the same bytes.
ENCODER = f"oggenc --quiet --quality 7 --serial 1 --raw --raw-chan 1 --raw-rate {RATE} --raw-endianness 0".split()


def write(name: str, sound: Signal) -> None:
    peak = mastering.peak(sound)
    if not 0 < peak < 1:
        raise ValueError(f"{name} is silent, clipped or not finite: peak {peak}")
    samples = np.round(sound * 32767).astype("<i2").tobytes()
    subprocess.run([*ENCODER, "--output", OUTPUT / f"{name}.ogg", "-"], input=samples, check=True)
    print(f"{name:13}{len(sound) / RATE:6.2f} s  peak {20 * np.log10(peak):5.1f} dBFS")


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    a, b = mastering.match([music.reality_a(), music.reality_b()], MUSIC_PEAK_DB)
    write("music_a", a)
    write("music_b", b)
    for effect, peak_db in effects.PEAKS.items():
        write(effect.__name__, mastering.one_shot(effect(), peak_db))


if __name__ == "__main__":
    main()
