"""One deck of cards, guessed three times over: from a description, from one word, and from a mime."""

from tabletimer.kit import Message, Number, Seconds, Steps, Table, Timer

ROUNDS = 3
SETUP = (
    Number("teams", 2, 6),
    Number("cards", 10, 99, default=40),
    Seconds("time", 10, 120, default=30, by=5),
)


def start(table: Table) -> None:
    table.scores = [0] * table.setup["teams"]
    table.team = 1
    table.left = 0  # cards in the deck


def play_round(table: Table) -> Steps:
    """One team's turn. A round goes on for as many turns as the deck lasts."""
    if not table.left:
        table.left = table.setup["cards"]
        yield Message("round", note=f"rule{table.round}")
    guessed = yield Timer("turn", table.setup["time"], counts=range(table.left + 1), last_ends=True)
    guessed = yield Number("count", 0, table.left, default=guessed, fixes=range(table.setup["cards"] + 1))
    table.scores[table.team - 1] += guessed
    table.team = table.team % table.setup["teams"] + 1
    # The players saw whether the deck was empty. A count that is fixed later does not change that.
    if table.settle(guessed >= table.left):
        table.left = 0
        if table.round == ROUNDS:
            table.end()
    else:
        table.left = max(1, table.left - guessed)
        table.continue_round()
