"""The clinic's track, 20 rows high: pawns above the numbered spaces, the slide and the Exit."""

from micropython import const

from tabletimer.kit import LEFT, SMALL, WIDTH, Canvas

from .clinic import EXIT, SLIDE_FOOT

_SPACE_PITCH = const(7)
_PAWN_PITCH = const(8)
_SPACES_TOP = const(12)


def _middle_of(space: int) -> int:
    return space * _SPACE_PITCH + 4


def _spread(wanted: list[int]) -> list[int]:
    """Moves pawns sideways, in order, until none hides another. Only one that is out passes the slide."""
    placed = []
    free = _PAWN_PITCH // 2
    for x in wanted:
        placed.append(max(x - (wanted.count(x) - 1) * _PAWN_PITCH // 2, free))
        free = placed[-1] + _PAWN_PITCH
    free = WIDTH - _PAWN_PITCH // 2
    for index in range(len(placed) - 1, -1, -1):
        if wanted[index] < _middle_of(EXIT):
            free = min(free, _middle_of(SLIDE_FOOT))
        placed[index] = min(placed[index], free)
        free = placed[index] - _PAWN_PITCH
    return placed


def draw_track(canvas: Canvas, top: int, spaces: list[int], lit_team: int, trail: range = range(0)) -> None:
    """A thread ties each pawn to its space. `trail` underlines the spaces that a move passes."""
    canvas.stamp(canvas.picture("track"), 0, top + _SPACES_TOP)
    if trail:
        canvas.hline(_middle_of(trail[0]) - 3, top + _SPACES_TOP + 9, len(trail) * _SPACE_PITCH - 1, 1)
    pawn = canvas.picture("pawn")
    pawns = sorted([(_middle_of(space), team) for team, space in enumerate(spaces, 1)])
    for (foot, team), x in zip(pawns, _spread([foot for foot, _ in pawns])):
        lit = team == lit_team
        if lit:
            canvas.rect(x - 4, top, 8, 8, 1, True)
        canvas.write(SMALL, str(team), x - 2, top, LEFT, 0 if lit else 1)
        if x == foot:
            canvas.stamp(pawn, x - 3, top + 8)
        canvas.line(x, top + 8, foot, top + _SPACES_TOP, 1)
