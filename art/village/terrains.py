"""The tiles of Tiled's corner terrain sets. Corners are bits: NW, NE, SW and SE from the lowest."""

import land
import shapes
from colours import DIRT, EARTH, GRASS, WATER, night
from sheet import Sheet, TerrainSet


def ground(sheet: Sheet) -> TerrainSet:
    tiles = {corners: [sheet.tile(land.path(corners) if corners else land.grass())] for corners in range(16)}
    tiles[0] += [sheet.tile(land.grass(variant), probability=0.1) for variant in range(1, 5)]
    return TerrainSet("Ground", {"Grass": GRASS[2], "Path": DIRT[2]}, tiles)


def water(sheet: Sheet) -> TerrainSet:
    tiles = {}
    for corners in range(1, 16):
        surface, bank = land.shore(corners)
        dark = night(surface).paste(night(bank))
        tiles[corners] = [sheet.tile(surface.paste(bank), dark, shapes.bank(corners))]
    return TerrainSet("Water", {"Water": WATER[1]}, tiles)


def holes(sheet: Sheet) -> TerrainSet:
    tiles = {corners: [sheet.tile(land.hole(corners))] for corners in range(1, 16)}
    tiles[15] += [sheet.tile(land.hole(15, variant), probability=0.5) for variant in (1, 2)]
    return TerrainSet("Holes", {"Hole": EARTH[1]}, tiles)
