"""The rulebook's examples."""

import pytest
from tabletimer.games.pilule.rules import PilulePlay, landing, team_sizes

from tabletimer.rules import events


def take_turn(play, words):
    play.time_up()
    play.choice.value = words
    return play.go()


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


def test_roles_swap_each_turn_and_a_trio_rotates():
    play = PilulePlay(5, first=1)
    madmen = []
    for _ in range(8):
        madmen.append(play.madman())
        take_turn(play, 0)
    assert (madmen[::2], madmen[1::2]) == ([1, 2, 1, 2], [1, 2, 3, 1])


def test_the_first_out_wins_and_the_round_is_finished():
    play = PilulePlay(8, first=3)
    assert [take_turn(play, words) for words in (16, 17, 20, 3)][:2] == [events.SLIDE, events.ESCAPE]
    assert play.status() == {
        "spaces": [17, 3, 14, 17],
        "last_round": "yes",
        "winner": 4,
        "escaped": [1],
        "stuck": [2, 3],
    }


def test_a_win_by_the_last_team_of_a_round_ends_the_game_at_once():
    play = PilulePlay(4, first=2)
    take_turn(play, 3)
    take_turn(play, 17)
    assert (play.step, play.race.winner) == ("result", 1)


def test_back_walks_sixty_turns_deep_through_every_earlier_state():
    play = PilulePlay(13, first=2)
    seen = []
    for turn in range(100):
        seen.append((play.race.team(), play.madman(), list(play.race.spaces)))
        take_turn(play, turn % 5 == 0)
    for earlier in reversed(seen[40:]):
        assert [play.back(), play.back()] == [events.UNDO, events.UNDO]
        assert (play.race.team(), play.madman(), play.race.spaces) == earlier
    assert play.back() == events.REFUSE
