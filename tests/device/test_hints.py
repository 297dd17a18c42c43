"""The bottom line is true: a button that it offers does something, and it tells of the menu."""

import random

import pytest

from boards.build.bundle import languages, shipped_games
from host_sim import play
from host_sim.bench.plays import move, start
from tests.helpers import RESUME, hint_of, lasting, write_script

REFUSAL_HZ = 440
STRAYS = [
    "press back",
    "press back 3",
    "press go",
    "press plus",
    "hold go",
    RESUME + "press plus 2\npress go",
]


def hint_lines(board):
    return board.evaluate("app.canvas.hint").split("|")


def acts(board, button):
    since_us = board.now_us
    play(board, f"press {button}")
    return any(tone.hz not in (0, REFUSAL_HZ) for tone in board.buzzer.tones if tone.start_us >= since_us)


@pytest.mark.parametrize("game", shipped_games())
def test_a_button_that_is_offered_acts(new_board, game):
    board, chance = new_board(games=game), random.Random(game)
    start(board, game)
    for _ in range(25):
        if board.status()["screen"].startswith(game) and chance.random() < 0.6:
            move(board)
        elif board.status()["screen"] != "home":
            play(board, chance.choice(STRAYS))
        else:
            play(board, f"choose {game}")
        hint, status = "|".join(hint_lines(board)).replace("hold ↶", ""), lasting(board.status())
        if "↶" in hint and chance.random() < 0.4:
            assert acts(board, "back"), (hint, status)
        elif "±" in hint:
            assert acts(board, "plus") or acts(board, "minus"), (hint, status)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    "steps",
    [
        "start scores\nchoose 3",
        "start teams\npress go\nhold go\npress go",
        "start pilule\npress go\nhold go\npress go",
        "start life\npress minus\npress go",
        "start race rules=molkky\nchoose 3",
    ],
)
def test_after_an_entry_the_first_line_tells_of_the_menu(new_board, language, steps):
    board = new_board(games=steps.split()[1], language=language)
    play(board, steps)
    assert "Menu" in hint_lines(board)[0]


def test_news_gives_way_to_the_buttons(new_board):
    board = new_board(games="life")
    play(board, "start life")
    usual = hint_of(board)
    play(board, "press minus\nstart life")
    assert hint_of(board) != usual
    play(board, "wait 30s")
    assert hint_of(board) == usual


def test_a_game_may_draw_beside_its_hint_until_a_hold_needs_the_line(new_board, tmp_path):
    code = """
        def draw(canvas, table, play):
            canvas.pixel(126, 60, 1)

        EXTRAS = Extras(screens={"look": draw})

        def play_round(table):
            yield Message("look")
    """
    board = new_board(games=[write_script(tmp_path / "dot", code, "look = Look")])
    play(board, "start dot\nwait 1s")
    lit = board.picture().getpixel((126, 60))
    play(board, "down back\nwait 500ms")
    assert board.picture().getpixel((126, 60)) == board.picture().getpixel((126, 30)) != lit
