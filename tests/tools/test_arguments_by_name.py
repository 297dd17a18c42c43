"""A game may pass an argument by name, on the board as in the simulator."""

from host_sim import play

SCREENS = """
from array import array

from tabletimer.rules.choice import Choice
from tabletimer.rules.play import Play
from tabletimer.screens.game import Game
from tabletimer.ui import widgets

from .looks import NOTE


class ShapesPlay(Play):
    def __init__(self):
        super().__init__()
        self._show("draw", Choice(range(2), 0))

    def _write(self):
        return []


class Shapes(Game):
    def new_play(self):
        return ShapesPlay()

    def draw_play(self, canvas, play):
        corners = array("h", (0, 0, 9, 0, 0, 9))
        if play.choice.value:
            canvas.rect(x=0, y=0, w=9, h=5, c=1, f=True)
            canvas.fill_rect(x=10, y=0, w=5, h=9, c=1)
            canvas.hline(x=20, y=1, w=9, c=1)
            canvas.vline(x=30, y=1, h=9, c=1)
            canvas.line(x1=35, y1=0, x2=45, y2=7, c=1)
            canvas.pixel(x=50, y=3, c=canvas.pixel(x=2, y=2))
            canvas.ellipse(x=60, y=6, xr=6, yr=4, c=1, f=True, m=3)
            canvas.poly(x=70, y=1, coords=corners, c=1, f=True)
            widgets.big_number(canvas, value=7, **NOTE)
        else:
            shapes = super(type(canvas), canvas)  # the FrameBuffer's own
            shapes.rect(0, 0, 9, 5, 1, True)
            shapes.fill_rect(10, 0, 5, 9, 1)
            shapes.hline(20, 1, 9, 1)
            shapes.vline(30, 1, 9, 1)
            shapes.line(35, 0, 45, 7, 1)
            shapes.pixel(50, 3, 1)
            shapes.ellipse(60, 6, 6, 4, 1, True, 3)
            shapes.poly(70, 1, corners, 1, True)
            widgets.big_number(canvas, 7, "coins")


ACTIVITY = Shapes
"""


def test_arguments_by_name_draw_the_same_picture(new_board, tmp_path, runtime):
    game = tmp_path / "shapes"
    game.mkdir()
    (game / "en.txt").write_text("title = Shapes")
    (game / "screens.py").write_text(SCREENS)
    (game / "looks.py").write_text('NOTE = {"note": "coins"}')
    board = new_board(games=[game], runtime=runtime)
    play(board, "choose shapes\nwait 1s\nexpect screen=shapes.draw choice=0")
    by_position = board.oled.image().tobytes()
    play(board, "press plus\nwait 1s\nexpect choice=1")
    assert board.oled.image().tobytes() == by_position
