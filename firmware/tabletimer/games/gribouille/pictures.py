"""The pictures of Dr Gribouille."""

from micropython import const

from tabletimer.kit import (
    BOLD,
    CENTRE,
    MEDIUM,
    RIGHT,
    SMALL,
    TEXT,
    WIDTH,
    Canvas,
    ScriptPlay,
    Table,
    clock,
    widgets,
)

from .patients import HIGHEST_HEALTH, LOWEST_HEALTH, best_of, best_text, goes_with, rules_of

# The thermometer lies on its side, 17 rows high.
_TOP = const(38)
_PITCH = const(3)
_LOWEST_X = const(21)


def _draw_doctor(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    assert play.choice
    tokens = f"🔔{play.value_of('bells')}  ⊗{play.value_of('errors')}"
    widgets.header(canvas, canvas.say("doctor", table.round), tokens)
    been = "  ".join(
        [str(player) for player, count in enumerate(goes_with(table.goes, table.doctors), 1) if count]
    )
    canvas.write(TEXT, canvas.say("doctor.who"), 0, 16 if been else 22)
    if been:
        canvas.write(SMALL, canvas.say("doctor.been", been), 0, 29)
    canvas.rect(WIDTH - 25, 18, 25, 20, 1, True)
    canvas.write(MEDIUM, play.choice.label(), WIDTH - 13, 20, CENTRE, 0)
    _draw_thermometer(canvas, table.health)


def _draw_write(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    assert play.countdown
    one_eye, doctor = "one-eye" in rules_of(table.setup), canvas.say("write.doctor", table.doctors[-1])
    clock.draw_clock(canvas, play.countdown, canvas.say("write"), doctor, one_eye)
    if one_eye:
        wink = canvas.picture("wink")
        canvas.stamp(wink, clock.SIDE_MIDDLE - wink[1] // 2, 19)
        canvas.write_lines(SMALL, canvas.say("write.rule"), clock.SIDE_MIDDLE, 45, CENTRE)


def _draw_prepare(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    """Before the start it has the rules. Then the tokens and their buttons are beside the clock."""
    countdown, reads_aloud = play.countdown, "read-aloud" in rules_of(table.setup)
    assert countdown
    tokens = (
        (f"🔔 {play.value_of('bells')}", "prepare.bell"),
        (f"⊗ {play.value_of('errors')}", "prepare.error"),
    )
    if not countdown.started():
        widgets.header(canvas, canvas.say("prepare"), clock.minutes(countdown.seconds()))
        lines = [canvas.say("prepare.silent")] + [canvas.say(key + ".rule", left) for left, key in tokens]
        for row, line in enumerate(lines + [canvas.say("prepare.aloud")] * reads_aloud):
            canvas.write(SMALL, line, 0, (19 if reads_aloud else 23) + 9 * row)
        return
    clock.draw_clock(
        canvas, countdown, canvas.say("prepare"), canvas.say("prepare.rule") * reads_aloud, side=True
    )
    for y, (left, key) in zip((16, 36), tokens):
        canvas.write(TEXT, left, clock.SIDE_MIDDLE, y, CENTRE)
        if not (countdown.ringing() or left.endswith(" 0")):
            canvas.write(SMALL, canvas.say(key), clock.SIDE_MIDDLE - 1, y + 11, CENTRE)


def _draw_score(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    assert play.choice
    names, health = play.choice.value, table.health
    widgets.header(canvas, canvas.say("score"), canvas.say("sheet.round", table.round))
    canvas.write(MEDIUM, str(names), 1, 19)
    for name in range(4):
        canvas.stamp(canvas.picture("ticked" if name < names else "unticked"), 18 + name * 13, 22)
    canvas.write(TEXT, f"{widgets.signed(health)} → {widgets.signed(health + names)}", WIDTH, 22, RIGHT)
    _draw_thermometer(canvas, health, names)


def _draw_result(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    key, best = "result." + table.outcome(), best_of(table.setup["level"], table.kept(), table)
    widgets.header(canvas, canvas.say(key), best_text(canvas, best))
    canvas.stamp(canvas.picture("smile" if table.health >= 0 else "frown"), 0, 18)
    canvas.write(BOLD, canvas.say(key + ".note"), 26, 21)
    _draw_thermometer(canvas, table.health)


def _x_of(health: int) -> int:
    return _LOWEST_X + (max(LOWEST_HEALTH, min(health, HIGHEST_HEALTH)) - LOWEST_HEALTH) * _PITCH


def _draw_thermometer(canvas: Canvas, health: int, gain: int = 0) -> None:
    """The gain is striped, one stripe a point. The heart on the scale marks 0, where the cure is."""
    canvas.stamp(canvas.picture("thermometer"), 0, _TOP)
    canvas.rect(13, _TOP + 9, _x_of(health) - 12, 3, 1, True)
    for point in range(health + 1, health + gain + 1):
        canvas.rect(_x_of(point) - 1, _TOP + 9, 2, 3, 1, True)
    canvas.write(BOLD, widgets.signed(health + gain), WIDTH, _TOP + 3, RIGHT)


SCREENS = {
    "doctor": _draw_doctor,
    "write": _draw_write,
    "prepare": _draw_prepare,
    "score": _draw_score,
    "result": _draw_result,
}
