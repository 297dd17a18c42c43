"""A game's earlier plays, one to a screen. Only the one on screen is in memory."""

from tabletimer.rules import events
from tabletimer.rules.choice import Menu
from tabletimer.screens.activity import Activity
from tabletimer.ui import scoreboard, widgets
from tabletimer.ui.canvas import CENTRE, WIDTH
from tabletimer.ui.fonts import TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tabletimer.screens.game import Game
    from tabletimer.ui.canvas import Canvas


def open_page(game: "Game", option: str, to_menu: "Callable[[], None]") -> None:
    game.kit_plays = game.saver.earlier().still_there(game.name, game.kit_plays)  # a full flash drops some
    if game.kit_plays:
        game.kit_show(Plays(game), to_menu)
    else:
        game.open()
        game.kit_news = lambda canvas: canvas.say("plays.gone")


class Plays(Activity):
    name = "plays"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._menu = Menu(range(1, len(game.kit_plays) + 1), 1)
        self._read_line = 0
        self._sitting: Any = None

    def choice(self) -> Menu:
        return self._menu

    def go(self) -> str:
        if not self._selected():
            return events.REFUSE
        self._game.kit_open_earlier(self._game.kit_plays[self._menu.value - 1], self._earlier)
        return events.CONFIRM

    def draw(self, canvas: "Canvas") -> None:
        sitting, place = self._selected(), f"{self._menu.value}/{len(self._menu.values)}"
        number, totals = sitting.summary() if sitting else (0, ())
        title = canvas.say(
            "plays.unreadable" if not sitting else "plays.over" if sitting.finished() else "plays.open"
        )
        title = canvas.say("sheet.round", number) + ", " + title if number else title[0].upper() + title[1:]
        widgets.header(canvas, title, place)
        if totals:
            scoreboard.draw_board(canvas, totals, 0 if len(totals) > 4 else 30, after_number=")")
        elif sitting:
            text = self._game.describe_play(canvas, sitting.play)
            canvas.write_lines(TEXT, text, WIDTH // 2, widgets.BODY_MIDDLE, CENTRE)
        widgets.hints(canvas, "plays.hint" if sitting else "plays.unreadable.hint")

    def _selected(self) -> "Any":
        """It is read for the picture, so that the press sounds first. None if that fails."""
        if self._read_line != self._menu.value:
            self._read_line, self._sitting = self._menu.value, None
            try:
                self._earlier = self._game.kit_read_earlier(self._game.kit_plays[self._read_line - 1])
                self._sitting = self._earlier[2]
            except (OSError, ValueError, LookupError) as error:
                print("An earlier play can't be read:", error)
        return self._sitting
