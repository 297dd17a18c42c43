"""The picture of a throw, which says what the last one did."""

from tabletimer.kit import Canvas, ScriptPlay, Table, scoreboard, widgets


def _draw_throw(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    assert play.choice
    zeros = table.zeros[table.player - 1]
    if table.mishap:
        aside = canvas.say(table.mishap, table.unlucky)
    else:
        aside = canvas.say_count("zeros", zeros) if zeros else canvas.say("sheet.round", table.round)
    widgets.header(canvas, canvas.say("correct.player", table.player), aside)
    scoreboard.draw_entry(canvas, play.choice, table.scores, table.player, table.leaders(), table.kit_out)


SCREENS = {"enter": _draw_throw}
