"""Make templates/coastlines.txt from land-50m.json, in the npm package world-atlas 2.0.2.

python tools/coastlines.py land-50m.json > templates/coastlines.txt
"""

import json
import sys
from itertools import accumulate, pairwise
from pathlib import Path

HEADER = """\
# Land outlines from Natural Earth 4.1.0 (1:50m, public domain), made by tools/coastlines.py.
# A ring a line, in hundredths of a degree: west, east, south, north, then steps east and north."""
FULL_TURN = 36000
ANTARCTIC = -6000


def rings(topology):
    (scale_x, scale_y), (left, bottom) = (topology["transform"][k] for k in ("scale", "translate"))
    arcs = [
        [
            (round(100 * (left + x * scale_x)), round(100 * (bottom + y * scale_y)))
            for x, y in accumulate(arc, lambda here, step: (here[0] + step[0], here[1] + step[1]))
        ]
        for arc in topology["arcs"]
    ]
    for geometry in topology["objects"]["land"]["geometries"]:
        for polygon in geometry["arcs"]:
            for ring in polygon:
                yield [
                    p for index in ring for p in (arcs[index] if index >= 0 else arcs[~index][::-1])
                ]


def unwrapped(ring):
    """The ring with no jump where it crosses the 180th meridian, and no point repeated."""
    points = ring[:1]
    for x, y in ring[1:]:
        point = x - FULL_TURN * round((x - points[-1][0]) / FULL_TURN), y
        if point != points[-1]:
            points.append(point)
    return points


def main():
    print(HEADER)
    for ring in map(unwrapped, rings(json.loads(Path(sys.argv[1]).read_text("utf-8")))):
        xs, ys = zip(*ring, strict=True)
        if max(ys) > ANTARCTIC:
            steps = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise([(0, 0), *ring])]
            print(min(xs), max(xs), min(ys), max(ys), *(each for step in steps for each in step))


if __name__ == "__main__":
    main()
