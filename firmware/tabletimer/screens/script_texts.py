"""The strings of a script, and the hint for each of its steps."""

from tabletimer.rules.clock import OVER, READY
from tabletimer.rules.script.play import ScriptPlay
from tabletimer.rules.script.steps import Counter, Timer
from tabletimer.rules.script.table import Table
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas
from tabletimer.ui.places import number_hints


def say(canvas: Canvas, table: Table, key: str) -> str:
    """Empty if there is no such key. A name in braces stands for that field of the table or of the setup."""
    text = canvas.strings.get(key)
    if "{" not in text:
        return text
    names = dict(table.setup)
    names.update(table.kit_fields())
    return text.format(table.round, **names)


def choose_hint(canvas: Canvas, play: ScriptPlay) -> None:
    step, choice, countdown, undoes = play.asked, play.choice, play.countdown, play.follows_entry()
    if not step:
        key = "result.hint"
    elif not (countdown and isinstance(step, Timer)):
        canvas.hint = say(canvas, play.table, step.name + ".hint")
        key = ("counter" if isinstance(step, Counter) else "table") + (".undo.hint" if undoes else ".hint")
        if choice and not isinstance(step, Counter):
            number_hints(canvas, choice, undoes)
    elif countdown.state == READY:
        key = "clock.choose.hint" if choice else "clock.undo.hint" if undoes else "clock.ready.hint"
    elif countdown.state == OVER and len(step.values) > 1:
        key = "count.over.hint"
    elif step.until_go and step.running and undoes and countdown.ticking:
        key = "until_go.undo.hint"
    else:
        key = ("until_go." if step.until_go else "clock.") + countdown.state + ".hint"
    widgets.hints(canvas, key)
