"""Text that is too wide goes on to a new line."""

import pytest

from tests.helpers import loaded

CANVAS, FONTS = loaded("ui.canvas"), loaded("ui.fonts")


@pytest.mark.parametrize(
    ("text", "widest", "lines"),
    [
        ("one two", "one two", ["one two"]),
        ("one two one", "one two", ["one two", "one"]),
        ("one|two one two", "one two", ["one", "two one", "two"]),
        ("a overlong a", "one", ["a", "overlong", "a"]),
        ("à vous été !", "à vous été", ["à vous", "été !"]),
        ("", "one", [""]),
    ],
)
def test_lines_break_at_spaces(new_board, runtime, text, widest, lines):
    board = new_board(runtime=runtime)
    call = f"{CANVAS}.wrapped({FONTS}.SMALL, {text!r}, {FONTS}.SMALL.measure({widest!r}))"
    assert board.evaluate(f"{call} == {lines!r}")
