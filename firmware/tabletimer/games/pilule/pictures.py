"""The pictures of Docteur Pilule."""

from micropython import const

from tabletimer.kit import BOLD, CENTRE, LEFT, MEDIUM, SMALL, WIDTH, Canvas, ScriptPlay, Table, clock, widgets

from .clinic import EXIT, SLIDE_FOOT, fates, landing, slides, team_sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.setup import Setup

_TEAMS = const(("1", "2", "3", "4", "5", "6"))  # `str` would search all the interned strings for each
_SPACE_PITCH = const(7)
_PAWN_PITCH = const(8)
# The track has the same place before and after a turn, so the eye finds it, and it need not be sent again.
_PAWNS_TOP = const(33)
_SPACES_TOP = const(45)


def _draw_players(canvas: Canvas, asking: "Setup", kept: object, last: object) -> None:
    widgets.header(canvas, canvas.say("players"))
    widgets.progress(canvas, asking.index, len(asking.asked()))
    canvas.write(MEDIUM, asking.choice.label(), 14, 19, CENTRE)
    for index, size in enumerate(team_sizes(asking.choice.value)):
        canvas.write(SMALL, f"{index + 1} " + "♟" * size, 38 + index % 3 * 31, 17 + index // 3 * 10)
    canvas.write_lines(SMALL, canvas.say("players.note"), 0, 46)
    widgets.hints(canvas, "question.first.hint")


def _draw_turn(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    countdown, team = play.countdown, canvas.say("turn", table.team)
    madman = canvas.say("madman", table.madman)
    assert countdown
    if countdown.started():
        clock.draw_clock(canvas, countdown, team, madman if countdown.state == "running" else team, side=True)
        clock.draw_count(canvas, play.count(), canvas.say_count("turn.words", play.count()))
        return
    widgets.header(canvas, team, madman)
    _draw_track(canvas, table.spaces, table.team)
    rule = "friend" if table.round > 1 else "pills" if table.turns else "colour"
    for y, line in zip((16, 24), canvas.say("turn." + rule).split("|")):
        canvas.write(SMALL, line, 0, y)
    if table.winner:
        for y, line in zip((-1, 6), canvas.say("turn.last").split("|")):
            canvas.write(SMALL, line, BOLD.measure(team) + 5, y)


def _draw_count(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    assert play.choice
    words, spaces = play.choice.value, list(table.spaces)
    space = spaces[table.team - 1]
    after = spaces[table.team - 1] = landing(space, words)
    remark = "slide" if slides(space, words) else "exit" if after == EXIT else "nurses"
    widgets.header(canvas, canvas.say("count"))
    canvas.write(MEDIUM, str(words), 13, 16, CENTRE)
    canvas.write(SMALL, canvas.say("count.move", table.team, space, after), 31, 16)
    canvas.write(SMALL, canvas.say("count." + remark), 31, 24)
    _draw_track(canvas, spaces, table.team)
    passed = min(after, SLIDE_FOOT) - space  # these spaces are underlined
    if passed > 0:
        canvas.hline(_middle_of(space + 1) - 3, _SPACES_TOP + 9, passed * _SPACE_PITCH - 1, 1)


def _draw_result(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    widgets.header(canvas, canvas.say("result.team", table.winner))
    canvas.stamp(canvas.picture("trophy"), 2, 20)
    for y, fate in ((17, "escaped"), (36, "stuck")):
        teams = fates(table.spaces, table.winner)[fate]
        canvas.write(SMALL, canvas.say("result." + fate), 42, y)
        key = "result.teams" if len(teams) > 1 else "turn" if teams else "result.nobody"
        canvas.write(SMALL, canvas.say(key, ", ".join([str(team) for team in teams])), 42, y + 9)


def _middle_of(space: int) -> int:
    return space * _SPACE_PITCH + 4


def _spread(wanted: list[int]) -> list[int]:
    """Moves pawns sideways, in order, until none hides another. Only one that is out passes the slide."""
    placed = []
    free = _PAWN_PITCH // 2
    for x in wanted:
        placed.append(max(x - (wanted.count(x) - 1) * _PAWN_PITCH // 2, free))
        free = placed[-1] + _PAWN_PITCH
    free, slide = WIDTH - _PAWN_PITCH // 2, _middle_of(SLIDE_FOOT)
    for index in range(len(placed) - 1, -1, -1):
        placed[index] = min(placed[index], free, WIDTH if wanted[index] > slide else slide)
        free = placed[index] - _PAWN_PITCH
    return placed


def _draw_track(canvas: Canvas, spaces: list[int], lit_team: int) -> None:
    """A thread ties a pawn that was moved sideways to its space."""
    canvas.stamp(canvas.picture("track"), 0, _SPACES_TOP)
    pawn = canvas.picture("pawn")
    pawns = sorted([(_middle_of(space), team) for team, space in enumerate(spaces, 1)])
    for (foot, team), x in zip(pawns, _spread([foot for foot, _ in pawns])):
        if team == lit_team:
            canvas.rect(x - 4, _PAWNS_TOP, 8, 8, 1, True)
        canvas.write(SMALL, _TEAMS[team - 1], x - 2, _PAWNS_TOP, LEFT, team != lit_team)
        if x == foot:
            canvas.stamp(pawn, x - 3, _PAWNS_TOP + 8)
        else:
            canvas.line(x, _PAWNS_TOP + 8, foot, _SPACES_TOP, 1)


SETUP_SCREENS = {"players": _draw_players}
SCREENS = {"turn": _draw_turn, "count": _draw_count, "result": _draw_result}
