"""Home is drawn from the catalogue, so no game has to be loaded."""

from tabletimer.rules.choice import Choice
from tabletimer.ui import widgets
from tabletimer.ui.assets import Table, as_picture
from tabletimer.ui.canvas import BODY_TOP, WIDTH, Canvas
from tabletimer.ui.fonts import BOLD, SMALL


class HomePicture:
    _name = ""  # of the entry whose title and icon are in memory

    def draw(self, canvas: Canvas, menu: Choice, in_progress: bool | None) -> None:
        name, count, middle = menu.label(), len(menu.values), widgets.BODY_MIDDLE
        if name != self._name:
            self._name, self._entry = name, Table("catalogue/" + name)
        entry = self._entry
        widgets.header(canvas, canvas.say("home"))
        widgets.progress(canvas, menu.value, count)
        # Like a scroll bar, so that the way round a long list is seen at a glance.
        canvas.rect(WIDTH * menu.value // count, BODY_TOP - 3, WIDTH // count + 1, 2, 1, True)
        canvas.stamp(as_picture(entry.get("icon.png")), 4, 20)
        if in_progress:
            canvas.write(SMALL, canvas.say("home.in_play"), 45, 46)
            middle -= 5
        canvas.write_lines(BOLD, entry.get(canvas.strings.language).decode(), 45, middle)
        widgets.hints(canvas, "home.menu.hint" if in_progress and name != "timer" else "home.hint")
