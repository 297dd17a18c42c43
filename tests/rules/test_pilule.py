"""The rulebook's examples."""

import pytest

from host_sim import play
from tabletimer.games.pilule.clinic import landing, team_sizes
from tabletimer.rules import events
from tests.helpers import pilule_turn, pitches_during, pitches_of


@pytest.mark.parametrize(
    ("players", "sizes"), [(4, [2, 2]), (5, [2, 3]), (12, [2] * 6), (13, [2, 2, 2, 2, 2, 3])]
)
def test_teams_of_two_and_one_of_three_if_odd(players, sizes):
    assert team_sizes(players) == sizes


@pytest.mark.parametrize(
    ("space", "words", "lands_on"),
    [(0, 5, 5), (10, 4, 14), (10, 5, 14), (10, 6, 14), (10, 7, 17), (14, 2, 14), (14, 3, 17), (0, 30, 17)],
)
def test_the_two_spaces_before_the_exit_slide_back_to_14(space, words, lands_on):
    assert landing(space, words) == lands_on


def test_roles_swap_each_turn_and_a_trio_rotates(board):
    play(board, "start pilule players=5 first=1")
    madmen = ""
    for _ in range(8):
        madmen += board.status()["madman"]
        play(board, pilule_turn(0))
    assert (madmen[::2], madmen[1::2]) == ("1212", "1231")


def test_the_first_out_wins_and_the_round_is_finished(board):
    play(board, "start pilule players=8 first=3")
    for words, event in ((16, events.SLIDE), (17, events.ESCAPE)):
        play(board, f"press go\nhold go\npress plus {words}")
        assert pitches_during(board, "press go\nwait 3s") == pitches_of(event)
    play(board, pilule_turn(20) + pilule_turn(3))
    play(board, "expect spaces=17,3,14,17 last_round=yes winner=4 escaped=1 stuck=2,3")


def test_a_win_by_the_last_team_of_a_round_ends_the_game_at_once(board):
    play(board, "start pilule players=4 first=2\n" + pilule_turn(3) + pilule_turn(17))
    play(board, "expect screen=pilule.result winner=1")


@pytest.mark.slow
def test_back_walks_sixty_turns_deep_through_every_earlier_state(board):
    play(board, "start pilule players=13 first=2")
    seen = []
    for turn in range(75):
        seen.append("expect team={team} madman={madman} spaces={spaces}".format(**board.status()))
        play(board, pilule_turn(int(turn % 5 == 0)))
    for earlier in reversed(seen[15:]):
        play(board, f"press back 2\n{earlier}")
    play(board, "press back 40\nexpect screen=pilule.turn round=3")
