"""What the kit does for a game of two classes: a stranger's, and the two clocks."""

import shutil

import pytest

from host_sim import play
from tests.helpers import GAMES, RESUME, lasting, offered, replace_in
from tests.helpers import pilule_turn as turn

CUT = "wait 2s\npower cut\n"
EARLIER = RESUME + "choose plays\npress go\n"
# Each ends paused, after three passes or moves.
CLOCKS = {
    "turns": "start turns players=3 mode=bank time=60 bonus=0\n" + "press go\nwait 2s\n" * 4 + "press plus\n",
    "chess": "start chess time=60\npress plus\n"
    + "".join(f"wait 2s\npress {button}\n" for button in ("minus", "plus", "minus", "go")),
}
CORRECTION = "choose correct\nchoose 30\nhold go\n"


@pytest.fixture
def words(new_board):
    board = new_board(games=[GAMES / "words"])
    play(board, "start words\n" + turn(1) + turn(2))
    return board


def earlier_games(board):
    play(board, RESUME)
    if "plays" not in offered(board):
        return 0
    play(board, "choose plays")
    return len(offered(board))


def test_a_number_that_is_changed_is_put_back_with_the_rest_and_the_old_play_is_kept(words):
    play(words, turn(3) + "press back 5\npress plus 4\n" + CUT + "hold go\nexpect scores=8,2 team=2")
    play(words, EARLIER + "expect scores=4,2 team=2 screen=words.turn")


def test_the_fix_of_the_last_entry_makes_no_copy(words):
    play(words, "press back\nchoose 7\nexpect scores=1,7")
    assert earlier_games(words) == 0


@pytest.mark.parametrize("between", ["", CUT])
@pytest.mark.parametrize("backs", [1, 3, 5, 9])
def test_a_revived_timer_is_put_back_with_its_count_and_its_tokens(words, backs, between):
    play(words, "press go\npress plus 2\npress minus\nhold go\npress plus\nexpect choice=3 jokers=4")
    before = lasting(words.status())
    play(words, f"press back {backs}\n{between}hold go")
    assert lasting(words.status()) == before


def test_back_revives_a_timer_again_after_it_was_put_back(words):
    play(words, "press go\nwait 5s\nhold go\npress back\nhold go\npress back\nexpect clock=paused seconds=25")


def test_a_timer_that_back_made_ready_outlasts_a_stray_plus_and_is_copied_when_it_starts_afresh(words):
    play(words, "press go\npress plus 2\npress minus\nwait 5s\npress go")
    before = lasting(words.status())
    play(words, "press back 4\nexpect clock=ready jokers=5\npress plus\nhold go")
    assert lasting(words.status()) == before
    play(words, "press back 4\npress go\nexpect words=0\n" + EARLIER)
    assert lasting(words.status()) == before


def test_a_count_comes_back_with_its_timer_after_a_power_cut_and_never_an_older_one(new_board):
    board = new_board(games=[GAMES / "relay"])
    play(board, f"press go 2\npress plus 2\nhold go\n{CUT}press back\nexpect clock=paused counted=2")
    play(board, "hold go\npress go\npress plus\npress go\npress back 2\nexpect steps=1 clock=ready")
    play(board, "press go\nwait 24s\npress go\npress back 2\nhold go\nexpect steps=3 total=2")


def test_the_sheet_changes_an_entry_and_remembers_what_no_longer_fits(words):
    play(words, turn(3) + RESUME + "choose sheet\nchoose 1\nchoose 20\npress back")
    play(words, f"expect screen=words.result scores=20,2\n{CUT}{RESUME}choose sheet\nchoose 1\nchoose 5")
    play(words, "press back\nhold go\nexpect screen=words.turn scores=8,2 team=2")


def test_a_join_and_an_end_are_taken_back(words):
    play(words, f"{RESUME}choose join\nexpect scores=1,2,0\n{CUT}press back\nexpect scores=1,2")
    play(words, f"{RESUME}choose end\n{CUT}expect winner=2\npress back 2\nexpect screen=words.count choice=2")


def test_a_play_of_the_largest_size_can_be_corrected_and_leaves_a_copy(new_board, tmp_path):
    code = shutil.copytree(GAMES / "words", tmp_path / "words") / "screens.py"
    replace_in(code, "[self.jokers] +", "[self.jokers] + [0] * 2040 +")
    replace_in(
        code, "self.jokers = reader.number()", "self.jokers = [reader.number() for _ in range(2041)][0]"
    )
    board = new_board(games=[code.parent])
    play(
        board,
        f"start words\n{turn(1)}{RESUME}{CORRECTION}{CUT}expect scores=30,0\n{EARLIER}expect scores=1,0",
    )


def test_looking_at_a_result_that_was_corrected_last_adds_nothing_to_the_list(words):
    play(words, turn(20) + turn(0) + RESUME + CORRECTION + "expect scores=30,2\npress go\nhold go")
    assert [earlier_games(words) for _ in range(2)] == [2, 2]
    play(words, EARLIER + "expect scores=30,2")


def test_a_result_is_recorded_once_however_often_it_is_opened(words):
    play(words, turn(20) + turn(0) + "expect screen=words.result results=0\nstart words\nexpect results=1")
    for _ in range(2):
        play(words, f"{EARLIER}expect screen=words.result scores=21,2\n{CUT}start words\nexpect results=1")


@pytest.mark.parametrize("between", ["", CUT])
@pytest.mark.parametrize(
    ("clock", "change"), [("turns", "choose join\n"), *((each, CORRECTION) for each in CLOCKS)]
)
def test_back_as_the_next_press_takes_back_a_clocks_correction_or_join(new_board, clock, change, between):
    board = new_board(games=clock)
    play(board, CLOCKS[clock])
    before = lasting(board.status())
    play(board, RESUME + change + between)
    assert lasting(board.status()) != before
    play(board, "press back")
    assert lasting(board.status()) == before
    play(board, "press back")
    assert lasting(board.status()) != before and earlier_games(board) == 0


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize(
    "slip",
    [
        "press back 2\n",
        "press back 4\n",
        f"press back\n{CUT}press back\n",
        RESUME + CORRECTION + "press go\n",
    ],
)
def test_take_backs_in_a_row_or_a_correction_that_stays_leave_one_copy_of_a_clock(new_board, clock, slip):
    board = new_board(games=clock)
    play(board, CLOCKS[clock])
    before = lasting(board.status())
    play(board, slip + CUT)
    assert earlier_games(board) == 1
    play(board, "press go")
    assert lasting(board.status()) == before


@pytest.mark.parametrize("clock", CLOCKS)
def test_resetting_a_clock_leaves_a_copy(new_board, clock):
    board = new_board(games=clock)
    play(board, f"start {clock}\npress go\nwait 7s\npress {'go' if clock == 'chess' else 'plus'}")
    before = lasting(board.status())
    play(board, "press back\nexpect clock=ready\n" + EARLIER)
    assert lasting(board.status()) == before


def test_a_players_button_between_two_take_backs_does_not_cost_the_copy(new_board):
    board = new_board(games="chess")
    play(board, CLOCKS["chess"] + "press back\npress plus\npress back\n" + EARLIER + "expect moves=2,1")
