"""What goes onto the list of earlier games, and what comes off it."""

import pytest

from tests.quick_box import QuickBox

GAMES = ("scores", "teams", "gribouille", "chess", "turns", "timed", "life")


def sheet_with(*points):
    return QuickBox(*GAMES).start("scores", players=2, step="1").choose(*points)


def teams_with(*counts):
    box = QuickBox(*GAMES).start("teams")
    for count in counts:
        box.press("go").hold("go").choose(count)
    return box


def earlier(box, key="scores"):
    return [each[key] for each in box.earlier_plays()]


def test_twenty_plays_are_kept_newest_first_and_then_the_oldest_goes():
    box = sheet_with()
    for total in range(1, 23):
        box.choose(total).start("scores")
    assert earlier(box) == [[total, 0] for total in range(22, 2, -1)]
    assert sum(".plays/" in path for path in box.saved) == 20


@pytest.mark.parametrize("game", ["scores", "teams", "chess", "turns"])
def test_a_play_in_which_nothing_happened_is_not_kept(game):
    assert earlier(QuickBox(*GAMES).start(game).start(game)) == []


@pytest.mark.parametrize("game", ["teams", "chess", "turns", "timed"])
def test_a_play_is_kept_once_its_clock_has_started_and_it_opens_paused(game):
    box = QuickBox(*GAMES).start(game).press("go")
    box.wait(5000)
    assert "Earlier games" in box.start(game).news()
    assert earlier(box, "clock") == ["paused"]


def test_a_number_that_was_dialled_but_not_confirmed_is_no_entry():
    assert earlier(sheet_with().press("plus").start("scores")) == []


def test_a_change_of_life_is_kept_before_go_has_confirmed_it():
    assert earlier(QuickBox(*GAMES).start("life").press("minus").start("life")) == [[19, 20]]


def test_a_play_whose_entries_back_has_all_taken_is_kept():
    [play] = sheet_with(3, 4).press("back", 2).start("scores").earlier_plays()
    play.hold("go").shows(scores=[3, 4])


def test_the_menu_starts_on_continue_and_has_earlier_games_before_earlier_setups():
    box = sheet_with(3).start("scores", players=3).choose(1)
    assert box.open().offered() == ["continue", "correct", "sheet", "join", "end", "plays", "recent", "new"]
    box.choose("end", "keep").open().shows(choice="continue")


def test_an_opened_play_leaves_the_list_with_its_history_and_the_present_one_goes_on():
    box = sheet_with(1, 2).start("scores").choose(3).start("scores", players=3).choose(4)
    box.open().choose("plays", 2).shows(scores=[1, 2], round=2)
    assert earlier(box) == [[4, 0, 0], [3, 0]]
    box.press("back").shows(scores=[1, 0], choice="2")


def test_fixing_the_last_entry_makes_no_copy():
    box = sheet_with(1, 2, 3).press("back").choose(4).press("back").dial(5).hold("go")
    box.open().choose("sheet", 3, 6).press("back").shows(scores=[7, 2])
    assert earlier(box) == []


def test_going_back_and_confirming_the_same_numbers_makes_no_copy():
    assert earlier(sheet_with(1, 2, 3).press("back", 3).press("go", 3)) == []


def test_changing_several_entries_after_one_run_of_back_makes_one_copy():
    box = sheet_with(1, 2, 3, 4).press("back", 4).choose(5)
    assert "Earlier games" in box.news()
    box.choose(6).hold("go").shows(scores=[8, 10])
    assert earlier(box) == [[4, 6]]


def test_a_number_that_is_changed_before_holding_go_makes_a_copy():
    box = sheet_with(1, 2, 3).press("back", 2).dial(5).hold("go")
    box.shows(scores=[4, 5])
    assert earlier(box) == [[4, 2]]


def test_each_visit_to_the_sheet_makes_at_most_one_copy():
    box = sheet_with(1, 2, 3).open().choose("sheet", 1, 1).press("back")
    assert earlier(box) == []
    box.open().choose("sheet", 1, 5, 2, 6).open().choose("sheet", 1, 7)
    assert earlier(box) == [[8, 6], [4, 2]]


@pytest.mark.parametrize("change", [("correct", 9, 9), ("join",), ("end", "keep")])
def test_a_change_that_forgets_remembered_steps_makes_a_copy(change):
    assert earlier(sheet_with(1, 2, 3).press("back", 2).open().choose(*change)) == [[4, 2]]


def test_a_copy_opens_where_back_was_first_pressed_with_its_time_and_count():
    box = teams_with(4, 6).press("go").press("plus", 2).press("go")
    seconds = box["seconds"]
    box.press("back", 7).shows(screen="teams.turn", scores=[0, 0])
    [copy] = box.press("go").hold("go").earlier_plays()
    copy.shows(scores=[4, 6], round=2, points=2, seconds=seconds, clock="paused")


def test_a_paused_turn_that_back_wiped_is_copied_when_it_is_started_afresh():
    box = teams_with(4).press("go").press("plus", 2).press("go").press("back", 3).press("go")
    assert earlier(box, "points") == [2]


def doctors_round(box, doctor, names):
    return box.choose(doctor).press("go").hold("go").press("go").hold("go").choose(names)


def cured_with(*names):
    """Of four players, the first three have a go. The health starts on -8."""
    box = QuickBox(*GAMES).start("gribouille", players=4)
    for doctor, count in enumerate(names, 1):
        doctors_round(box, doctor, count)
    return box


def kept_for_level_1(box):
    box = box.after_a_cut().start("gribouille", level=1)
    return box["goes"], box.open().choose("new").dial(1)["best"]


def test_a_result_counts_once_however_often_it_is_opened():
    box = cured_with(3, 3, 3).start("gribouille")
    for _ in range(2):
        box.open().choose("plays", 1).shows(screen="gribouille.result")
        box.start("gribouille")
    assert kept_for_level_1(box) == ([1, 1, 1, 0], 1)


def test_a_result_counts_when_an_earlier_play_takes_its_place():
    box = doctors_round(QuickBox(*GAMES).start("gribouille", players=4), 1, 0).press("back", 4)
    box.start("gribouille")
    for doctor in (1, 2, 3):
        doctors_round(box, doctor, 3)
    assert kept_for_level_1(box.open().choose("plays", 1)) == ([1, 1, 1, 0], 1)


def test_a_copy_counts_only_if_it_is_opened_and_then_replaced_by_a_new_play():
    box = cured_with(4, 4, 4).open().choose("sheet", 1, 1).press("back")
    assert kept_for_level_1(box) == ([1, 1, 1, 0], 1)
    box.open().choose("plays", 1).shows(health=4)
    assert kept_for_level_1(box)[1] == 4
    box.open().choose("plays", 1).shows(health=1)
    assert kept_for_level_1(box) == ([1, 1, 1, 0], 1)


def test_erasing_the_games_erases_the_earlier_ones():
    box = sheet_with(1).start("scores").choose(2).open("settings").choose("erase", "yes")
    box.open("scores").shows(screen="scores.players")
    assert earlier(box.start("scores").choose(3).start("scores")) == [[3, 0]]


def test_a_half_answered_setup_comes_back_after_a_cut_and_the_play_is_still_there():
    box = sheet_with(1).open().choose("new", 5).dial("lowest").after_a_cut()
    box.shows(screen="scores.wins", choice="lowest")
    box.press("back").shows(choice="5")
    box.open().choose("continue").shows(scores=[1, 0])


def test_giving_the_last_change_of_life_again_makes_no_copy_unless_it_goes_to_another_player():
    box = QuickBox(*GAMES).start("life").choose(-3).press("back").choose(-4)
    assert earlier(box) == []
    assert earlier(box.press("back").press("go").choose(-4)) == [[16, 20]]
