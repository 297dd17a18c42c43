"""Draws any step of a script that has no screen of its own, from its strings and from the table."""

from tabletimer.rules.clock import OVER, PAUSED
from tabletimer.rules.events import RESULT
from tabletimer.rules.script.play import ScriptPlay
from tabletimer.rules.script.steps import Step, Timer
from tabletimer.rules.script.table import Table
from tabletimer.screens.script_texts import say
from tabletimer.ui import scoreboard, widgets
from tabletimer.ui.canvas import CENTRE, WIDTH, Canvas
from tabletimer.ui.choices import draw_choice
from tabletimer.ui.clock import draw_bar, draw_clock, draw_clock_header, draw_count
from tabletimer.ui.fonts import BIG, TEXT


def draw_step(canvas: Canvas, play: ScriptPlay) -> None:
    step, table = play.asked, play.table
    if not step:
        _draw_result(canvas, table)
        return
    title = say(canvas, table, step.name) or step.name
    aside = say(canvas, table, step.name + ".aside") or _usual_aside(canvas, play)
    note = say(canvas, table, step.note or step.name + ".note")
    if isinstance(step, Timer) and (
        play.timing() or step.lengths or step.until_go or not (step.draw or note or table.scores)
    ):
        _draw_timer(canvas, play, step, title, aside)
    else:
        widgets.header(canvas, title, aside)
        _draw_body(canvas, play, step, note)


def _draw_body(canvas: Canvas, play: ScriptPlay, step: Step, note: str) -> None:
    table, choice, player = play.table, play.choice, play.player()
    has_board = table.scores and not note
    if step.draw:
        step.draw(canvas, table, play)
    elif step.big:
        from tabletimer.ui.big_word import draw_big_word  # few scripts need it

        draw_big_word(canvas, step.big)
    elif choice and has_board and choice.repeats and not step.is_time and choice.label() == str(choice.value):
        scoreboard.draw_entry(canvas, choice, play.value_of("scores"), player, table.leaders(), table.kit_out)
    elif choice:
        draw_choice(canvas, step.name, choice, note, step.is_time)
    elif has_board:
        if player:
            scoreboard.draw_badge(canvas, player)
        scoreboard.draw_board(canvas, table.scores, 42, player, table.leaders(), out=table.kit_out)
    else:
        canvas.write_lines(TEXT, note, WIDTH // 2, widgets.BODY_MIDDLE, CENTRE)


def _draw_timer(canvas: Canvas, play: ScriptPlay, step: Timer, title: str, aside: str) -> None:
    countdown, table, counts = play.countdown, play.table, len(step.values) > 1
    assert countdown
    is_covered = countdown.state == PAUSED or (countdown.state == OVER and play.player())
    if is_covered and "{" in canvas.strings.get(step.name) and TEXT.measure(title) < WIDTH // 2:
        aside = title  # it names the player or the level, and "paused" or "time's up" takes its place
    if step.draw or step.hidden:
        draw_clock_header(canvas, countdown, title, aside)
        if step.draw:
            step.draw(canvas, table, play)
        else:
            canvas.write(BIG, "?", WIDTH // 2, widgets.DIGITS_TOP, CENTRE)
        if not step.hidden:
            draw_bar(canvas, countdown.seconds(), countdown.length_ms // 1000)
    else:
        draw_clock(canvas, countdown, title, aside, side=counts)
        if counts:
            caption = say(canvas, table, step.name + ".counted") or canvas.say_count(
                "count.points", play.count()
            )
            draw_count(canvas, play.count(), caption, countdown.started())


def _draw_result(canvas: Canvas, table: Table) -> None:
    """An outcome has strings of its own, as in `result.won` and `result.won.note`."""
    outcome, picture = table.kit_end or ("", "trophy")
    key = RESULT + "." + outcome if outcome else RESULT
    if table.scores and not outcome:
        scoreboard.draw_winners(canvas, table.kit_who, table.scores, table.leaders(), table.kit_out)
        return
    widgets.header(canvas, say(canvas, table, key) or canvas.say("resume.finished"))
    shown = canvas.picture(picture)
    canvas.stamp(shown, 18 - shown[1] // 2, widgets.BODY_MIDDLE - shown[2] // 2)
    note = say(canvas, table, key + ".note")
    if note or not table.scores:
        canvas.write_lines(TEXT, note, 42, widgets.BODY_MIDDLE)
    else:
        scoreboard.draw_board(canvas, table.scores, 42)


def _usual_aside(canvas: Canvas, play: ScriptPlay) -> str:
    """Whose turn it is, or else the round, unless the title says so."""
    title, who = canvas.strings.get(play.step), play.table.kit_who
    if play.player() and "{" + who + "}" not in title:
        return canvas.say("correct." + who, play.player())
    return "" if "{round}" in title or not play.table.round else canvas.say("sheet.round", play.table.round)
