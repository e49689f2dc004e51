"""Neighbour masks for autotiling. The bits run clockwise from north, as in a Tiled wang id."""

N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
STEPS = {N: (0, -1), NE: (1, -1), E: (1, 0), SE: (1, 1), S: (0, 1), SW: (-1, 1), W: (-1, 0), NW: (-1, -1)}
SIDES = N | E | S | W
ENCLOSED = 255
DEEP_WEIGHTS = (50, 12, 8, 8, 1, 1)  # how often each variant of a deeply enclosed tile appears


def blob(mask: int) -> int:
    """Drop the corners that lack one of their two sides."""
    for corner, sides in ((NE, N | E), (SE, S | E), (SW, S | W), (NW, N | W)):
        if mask & sides != sides:
            mask &= ~corner
    return mask


BLOB_MASKS = sorted({blob(mask) for mask in range(256)})
EDGE_MASKS = sorted({mask & SIDES for mask in range(256)})
