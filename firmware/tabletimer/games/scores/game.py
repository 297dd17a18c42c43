"""A score sheet: each round, everybody's points are entered in turn."""

from tabletimer.kit import Canvas, Correctable, Depends, Extras, Number, Options, Setup, Steps, Table

SETUP = (
    Number("players", 2, 8, default=4),
    Options("wins", ("highest", "lowest")),
    Options("step", (1, 10, 100, 1000), default=10),
    # A target is larger than an entry, so it starts one place higher.
    Depends(
        Number("target", 0, 99_999, none="none"),
        place=lambda setup: min(setup["step"] * 10, 1000) if setup["step"] > 1 else 1,
    ),
)


def start(table: Table) -> None:
    table.scores = [0] * table.setup["players"]
    table.lowest_wins = table.setup["wins"] == "lowest"


def play_round(table: Table) -> Steps:
    points = Number("enter", -9999, 9999, place=table.setup["step"])
    for player in table.in_turn():
        table.scores[player] += yield points
    if 0 < table.setup["target"] <= max(table.scores):
        table.end()


def describe(canvas: Canvas, setup: Setup) -> str:
    """Such as "4p low +10 to 100"."""
    target = " " + canvas.say("recent.target", setup["target"]) if setup["target"] else ""
    return f"{canvas.say('recent.' + setup['wins'], setup['players'], setup['step'])}{target}"


EXTRAS = Extras(
    joins_up_to=8,
    corrections=(Correctable("scores", place=lambda setup: setup["step"]),),
    describe_setup=describe,
)
