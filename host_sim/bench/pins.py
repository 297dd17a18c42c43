"""Figures read at the virtual board's pins, in virtual time. They are the same on every run."""

import random
from collections.abc import Iterator

from host_sim.bench.boards import NewBoard
from host_sim.scenario.runner import play
from host_sim.scenario.steps import Press
from host_sim.virtual.board import Board

LENGTHS_S = (25, 40, 90, 120)
TAPS = 1000
TAP_MS = 30
TURN = "choose pilule\nchoose 13\nchoose 1\nwait 2s\n"
# Through one idle step, finely; then through a whole redraw, from when the loop has seen its cause.
IDLE_PHASES_MS = tuple(tenths / 10 for tenths in range(0, 20, 3))
REDRAW_PHASES_MS = tuple(tenths / 10 for tenths in range(21, 320, 13))


def _first_tone_us(board: Board, since_us: int, hz: int | None = None) -> tuple[int, int]:
    """The start and pitch of the first tone, or of the first at this pitch."""
    tone = next(
        tone for tone in board.buzzer.tones if tone.start_us >= since_us and tone.hz and hz in (None, tone.hz)
    )
    return tone.start_us, tone.hz


def _tap(board: Board, button: str, ms: float = TAP_MS) -> None:
    Press(button, down_ms=ms, up_ms=0).run(board)


def alarm_error_ms(new_board: NewBoard, during_redraws: bool = True) -> float:
    worst_us = 0
    phases = [(False, phase) for phase in IDLE_PHASES_MS]
    phases += [(True, phase) for phase in REDRAW_PHASES_MS if during_redraws]
    with new_board() as board:
        play(board, "choose timer")
        for index, (redrawing, phase_ms) in enumerate(phases):
            # The long timers take every phase of the loop, and the redraw's phases in turn.
            for length_s in (LENGTHS_S[index % len(LENGTHS_S)],) if redrawing else LENGTHS_S:
                play(
                    board,
                    f"choose {length_s}\nhold go\n" + ("press minus\n" if redrawing else "") + "wait 2s",
                )
                board.set_button("plus", redrawing)
                board.wait(phase_ms)
                edge_us = board.now_us
                _tap(board, "go")
                board.set_button("plus", False)
                board.run_until(edge_us + length_s * 1_000_000 - 500_000)  # the last tick is over
                quiet_us = board.now_us
                board.wait(4000)
                worst_us = max(
                    worst_us, abs(_first_tone_us(board, quiet_us)[0] - edge_us - length_s * 1_000_000)
                )
    return worst_us / 1000


def _situations() -> Iterator[tuple[str, str, tuple[float, ...]]]:
    """A scenario that ends as a redraw begins, the button to press, and how long afterwards."""
    yield "down plus", "go", REDRAW_PHASES_MS  # home, to a whole new screen
    yield "choose gribouille\nwait 2s\ndown plus", "go", REDRAW_PHASES_MS
    yield "choose gribouille\npress go\nwait 2s\ndown back\nwait 80ms\nup back", "plus", REDRAW_PHASES_MS
    yield TURN, "go", IDLE_PHASES_MS
    around_a_second = TURN + "press go\nwait 1485ms"
    for button in ("plus", "go"):
        yield around_a_second, button, REDRAW_PHASES_MS
    for early_ms in (3, 7, 11):  # resuming just before a second ends
        yield TURN + f"press go\nwait {1500 - early_ms}ms\npress go\nwait 2s", "go", IDLE_PHASES_MS


def press_latencies_ms(new_board: NewBoard) -> tuple[float, float]:
    """The worst from a button's edge to its tone, and to the last byte of its picture."""
    sound_us = picture_us = 0
    for scenario, button, phases in _situations():
        hz = None
        for phase_ms in (200, *phases):  # the first press, in peace, tells which tone is the answer
            with new_board() as board:
                play(board, scenario)
                board.wait(phase_ms)
                if board.stalled():
                    continue
                edge_us = board.now_us
                _tap(board, button, 150)
                start_us, hz = _first_tone_us(board, edge_us, hz)
                sound_us = max(sound_us, start_us - edge_us)
                picture_us = max(picture_us, board.oled.changed_us - edge_us)
    return sound_us / 1000, picture_us / 1000


def lost_taps(new_board: NewBoard) -> int:
    """Words are counted up and down on a running turn. Every fourth tap starts inside a flash write."""
    chance = random.Random(0)
    lost = 0
    with new_board() as board:
        play(board, TURN + "press go")
        for tap in range(TAPS):
            if int(board.status()["seconds"]) < 6:
                play(board, "hold go\nchoose 0\npress go")
            board.wait(chance.uniform(TAP_MS, 200))
            while tap % 4 == 0 and not board.stalled():
                board.wait(0.5)
            before = int(board.status()["words"])
            change = -1 if before > 9 else 1
            _tap(board, "plus" if change > 0 else "minus")
            while board.stalled():
                board.wait(1)
            board.wait(5)
            lost += int(board.status()["words"]) != before + change
    return lost


def i2c_bytes_per_s(new_board: NewBoard) -> float:
    """Over a 40 s turn in which eight words are found; address bytes count too."""
    with new_board() as board:
        play(board, TURN)
        bytes_before = board.oled.bytes_received
        play(board, "press go\n" + "wait 4s\npress plus\n" * 8 + "wait 5900ms")
        return (board.oled.bytes_received - bytes_before) / 40
