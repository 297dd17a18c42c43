"""However the buttons are pressed, the flash is never more than 5 s behind a running clock."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim import Board, play
from host_sim.virtual.flash import Flash
from tests.helpers import PILULE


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


@pytest.mark.sample(1)
def test_no_scramble_on_the_chess_clock_leaves_more_than_5_s_unsaved(sweeping):
    @settings(max_examples=25 if sweeping else 6)
    @given(RHYTHMS, st.integers(4000, 5000), st.booleans(), st.booleans())
    def check(rhythm, think_ms, slow, chip_speed):
        with Board(games="chess", chip_speed=chip_speed) as board:
            play(board, "choose chess\nchoose 5\nchoose same\nchoose bronstein\nchoose 2\nhold go\nwait 1s")
            play(board, "expect screen=chess.play clock=ready")
            play(board, f"fault flash-slow {'on' if slow else 'off'}")
            thinking = [f"press plus\nwait {think_ms}ms", f"press minus\nwait {think_ms}ms"]
            moves = [tap(("plus", "minus")[move % 2], *rhythm[move % len(rhythm)]) for move in range(70)]
            assert 2000 < longest_unsaved_ms(board, "chess", thinking + moves) <= 5000

    check()


@pytest.mark.sample(1)
def test_no_pattern_of_presses_on_a_countdown_leaves_more_than_5_s_unsaved(sweeping):
    @settings(max_examples=25 if sweeping else 6)
    @given(
        st.lists(
            st.tuples(st.sampled_from(["plus", "minus", "back"]), st.integers(3, 700), st.integers(5, 700)),
            min_size=1,
        ),
        st.sampled_from(["bounce", "flash-slow", "bus-stuck"]),
        st.booleans(),
    )
    def check(taps, fault, chip_speed):
        with Board(chip_speed=chip_speed) as board:
            play(board, f"{PILULE}press go\nwait 22s\npress go\nwait 2s\nfault {fault} on")
            scenario = ["press go"] + [tap(*taps[index % len(taps)]) for index in range(150)]
            assert longest_unsaved_ms(board, "pilule", scenario) <= 5000

    check()
