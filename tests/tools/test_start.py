"""The scenario step `start`."""

import pytest

from boards.build.bundle import shipped_games
from boards.errors import UserError
from host_sim import play
from host_sim.scenario.reader import parse
from tests.helpers import GAMES, PILULE, RESUME, pilule_turn, write_script

PLACES = {
    "a setup": "choose gribouille\npress go",
    "a running timer": PILULE + "press go",
    "an alarm": PILULE + "press go\nwait 39700ms\nexpect clock=over",
    "a result": PILULE + pilule_turn(17) + pilule_turn(0) + "expect screen=pilule.result",
    "steps to put back": PILULE + pilule_turn(3) + "press back",
    "the sheet": PILULE + pilule_turn(3) + RESUME + "choose sheet",
    "the self-test": "choose settings\nchoose self_test",
    "a dimmed home": "wait 3m\nexpect display=dim",
    "sleep": PILULE + "wait 16m\nexpect display=off",
    "darkness, unsaved": "fault flash-full on\n" + PILULE + "hold back\nwait 16m\nexpect display=off",
    "a loose display": "fault display on\nwait 2s",
    "a slow flash": "fault flash-slow on\n" + PILULE,
}


@pytest.mark.parametrize("place", PLACES)
def test_it_starts_from_anywhere(board, place):
    play(board, PLACES[place])
    play(board, "start pilule first=3 players=6\nexpect screen=pilule.turn clock=ready team=3 spaces=0,0,0")


@pytest.mark.parametrize("game", [*shipped_games(), GAMES / "mime", GAMES / "relay"], ids=str)
def test_it_stops_on_the_first_screen_of_a_new_play(new_board, game):
    board, name = new_board(games=[game]), getattr(game, "name", game)
    play(board, f"start {name}")
    first = board.status()
    assert first["screen"].startswith(name + ".") and "setup" not in first
    play(board, f"press go\nstart {name}\nexpect screen={first['screen']} clock={first['clock']}")


def test_it_follows_questions_that_depend_on_earlier_answers(new_board):
    board = new_board(games="chess,scores")
    play(board, "start chess periods=2 mode=byoyomi time=60\nexpect times=60,60 periods=2,2")
    play(board, "Start  SCORES step = 100 target=2350 players=2\nexpect screen=scores.enter place=100")
    play(board, "start scores\nchoose 2349\nchoose 0\nchoose 1\nchoose 0\nexpect screen=scores.result")


def test_it_leaves_a_play_that_opens_on_a_choice_alone(new_board, tmp_path):
    code = 'def play_round(table):\n    yield Number("guess", 1, 9, default=4)\n'
    board = new_board(games=[write_script(tmp_path / "quiz", code, "guess = Guess")])
    play(board, "start quiz\nexpect screen=quiz.guess choice=4 round=1")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("start pilule teams=2", "expected pilule to ask teams, but it asked players, first"),
        ("start chess periods=2", "expected chess to ask periods, but it asked time, "),
        ("start pilule players=99", "pilule does not offer players=99"),
        ("start gribouille level=7", "does not accept health=unset; name an answer to health"),
        ("start dice", "choice=dice to be reachable, found only gribouille, pilule, chess"),
    ],
)
def test_it_fails_like_an_expectation(new_board, step, said):
    with pytest.raises(AssertionError, match=f"scenario:1: .*{said}"):
        play(new_board(games="gribouille,pilule,chess"), step)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("start", "write `start GAME KEY=VALUE"),
        ("start players=4", "write `start GAME KEY=VALUE"),
        ("start pilule 4", "'4' is not KEY=VALUE"),
        ("start pilule players=4 players=6", "'players' is answered twice"),
        ("start timer", "'timer' is not a game"),
    ],
)
def test_a_wrong_step_is_refused_before_anything_runs(step, said):
    with pytest.raises(UserError, match=said):
        parse(step, "a")
