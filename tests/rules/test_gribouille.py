"""The rulebook's examples and tables."""

import pytest
from tabletimer.games.gribouille.rules import GribouillePlay

from tabletimer.games.gribouille import patients
from tabletimer.rules import events, setup


def new_play(**answers):
    return GribouillePlay(setup.defaults(patients.QUESTIONS) | answers)


def play_round(play, names, doctor=None):
    play.choice.value = doctor or play.choice.value
    play.go()
    play.time_up()
    play.time_up()
    play.choice.value = names
    return play.go()


@pytest.mark.parametrize(
    ("level", "health", "bells", "errors", "rules"),
    [(1, -8, 5, 5, []), (2, -9, 4, 4, []), (3, -8, 4, 4, ["one-eye"]), (4, -9, 1, 5, [])],
)
def test_the_printed_patients(level, health, bells, errors, rules):
    status = new_play(level=level).status()
    assert [status[key] for key in ("health", "bells", "errors", "rules")] == [health, bells, errors, rules]


@pytest.mark.parametrize("level", range(5, 11))
def test_no_card_is_invented(level):
    with pytest.raises(ValueError):
        new_play(level=level)


def test_first_and_third_names_right_raise_health_by_two():
    play = new_play()
    play_round(play, 2)
    assert play.health() == -6


@pytest.mark.parametrize(
    ("scores", "event", "result"),
    [
        ((4, 4, 0), events.CURE, "cured"),
        ((4, 3, 0), events.DEFEAT, "not-cured"),
        ((4, 4, 4), events.CURE, "cured"),
    ],
)
def test_the_game_ends_after_three_rounds_and_never_sooner(scores, event, result):
    play = new_play()
    assert [play_round(play, names) for names in scores] == [events.CONFIRM, events.CONFIRM, event]
    assert play.status()["result"] == result


@pytest.mark.parametrize(("mode", "seconds"), [(0, 120), (patients.EXPERT, 90)])
def test_25_seconds_to_write_then_2_minutes_or_90_seconds(mode, seconds):
    play = new_play(mode=mode)
    play.go()
    assert play.countdown.seconds() == 25
    play.time_up()
    assert play.countdown.seconds() == seconds


@pytest.mark.parametrize(
    ("players", "doctors", "eligible", "offered"),
    [
        (3, (2,), [1, 3], 1),
        (3, (1, 3), [2], 2),
        (2, (1,), [1, 2], 2),
        (2, (1, 1), [2], 2),
        (2, (2, 1), [1, 2], 1),
    ],
)
def test_each_player_is_doctor_once_or_twice_with_two(players, doctors, eligible, offered):
    play = new_play(players=players)
    for doctor in doctors:
        play_round(play, 0, doctor)
    assert (play.choice.values, play.choice.value) == (eligible, offered)


@pytest.mark.parametrize(("players", "rules"), [(2, ["one-eye"]), (3, ["one-eye", "read-aloud"])])
def test_reading_aloud_is_not_for_two_players(players, rules):
    play = new_play(level=9, health9=-8, bells9=3, errors9=3, players=players, extra_rule=patients.ONE_EYE)
    assert play.status()["rules"] == rules


def test_a_used_token_goes_back_in_the_box():
    play = new_play(level=4)
    play.go()
    play.time_up()
    play.go()
    assert [play.adjust(1), play.adjust(1), play.adjust(-1)] == [events.BELL, events.REFUSE, events.ERROR]
    assert (play.bells, play.errors) == (0, 4)
