"""Layout 1, of release 1.1, which saved neither the number of players nor who started."""

from .clock import TurnClock


def seating(clock: TurnClock) -> tuple[int, int]:
    """Nobody could join, and each round began with the first player."""
    return clock.players, 0
