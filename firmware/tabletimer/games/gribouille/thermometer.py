"""The patient's health as a thermometer lying on its side, 17 rows high."""

from micropython import const

from tabletimer.ui.canvas import RIGHT, WIDTH
from tabletimer.ui.fonts import BOLD
from tabletimer.ui.widgets import signed

from .patients import LOWEST_HEALTH
from .rules import HIGHEST_HEALTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.ui.canvas import Canvas

_TOP = const(38)
_PITCH = const(3)
_LOWEST_X = const(21)


def _x_of(health: int) -> int:
    return _LOWEST_X + (min(health, HIGHEST_HEALTH) - LOWEST_HEALTH) * _PITCH


def draw_thermometer(canvas: "Canvas", health: int, gain: int = 0) -> None:
    """The gain is striped, one stripe a point. The heart on the scale marks 0, where the cure is."""
    canvas.stamp(canvas.picture("thermometer"), 0, _TOP)
    canvas.rect(13, _TOP + 9, _x_of(health) - 12, 3, 1, True)
    for point in range(health + 1, health + gain + 1):
        canvas.rect(_x_of(point) - 1, _TOP + 9, 2, 3, 1, True)
    canvas.write(BOLD, signed(health + gain), WIDTH, _TOP + 3, RIGHT)
