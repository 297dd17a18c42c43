"""The list of activities. It is drawn from the catalogue, so no game has to be loaded."""

from tabletimer.catalogue import NAMES
from tabletimer.rules.choice import menu_of
from tabletimer.saving import record
from tabletimer.screens.activity import Activity
from tabletimer.ui import widgets
from tabletimer.ui.assets import Table, as_picture
from tabletimer.ui.canvas import BODY_TOP, WIDTH
from tabletimer.ui.fonts import BOLD, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.choice import Choice
    from tabletimer.ui.canvas import Canvas


class Home(Activity):
    name = "home"

    def __init__(self) -> None:
        self.last_opened = NAMES[0]
        self._menu = menu_of(NAMES)
        self._entry_name = ""  # the one whose title and icon are in memory
        self._entry: Table | None = None

    def choice(self) -> "Choice":
        return self._menu

    def selected(self) -> str:
        return NAMES[self._menu.value]

    def pick(self) -> str:
        self.last_opened = self._menu.label()
        self._entry_name, self._entry = "", None
        return self.last_opened

    def draw(self, canvas: "Canvas") -> None:
        name = self._menu.label()
        if not self._entry or self._entry_name != name:
            self._entry_name, self._entry = name, Table("catalogue/" + name)
        entry = self._entry
        widgets.header(canvas, canvas.say(self.name))
        widgets.progress(canvas, self._menu.value, len(NAMES))
        # Like a scroll bar, so that the way round a long list is seen at a glance.
        canvas.rect(WIDTH * self._menu.value // len(NAMES), BODY_TOP - 3, WIDTH // len(NAMES) + 1, 2, 1, True)
        canvas.stamp(as_picture(entry.get("icon.png")), 4, 20)
        middle = widgets.BODY_MIDDLE
        in_progress = self.saver.in_progress.get(name)
        if in_progress:
            canvas.write(SMALL, canvas.say("home.in_play"), 45, 46)
            middle -= 5
        canvas.write_lines(BOLD, entry.get(canvas.strings.language).decode(), 45, middle)
        widgets.hints(canvas, "home.menu.hint" if in_progress and name != "timer" else "home.hint")

    def snapshot(self) -> list[int]:
        # By name, so that adding a game moves nobody.
        return record.row(list(self.last_opened.encode()))

    def restore(self, reader: record.Reader) -> None:
        name = bytes(reader.row(40, 32, 126)).decode()
        if name in NAMES:
            self._menu.value = NAMES.index(name)
            self.last_opened = name
