"""Icons, particles and the menu frame."""

import numpy as np

from canvas import CLEAR, Canvas, grid, grown

_INKS = {
    "o": "161028", "w": "ffffff", "l": "d4d8e8", "m": "8c90b0", "d": "50547c", "h": "c88848", "b": "8c5030",
    "y": "fff0a0", "Y": "ffbb3d", "O": "e8782c", "r": "f8504c", "c": "a8f0ff", "C": "48a0f0",
    "k": "a8f868", "K": "38b060", "v": "e0ccff", "V": "a078f0", "+": "ffffff90", "-": "ffffff48",
}  # fmt: skip

# 10x10, outlined when drawn.
_ICONS = {
    "axe": "....lw.... ...mllw.h. ...mmllhb. ....mmllww ....hbmllw ...hb.mlw. ..hb..lw.. .hb....... hb........ b.........",
    "keycard": ".......... wwwwwwwwww rrrrrrrrrr wwwwwwwwwl wyYwwwwwwl wYOwmmmmwl wwwwwwwwwl wmmwmmwwwl llllllllll ..........",
    "double_jump": "....ww.... ...wccw... ..wcCCcw.. .wcC..Ccw. .cC....Cc. ....ww.... ...wccw... ..wcCCcw.. .wcC..Ccw. .cC....Cc.",
    "dash": ".......... ......y... .OYY..yy.. ......yyy. OOYYyyyyyw ..OOYYYYYY ......YYO. OOYY..YO.. ......O... ..........",
    "water_walk": "..wwl..... ..wwl..... ..wwl..... ..wwwww... ..wwwwwl.. ..mmmmmm.. .......... .cc..cc..c cCCccCCccC CCCCCCCCCC",
    "phase": "...kkkk... ..kwwkkK.. .kwkkkkkK. .kkokkokK. .kkokkokK. .kkkkkkkK. .kkkkkkKK. .KkKkKkKK. .KK.KK.KK. .K...K..K.",
    "none": ".......... ...mmmm... ..m....m.. .m....m.m. .m...m..m. .m..m...m. .m.m....m. ..m....m.. ...mmmm... ..........",
    "a": "....YY.... .Y......Y. ...yyyY... ..ywwyYY.. Y.ywyyYY.Y Y.yyyYYO.Y ..YYYYOO.. ...YOOO... .Y......Y. ....YY....",
    "b": "...vvv.... ..vwV...c. .vwV...cwc vwvV....c. vwvV...... vvvV...... vvvvV....v .VvvvVVvv. ..VvvvvV.. ...VVVV...",
    "check": ".......... ........kk .......kkK ......kkK. kk...kkK.. Kkk.kkK... .KkkkK.... ..KkK..... ...K...... ..........",
    "lock": "...llll... ..lm..lm.. ..l....m.. ..l....m.. .yyyyyyyY. .yYYooYYO. .yYYooYYO. .yYYYoYYO. .YYYYYYYO. .OOOOOOOO.",
    "rewind": ".......... ....w....w ...ww...ww ..wcc..wcc .wccc.wccc .cccC.cccC ..cCC..cCC ...CC...CC ....C....C ..........",
    "clock": "...YYYY... .YYwwwwYO. .YwwowwwO. YwwwowwwlO YwwwowwwlO YwwwooowlO YwwwwwwllO .YwwwwllO. .OOllllOO. ...OOOO...",
}
_FRAMES = {
    "mind": (
        "....+... ...+w... ..+ww+.. .+wwww+. .wwwwww. .wwwwww. .+wwww+. ..-++-..",
        "...+.... ...w+... ..www-.. .+wwww+. .wwwwww. .wwwwww. .+wwww+. ..-++-..",
        "..-..... ...+.... ..+ww+.. .+wwww+. .wwwwww. .wwwwww. .+wwww+. ..-++-..",
        ".....-.. ....w... ..-www.. .+wwww+. .wwwwww. .wwwwww. .+wwww+. ..-++-..",
    ),
    "dust": (
        "...... ..ww.. .wwww. .wwww. ..ww.. ......",
        ".wwww. wwwwww wwwwww wwwww+ wwww++ .++++.",
        ".ww+.. www.++ w+..+w ....ww .+w.+. ..+...",
        ".+.... +....+ ...... .....+ .+.... ......",
    ),
    "spark": (
        "..w.. .+w+. wwwww .+w+. ..w..",
        "+...+ .w.w. ..w.. .w.w. +...+",
        "..... ..w.. .www. ..w.. .....",
        "..... ..... ..w.. ..... .....",
    ),
    "wire": ("+w+ www +w+",),
    "cursor": (".ww..... .www.... .wwww... .wwwww.. .wwwwl.. .wwwl... .wwl.... .ll.....",),
    "head": (
        ".ww....... ..l....... .wwwwwwww. wwwwwwwwww wwooooooow wwowwowwow wwowwowwow wwooooooow lwwwwwwwwl .llllllll.",
    ),
}


# The left halves of the shapes that tell one switch or plate from another.
_EMBLEMS = (
    "..www .wwww wwwww wwwww wwwww wwwww wwwww .wwww ..www",
    "....w ...ww ...ww ..www ..www .wwww .wwww wwwww wwwww",
    "wwwww wwwww wwwww wwwww wwwww wwwww wwwww wwwww wwwww",
    "....w ...ww ..www .wwww wwwww .wwww ..www ...ww ....w",
    "...ww ...ww ...ww wwwww wwwww wwwww ...ww ...ww ...ww",
    ".ww.. wwww. wwwww wwwww wwwww .wwww ..www ...ww ....w",
    "wwwww wwwww .wwww ..www ...ww ..www .wwww wwwww wwwww",
    "..... ..... wwwww wwwww wwwww wwwww wwwww ..... .....",
)
# A stop of the world map that is closed, open, won, and won within par: its rim, its face and its mark.
_STOPS = (
    ("m", "d", "."),
    ("w", "r", "..... ..w.. .www. ..w.. ....."),
    ("k", "K", "....w ...ww w.ww. www.. .w..."),
    ("y", "Y", "..w.. wwwww .www. .w.w. w...w"),
)


def _emblem(half: str, filled: bool) -> Canvas:
    shape = Canvas(11, 11).paste(grid(" ".join(row + row[-2::-1] for row in half.split()), _INKS), 1, 1)
    inside = ~grown(~shape.mask())
    return shape.fill(inside & (not filled), _INKS["o"]).outline(_INKS["o"])


def _stop(rim: str, face: str, mark: str, is_optional: bool) -> Canvas:
    stop = Canvas(17, 17)
    for inset, ink in enumerate((rim, face)):
        if is_optional:
            stop.diamond(8, 8, 7 - inset, 7 - inset, _INKS[ink])
        else:
            stop.disc(8, 8, 5 - inset, _INKS[ink])
    return stop.paste(grid(mark, _INKS), 6, 6).outline(_INKS["o"])


def _blocked() -> Canvas:
    ys, xs = np.mgrid[:16, :16]
    tile = Canvas(16, 16).fill(((xs + ys) % 5 == 0) | ((xs - ys) % 5 == 0), _INKS["+"])
    return tile.fill((xs % 15 == 0) | (ys % 15 == 0), _INKS["w"])


def _panel() -> Canvas:
    panel = Canvas(24, 24)
    for inset, colour in enumerate(("0a0818", "7c78b8", "2c2858", "16142ef4")):
        panel.rect(inset, inset, 24 - 2 * inset, 24 - 2 * inset, colour)
    corner = grid("xxooooo xoyyYYY oyyoooo oyoY... oYo.... oYo.... oYo....", _INKS | {"x": "ff00ff"})
    cool = grid("xxooooo xoccCCC occoooo ocoC... oCo.... oCo.... oCo....", _INKS | {"x": "ff00ff"})
    panel.paste(corner).paste(corner.flipped(), 0, 17).paste(cool.mirrored(), 17, 0).paste(cool.turned(2), 17, 17)
    return panel.fill(panel.where("ff00ff"), CLEAR)


def sprites() -> dict[str, list[Canvas]]:
    icons = {
        f"icon_{name}": [Canvas(12, 12).paste(grid(text, _INKS), 1, 1).outline(_INKS["o"])]
        for name, text in _ICONS.items()
    }
    others = {name: [grid(text, _INKS) for text in frames] for name, frames in _FRAMES.items()}
    others |= {f"emblem_{state}": [_emblem(half, state == "on") for half in _EMBLEMS] for state in ("off", "on")}
    others |= {f"stop_{path}": [_stop(*inks, path == "side") for inks in _STOPS] for path in ("main", "side")}
    return icons | others | {"blocked": [_blocked()], "panel": [_panel()]}
