"""The function that decides, and then the promise that it keeps: a power cut costs at most 2 s, or 5 s."""

import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim import play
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
