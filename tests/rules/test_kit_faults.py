"""Corners of the kit that only a game of somebody's own reaches."""

from host_sim import play
from tests.helpers import write_script


def board_with(new_board, folder, strings):
    board = new_board(
        games=[write_script(folder, 'def play_round(table):\n    yield Message("ask")', strings)]
    )
    play(board, "press go")
    return board


def test_a_string_that_is_named_after_its_game_is_found(new_board, tmp_path):
    strings = "ask = Question\nask.note = Some words"
    named, other = (board_with(new_board, tmp_path / name, strings) for name in ("ask", "other"))
    assert named.picture() == other.picture()
    assert named.picture().crop((0, 16, 128, 56)).getbbox()


def test_a_long_header_is_set_smaller_and_then_ends_in_dots(new_board, tmp_path):
    def header(title):
        board = board_with(new_board, tmp_path / f"game{len(title)}", f"ask = {title}\nask.aside = Round 1")
        return board.picture().crop((0, 0, 128, 15))

    words = "Who guessed right"
    assert header(words) != header(words[:-1])  # its last letter shows
    cut = header(words + " in the very last round?")
    assert any(cut == header((words + " in the")[:length] + "...") for length in range(16, 24))
