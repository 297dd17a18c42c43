"""The list of activities."""

from tabletimer.catalogue import NAMES
from tabletimer.overlay import borrow
from tabletimer.rules.choice import Menu
from tabletimer.saving import record
from tabletimer.screens.activity import Activity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.choice import Choice
    from tabletimer.ui.canvas import Canvas


class Home(Activity):
    name = "home"

    def __init__(self) -> None:
        self.last_opened = NAMES[0]
        self._menu = Menu(range(len(NAMES)), 0, NAMES)
        self._picture: Any = None  # it makes way for a game

    def choice(self) -> "Choice":
        return self._menu

    def selected(self) -> str:
        return NAMES[self._menu.value]

    def pick(self) -> str:
        self.last_opened, self._picture = self.selected(), None
        return self.last_opened

    def draw(self, canvas: "Canvas") -> None:
        self._picture = self._picture or borrow("screens.home_picture").HomePicture()
        self._picture.draw(canvas, self._menu, self.saver.in_progress.get(self.selected()))

    def snapshot(self) -> list[int]:
        # By name, so that adding a game moves nobody.
        return record.text(self.last_opened)

    def restore(self, reader: record.Reader) -> None:
        name = bytes(reader.row(40, 32, 126)).decode()
        if name in NAMES:
            self._menu.value = NAMES.index(name)
            self.last_opened = name
