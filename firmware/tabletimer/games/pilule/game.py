"""Docteur Pilule: teams take turns of 40 s, and race along the track to the Exit."""

from tabletimer.kit import (
    Correctable,
    Depends,
    Extras,
    Number,
    Options,
    ScriptPlay,
    Steps,
    Table,
    Timer,
    events,
)

from .clinic import EXIT, SLIDE_FOOT, fates, landing, slides, team_sizes

SETUP = (
    Number("players", 4, 13),
    Depends(Options("first", range(7), none="random"), only=lambda setup: range(setup["players"] // 2 + 1)),
)
TURN = Timer("turn", 40, counts=range(31))


def start(table: Table) -> None:
    table.spaces = [0] * len(team_sizes(table.setup["players"]))
    table.first = table.setup["first"] or table.random(1, len(table.spaces))
    table.turns = table.winner = 0


def play_round(table: Table) -> Steps:
    """The winner's round is finished, so that every team has had as many turns."""
    sizes = team_sizes(table.setup["players"])
    for turn in range(table.turns % len(sizes), len(sizes)):
        team = (table.first - 1 + turn) % len(sizes)
        table.team, table.madman = team + 1, (table.round - 1) % sizes[team] + 1
        words = yield TURN
        words = yield Number("count", 0, 30, default=words)
        if slides(table.spaces[team], words):
            table.sound(events.SLIDE)
        table.spaces[team] = landing(table.spaces[team], words)
        if table.spaces[team] == EXIT:
            table.sound(events.ESCAPE)
            table.winner = table.winner or table.team
        table.turns += 1
    if table.winner:
        table.end()


def name_winner(table: Table, round_is_complete: bool) -> None:
    """After a correction. If the winner is back inside, the win passes to the next team that got out."""
    teams = len(table.spaces)
    in_order = [table.winner] + [(table.first - 1 + turn) % teams + 1 for turn in range(teams)]
    table.winner = ([team for team in in_order if team and table.spaces[team - 1] == EXIT] + [0])[0]
    if table.winner and round_is_complete and table.team == table.first:
        table.end()


def status(table: Table, play: ScriptPlay) -> object:
    keys = fates(table.spaces, table.winner) if play.finished() else {"words": play.count()}
    return dict(keys, last_round="yes" if table.winner else "no")


EXTRAS = Extras(
    who="team",
    corrections=(Correctable("spaces", list(range(SLIDE_FOOT + 1)) + [EXIT], words={EXIT: "out"}),),
    corrects_result=False,
    after_correction=name_winner,
    screens="pictures",
    setup_screens="pictures",
    status=status,
)
