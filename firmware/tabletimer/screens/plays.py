"""A game's earlier plays, one to a screen. Only the one on screen is in memory."""

from tabletimer.rules import events
from tabletimer.rules.choice import Menu
from tabletimer.rules.clock import minutes
from tabletimer.rules.question import read_answers
from tabletimer.saving import record
from tabletimer.screens.activity import Activity
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, WIDTH
from tabletimer.ui.fonts import TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.screens.game import Game
    from tabletimer.ui.canvas import Canvas


def open_page(game: "Game", option: str) -> None:
    files = game.saver.earlier()
    found = files.on_flash(game.name) + [each[1] for each in files.waiting if each[0] == game.name]
    game.kit_plays = [number for number in game.kit_plays if number in found]  # a full flash drops some
    if game.kit_plays:
        game.kit_show(Plays(game), option)
    else:
        game.open()
        game.kit_news = lambda canvas: canvas.say("plays.gone")


def _summary(canvas: "Canvas", game: "Game", play: "Any") -> "tuple[int, Any, str]":
    """The round; everybody's total, if there are any; and a text to show if there are none."""
    if not game.kit_is_script:
        number, totals = play.summary()
        return number, totals, "" if totals else game.describe_play(canvas, play)
    from tabletimer.screens.script_texts import say

    table, clock, totals = play.table, play.countdown, play.first_counter()
    if isinstance(totals, list) and totals:
        return table.round, totals, ""
    text = say(canvas, table, "summary") or say(canvas, table, play.step)
    if clock and clock.started() and not getattr(play.asked, "hidden", False):
        text += "|" + minutes(max(0, clock.seconds()))
    return table.round, (), text


class Plays(Activity):
    name = "plays"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._menu = Menu(range(1, len(game.kit_plays) + 1), 1)
        self._number = 0  # of the file that was read last
        self._sitting: Any = None

    def choice(self) -> Menu:
        return self._menu

    def go(self) -> str:
        if not self._selected():
            return events.REFUSE
        game, files = self._game, self._game.saver.earlier()
        files.keep_only(game.name, game.kit_plays)  # so that its number is not used again
        game.kit_plays = [number for number in game.kit_plays if number != self._number]
        news = game.kit_close_play(False)
        game.answers, game.kit_standing, game.kit_sitting = self._answers, self._standing, self._sitting
        files.keep_only(game.name, game.kit_plays)
        game.kit_show(None)
        game.kit_news = news
        return events.CONFIRM

    def draw(self, canvas: "Canvas") -> None:
        sitting, place = self._selected(), f"{self._menu.value}/{len(self._menu.values)}"
        number, totals, text = _summary(canvas, self._game, sitting.play) if sitting else (0, (), "")
        title = canvas.say(
            "plays.unreadable" if not sitting else "plays.over" if sitting.finished() else "plays.open"
        )
        title = canvas.say("sheet.round", number) + ", " + title if number else title[0].upper() + title[1:]
        widgets.header(canvas, title, place)
        if totals:
            scoreboard = self._game.kit_borrow("ui.scoreboard")
            scoreboard.draw_board(canvas, totals, 0 if len(totals) > 4 else 30, after_number=")")
        else:
            canvas.write_lines(TEXT, text, WIDTH // 2, widgets.BODY_MIDDLE, CENTRE)
        widgets.hints(canvas, "plays.hint" if sitting else "plays.unreadable.hint")

    def _selected(self) -> "Any":
        """It is read for the picture, so that the press sounds first. None if that fails."""
        number = self._game.kit_plays[self._menu.value - 1]
        if number != self._number:
            self._number, self._sitting = number, None
            try:
                self._read(self._game)
            except (OSError, ValueError, LookupError) as error:
                print("An earlier play can't be read:", error)
        return self._sitting

    def _read(self, game: "Game") -> None:
        """Without touching the present play."""
        reader, present = record.unpack(game.saver.earlier().read(game.name, self._number)), game.answers
        try:
            game.answers = self._answers = read_answers(game.questions, reader, replaced=[])
            self._standing, is_copy, inner = reader.number(), reader.flag(), record.Reader(reader.blob())
            inner.layout = reader.layout
            sitting = game.kit_read_sitting(inner)
        finally:
            game.answers = present
        if is_copy:
            game.kit_presses().put_back(sitting, True)  # a copy opens where BACK was first pressed
        sitting.pause_for_home()
        self._sitting = sitting
