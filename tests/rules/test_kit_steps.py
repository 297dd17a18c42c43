"""What the kit offers to a stranger's script, and no shipped game uses."""

import pytest

from host_sim import play
from tests.helpers import RESUME, pitches_during, play_on, write_script


@pytest.fixture
def started(new_board, tmp_path):
    def start(code, strings="", runtime="cpython", name="own"):
        board = new_board(runtime=runtime, games=[write_script(tmp_path / name, code, strings)])
        play_on(board, f"choose {name}")
        return board

    return start


def lit_box(board, area=(0, 16, 128, 56)):
    return board.picture().crop(area).getbbox()


def test_a_yes_or_no_question_needs_no_strings_for_its_answers(started, runtime):
    code = """
        SETUP = (Options("jokers", (True, False)),)
        def play_round(table):
            table.jokers = repr(table.setup["jokers"])
            table.said = repr((yield Options("again", (True, False), default=False)))
    """
    board = started(code, "jokers = Jokers?\nagain = Again?", runtime)
    play(board, "expect choice=yes\nchoose no\nexpect choice=no\nchoose yes\nwait 2s\npower cut")
    assert (board.status()["jokers"].lower(), board.status()["said"].lower()) == ("false", "true")
    play(board, RESUME + "choose sheet\nexpect entry=yes\npress go\nchoose no\nexpect entry=no\npress back")
    assert board.status()["said"].lower() == "false"


@pytest.mark.parametrize(
    ("text", "least_height"), [("Q", 24), ("É", 24), ("Zèbre", 16), ("a long way home", 8)]
)
def test_a_big_word_fills_the_middle(started, runtime, text, least_height):
    board = started(f"def play_round(table):\n    yield Message('a', big={text!r})", "a = Letter", runtime)
    left, top, right, bottom = lit_box(board)
    assert bottom - top >= least_height
    assert abs(left + right - 128) <= 6


def test_a_script_learns_the_time_that_was_left(started):
    code = """
        def play_round(table):
            yield Timer("a", 10)
            table.left = table.time_left_ms() // 1000
            yield Message("b")
    """
    board = started(code, "a = A\nb = B")
    play(board, "press go\nwait 3s\nhold go\nexpect left=6\nwait 2s\npower cut\nexpect left=6")
    play(board, "press go 2\nwait 14s\nexpect screen=own.b left=0")


def test_a_lost_game_has_its_own_words_picture_and_tune(started):
    code = """
        def play_round(table):
            outcome = yield Options("how", ("won", "lost", "fled"))
            table.end(outcome, "warning") if outcome == "fled" else table.end(outcome)
    """
    strings = (
        "how = How?\nhow.won = W\nhow.lost = L\nhow.fled = F\nresult.fled = Fled\nresult.lost.note = Alas"
    )
    board, headers, pictures, tunes = started(code, strings), set(), set(), {}
    for outcome in ("won", "lost", "fled"):
        tunes[outcome] = pitches_during(board, f"choose {outcome}\nwait 2s")[-3:]
        play(board, f"expect screen=own.result result={outcome}")
        assert bool(lit_box(board, (42, 16, 128, 56))) == (outcome == "lost")
        headers.add(board.picture().crop((0, 0, 128, 16)).tobytes())
        pictures.add(board.picture().crop((0, 16, 40, 56)).tobytes())
        play(board, "press back")
    assert len(headers) == len(pictures) == 3
    assert tunes["won"] != tunes["lost"]


@pytest.mark.parametrize(
    "growth", ["table.scores = [0] * 13", "table.scores += [0]", "table.scores.append(0)"]
)
def test_a_thirteenth_score_is_refused_with_its_line(started, growth):
    code = f"""
        def play_round(table):
            table.scores = [0] * 12
            yield Message("a")
            {growth}
            yield Message("a")
    """
    board = started(code, "a = A")
    assert lit_box(board) and not board.crashes
    play_on(board, "press go")
    assert "13 scores, but the display has room for 12" in board.console
    assert any(f'game.py", line {line}' in board.console for line in (5, 6))


def test_the_deck_goes_by_1_from_10_to_99(new_board):
    board = new_board(games="deck")
    play(board, "choose deck\npress go\npress plus\nexpect choice=41\nhold minus 6s\nexpect choice=10")
    play(board, "hold plus 12s\nexpect choice=99\nhold go\nexpect left=99")


def test_screens_may_be_in_a_module_that_is_loaded_only_while_they_are_shown(new_board, runtime, tmp_path):
    code = """
        SETUP = (Number("players", 2, 4),)
        EXTRAS = Extras(screens="looks", setup_screens="looks")
        def start(table):
            table.scores = [0, 0]
        def play_round(table):
            table.scores[0] += yield Number("throw", 0, 9)
    """
    folder = write_script(tmp_path / "own", code, "players = Players\nthrow = Throw")
    (folder / "looks.py").write_text(
        "print('loaded')\n"
        "SETUP_SCREENS = {'players': lambda canvas, *_: canvas.rect(0, 20, 5, 5, 1, True)}\n"
        "SCREENS = {'throw': lambda canvas, *_: canvas.rect(9, 20, 5, 5, 1, True)}\n"
    )
    board = new_board(runtime=runtime, games=[folder])
    play(board, "choose own")
    assert lit_box(board) == (0, 4, 5, 9)
    play(board, "press go\nchoose 3\nchoose 4")
    assert lit_box(board) == (9, 4, 14, 9) and board.console.count("loaded") == 2
    play(board, RESUME + "choose sheet\npress back")
    assert lit_box(board) == (9, 4, 14, 9) and board.console.count("loaded") == 3


def test_importing_the_whole_kit_gives_the_scoreboard_too(started, runtime):
    code = """
        def play_round(table):
            yield Message("look", draw=lambda canvas, *_: scoreboard.draw_badge(canvas, 1))
    """
    assert lit_box(started(code, "look = Look", runtime))[::2] == (0, 21)


def test_a_play_can_say_a_text_of_the_kits_menus(started):
    code = """
        def play_round(table):
            yield Message("look", draw=lambda canvas, *_: print(canvas.say("resume.continue")))
    """
    assert "Continue\n" in started(code, "look = Look").console
