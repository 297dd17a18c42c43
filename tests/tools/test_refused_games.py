"""What the build finds wrong with a game before it reaches a board."""

import shutil

import pytest

from boards.build.folders import MOST_GAMES
from host_sim import play
from tests.helpers import append_to, replace_in


def add_module(game, code):
    (game / "more.py").write_text(code)
    append_to(game / "screens.py", "from . import more\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import numpy", "ImportError: no module named 'numpy'; a box has only MicroPython's own"),
        ("import rules", "write `from . import rules`"),
        ("from .ruls import RoundsPlay", "no module named 'tabletimer.games.mime.ruls'"),
        ("from tabletimer.rules.play import Plai", "cannot import name 'Plai'"),
        ("from tabletimer.rules.choice import Choice; Choice()", "TypeError"),
        ("print(missing)", "NameError: name 'missing' is not defined"),
        ("while True: pass", "runs for too long"),
        ("f = lambda: f(); f()", "RecursionError"),
    ],
)
def test_a_game_that_cannot_be_imported_is_refused(build, own_game, tmp_path, monkeypatch, code, cause):
    monkeypatch.setattr("host_sim.virtual.endless_loops.LONGEST_STALL_S", 0.5)
    add_module(own_game, f"# the next line is wrong\n{code}\n")
    status, said = build()
    assert status == 2 and said.startswith(f"{own_game}/more.py:2: the game can't be imported: ")
    assert cause in said and said.count("\n") == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "code",
    [
        "import re",
        "from collections import deque",
        "import sys; sys.platform",
        "from gc import mem_free",
        "import machine; machine.unique_id()",
        "from machine import unique_id",
    ],
)
def test_what_only_the_simulator_lacks_is_a_warning(build, own_game, code):
    add_module(own_game, code)
    status, said = build()
    assert status == 0 and said.startswith(f"warning: {own_game}/more.py:1: the simulator can't run this")


@pytest.mark.slow
@pytest.mark.parametrize("work", ["pass", "random.randint(1, 6)"])
def test_an_endless_loop_is_reported_with_its_line(new_board, own_game, runtime, monkeypatch, work):
    monkeypatch.setattr("host_sim.virtual.endless_loops.LONGEST_STALL_S", 1)
    add_module(own_game, f"import random\ndef spin(*_):\n    while 1 + 1: {work}\n")
    append_to(own_game / "rules.py", "from .more import spin\nRoundsPlay._confirm = spin\n")
    board = new_board(runtime=runtime, games=[own_game])
    play(board, "choose mime\nhold go\npress go\nwait 2s")
    with pytest.raises(AssertionError, match=r'(?s)runs for too long.*more\.m?py", line 3.*watchdog'):
        play(board, "hold go")
    play(board, "wait 5s\nexpect display=on")


def test_a_script_beside_the_game_may_import_anything(build, own_game):
    (own_game / "draw_icon.py").write_text("from PIL import Image\n")
    assert build() == (0, "")


def test_a_game_that_fails_on_its_first_screen_is_a_warning(build, own_game):
    lines = (own_game / "screens.py").read_text().count("\n")
    append_to(own_game / "screens.py", "RoundsGame.draw_setup = lambda *_: 1 / 0\n")
    status, said = build()
    assert status == 0
    assert said.startswith(
        f"warning: {own_game}/screens.py:{lines + 1}: the game fails when it is opened: Zero"
    )


@pytest.mark.parametrize(
    "code",
    [
        "x = " + " + ".join("y" * 400),
        "x = " + " + ".join("y" * 50_000),
        "x = " + "[" * 400 + "]" * 400,
        "x = " + "-" * 5000 + "1",
        "x = y" + ".z()" * 400,
        "if y: pass\n" + "elif y: pass\n" * 400,
    ],
    ids=len,
)
def test_code_that_is_nested_too_deeply_is_refused(build, own_game, code):
    add_module(own_game, code)
    status, said = build()
    assert status == 2 and said.startswith(f"{own_game}/more.py:") and "nested" in said


def test_code_that_is_nested_almost_too_deeply_is_built(build, own_game):
    add_module(own_game, "y = 1\nif " + " + ".join("y" * 190) + ": pass\n" + "elif y: pass\n" * 190)
    assert build() == (0, "")


def words(count):
    return f"WORDS = {tuple(f'word number {number}' for number in range(count))}\n"


@pytest.mark.parametrize(
    "code", [words(3000), "WORDS = [0] * 50_000", "A = {1: [bytearray(99_999)]}"], ids=len
)
def test_a_game_that_is_too_big_for_the_heap_is_refused(build, own_game, code):
    add_module(own_game, code)
    status, said = build()
    assert status == 2 and said.startswith(f"{own_game}/more.py: the game is too big for the chip")


def test_too_many_strings_are_refused(build, own_game):
    for file in ("en.txt", "fr.txt"):
        append_to(own_game / file, "".join(f"word{number} = {file * 3}\n" for number in range(2000)))
    append_to(own_game / "fr.txt", "word0 = the longest of all the words\n")
    status, said = build()
    assert status == 2 and said.startswith(f"{own_game}/fr.txt: the game is too big for the chip")


def test_a_game_that_may_not_fit_is_a_warning(build, own_game):
    add_module(own_game, words(700))
    status, said = build()
    assert status == 0 and said.startswith(f"warning: {own_game}/more.py: the game may be too big")


def test_the_biggest_list_of_words_that_gives_no_warning_fits(build, new_board, micropython, own_game):
    add_module(own_game, words(450))
    assert build() == (0, "")
    play(
        new_board(runtime="micropython", games=[own_game]), "choose mime\nhold go\npress go\nhold go\nwait 2s"
    )


@pytest.mark.slow
def test_games_that_are_too_big_for_the_flash_together_are_refused(build, own_game):
    for file in ("en.txt", "fr.txt"):
        append_to(own_game / file, f"story = {'a' * 15_000}\n")
    copies = [shutil.copytree(own_game, own_game.with_name(f"copy{number}")) for number in range(MOST_GAMES)]
    status, said = build("--games", ",".join(map(str, copies)))
    assert status == 2 and "too big for the chip's flash" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Rounds  # how many", "seems to end in a comment"),
        ("Rounds #à voir", "seems to end in a comment"),
        ("Rounds // todo", "seems to end in a comment"),
        ('"Rounds"', "stands in quotes"),
        ("'Rounds'", "stands in quotes"),
        ("“Rounds”", "stands in quotes"),
        ("How many rounds will you play this evening?", "is cut off in the header"),
        ("Round #{}", None),
        ("Round # 1", None),
        ("C# or F#", None),
        ('"A" or "B"', None),
        ("Players' rounds", None),
    ],
)
def test_a_string_that_will_not_look_as_it_was_meant_is_a_warning(build, own_game, text, warning):
    lines = (own_game / "en.txt").read_text().splitlines()
    line = 1 + next(index for index, each in enumerate(lines) if each.startswith("rounds ="))
    replace_in(own_game / "en.txt", lines[line - 1], f"rounds = {text}")
    status, said = build()
    assert status == 0
    assert said.startswith(f"warning: {own_game}/en.txt:{line}: rounds {warning}") if warning else not said


@pytest.mark.parametrize(
    "call",
    [
        "widgets.header(canvas, canvas.say('long', 1))",
        "draw_clock(canvas, None, title=canvas.say('mime.long'))",
        "widgets.message(canvas, 'long', None)",
    ],
)
def test_a_header_that_a_game_draws_itself_is_measured_in_each_language(build, own_game, call):
    add_module(own_game, f"def draw(canvas):\n    {call}\n")
    append_to(own_game / "en.txt", f"long = {'x' * 20}{{}}\n")
    append_to(own_game / "fr.txt", f"long = {'x' * 40}{{}}\n")
    status, said = build()
    assert status == 0 and said.startswith(f"warning: {own_game}/fr.txt:") and said.count("cut off") == 1
