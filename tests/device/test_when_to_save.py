"""The function that decides, and then the promise that it keeps: a power cut costs at most 2 s, or 5 s."""

import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim import Board, play
from host_sim.virtual.flash import Flash
from tests.helpers import PILULE, pilule_turn, pitches_during

with mock.patch.dict(sys.modules, micropython=SimpleNamespace(const=int)):
    from tabletimer.saving.schedule import ANSWERING, NOTHING, PRESSING, TUNE, is_time_to_save

FAR_MS = 10_000
CUES = st.none() | st.integers(1, FAR_MS)
DISTURBS = st.sampled_from([NOTHING, PRESSING, ANSWERING, TUNE])
TIMES = st.integers(0, 6000)


@pytest.mark.parametrize(
    ("disturbs", "cue_in_ms", "first_ms"),
    [
        (NOTHING, None, 0),
        (PRESSING, None, 1150),
        (ANSWERING, None, 1300),
        (TUNE, None, 1400),
        (NOTHING, 601, 0),
    ],
)
def test_a_press_is_saved_after_waiting_this_long(disturbs, cue_in_ms, first_ms):
    assert next(ms for ms in range(FAR_MS) if is_time_to_save(ms, 0, disturbs, cue_in_ms)) == first_ms


@pytest.mark.parametrize(
    ("disturbs", "cue_in_ms", "first_ms"),
    [
        (PRESSING, FAR_MS, 3300),
        (ANSWERING, FAR_MS, 3500),
        (TUNE, FAR_MS, 3900),
        (TUNE, None, 3900),
        (NOTHING, 600, 3900),
        (NOTHING, 251, 3900),
        (NOTHING, 250, 4200),
    ],
)
def test_a_clock_is_saved_when_the_flash_is_this_far_behind_it(disturbs, cue_in_ms, first_ms):
    assert next(ms for ms in range(FAR_MS) if is_time_to_save(0, ms, disturbs, cue_in_ms)) == first_ms


@given(TIMES, TIMES, DISTURBS, CUES, TIMES, TIMES)
def test_waiting_longer_never_turns_a_yes_into_a_no(
    waited_ms, behind_ms, disturbs, cue_in_ms, more_ms, lag_ms
):
    if is_time_to_save(waited_ms, behind_ms, disturbs, cue_in_ms):
        assert is_time_to_save(waited_ms + more_ms, behind_ms + lag_ms, disturbs, cue_in_ms)


def tap(button, down_ms, up_ms):
    return f"down {button}\nwait {down_ms}ms\nup {button}\nwait {up_ms}ms\n"


def longest_unsaved_ms(board, name, scenario):
    """The longest that the flash was behind a running clock. A cut at that moment would have cost this."""
    path, on_flash = f"{name}.sav", board.flash.saves()
    newest = {"data": on_flash.get(path), "made_us": board.now_us, "writing_us": None, "worst_us": 0}

    def note_landing():
        data = Flash(board.flash.blocks).saves().get(path)
        if data != newest["data"]:
            newest["worst_us"] = max(newest["worst_us"], board.now_us - newest["made_us"])
            newest["data"], newest["made_us"] = data, newest["writing_us"]

    saver, link = board.evaluate("app.saver, __import__('link')")
    save_one = saver.save_one

    def timed(before_writing):
        newest["writing_us"] = link.now_us
        save_one(before_writing)

    saver.save_one, board.flash.on_change = timed, note_landing
    for line in scenario:
        play(board, line)
        if board.status().get("clock") != "running":
            break
    return max(newest["worst_us"], board.now_us - newest["made_us"]) / 1000


RHYTHMS = st.lists(st.tuples(st.integers(3, 200), st.integers(5, 400)), min_size=1, max_size=4)


@pytest.mark.slow
@settings(max_examples=25)
@given(RHYTHMS, st.integers(4000, 5000), st.booleans(), st.booleans())
def test_no_scramble_on_the_chess_clock_leaves_more_than_5_s_unsaved(rhythm, think_ms, slow, chip_speed):
    with Board(games="chess", chip_speed=chip_speed) as board:
        play(board, "choose chess\nchoose 5\nchoose same\nchoose bronstein\nchoose 2\nhold go\nwait 1s")
        play(board, "expect screen=chess.play clock=ready")
        play(board, f"fault flash-slow {'on' if slow else 'off'}")
        thinking = [f"press plus\nwait {think_ms}ms", f"press minus\nwait {think_ms}ms"]
        moves = [tap(("plus", "minus")[move % 2], *rhythm[move % len(rhythm)]) for move in range(70)]
        assert 2000 < longest_unsaved_ms(board, "chess", thinking + moves) <= 5000


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["plus", "minus", "back"]), st.integers(3, 700), st.integers(5, 700)),
        min_size=1,
    ),
    st.sampled_from(["bounce", "flash-slow", "bus-stuck"]),
    st.booleans(),
)
def test_no_pattern_of_presses_on_a_countdown_leaves_more_than_5_s_unsaved(taps, fault, chip_speed):
    with Board(chip_speed=chip_speed) as board:
        play(board, f"{PILULE}press go\nwait 22s\npress go\nwait 2s\nfault {fault} on")
        scenario = ["press go"] + [tap(*taps[index % len(taps)]) for index in range(150)]
        assert longest_unsaved_ms(board, "pilule", scenario) <= 5000


ERASING = PILULE + pilule_turn(4) + "hold back\nchoose timer\nchoose 40\nhold back\n"
ERASING += "choose settings\nchoose erase\npress plus\nwait 3s\n"


@pytest.mark.parametrize("slow", ["on", "off"])
@pytest.mark.parametrize("chip_speed", [False, True])
def test_once_erasing_is_confirmed_no_power_cut_brings_a_play_back(new_board, slow, chip_speed):
    board = new_board(chip_speed=chip_speed)
    play(board, f"{ERASING}fault flash-slow {slow}\ndown go")
    pressed_us = board.now_us
    while not board.buzzer.sounding():
        board.wait(1)
        assert board.now_us - pressed_us < 2_000_000
    play(board, "power cut\nup go\nwait 1s\nchoose pilule\nexpect screen=pilule.players")
    play(board, "hold back\nchoose timer\nexpect clock=ready")


def test_erasing_on_a_full_flash_is_not_called_done(new_board):
    told = []
    for full in ("off", "on"):
        board = new_board()
        play(board, f"{ERASING}fault flash-full {full}")
        heard = pitches_during(board, "press go\nwait 1s")
        header = board.picture().crop((0, 0, 128, 16))
        play(board, "press plus")
        assert heard and header != board.picture().crop((0, 0, 128, 16))
        told.append((heard, header))
    (done_sound, done_header), (failed_sound, failed_header) = told
    assert done_sound != failed_sound and done_header != failed_header
