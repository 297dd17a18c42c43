"""Where holes, pins and wires lie in the picture. One unit is 2.54 mm, the distance between two holes."""

from collections.abc import Sequence

from boards.pictures.breadboard.layout import COLUMNS, DEVKIT_PINS, RAIL, Hole, Wire

Point = tuple[float, float]

MM = 1 / 2.54
ROWS_Y = dict(zip("jihgfedcba", (0, 1, 2, 3, 4, 7, 8, 9, 10, 11), strict=True))
RAILS_Y = ((-4.2, -3.2), (14.2, 15.2))  # red and blue, behind and in front
RAIL_COLUMNS = [column for column in COLUMNS[2:-2] if column % 6 != 2]  # ten groups of five
BOARD_TOP, BOARD_BOTTOM = -5.5, 16.5

# Halfway between two columns, so that a wire from a pin never hides a wire to a hole.
FIRST_PIN_X = 23.5
NEAR_PINS_Y = -18.5
FAR_PINS_Y = NEAR_PINS_Y - 25.4 * MM
DEVKIT_LEFT = FIRST_PIN_X - 3

_PINS_IN_A_ROW = len(DEVKIT_PINS) // 2
_LANE = 0.85  # between two wires that run side by side
_PAST_PLUG = 2.6


def hole_at(hole: Hole) -> Point:
    return hole.column, RAILS_Y[0][1] if hole.row == RAIL else ROWS_Y[hole.row]


def pin_at(index: int) -> Point:
    """Of DEVKIT_PINS. The module is on top, and the USB socket on the right."""
    far, place = divmod(index, _PINS_IN_A_ROW)
    return FIRST_PIN_X + place, FAR_PINS_Y if far else NEAR_PINS_Y


def routes(wires: Sequence[Wire]) -> dict[Wire, list[Point]]:
    """The ends and corners of each wire. No two share a lane, so they meet only at right angles."""
    paths = {wire: _on_board(wire.start, wire.end) for wire in wires if isinstance(wire.start, Hole)}
    leads = {wire: [pin_at(DEVKIT_PINS.index(wire.start))] for wire in wires if isinstance(wire.start, str)}

    # Wires from the far row go round the antenna, each outside the one before it.
    far = sorted((wire for wire, lead in leads.items() if lead[0][1] == FAR_PINS_Y), key=leads.__getitem__)
    for ring, wire in enumerate(far):
        x, y = DEVKIT_LEFT - 1 - ring, FAR_PINS_Y - _PAST_PLUG - ring * _LANE
        leads[wire] += [(leads[wire][0][0], y), (x, y)]

    def outermost_first(wire: Wire) -> tuple[bool, float]:
        """The order of lanes in which wires that go the same way need not cross."""
        x = leads[wire][-1][0]
        rightwards = wire.end.column > x
        return rightwards, -x if rightwards else x

    for lane, wire in enumerate(sorted(leads, key=outermost_first)):
        y = NEAR_PINS_Y + _PAST_PLUG + lane * _LANE
        paths[wire] = [*leads[wire], (leads[wire][-1][0], y), (wire.end.column, y), hole_at(wire.end)]
    return paths


def _on_board(start: Hole, end: Hole) -> list[Point]:
    if start.column == end.column:
        return [hole_at(start), hole_at(end)]
    y = BOARD_TOP - 1.2
    return [hole_at(start), (start.column, y), (end.column, y), hole_at(end)]
