"""The rulebook's examples and tables."""

import pytest

from host_sim import play
from tabletimer.rules import events
from tests.helpers import TO_PREPARE, gribouille_round, offered, pitches_during, pitches_of


@pytest.mark.parametrize(
    ("level", "health", "bells", "errors", "rules"),
    [(1, -8, 5, 5, "none"), (2, -9, 4, 4, "none"), (3, -8, 4, 4, "one-eye"), (4, -9, 1, 5, "none")],
)
def test_the_printed_patients(board, level, health, bells, errors, rules):
    play(board, f"start gribouille level={level}")
    play(board, f"expect health={health} bells={bells} errors={errors} rules={rules}")


@pytest.mark.parametrize("level", range(5, 11))
def test_no_card_is_invented(board, level):
    play(board, f"choose gribouille\nchoose {level}\nhold go\nexpect screen=gribouille.health choice=unset")


def test_first_and_third_names_right_raise_health_by_two(board):
    play(board, "start gribouille\n" + gribouille_round(2) + "expect health=-6")


@pytest.mark.parametrize(
    ("scores", "event", "result"),
    [
        ((4, 4, 0), events.CURE, "cured"),
        ((4, 3, 0), events.DEFEAT, "not-cured"),
        ((4, 4, 4), events.CURE, "cured"),
    ],
)
def test_the_game_ends_after_three_rounds_and_never_sooner(board, scores, event, result):
    play(board, "start gribouille")
    heard = []
    for names in scores:
        play(board, f"{TO_PREPARE}press go\nhold go\n" + "press plus\n" * names)
        heard.append(pitches_during(board, "press go\nwait 3s"))
    assert heard == [pitches_of(each) for each in (events.CONFIRM, events.CONFIRM, event)]
    play(board, f"expect result={result}")


@pytest.mark.parametrize(("mode", "seconds"), [("normal", 120), ("expert", 90)])
def test_25_seconds_to_write_then_2_minutes_or_90_seconds(board, mode, seconds):
    play(board, f"start gribouille mode={mode}\npress go\nexpect screen=gribouille.write seconds=25")
    play(board, f"press go\nhold go\nexpect screen=gribouille.prepare seconds={seconds}")


@pytest.mark.parametrize(
    ("players", "doctors", "eligible"),
    [(3, (2,), "13"), (3, (1, 3), "2"), (2, (1,), "21"), (2, (1, 1), "2"), (2, (2, 1), "12")],
)
def test_each_player_is_doctor_once_or_twice_with_two(board, players, doctors, eligible):
    play(board, f"start gribouille players={players}")
    for doctor in doctors:
        play(board, f"choose {doctor}\n" + "press go\nhold go\n" * 2 + "press go")
    assert offered(board) == list(eligible)


@pytest.mark.parametrize(("players", "rules"), [(2, "one-eye"), (3, "one-eye,read-aloud")])
def test_reading_aloud_is_not_for_two_players(board, players, rules):
    play(board, "choose gribouille\nchoose 9\n" + "press plus\npress go\n" * 3)
    play(board, f"choose {players}\npress go 2\nchoose one-eye\nexpect rules={rules}")


def test_a_used_token_goes_back_in_the_box(board):
    play(board, f"start gribouille level=4\n{TO_PREPARE}press go\nwait 1s")
    heard = [pitches_during(board, f"press {button}\nwait 2s") for button in ("plus", "plus", "minus")]
    assert heard == [pitches_of(event) for event in (events.BELL, events.REFUSE, events.ERROR)]
    play(board, "expect bells=0 errors=4")
