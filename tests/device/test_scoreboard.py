"""Totals, entries and big words, at every size: whole, on the display, and clear of each other."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.inspector import Inspector, lit_pixels


class Screen:
    def __init__(self, board):
        for name in ("scoreboard", "big_word", "widgets", "places", "fonts"):
            setattr(self, name, board.evaluate(f"__import__('tabletimer.ui.{name}', None, None, ['*'])"))
        self.inspector = Inspector(board)
        self.canvas = self.inspector.canvas
        self.canvas.fill(0)

    def pixels(self):
        return lit_pixels(self.canvas.frame, 128)

    def texts(self):
        """Of the picture that was just drawn, which must have no fault. The next starts blank."""
        texts = [text for text, *_ in self.inspector.texts]
        self.canvas.fill(0)
        assert not self.inspector.faults
        return texts


@pytest.fixture
def screen(board):
    return Screen(board)


def entry(value):
    return SimpleNamespace(value=value, first_place_value=10, place_value=10)


@pytest.mark.parametrize("players", range(1, 13))
def test_totals_of_six_digits_are_shown_whole(screen, players):
    board, canvas = screen.scoreboard, screen.canvas
    for total in (55, -555, 5555, 55_555, 999_999, -999_999):
        totals = [total] * players
        on_board = players <= 10 or total != -999_999
        board.draw_board(canvas, totals, 42, players, [1])
        assert screen.texts().count(str(total) if on_board else "-999k") == players
        board.draw_winners(canvas, "team", totals, [players])
        assert screen.texts().count(str(total) if on_board else "-999k") == players
        for value in (20, -999, 99_999):
            board.draw_entry(canvas, entry(value), totals, 1, [1, players])
            texts = screen.texts()
            assert str(value) in texts
            if players <= 10 or len(str(total)) <= 4:
                assert texts.count(str(total)) == players


def test_a_total_that_fits_nowhere_is_seen_to_be_cut(screen):
    screen.scoreboard.draw_board(screen.canvas, [10**30] * 8, 42)
    assert screen.texts().count("100000000..") == 8


@pytest.mark.parametrize(("players", "in_last_column"), [(2, 2), (3, 3), (4, 4), (8, 4), (10, 5), (12, 4)])
def test_two_dark_rows_lie_between_totals(screen, players, in_last_column):
    screen.scoreboard.draw_board(screen.canvas, [88] * players, 42)
    pixels = screen.pixels()
    right = max(x for x, _ in pixels)
    rows = sorted({y for x, y in pixels if x > right - 4})
    gaps = [below - above - 1 for above, below in pairwise(rows) if below > above + 1]
    assert all(gap >= 2 for gap in gaps) and len(gaps) == in_last_column - 1
    assert rows[0] > 16 and rows[-1] < 55


@pytest.mark.parametrize(("total", "stays"), [(99_999, True), (-999_999, False)])
def test_the_badge_gives_way_to_long_totals(screen, total, stays):
    screen.scoreboard.draw_badge(screen.canvas, 8)
    badge = screen.pixels()
    screen.scoreboard.draw_board(screen.canvas, [total] * 8, 42)
    drawn = screen.pixels()
    screen.canvas.fill(0)
    screen.scoreboard.draw_board(screen.canvas, [total] * 8, 42)
    assert drawn == screen.pixels() | (badge if stays else set())


def test_a_player_who_is_out_is_struck_through(screen):
    def struck_rows(out):
        screen.canvas.fill(0)
        screen.scoreboard.draw_entry(screen.canvas, entry(0), [1, 2, 3, 4], 1, [], out=out)
        pixels = screen.pixels()
        return [y for y in range(64) if all((x, y) in pixels for x in range(92, 112))]

    assert (struck_rows(()), struck_rows((2, 4))) == ([], [31, 51])


@pytest.mark.parametrize("value", [99_999, 999_999, -999_999])
def test_a_long_answer_stays_clear_of_its_note(screen, value):
    screen.places.draw_places(screen.canvas, entry(value), screen.fonts.TALL, screen.widgets.NUMBER_MIDDLE)
    screen.widgets.side_note(screen.canvas, "HH|HH|HH")
    assert str(value) in screen.texts()
    screen.widgets.big_number(screen.canvas, value, "HH|HH|HH")
    assert str(value) in screen.texts()


@pytest.mark.parametrize(
    ("text", "font", "scale"), [("W", "BOLD", 3), ("É", "BOLD", 3), ("Animals", "BOLD", 2)]
)
def test_a_big_word_is_its_letters_enlarged(screen, text, font, scale):
    def from_corner(pixels):
        left, top = map(min, zip(*pixels, strict=True))
        return {(x - left, y - top) for x, y in pixels}

    screen.canvas.write(getattr(screen.fonts, font), text, 0, 20)
    small = from_corner(screen.pixels())
    screen.canvas.fill(0)
    screen.big_word.draw_big_word(screen.canvas, text)
    assert all(16 <= y <= 55 for _, y in screen.pixels())
    assert from_corner(screen.pixels()) == {
        (x * scale + dx, y * scale + dy) for x, y in small for dx in range(scale) for dy in range(scale)
    }


@pytest.mark.parametrize(
    "text", ["", "Things that you find in a kitchen drawer", "Anticonstitutionnellement"]
)
def test_a_text_too_long_to_enlarge_is_wrapped(screen, text):
    screen.big_word.draw_big_word(screen.canvas, text)
    assert all(16 <= y <= 55 for _, y in screen.pixels())
    assert " ".join(screen.texts()) == text
