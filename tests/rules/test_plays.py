"""Rules of the first two games that no scenario reaches."""

import pytest

from host_sim import Board, play
from tests.helpers import GRIBOUILLE, PILULE, TO_PREPARE, gribouille_round, offered, pitches_during, sounds


def test_no_token_can_be_spent_during_the_alarm(board):
    play(board, f"{GRIBOUILLE}{TO_PREPARE}press go\nwait 120s\nexpect clock=over\npress plus\npress minus")
    play(board, "expect bells=5 errors=5")


@pytest.mark.slow
def test_any_team_can_be_first_at_random():
    firsts = set()
    for seed in range(25):
        with Board(seed=seed) as board:
            play(board, "choose pilule\nchoose 12\nchoose random")
            firsts.add(board.status()["team"])
    assert firsts == set("123456")


def test_a_correction_that_changes_nothing_keeps_the_tokens_undo(board):
    play(board, f"{GRIBOUILLE}{TO_PREPARE}press go\npress plus\nhold back\npress go\nchoose correct")
    play(board, "press plus\npress minus\nhold go\npress back\nexpect bells=5\npress back 2")
    play(board, "expect screen=gribouille.write")


def test_the_doctors_screen_shows_who_has_had_a_go_until_the_number_of_players_changes(board):
    def doctors():
        return board.picture().crop((0, 16, 100, 38))

    play(board, "choose gribouille\npress go\nchoose 5\nhold go")
    nobody = doctors()
    play(board, gribouille_round(0) * 3 + "press go\nhold go\nwait 2s\npower cut\nexpect round=1 choice=4")
    three = doctors()
    play(board, gribouille_round(0))
    assert len({picture.tobytes() for picture in (nobody, three, doctors())}) == 3
    play(board, gribouille_round(0))
    assert doctors() == nobody  # everybody has had one
    play(board, gribouille_round(0) + "press go\nhold go")
    assert doctors() != nobody
    play(board, "hold back\npress go\nchoose new\npress go\nchoose 4\nhold go")
    assert doctors() == nobody


@pytest.mark.parametrize(("language", "singular"), [("en", [1]), ("fr", [0, 1])])
def test_one_word_is_singular(new_board, language, singular):
    board = new_board(language=language)
    play(board, PILULE + "press go\npress go")
    captions = []
    for _ in range(3):
        captions.append(board.picture().crop((90, 36, 128, 44)))
        play(board, "press plus")
    assert [words for words, caption in enumerate(captions) if caption != captions[2]] == singular


def test_the_first_doctor_offered_has_had_the_fewest_goes_in_all_games(board):
    play(
        board,
        "choose gribouille\npress go\nchoose 5\nhold go\n" + gribouille_round(0) * 3 + "press go\nhold go",
    )
    for doctor in (4, 5, 1):
        play(board, f"expect choice={doctor}\n" + gribouille_round(0))


def test_each_number_of_a_card_is_kept_as_soon_as_it_is_confirmed(board):
    play(board, "choose gribouille\nchoose 6\npress plus\nchoose -5\npress plus\nchoose 2\npress plus")
    play(board, "hold back\npress go\nchoose 6\nexpect choice=-5\npress go\nexpect choice=2\npress go")
    play(board, "expect choice=unset\npress plus\nchoose 1")
    play(board, "hold back\nwait 2s\npower cut\npress go\nexpect choice=1\nchoose 6\nhold go")
    play(board, "expect health=-5 bells=2 errors=1")


def test_two_players_are_not_offered_reading_aloud(board):
    play(board, "choose gribouille\npress go 4\nchoose both\npress back 4\nchoose 2\npress go 2")
    assert offered(board) == ["none", "one-eye"]


def test_the_timer_reminds_five_times_and_briefly_unless_that_is_off(board):
    play(board, "choose timer\nchoose 5\nwait 10s")
    since_us = board.now_us
    play(board, "wait 4m")
    reminders = sounds(board, since_us)
    assert [round(start_ms / 1000 + 5.5) for start_ms, _, _ in reminders] == [30, 60, 90, 120, 150]
    assert all(length_ms < 1000 for _, length_ms, _ in reminders)
    play(
        board,
        "hold back\nchoose settings\nchoose remind\nchoose off\nhold back\nchoose timer\npress go\nwait 10s",
    )
    assert pitches_during(board, "wait 1m") == ()
