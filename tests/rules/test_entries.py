"""Corrections, joins, ends and fixes, in what the model of the journal leaves out."""

import pytest

from tests.helpers import write_script
from tests.quick_box import QuickBox

GAMES = ("scores", "teams", "pilule", "deck", "gribouille", "life", "timed", "race")


def started(game, **answers):
    return QuickBox(*GAMES).start(game, **answers)


def turns(box, *counts):
    for count in counts:
        box.press("go", 1 + (box["screen"] == "deck.round")).hold("go").choose(count)
    return box


def test_a_correction_onto_the_exit_ends_pilule_if_the_round_is_complete():
    box = turns(started("pilule", players=4, first=1), 3, 4).open().choose("correct", 3, "out")
    box.shows(screen="pilule.result", winner=2)
    box.press("back").shows(screen="pilule.turn", spaces=[3, 4], last_round="no")
    box.hold("go").after_a_cut().shows(screen="pilule.result", winner=2)


def test_a_correction_onto_the_exit_in_mid_round_lets_the_others_finish_it():
    box = turns(started("pilule", players=6, first=1), 3).open().choose("correct", "out", 0, 0)
    box.shows(screen="pilule.turn", team=2, last_round="yes")
    turns(box, 1, 20).shows(screen="pilule.result", winner=1, escaped=[3])


def test_a_correction_onto_the_exit_waits_for_a_round_whose_first_timer_has_started():
    box = turns(started("pilule", players=4, first=1), 3, 4).press("go").open().choose("correct", 3, "out")
    box.shows(screen="pilule.turn", team=1, clock="paused", last_round="yes")


@pytest.mark.parametrize(
    ("line", "value", "scores"), [(1, 9, [16, 7]), (1, 0, [7, 7]), (2, 10, [13, 13]), (4, 0, [13, 4])]
)
def test_a_fix_in_a_round_of_the_deck_that_has_ended_changes_only_the_score(line, value, scores):
    box = turns(started("deck", cards=10), 6, 4, 7, 3).open().choose("sheet", line, value).press("back")
    box.after_a_cut().shows(screen="deck.round", round=3, team=1, scores=scores)


@pytest.mark.parametrize(("value", "left"), [(1, 7), (5, 3), (10, 1)])
def test_a_fix_in_the_decks_present_round_changes_the_cards_left_and_ends_nothing(value, left):
    box = turns(started("deck", cards=10), 3, 2).open().choose("sheet", 1, value).press("back")
    box.shows(screen="deck.turn", round=1, team=1, scores=[value, 2], left=left)


def test_fixing_the_decks_last_entry_up_to_all_the_cards_ends_the_round():
    box = turns(started("deck", cards=10), 3, 2).open().choose("sheet", 2, 7).press("back")
    box.shows(screen="deck.round", round=2, scores=[3, 7])


def test_the_sheet_says_that_a_corrected_total_stays_but_not_of_the_others():
    box = started("scores", players=2, step="1").choose(1, 2).open().choose("correct", 9, 2)
    assert "stays" in box.open().choose("sheet", 1, 5).news()
    assert "stays" not in box.choose(2, 5).news()
    box.press("back").shows(scores=[9, 5])


def test_the_sheet_says_how_many_entries_no_longer_fit_and_they_are_remembered():
    box = turns(started("teams", rounds="endless", target=10), 1, 2, 3, 4, 1).open().choose("sheet", 1, 10)
    assert "3 entries" in box.news()
    box.choose(1, 1).press("back").hold("go").shows(scores=[5, 6], round=3, team=2)


@pytest.mark.parametrize("change", [("sheet", 1, 5), ("correct", 7, 7), ("join",), ("end", "drop")])
def test_the_turn_in_progress_comes_through_a_change_as_it_was(change):
    box = turns(started("teams"), 1).press("go").press("minus", 4).press("plus").press("go")
    turn = {key: box[key] for key in ("screen", "team", "points", "seconds", "clock")}
    box.open().choose(*change).press("back", change[0] in ("sheet", "end")).after_a_cut().shows(**turn)
    box.press("back").shows(points=-3 if change[0] in ("correct", "join") else -4)


def test_back_takes_the_words_since_a_correction_then_the_correction_then_the_words_before():
    box = started("teams").press("go").press("plus").open().choose("correct", 7, 0).press("plus")
    for points, scores in ((1, [7, 0]), (1, [0, 0]), (0, [0, 0])):
        box.press("back").shows(points=points, scores=scores)
    box.hold("go").shows(points=2, scores=[7, 0])


def test_a_number_that_is_half_dialled_comes_through_a_correction_a_fix_and_a_put_back():
    box = started("scores", players=2).choose(10, 20).press("plus", 3).press("go").press("plus")
    box.open().choose("correct", 50, 20).shows(choice="31", place=1)
    box.open().choose("sheet", 2, 0).press("back").shows(choice="31", place=1)
    box.press("back", 4).after_a_cut().hold("go").shows(choice="31", scores=[50, 0])


def test_a_tap_of_go_does_not_put_a_correction_back():
    box = started("scores", players=2, step="1").choose(1).open().choose("correct", 9, 0).press("back")
    box.choose(2).shows(scores=[1, 2])
    box.press("back").hold("go").shows(scores=[1, 2])


def test_the_next_setup_starts_on_the_teams_that_the_play_ended_with():
    box = started("teams").open().choose("join").open().choose("join").press("back")
    box.open().choose("new").shows(screen="teams.teams", choice="3")


def test_tokens_that_back_has_passed_stay_spent_and_a_correction_sets_what_shows():
    box = started("gribouille").press("go", 2).hold("go").press("go").press("plus", 2).hold("go").choose(1)
    box.press("back", 2).shows(screen="gribouille.prepare", clock="ready", bells=3)
    box.open().choose("correct", -8, 4, 5).shows(bells=4)
    box.press("go").press("plus").hold("go").after_a_cut().shows(bells=3)


def test_in_life_back_takes_all_the_presses_on_a_player_and_holding_go_puts_them_back():
    box = started("life").press("minus", 3).press("go", 3).press("plus", 2)
    box.press("back").shows(scores=[17, 20])
    box.press("back").shows(scores=[20, 20], player=1)
    box.hold("go").shows(scores=[17, 22], player=2)


def test_in_timed_a_fix_of_the_last_score_leaves_the_next_players_time():
    box = started("timed").press("go", 2).choose(10)
    box.wait(30_000)
    seconds = box["seconds"]
    box.press("back").choose(20).shows(scores=[20, 0], player=2, seconds=pytest.approx(seconds, abs=1))


def test_an_entry_that_no_longer_fits_never_goes_to_another_player():
    box = started("race", players=3, rules="molkky").choose(0, 2, 3, 0, 2, 3, 1, 2, 3, 9, 2)
    assert "2 entries" in box.open().choose("sheet", 7, 0).news()  # which puts player 1 out
    box.press("back").shows(player=2, scores=[0, 6, 9], choice="0")
    box.open().choose("sheet", 7, 1).press("back").hold("go").shows(scores=[10, 8, 9])


def test_the_sheet_is_offered_only_once_it_has_an_entry():
    box = started("gribouille").press("go", 2).hold("go").press("go").hold("go")
    assert "sheet" not in box.open().offered()
    assert "sheet" in box.choose("continue", 1).open().offered()


def test_a_correction_of_the_health_is_an_entry_too():
    box = started("gribouille").open().choose("correct", -3, 5, 5)
    box.after_a_cut().shows(screen="gribouille.doctor", health=-3)
    box.press("back").shows(health=-8)


def test_a_correction_of_a_result_is_judged_as_a_whole():
    box = started("scores", players=2, step="1", target=10).choose(10, 2).open().choose("correct", 4, 12)
    box.shows(screen="scores.result", winner=[2])


def test_a_correction_of_a_result_gives_the_very_total_whatever_the_last_entry_did(tmp_path):
    script = """
        def start(table):
            table.scores = [0, 0]

        def play_round(table):
            count = yield Timer("turn", 30, counts=range(9))
            table.scores[0] = 2 * table.scores[0] + count
            if table.scores[0] >= 6:
                table.end()
    """
    box = QuickBox(write_script(tmp_path / "double", script, "turn = Turn")).start("double")
    for _ in range(2):
        box.press("go").press("plus", 2).hold("go")
    box.shows(screen="double.result", scores=[6, 0])
    box.open().choose("correct", 3, 0).shows(screen="double.turn", scores=[3, 0])


def test_the_number_under_an_early_end_is_not_offered_on_the_result():
    started("scores").open().choose("end").shows(screen="scores.result", choice=None)


def test_a_count_past_its_end_is_refused_and_a_timer_without_a_count_ignores_plus():
    assert "refuse" in started("pilule").press("go").press("minus").heard
    assert "refuse" not in started("gribouille").press("go", 2).press("plus").heard
