"""The menu that opening a game shows when it has a play."""

from micropython import const

from tabletimer.overlay import Overlay, load
from tabletimer.rules import events
from tabletimer.rules.choice import Menu
from tabletimer.screens.activity import Activity
from tabletimer.screens.game import Game
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas
from tabletimer.ui.choices import draw_menu

_OPTIONS = const(("continue", "correct", "sheet", "join", "end", "plays", "recent", "new"))


class Resume(Activity):
    name = "resume"

    def __init__(self, game: Game, option: str) -> None:
        """It starts on that option, if there is one."""
        self._game, sitting = game, game.kit_sitting
        offered = (True,) + sitting.offers() if sitting else (False,) * 5
        offered += (bool(game.kit_plays), bool(game.kit_setups), True)
        values = [index for index, applies in enumerate(offered) if applies]
        self._menu = Menu(values, _OPTIONS.index(option) if option else values[0], _OPTIONS)

    def choice(self) -> Menu:
        return self._menu

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, canvas.say("resume" if self._game.in_progress() else "resume.finished"))
        draw_menu(canvas, "resume", self._menu)
        widgets.hints(canvas, "resume.hint")

    def go(self) -> str:
        game, option = self._game, self._menu.label()
        if option == "continue":
            game.kit_show(None)
        elif option == "new":
            game.kit_open_setup()
        else:
            # Few evenings need these pages, so each is in memory only while it is shown.
            module = "mending" if option in ("correct", "join", "end") else option
            overlay = Overlay()
            load("tabletimer.screens." + module).open_page(game, option)
            overlay.unload()
        return events.CONFIRM
