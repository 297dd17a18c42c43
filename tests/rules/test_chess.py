"""The chess clock's long times, added time and byo-yomi."""

import pytest

from host_sim import play
from tests.helpers import hint_of, sounds

CORRECT = "hold back\npress go\nchoose correct\n"


@pytest.fixture
def board(new_board):
    board = new_board(games="chess")
    yield board
    assert board.crashes == 0, board.console


def chess(*answers):
    return "".join(f"choose {word}\n" for word in ("chess", *answers))


def offered(board, count):
    """The choice on screen, and those after it."""
    choices = []
    for _ in range(count):
        choices.append(board.status()["choice"])
        play(board, "press plus")
    return choices


def test_times_go_on_by_ten_minutes_to_three_hours(board):
    long_times = ["5940", *(str(minutes * 60) for minutes in range(100, 181, 10)), "10800"]
    play(board, "choose chess")
    for _ in ("time", "right_time"):
        play(board, "hold plus 20s\npress minus 9")
        assert offered(board, 11) == long_times
        play(board, "press go")
    play(board, "hold go\nexpect times=10800,10800")


def test_no_time_leaves_increment_with_a_bonus_and_byoyomi(board):
    play(board, chess(60, "same", "delay", 0, "none") + "hold back\npress go\nchoose new\nchoose 0\npress go")
    assert offered(board, 4) == ["increment", "byoyomi"] * 2
    play(board, "press go\nexpect choice=1\npress minus\nexpect choice=1\nhold go\nexpect times=1,1")


def test_answers_left_from_an_earlier_setup_do_nothing(board):
    again = "hold back\npress go\nchoose new\npress go 2\n"
    one_move = "press plus\nwait 1s\npress minus\n"
    play(board, chess(60, "same", "increment", 5, 1, 30) + one_move + "expect times=99,65")
    play(board, again + "choose byoyomi\nhold go\n" + one_move + "expect times=59,60 periods=3,3")
    play(board, again + "choose hourglass\n" + one_move + "expect times=59,61")
    play(board, again + "choose delay\npress go\nchoose none\n" + one_move + "expect times=60,60")
    assert "periods" not in board.status()


def test_each_period_has_its_ticks_and_ends_with_a_sound_and_the_last_with_the_alarm(board):
    play(board, chess(5, "same", "byoyomi", 5, 2) + "wait 1s")
    since_us = board.now_us
    play(board, "press go\nwait 19s\nexpect screen=chess.result flag=left times=0,5 periods=0,2")
    _, *heard = sounds(board, since_us)
    assert [start for start, _, _ in heard] == pytest.approx(range(1000, 15_001, 1000), abs=5)
    tick, period, alarm = (heard[at][2] for at in (0, 4, 14))
    assert [pitches for _, _, pitches in heard] == ([tick] * 4 + [period]) * 2 + [tick] * 4 + [alarm]
    assert len({tick, period, alarm}) == 3


def test_a_correction_changes_the_time_that_shows_and_never_the_periods(board):
    play(board, chess(10, "same", "byoyomi", 30, 3) + "press go\nwait 50s\n" + CORRECT)
    play(board, "choose 60\nchoose -300\nexpect times=79,1 periods=2,3\nwait 2s\npower cut")
    play(board, "press go\npress minus\nwait 2s\nexpect times=30,29 periods=2,3")


def test_the_right_side_may_have_time_when_the_left_has_only_periods(board):
    play(board, chess(0, 60, "byoyomi", 5, 1) + "expect times=5,60 periods=1,1\npress go\nwait 10s")
    play(board, "power cut\npress back\nexpect screen=chess.result flag=left times=0,60 periods=0,1")


def test_go_resumes_as_it_comes_up(board):
    play(board, chess(60, "same", "increment", 0, "none") + "press go 2\ndown go\nwait 900ms")
    play(board, "expect clock=paused\nup go\nwait 50ms\nexpect clock=running seconds=60")


def test_holding_go_on_paused_clocks_lets_no_flag_fall(board):
    play(board, chess(5) + "hold go\nwait 1s\npress go\nwait 4s\npress go\nexpect clock=paused seconds=1")
    play(board, "hold go\nwait 4s\nexpect screen=chess.result flag=none")


@pytest.mark.parametrize(
    ("button", "then"), [("plus", "side=left moves=0,0"), ("minus", "side=right moves=1,0")]
)
def test_go_resumes_although_a_players_button_goes_down_first(board, button, then):
    play(board, f"start chess\npress go 2\ndown go\nwait 100ms\npress {button}\nwait 2s\nup go\nwait 1s")
    play(board, f"expect screen=chess.play clock=running {then}")


def test_a_go_that_back_cut_short_never_resumes_later(board):
    play(board, "start chess\npress go\npress minus\npress go\ndown go\nwait 100ms\npress back\nup go")
    play(board, "press minus\npress plus\nexpect clock=paused moves=0,0")


def test_a_correction_is_shown_as_the_seconds_that_it_added(new_board):
    def hint_after(time_s, added_s):
        board = new_board(games="chess")
        play(board, f"start chess time={time_s}\n{CORRECT}choose {added_s}\nchoose -5")
        return hint_of(board)

    assert hint_after(60, 30) == hint_after(120, 30) != hint_after(60, 20)


@pytest.mark.parametrize("mode", ["increment", "delay"])
def test_the_picture_follows_a_running_clock(board, mode):
    play(board, chess(300, "same", mode, 2) + "hold go\npress plus\nwait 3s")
    pictures = set()
    for _ in range(4):
        pictures.add(board.picture().tobytes())
        board.wait(1000)
    assert len(pictures) == 4


@pytest.mark.parametrize(
    ("thinking", "left"),
    [
        ("wait 4s", "times=6,10 periods=2,2"),
        ("wait 39s", "times=30,10 periods=2,2"),
        ("wait 69s", "times=30,10 periods=1,2"),
        (f"wait 11s\n{CORRECT}choose -20\nchoose 0\npress go", "times=30,10 periods=2,2"),
    ],
)
def test_a_move_that_is_taken_back_in_byoyomi_leaves_a_whole_period(board, thinking, left):
    play(board, f"start chess time=10 mode=byoyomi period=30 periods=2\npress plus\n{thinking}\npress minus")
    play(board, f"press go\npress back\nwait 2s\npower cut\nexpect side=left {left}")


def test_the_summary_has_the_move_and_both_clocks(board):
    play(
        board, "start chess time=6600 right_time=60\npress plus\npress minus\nwait 10s\npress plus\npress go"
    )
    assert board.evaluate("app.shell.activity.kept_play().summary()") == (2, ["1h50", "0:50"])
