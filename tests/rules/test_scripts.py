"""What the kit does for a game that is written as a script."""

import pytest

from boards.errors import UserError
from host_sim import play
from host_sim.scenario.steps import Unmet
from tests.helpers import RESUME, lasting, offered, write_script

RACE = """
    SETUP = (Number("players", 2, 4),)

    def start(table):
        table.scores = [0] * table.setup["players"]

    def play_round(table):
        for player in table.in_turn():
            table.scores[player] += yield Number("points", 0, 20)
        if max(table.scores) >= 20:
            table.end()
"""
STRINGS = "players = Players\npoints = Points"


@pytest.fixture
def script_board(new_board, tmp_path):
    def make(code, strings=STRINGS, **options):
        return new_board(games=[write_script(tmp_path / "race", code, strings)], **options)

    return make


def test_a_correction_survives_a_score_that_was_read_before_the_question(script_board, runtime):
    board = script_board(RACE, runtime=runtime)
    play(board, "press go 2\nchoose 3\nchoose 4\n" + RESUME + "choose correct\nchoose 13\nchoose 1")
    play(
        board,
        RESUME + "choose correct\npress plus\nhold go\nchoose 6\nexpect scores=20,1\nwait 2s\npower cut",
    )
    play(board, "press back\nexpect scores=14,1 choice=6\npress go\nchoose 0\nexpect screen=race.result")


def test_a_latecomer_after_a_correction_can_score_through_a_second_name_for_the_scores(script_board):
    code = RACE.replace("for player", "scores = table.scores\n        for player")
    board = script_board(code.replace("table.scores[", "scores[") + "    EXTRAS = Extras(joins_up_to=4)")
    play(board, "press go 2\nchoose 3\n" + RESUME + "choose correct\npress go\nchoose 10")
    play(board, RESUME + "choose join\nchoose 5\nchoose 1\nexpect scores=3,15,1")


def test_a_score_that_is_set_outright_takes_the_place_of_a_correction(script_board):
    board = script_board(RACE.replace("+= yield", "= yield"))
    play(board, "press go 2\n" + RESUME + "choose correct\nchoose 9\nchoose 8\nchoose 2\nexpect scores=2,8")


def test_a_corrected_result_is_worked_out_again_and_may_go_on(script_board):
    board = script_board(RACE)
    play(board, "press go 2\nchoose 20\nchoose 5\n" + RESUME + "choose correct\npress go\nchoose 25")
    play(board, "expect screen=race.result winner=2\n" + RESUME + "choose correct\nchoose 7\nchoose 8")
    play(board, "wait 2s\npower cut\nexpect screen=race.points player=1 round=2 scores=7,8")
    play(board, "press back\nexpect screen=race.result scores=20,25")


def test_a_correction_never_ends_a_play(script_board):
    board = script_board(RACE)
    play(board, "press go 2\nchoose 1\nchoose 1\n" + RESUME + "choose correct\nchoose 30\nhold go")
    play(board, "wait 2s\npower cut\nexpect screen=race.points round=2")


def test_scores_bring_corrections_the_sheet_and_an_end(script_board):
    board = script_board(RACE)
    play(board, "press go 2\nchoose 1\n" + RESUME)
    assert offered(board) == ["continue", "correct", "sheet", "end", "new"]
    play(board, "choose end\nchoose keep\nexpect screen=race.result winner=1\npress back\nexpect player=2")


@pytest.mark.slow
def test_back_goes_120_steps_deep_and_the_save_stops_growing(script_board):
    board = script_board(RACE.replace(">= 20", ">= 9999"))
    play(board, "press go 2\n" + "choose 1\n" * 166 + "wait 2s")
    early_bytes = len(board.flash.saves()["race.sav"])
    play(board, "choose 1\n" * 32 + "wait 2s\npower cut")
    assert len(board.flash.saves()["race.sav"]) <= early_bytes + 4  # larger totals take a byte more
    play(board, "press back 120\nexpect scores=39,39\npress back 20\nexpect round=32..40\nhold go")
    play(board, "expect scores=99,99")


def test_the_table_keeps_numbers_text_none_and_lists_through_a_power_cut(script_board, runtime):
    code = """
        def start(table):
            table.seen, table.last, table.odd = [[], [-70000]], None, False

        def play_round(table):
            table.shown = str(table.seen) + str(table.last) + str(int(table.odd))
            word = yield Options("pick", ("tea", "thé"))
            table.seen[0], table.last, table.odd = [word], word, not table.odd
    """
    board = script_board(code, "pick = {shown}\npick.tea = Tea\npick.thé = Thé", runtime=runtime)
    play(board, "press go\n" + "press plus\npress go\n" * 65 + "wait 2s")
    before = lasting(board.status())
    play(board, "power cut")
    assert lasting(board.status()) == before and "-70000" in before["shown"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("0, 20", "0, 5", "round=2 player=1 scores=3,4"),
        (
            'Number("points"',
            'Number("points" if table.round == 1 else "players"',
            "round=2 player=1 scores=3,4",
        ),
        (">= 20", ">= 4", "screen=race.result scores=3,4"),
    ],
)
def test_an_edited_script_resumes_as_far_as_it_fits_and_says_so(script_board, old, new, expected):
    board = script_board(RACE)
    play(board, "press go 2\nchoose 3\nchoose 4\nchoose 9\npress plus 2\nwait 2s")
    edited = script_board(RACE.replace(old, new), flash=board.flash)
    play(edited, f"expect screen=notice.edited\npress go\nexpect {expected}")
    assert not [path for path in edited.flash.files() if "bad" in path]


def test_an_edit_that_still_fits_says_nothing(script_board):
    board = script_board(RACE)
    play(board, "press go 2\nchoose 3\nwait 2s")
    edited = script_board(RACE.replace("SETUP = (", 'SETUP = (Number("points", 1, 2), '), flash=board.flash)
    play(edited, "expect screen=race.points scores=3,0")


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("yield 30", 5, "yield a Timer"),
        ('yield Timer("points", 2.5)', 5, "whole number of seconds"),
        ('yield Number("points", 3, 2)', 5, "has no numbers"),
        ("return", 2, "without yielding"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(script_board, runtime, body, line, words):
    code = f"""
        def play_round(table):
            if table.round == 1:
                yield Message("points")
            {body}
    """
    board = script_board(code, runtime=runtime)
    with pytest.raises(Unmet, match="crashed"):
        play(board, "press go 2")
    assert words in board.console
    assert any(f'game.py", line {near}' in board.console for near in (line, line + (line == 2)))


def test_a_field_that_can_not_be_saved_is_named(script_board):
    board = script_board('def play_round(table):\n    table.odds = 0.5\n    yield Message("points")')
    with pytest.raises(Unmet, match="crashed"):
        play(board, "press go 20")
    assert "table.odds holds 0.5" in board.console


def test_a_name_in_braces_that_nothing_fills_is_refused(script_board):
    with pytest.raises(UserError, match=r"en.txt:3: nothing can fill \{plaeyr\}"):
        script_board(RACE, "players = Players\npoints = Player {plaeyr}")


def test_a_title_shows_the_fields_that_it_names(script_board):
    named = script_board(RACE, "players = Players\npoints = {player} of {players}\npoints.aside = -")
    plain = script_board(RACE, "players = Players\npoints = 1 of 2\npoints.aside = -")
    for board in (named, plain):
        play(board, "press go 2")
    assert named.picture() == plain.picture()


@pytest.mark.parametrize("field", ["correct", "who", "whose_turn", "fields", "snapshot", "restore"])
def test_a_field_may_have_any_plain_name(script_board, field):
    board = script_board(RACE.replace("table.scores = [0]", f"table.{field} = 7; table.scores = [0]"))
    play(board, "press go 2\n" + "choose 1\n" * 10 + RESUME + "choose correct\nchoose 9\nchoose 2")
    play(board, f"wait 2s\npower cut\nexpect scores=9,2 {field}=7")


def test_every_kind_of_field_comes_back_as_it_was(script_board, runtime):
    script = """
        def start(table):
            table._turns, table.pair, table.flag = 0, (1, 2), False

        def play_round(table):
            table._turns, table.pair, table.flag = table._turns + 1, table.pair + (), table.flag is False
            table.shown = [table._turns, int(table.flag), int(table.pair == (1, 2))]
            yield Message("points")
    """
    board = script_board(script, "points = Points", runtime=runtime)
    play(board, "press go 80\nexpect shown=80,0,1\npress back\nexpect shown=79,1,1")
    play(board, "wait 2s\npower cut\nexpect shown=79,1,1")
