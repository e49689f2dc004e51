"""The colours of every chapter in both realities. Ramps run from dark to light."""

from dataclasses import dataclass

CHAPTERS = ("grove", "ruins", "works", "spire")


@dataclass(frozen=True)
class Look:
    chapter: str
    reality: str
    rock: list[str]  # outline, interior, then four lit tones
    cap: list[str]  # what covers the ground: turf, sand, paint, snow, light
    leaf: list[str]
    bloom: list[str]
    wall: list[str]
    sky: list[str]  # zenith to horizon
    cloud: list[str]
    far: list[str]
    near: list[str]

    @property
    def night(self) -> bool:
        return self.reality == "b"


_RAMPS = {
    ("grove", "a"): (
        "2a1a2b 3b2433 52303a 7a4743 a56a4e cf9a66",
        "25594a 3f8f45 7fc244 d0ec6c",
        "27604f 3d8a4e 6db64f b2dc68",
        "d9507a ff9db0 fff3d6",
        "554a58 635762 72666c",
        "62b4dc 86cde0 b4e2dc e6f0cf ffefc0",
        "b5d8e0 e2eee4 fffbea",
        "8fbcc8 a3cbcb c2dfd0 eef5dc",
        "559690 68aa92 88c094 b4d89c",
    ),
    ("grove", "b"): (
        "05060f 0a0c1f 121836 1c2a55 2a4478 40699f",
        "14506b 1b8f9c 3fdcc8 c4fff0",
        "14284c 1a4a6e 237f92 52cfc4",
        "6a48c8 a889ff e6dcff",
        "151732 1b1e3d 222749",
        "090a22 101438 182253 22376e 2f5686",
        "1a2558 25376f 3a5590",
        "1c2c60 243a72 30508a 4a7fae",
        "111a40 172856 20406e 2f7090",
    ),
    ("ruins", "a"): (
        "351d2e 4a2a38 683b40 96594b c58a5f e8bb80",
        "a8674a dba566 f7d791 fff4cb",
        "2b6058 3f8a62 73b366 bcd97c",
        "d8485a ff8f7a fff0d0",
        "755158 855f60 956f69",
        "6fb8c8 a2d2c8 e2e2bc ffdca8 ffc79a",
        "eec3ac fbe0c0 fff7e0",
        "d9a79c e6b8a0 f3cfac fde6c2",
        "b98b88 cb9d8c e0b596 f0d0a6",
    ),
    ("ruins", "b"): (
        "030911 06121e 0b2232 133a4c 1e5868 34808a",
        "12587a 1f93c0 56d4f5 d6faff",
        "0e3042 14525c 1f8378 5ad8b0",
        "2f8fd0 7fd6ff e6fbff",
        "111d33 16253e 1c2e4a",
        "040c1c 07182e 0b2a44 114058 1a5c6c",
        "0d2e48 15425a 246478",
        "0f344c 15445a 1e5a6c 35899a",
        "092234 0d2d40 133c50 20687c",
    ),
    ("works", "a"): (
        "221624 33222f 4a3039 74464a a3654f d4966a",
        "4a3e52 7c7080 bdb0ac f6ecd6",
        "2f5558 417a72 67a48c a6d0a8",
        "d8502e ffa23c fff0a8",
        "5c4650 6a5259 796063",
        "d98a7c eea47c f8c288 fedc9e ffedbc",
        "e3a088 f6c69c ffe9bc",
        "d29a88 dda98c ecbf98 fbdcaa",
        "a87876 b9877a cd9e84 e6bd94",
    ),
    ("works", "b"): (
        "07040f 0e091e 1a1236 2a1e56 40307c 5e4ca8",
        "3a2a8c 6a52dc a898ff ece6ff",
        "1c1c4c 263474 3560a4 58b4e4",
        "2a7ad0 4fd0ff dcfaff",
        "181830 1f203c 28294a",
        "0a061c 140b30 211248 341a60 4c2474",
        "24144c 331c60 4a2c7c",
        "26164e 301c5e 3e2672 6444a4",
        "160e36 1d1342 281b56 433490",
    ),
    ("spire", "a"): (
        "26203c 37304e 4b4262 6c5f7e 97859a c7b0b2",
        "8f8fc4 c3c4e6 f1eef8 ffffff",
        "2c4c5c 3c6e6c 5e957c 9cc49c",
        "c8484e f5a04c fff0b8",
        "565680 626290 71719e",
        "6a9ce0 96b8ec c6cdee f4d8e0 ffe6cc",
        "d3c2e2 f2dce4 fff6ea",
        "a9a8d8 bdb6de e2d0e4 fff0e6",
        "8e8abc a39ac6 c2b0d0 ecd8dc",
    ),
    ("spire", "b"): (
        "04060f 080e20 101c3c 1b3060 2c4c8a 4a76b8",
        "28508e 4c8ed8 9cd4ff f0fcff",
        "122850 1c4478 3070a8 78c0ec",
        "20a888 62f0b8 e0fff0",
        "141833 1a203f 21294c",
        "040616 080e2a 0e1a42 162a5a 223f74",
        "172854 21396c 34548c",
        "14234e 1b2f60 28457c 4c7cb8",
        "0d1738 122046 1a2e5a 30589a",
    ),
}


def look(chapter: str, reality: str) -> Look:
    return Look(chapter, reality, *(ramp.split() for ramp in _RAMPS[chapter, reality]))
