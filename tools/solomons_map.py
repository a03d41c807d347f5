"""List the hexes of the Solomons map that are closed to ships, for `land:` in its scenario.

python tools/solomons_map.py
"""

import textwrap
from itertools import pairwise
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace

from pbem.engine.chart import Frame
from pbem.engine.hexmap import Grid, HexMap
from pbem.report.coastlines import land
from pbem.report.placement import is_inside

SCENARIO = Path(__file__).parent.parent / "scenarios" / "solomons.yaml"
# East of here the islands are narrow enough to sail round inside one hex.
OPEN_WATER_FROM = 154
# The tail of Papua is thinner than a hex, but ships must still round it.
PAPUA = ((146, -7), (148, -9), (150.3, -10.3))
SAMPLES = 40


def main():
    scenario = yaml.safe_load(SCENARIO.read_text("utf-8"))
    sea = HexMap(replace(msgspec.convert(scenario["grid"], Grid), land=""))
    outlines = land(Frame(*scenario["charts"]["theatre"]))
    closed = {
        place
        for place in sea.names
        if sea.centre(place)[0] < OPEN_WATER_FROM
        and any(is_inside(sea.centre(place), outline) for outline in outlines)
    }
    for (x1, y1), (x2, y2) in pairwise(PAPUA):
        parts = (number / SAMPLES for number in range(SAMPLES + 1))
        closed.update(sea.hex_at((x1 + (x2 - x1) * part, y1 + (y2 - y1) * part)) for part in parts)
    closed -= {sea.hex_at(island["at"]) for island in scenario["islands"]}
    print(textwrap.fill(" ".join(sorted(sea.names[place] for place in closed)), 90))


if __name__ == "__main__":
    main()
