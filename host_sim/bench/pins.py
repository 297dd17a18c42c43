"""Figures read at the virtual board's pins, in virtual time. They are the same on every run."""

import random
from collections.abc import Sequence

from host_sim.bench.boards import NewBoard
from host_sim.scenario.runner import play
from host_sim.scenario.steps import Press
from host_sim.virtual.board import Board

LENGTHS_S = (25, 40, 90, 120)
TAP_MS = 30
TURN = "choose pilule\nchoose 13\nchoose 1\nwait 2s\n"
# Through one idle step, finely; then through a whole redraw, from when the loop has seen its cause.
IDLE_PHASES_MS = tuple(tenths / 10 for tenths in range(0, 20, 3))
REDRAW_PHASES_MS = tuple(tenths / 10 for tenths in range(21, 320, 13))


RELEASE_MS = 30  # BACK acts once it has been open for this long

# A scenario that ends as a redraw begins, the button to press, and how long afterwards.
Situation = tuple[str, str, tuple[float, ...]]
_AROUND_A_SECOND = TURN + "press go\nwait 1485ms"
_WITHOUT_LOADING: tuple[Situation, ...] = (
    ("choose gribouille\nwait 2s\ndown plus", "go", REDRAW_PHASES_MS),
    (
        "choose gribouille\npress go\nwait 2s\ndown back\nwait 80ms\nup back\nwait 30ms",
        "plus",
        REDRAW_PHASES_MS,
    ),
    ("choose gribouille\npress go\nwait 2s\ndown back\nwait 80ms", "back", IDLE_PHASES_MS),
    (TURN, "go", IDLE_PHASES_MS),
    (_AROUND_A_SECOND, "plus", REDRAW_PHASES_MS),
    (_AROUND_A_SECOND, "go", REDRAW_PHASES_MS),
    # Resuming just before a second ends.
    *((TURN + f"press go\nwait {1500 - ms}ms\npress go\nwait 2s", "go", IDLE_PHASES_MS) for ms in (3, 7, 11)),
)
SITUATIONS: tuple[Situation, ...] = (("down plus", "go", REDRAW_PHASES_MS), *_WITHOUT_LOADING)
# On a chip a redraw lasts longer, and it matters how busy the new screen is.
_LONG_REDRAW_PHASES_MS = tuple(tenths / 10 for tenths in range(21, 520, 23))
# The second round's reminder is the longest.
_TO_THE_SIXTH_TURN = TURN + "press go\nhold go\nwait 1s\npress plus\npress go\nwait 1s\n" * 5
CHIP_SITUATIONS: tuple[Situation, ...] = (
    *_WITHOUT_LOADING,
    (_TO_THE_SIXTH_TURN + "press go\nhold go\nwait 2s\ndown plus", "go", _LONG_REDRAW_PHASES_MS),
    ("choose gribouille\npress plus 6\nwait 2s\ndown plus", "go", _LONG_REDRAW_PHASES_MS),
    (
        "choose gribouille\npress plus 6\nwait 2s\nhold plus 40ms\nwait 1s\ndown go",
        "plus",
        _LONG_REDRAW_PHASES_MS,
    ),
)
BEFORE_A_CUE: tuple[Situation, ...] = ((TURN + "press go\nwait 29400ms", "plus", tuple(range(0, 80, 5))),)
_TAP_PLUS = "down plus\nwait 30ms\nup plus"
_BEFORE_A_COLLECTION = (
    (TURN + "press go\nwait 1400ms", "plus"),
    (TURN + "press go\nwait 1400ms", "go"),
    (TURN + "press go\nhold go\nwait 2s\n" + _TAP_PLUS, "go"),
    ("choose gribouille\npress plus 6\nwait 2s\n" + _TAP_PLUS, "go"),
    ("choose gribouille\npress plus 5\nwait 2s\n" + _TAP_PLUS, "plus"),
)


def first_tone_us(board: Board, since_us: int, hz: int | None = None) -> tuple[int, int]:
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
                    worst_us, abs(first_tone_us(board, quiet_us)[0] - edge_us - length_s * 1_000_000)
                )
    return worst_us / 1000


def alarm_error_with_panel_returning_ms(new_board: NewBoard) -> float:
    """The panel comes back at each moment of the last second and a half."""
    worst_us = 0
    with new_board() as board:
        play(board, "choose timer\nchoose 5\nhold go")
        for early_ms in range(10, 1500, 37):
            play(board, "fault display on\nwait 2s")
            due_us = board.now_us + 5_000_000
            _tap(board, "go")
            board.run_until(due_us - early_ms * 1000)
            play(board, "fault display off\nwait 5s")
            worst_us = max(worst_us, abs(first_tone_us(board, due_us - 500_000)[0] - due_us))
    return worst_us / 1000


def press_latencies_ms(
    new_board: NewBoard, situations: Sequence[Situation] = SITUATIONS
) -> tuple[float, float]:
    """The worst from a button's edge to its tone, and to the last byte of its picture."""
    sound_us = picture_us = 0
    for scenario, button, phases in situations:
        hz = None
        for phase_ms in (200, *phases):  # the first press, in peace, tells which tone is the answer
            with new_board() as board:
                play(board, scenario)
                board.wait(phase_ms)
                if board.stalled():
                    continue
                edge_us = board.now_us + (RELEASE_MS * 1000 if button == "back" else 0)
                since_us = board.now_us
                board.set_button(button, button != "back")
                board.wait(150)
                start_us, hz = first_tone_us(board, since_us, hz)
                sound_us = max(sound_us, start_us - edge_us)
                picture_us = max(picture_us, board.oled.changed_us - edge_us)
    return sound_us / 1000, picture_us / 1000


def _run_until_collecting(board: Board) -> None:
    give_up_us = board.now_us + 5_000_000
    while not board.collecting():
        assert board.now_us < give_up_us, "nothing was collected"
        board.wait(0.1)


def press_in_a_collection_ms(new_board: NewBoard) -> tuple[float, float]:
    """As `press_latencies_ms`, for a press at the very start of a collection."""
    sound_us = picture_us = 0
    for scenario, button in _BEFORE_A_COLLECTION:
        with new_board() as board:
            play(board, scenario)
            _run_until_collecting(board)
            edge_us = board.now_us
            board.set_button(button, True)
            board.wait(150)
            sound_us = max(sound_us, first_tone_us(board, edge_us)[0] - edge_us)
            picture_us = max(picture_us, board.oled.changed_us - edge_us)
    return sound_us / 1000, picture_us / 1000


def quick_presses_to_sound_ms(new_board: NewBoard) -> float:
    """The worst of a run of presses on a busy screen, too quick for the loop to find a quiet moment."""
    chance = random.Random(0)
    worst_us = 0
    with new_board() as board:
        play(board, TURN + "press go\nhold go\nwait 2s")
        for tap in range(300):
            board.wait(chance.uniform(15, 45))
            edge_us, operations, stalled = board.now_us, board.flash.operations, board.stalled()
            _tap(board, ("plus", "minus")[tap % 2])
            if not stalled and board.flash.operations == operations and not board.stalled():
                worst_us = max(worst_us, first_tone_us(board, edge_us)[0] - edge_us)
    return worst_us / 1000


def alarm_error_with_go_in_a_collection_ms(new_board: NewBoard) -> float:
    """The interrupt notes the edge only once the collection is over."""
    with new_board() as board:
        play(
            board,
            "choose timer\nchoose 5\nhold go\nwait 2s\npress plus\nwait 2s\ndown minus\nwait 30ms\nup minus",
        )
        _run_until_collecting(board)
        due_us = board.now_us + 5_000_000
        _tap(board, "go")
        board.wait(6000)
        return abs(first_tone_us(board, due_us - 500_000)[0] - due_us) / 1000


def lost_taps(new_board: NewBoard, taps: int = 1000) -> int:
    """Words are counted up and down on a running turn. Every fourth tap starts inside a flash write."""
    chance = random.Random(0)
    lost = 0
    with new_board() as board:
        play(board, TURN + "press go")
        for tap in range(taps):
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
