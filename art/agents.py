"""The robot's clips. Each frame is a pose of text-grid parts in a 24x24 cell, facing right."""

from dataclasses import dataclass

from canvas import Canvas, grid

_INKS = {
    "o": "1d1530", "w": "fffdf2", "l": "e4ddd6", "m": "aaa2b8", "d": "6c6688",
    "v": "232a4c", "V": "38466e", "e": "b4fff4", "E": "4cc4d8",
    "T": "ff7a5c", "U": "d8503e", "X": "a03038",
    "h": "b07848", "y": "fff2a0",
}  # fmt: skip
_TRIM = {"T": "ffffff", "U": "cccccc", "X": "949494"}

_HEAD = """.oooooooooo.
           owwwwwwwwwwo
           owllVVvvvvlo
           oTTlVvvvvvvo
           oTUlvvvvvvvo
           oUXlvvvvvvvo
           omlllvvvvvlo
           ommmmllllmmo
           .oooooooooo."""
_EYES = {
    "open": "..... ee.ee ee.ee EE.EE",
    "keen": "..... E...E ee.ee EE.EE",
    "blink": "..... ..... ..... ee.ee",
    "up": "ee.ee ee.ee EE.EE .....",
    "off": "..... ..... ..... VV.VV",
    "short": "y...y .y.y. y...y .....",
}
_TORSO = "TTTTTTTU XUUUUUUX .mlwTTl. .dmlUUm."
_LEGS = {
    "stand": "...dd..dd... ...ml..lww..",
    "reach": "..dd....dd.. .ml......lww",
    "land": "..mdd..dd... ..l....lww..",
    "pass": "....mldd.... ......lww...",
    "lift": "....dd.lww.. ....lww.....",
    "stride": "mldd....ddlw ............",
    "kick": ".mldd..dd... .......lww..",
    "tuck": "...dd..lww.. ..ml........",
    "dangle": "...dd...dd.. ...l.....lw.",
    "trail": "lwdd.dd..... ..mlw.......",
}
_SCARVES = {
    "hang": "...... ...... .....U ....TU ....TU ....U.",
    "drift": "...... ...... .....U ...TTU ...TU. ......",
    "wave": "...... ...... .TT.TU ..UTU. ...... ......",
    "ripple": "...... ...... ..TTTU .TU..X ...... ......",
    "fly": "...... .TT... ..UTTU ....UX ...... ......",
    "high": "..T... ..TU.. ...TUU .....X ...... ......",
}
_AXES = {
    "back": ("...lw .hmlw .dhm. ...h. ....h ....h", 1, 4),
    "over": ("...h.. .mmhlw ..hmlw ..hlw. .h.w.. .h....", 17, 3),
    "hit": ("....d. hhhhmh ....m. ...lml ...www", 17, 16),
    "low": ("hh..... ..hh.d. ....mh. ..lmm.. ..wwl..", 16, 18),
}


@dataclass(frozen=True)
class _Pose:
    legs: str = "stand"
    scarf: str = "hang"
    eyes: str = "open"
    bob: int = 0
    lean: int = 0
    hand: tuple[int, int] = (8, 19)
    antenna: int = 0
    axe: str = ""


_CLIPS = {
    "idle": [
        _Pose(),
        _Pose(scarf="drift"),
        _Pose(scarf="drift", antenna=-1, hand=(8, 20)),
        _Pose(antenna=-1, hand=(8, 20)),
    ],
    "walk": [
        _Pose("reach", "drift", hand=(7, 19)),
        _Pose("land", "wave", bob=1, hand=(8, 19), antenna=-1),
        _Pose("pass", "ripple", hand=(9, 19), antenna=-1),
        _Pose("reach", "drift", hand=(11, 19)),
        _Pose("land", "wave", bob=1, hand=(10, 19), antenna=-1),
        _Pose("lift", "ripple", hand=(8, 19), antenna=-1),
    ],
    "run": [
        _Pose("stride", "fly", "keen", -1, 1, (7, 18), -1),
        _Pose("kick", "wave", "keen", 1, 1, (8, 19), -2),
        _Pose("pass", "ripple", "keen", 0, 1, (11, 19), -2),
        _Pose("stride", "fly", "keen", -1, 1, (15, 18), -1),
        _Pose("kick", "wave", "keen", 1, 1, (13, 19), -2),
        _Pose("lift", "ripple", "keen", 0, 1, (9, 19), -2),
    ],
    "jump": [
        _Pose("tuck", "hang", "up", hand=(7, 20), antenna=-2),
        _Pose("tuck", "drift", "up", hand=(6, 19), antenna=-1),
    ],
    "fall": [_Pose("dangle", "high", hand=(6, 17), antenna=1), _Pose("dangle", "fly", hand=(6, 18))],
    "dash": [_Pose("trail", scarf, "keen", 1, 2, (6, 19), -3) for scarf in ("wave", "fly")],
    "chop": [
        _Pose("reach", "hang", "keen", 0, -1, (5, 10), -1, "back"),
        _Pose("reach", "drift", "keen", 0, 0, (17, 9), -2, "over"),
        _Pose("reach", "fly", "blink", 1, 1, (16, 17), 1, "hit"),
        _Pose("reach", "wave", "keen", 1, 0, (14, 18), 0, "low"),
    ],
    "sleep": [_Pose(eyes="off", hand=(8, 20), antenna=-3), _Pose(scarf="drift", eyes="off", hand=(8, 20), antenna=-3)],
}


def _part(text: str) -> Canvas:
    """A grid with an outline, which adds a pixel on every side."""
    picture = grid(text, _INKS)
    return Canvas(picture.w + 2, picture.h + 2).paste(picture, 1, 1).outline(_INKS["o"])


def _head(eyes: str) -> Canvas:
    return grid(_HEAD, _INKS).paste(grid(_EYES[eyes], _INKS), 5, 2)


def portrait() -> Canvas:
    """The head and its antenna."""
    return _frame(_Pose()).crop(6, 2, 12, 15)


def _frame(pose: _Pose) -> Canvas:
    frame = Canvas(24, 24)
    x, y = 6 + pose.lean, 8 + pose.bob
    bulb = (x + 2 + pose.antenna, y - 4 + (pose.antenna < -1) + (pose.antenna < -2))
    frame.line([(x + 3, y), (bulb[0] + 1, bulb[1] + 2)], _INKS["d"])
    frame.paste(_part("UX XX" if pose.eyes == "off" else "TT TU"), bulb[0] - 1, bulb[1] - 1)
    frame.paste(_part(_SCARVES[pose.scarf]), x - 5, y + 6)
    frame.paste(_part(_LEGS[pose.legs]), 5, 20 + min(pose.bob, 0))
    frame.paste(_part(_TORSO).crop(0, 0, 10, 5), x + 1 - pose.lean // 2, y + 8)
    frame.paste(_head(pose.eyes), x, y)
    if pose.axe:
        axe, ax, ay = _AXES[pose.axe]
        frame.paste(_part(axe), ax - 1, ay - 1)
    hand = "ww lm"
    return frame.paste(
        _part(hand).crop(0, 1, 4, 3) if pose.hand[1] > 18 else _part(hand),
        pose.hand[0] - 1,
        pose.hand[1] - (pose.hand[1] <= 18),
    )


def _lost() -> list[Canvas]:
    jolt = _frame(_Pose("dangle", "high", "short", hand=(5, 16), antenna=1))
    flash = _frame(_Pose("reach", "fly", "short", -1, hand=(5, 14), antenna=-1))
    flash.fill(flash.where(_INKS["o"]), _INKS["y"])
    frames = [jolt, flash]
    for frame, (x, y) in zip(frames, ((18, 3), (1, 4))):
        frame.paste(grid("..y. .y.. yyy. ..y. .y..", _INKS), x, y).paste(grid("y... .yy. ...y", _INKS), 20 - x, 20 - y)
    for head, turns, torso, foot, bolt in (
        ((7, 3), 0, (6, 16), (16, 19), (2, 12)),
        ((13, 5), 3, (3, 17), (18, 19), (1, 7)),
        ((11, 15), 2, (1, 18), (8, 21), (0, 21)),
    ):
        frame = Canvas(24, 24).paste(_part(_TORSO), *torso).paste(_part("lww"), *foot).paste(_part("m"), *bolt)
        frame.paste(_head("off" if turns else "short").turned(turns), *head)
        frames.append(
            frame.paste(grid("..y.. ..... y.w.y ..... ..y.." if turns != 2 else "..m .m. ..d .d.", _INKS), 7, 12)
        )
    return frames


def _trim(frame: Canvas) -> Canvas:
    trim = Canvas(frame.w, frame.h)
    for ink, grey in _TRIM.items():
        trim.fill(frame.where(_INKS[ink]), grey)
    return trim


def sprites() -> dict[str, list[Canvas]]:
    clips = {name: [_frame(pose) for pose in poses] for name, poses in _CLIPS.items()} | {"lost": _lost()}
    bodies = {f"agent_{name}": frames for name, frames in clips.items()}
    return bodies | {f"trim_{name}": [_trim(frame) for frame in frames] for name, frames in clips.items()}
