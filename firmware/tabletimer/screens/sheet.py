"""The sheet: a play's entries, round by round, any of which can be changed."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.screens.activity import Activity
from tabletimer.screens.game import PLAY
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, RIGHT, WIDTH
from tabletimer.ui.choices import draw_choice, option_text
from tabletimer.ui.fonts import SMALL, TEXT
from tabletimer.ui.places import number_hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.question import Question
    from tabletimer.screens.game import Game
    from tabletimer.ui.canvas import Canvas

_WHO_LEFT = const(48)
_ROWS = const(3)
_PARTS = const(4)  # of an Entry


def _as_text(canvas: "Canvas", value: int | str) -> str:
    key, _, label = str(value).rpartition(".")
    return option_text(canvas, key, label) if key else label


def open_page(game: "Game", option: str) -> None:
    game.kit_show(Sheet(game), PLAY)


class Sheet(Activity):
    def __init__(self, game: "Game") -> None:
        self._game, self._fixing = game, game.kit_sitting
        if game.kit_is_script:
            from tabletimer.rules.script.fixing import Fixing

            self._fixing = Fixing(game.kit_sitting)
        self._editing: tuple[Question, Choice] | None = None
        self._is_copied = False
        self._list(0)

    def screen(self) -> str:
        return "sheet.edit" if self._editing else "sheet"

    def choice(self) -> Choice:
        return self._editing[1] if self._editing else self._line

    def details(self) -> dict[str, object]:
        return {"entry": str(self._selected()[3]).rpartition(".")[2]}

    def go(self) -> str:
        if not self._editing:
            question = self._fixing.ask_entry(self._selected()[0])
            self._editing = question, question.choice({question.name: question.default})
            return events.CONFIRM
        (question, choice), self._editing = self._editing, None
        if choice.value != question.default:
            self._change(choice)
        return events.CONFIRM

    def back(self) -> str:
        if not self._editing:
            return events.LEAVE
        self._editing = None
        return events.UNDO

    def draw(self, canvas: "Canvas") -> None:
        if self._editing:
            self._draw_entry(canvas, *self._editing)
            return
        count, selected = len(self._lines) // _PARTS, self._entries[self._line.value - 1]
        widgets.header(canvas, canvas.say("sheet"), f"{self._line.value}/{len(self._entries)}")
        first = max(0, min(selected - 1, count - _ROWS))
        for index in range(first, min(first + _ROWS, count)):
            _, number, player, value = self._parts(index)
            y, ink = 17 + (index - first) * 13, int(index != selected)
            if player < 0:
                canvas.write(SMALL, f"- {canvas.say(str(value))} -", WIDTH // 2, y + 3, CENTRE)
                continue
            if not ink:
                canvas.rect(0, y, WIDTH, 12, 1, True)
            above = self._parts(index - 1)
            if number and (index == first or number != above[1] or above[2] < 0):
                canvas.write(SMALL, canvas.say("sheet.round", number), 2, y + 3, ink=ink)
            canvas.write(SMALL, self._who(canvas, player), _WHO_LEFT if number else 2, y + 3, ink=ink)
            text = widgets.fitted(TEXT, _as_text(canvas, value), 38 if player else 76)
            canvas.write(TEXT, text, WIDTH - 2, y, RIGHT, ink)
        widgets.hints(canvas, "sheet.hint")

    def _change(self, choice: Choice) -> None:
        game, fixing, index = self._game, self._fixing, self._entries[self._line.value - 1]
        position, _, player, value = self._parts(index)
        end = (index + 1) * _PARTS
        if not self._is_copied and (end < len(self._lines) or game.kit_sitting.can_put_back()):
            self._is_copied = True
            game.kit_sitting.keep_copy()
        copied, dropped = game.kit_news, fixing.change_entry(position, choice.value)
        stays = fixing.is_corrected_after(position, player)

        def news(canvas: "Canvas") -> str:
            lines = [canvas.say_count("sheet.dropped", dropped)] if dropped else []
            lines += [canvas.say("sheet.stays")] if stays else []
            return "|".join(lines + [copied(canvas)] if copied else lines)

        game.kit_news = news
        if dropped or not game.kit_is_script:  # a game of two classes may have changed other lines too
            self._list(self._line.value)
        elif isinstance(value, str):
            self._lines[end - 1] = value.rpartition(".")[0] + "." + choice.label()
        else:
            self._lines[end - 1] = choice.value

    def _draw_entry(self, canvas: "Canvas", question: "Question", choice: Choice) -> None:
        _, number, player, value = self._selected()
        round_text = canvas.say("sheet.round", number) if number else ""
        widgets.header(canvas, self._who(canvas, player) or round_text, round_text if player else "")
        draw_choice(canvas, question.name, choice, canvas.say("sheet.was", value), question.is_time)
        number_hints(canvas, choice)

    def _who(self, canvas: "Canvas", player: int) -> str:
        return canvas.say("correct." + self._fixing.who, player) if player else ""

    def _parts(self, index: int) -> "list[Any]":
        return self._lines[index * _PARTS : (index + 1) * _PARTS]

    def _selected(self) -> "list[Any]":
        return self._parts(self._entries[self._line.value - 1])

    def _list(self, line: int) -> None:
        """On that entry, or else on the newest. A correction, a join or an end is a line, but no entry."""
        self._lines: list[Any] = []  # the parts of them all; a tuple for each would take twice the heap
        self._entries: list[int] = []
        for index, entry in enumerate(self._fixing.sheet_entries()):
            self._lines += entry
            self._entries += [index] * (entry[2] >= 0)
        count = len(self._entries)
        self._line = Choice(range(1, count + 1), min(line or count, count))
