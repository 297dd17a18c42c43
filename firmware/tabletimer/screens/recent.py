"""The last few setups of a game, any of which starts a new play."""

from tabletimer.rules import events
from tabletimer.rules.choice import Menu
from tabletimer.screens.activity import Activity
from tabletimer.screens.game import Game
from tabletimer.screens.setup import start_play
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas
from tabletimer.ui.fonts import TEXT


def open_page(game: Game, option: str) -> None:
    game.kit_show(Recent(game), option)


class Recent(Activity):
    name = "recent"

    def __init__(self, game: Game) -> None:
        self._game, self._setups = game, [game.answers] + game.kit_setups
        self._menu = Menu(range(1, len(self._setups) + 1), 1)

    def choice(self) -> Menu:
        return self._menu

    def go(self) -> str:
        start_play(self._game, dict(self._setups[self._menu.value - 1]))
        return events.CONFIRM

    def draw(self, canvas: Canvas) -> None:
        def row(index: int) -> tuple[str, str]:
            return widgets.fitted(TEXT, self._game.describe_setup(canvas, self._setups[index]), 119), ""

        widgets.header(canvas, canvas.say("recent"))
        widgets.menu(canvas, len(self._setups), self._menu.value - 1, row)
        widgets.hints(canvas, "recent.hint")
