"""Layout 1, of release 1.1, which had no byo-yomi and no added time."""

from tabletimer.saving.record import Reader

from .clock import ChessClock


def read_moves(reader: Reader, clocks: ChessClock) -> list[list[int]]:
    """It kept only how long each of the last ten moves took."""
    return [[ms, clocks.cost_ms(ms), 0] for ms in reader.row(10, 0, 1_000_000_000)]
