"""The hero's and the villager's animations, in frames of 16x24."""

from aseprite import Animations
from canvas import Canvas, grid
from colours import INK

_SKIN = {"S": "fcd4a8", "s": "e0a080", "c": "f8a898", "e": INK, "B": "70452f", "P": "4c4468"}
_HERO = _SKIN | dict(zip("hHLtTUyY", "8c3c2c c8642c f09c48 2c5094 3c7cc8 70b0e8 e0a030 ffdc60".split()))
_VILLAGER = _SKIN | dict(zip("hHLtTUyY", "503430 785038 a0784c 903040 c04848 e07860 d8c8a8 f8f0d8".split()))
_VILLAGER |= {"a": "b88840", "A": "e4bc60", "W": "f8e090"}
_CROWN = "...HHHH.H... ..HLLLHHHH.. .HLLHHHHHHh. .HHHHHHHHHh. "
_HAT = "....WWWA.... ...WWAAAa... .AABBBBBBAa. AWWWAAAAAAaa "
_FACES = {
    "down": ".HHhSHHshhh. .hSSeSSeSSh. .sSSeSSeSSs. ..ScSSSScS.. ...sSSSSs...",
    "up": ".HHHHHHHHhh. .hHHHHHHHhh. .shHHhHHhhs. ..hhhhhhhh.. ...shhhhs...",
    "side": ".HHHHhSHSHh. .hHHhSSSeS.. .hHhsSSSeSS. ..hhsSScSS.. ...hssSSs...",
    "happy": ".HHhSHHshhh. .hSSeSSeSSh. .sSeSSSSeSs. ..ScSeeScS.. ...sSccSs...",
}
_BODIES = {
    "down": "yYYYYy UUTYyt UTTTyt BBYYBB UTTTTt",
    "up": "yYYYYy UYyTTt UyTTTt BBBBBB UTTTTt",
    "side": "yYYYYy .UTTTt .UTTTt .BBBBB .UTTTt",
}


def _frame(hero: bool, facing: str, stride: int = 0, dip: int = 0, arms_up: bool = False, jump: int = 0) -> Canvas:
    """`stride` says which foot leads, and `dip` lowers all but the legs."""
    inks, figure = _HERO if hero else _VILLAGER, Canvas(16, 24)

    def put(text: str, x: int, y: int) -> None:
        figure.paste(grid(text, inks), x, y - jump)

    for side in (-1, 1):
        if facing == "side":
            put("PP. PP. BBB", 7 + side * stride * 2, 18 - (side * stride < 0))
        else:
            put("PP PP BB" if side * stride >= 0 else "PP BB", 7 + side * 2, 18)
    put(_BODIES[facing], 5, 13 + dip)
    put((_CROWN if hero else _HAT) + _FACES["happy" if arms_up else facing], 2, 4 + dip)
    if arms_up:
        put("SS........SS SS........SS Ut........Tt UT........Tt .UT......Tt.", 2, 10 + dip)
    elif facing == "side":
        put("tt SS" if stride else "tt tt SS", 7 - stride * 2, 14 + dip + abs(stride))
    else:
        put(".U Ut SS", 3, 14 + dip - (stride < 0))
        put("t. tt Ss", 11, 14 + dip - (stride > 0))
    shadow = grid("..aabb .abbbb abbbbb ..aabb", {"a": "14203028", "b": "14203050"}, mirror=True)
    return Canvas(16, 24).paste(shadow, 2, 19).paste(figure.outline(INK))


def animations(hero: bool) -> Animations:
    tags = {f"idle {way}": [(_frame(hero, way), 600), (_frame(hero, way, dip=1), 400)] for way in _BODIES}
    for way in _BODIES:
        tags[f"walk {way}"] = [(_frame(hero, way, stride, abs(stride)), 130) for stride in (1, 0, -1, 0)]
    if hero:
        poses = ((1, False, 0, 120), (0, True, 1, 80), (0, True, 2, 200), (1, True, 0, 100), (0, True, 0, 450))
        tags["cheer"] = [(_frame(hero, "down", 0, dip, up, jump), ms) for dip, up, jump, ms in poses]
    return tags
