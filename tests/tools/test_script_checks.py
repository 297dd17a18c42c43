"""What the build finds in a script without running it: texts that do not fit, and lost corrections."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards.build import bundle, fitting
from boards.build.fonts import Fonts
from boards.build.program import Program
from boards.errors import UserError
from host_sim import Board
from tests.helpers import loaded, write_script

PACKAGE = bundle.FIRMWARE / bundle.PACKAGE
FIVE_WORDS = "seconds before everybody changes places"


def warnings_of(tmp_path, line, strings="", french=None, extras=""):
    folder = write_script(
        tmp_path / "hum", f"def play_round(table):\n    {line}\n{extras}", "a = A\n" + strings
    )
    if french:
        (folder / "fr.txt").write_text(f"title = Test\na = A\n{french}\n", "utf-8")
    warnings = []
    Program(PACKAGE, warnings.append).add_game("hum", folder)
    return [each.removeprefix(f"{folder}/") for each in dict.fromkeys(warnings) if "icon.png" not in each]


@pytest.mark.parametrize(
    ("step", "key", "fits", "too_long", "said"),
    [
        (
            "Number('a', 0, 9)",
            "a.note",
            "seconds before everybody changes",
            FIVE_WORDS,
            "5 lines, where 4 fit",
        ),
        ("Seconds('a', note='b')", "b", "for each team", "for championships", "'championships' is too wide"),
        ("Number('a', 1, 9, none='no')", "a.no", "No limit to it at all", "A|B|C", "3 lines, where 2 fit"),
        ("Message('a')", "a.note", FIVE_WORDS, f"{FIVE_WORDS} {FIVE_WORDS}", "lines, where 3 fit"),
        ("Message('a', f'rule{table.round}')", "rule2", FIVE_WORDS, "A|B|C|D", "4 lines, where 3 fit"),
        ("Timer('a', 9, note='b' if table.round else 'c')", "c", "A|B|C", "A|B|C|D", "4 lines, where 3 fit"),
        ("Timer('a', 9)", "a.counted", "words", "good answers", "under the count"),
        ("Options('a', ('b',))", "a.b", "Half time, points x2", FIVE_WORDS, "in the list"),
        ("Counter('a')", "a.hint", "Ⓖ go on to the next|↶ back a step", f"Ⓖ|{FIVE_WORDS}", "in the hint"),
        ("Message('a')", "result.note", "You all won the game", FIVE_WORDS + " again", "on the result"),
    ],
)
def test_a_text_that_does_not_fit_is_named_in_its_language(tmp_path, step, key, fits, too_long, said):
    (warning,) = warnings_of(tmp_path, f"yield {step}", f"{key} = {fits}", f"{key} = {too_long}")
    assert warning.startswith(f"fr.txt:3: {key} does not fit") and said in warning


@pytest.mark.parametrize(
    ("step", "extras"),
    [
        ("Number('a', 0, 9, draw=print)", ""),
        ("Number('a', 0, 9)", "EXTRAS = Extras(screens={'a': print})"),
        ("Number('a', 0, 9)", "EXTRAS = Extras(screens=SCREENS)"),
    ],
)
def test_a_text_that_the_script_draws_itself_is_not_measured(tmp_path, step, extras):
    assert warnings_of(tmp_path, f"yield {step}", f"a.note = {FIVE_WORDS}", extras=extras) == []


def test_the_note_of_a_question_in_a_game_of_two_classes_is_measured(own_game, build):
    with (own_game / "en.txt").open("a") as strings:
        strings.write(f"rounds.note = {FIVE_WORDS}\n")
    assert "rounds.note does not fit beside the number" in build()[1]


def test_a_counter_needs_a_title_but_yes_and_no_need_no_strings(tmp_path):
    assert warnings_of(tmp_path, "yield Options('a', (True, False))") == []
    assert "en.txt has no `life = TITLE`" in warnings_of(tmp_path, "yield Counter('life')")[0]


def test_the_build_wraps_as_the_box_does():
    fonts = Fonts(PACKAGE / "ui" / "glyphs")
    with Board() as board:
        wrapped, font = board.evaluate(f"{loaded('ui.canvas')}.wrapped, {loaded('ui.fonts')}.TEXT")

        @given(
            st.lists(st.sampled_from(["a", "word", "Windmill", "!", ":", "|", ""]), max_size=12),
            st.integers(20, 128),
        )
        def agree(words, width):
            text = " ".join(words)
            assert fitting.wrapped(fonts, "text", text, width) == wrapped(font, text, width)

        agree()


def test_a_second_name_for_the_scores_is_pointed_out(tmp_path):
    assert warnings_of(tmp_path, "mine = table.scores; mine[0] += yield Message('a')") == [
        "game.py:3: mine would not see a correction; write `table.scores` each time"
    ]
    assert warnings_of(tmp_path, "best = max(table.scores); yield Message('a')") == []


CORRECTABLE = "EXTRAS = Extras(corrections=(Correctable('scores'), Correctable('lives', range(9))))"


@pytest.mark.parametrize(
    "line",
    [
        "table.lives += yield Message('a')",
        "table.lives[0] -= 2 * (yield Message('a'))",
        "table.lives += yield from turn(table)",
        "table.lives = table.lives + (yield Message('a'))",
    ],
)
def test_adding_a_step_straight_to_a_correctable_field_is_refused(tmp_path, line):
    with pytest.raises(
        UserError, match=r"game.py:3: .* `points = yield ...`, and then `table.lives \+= points`"
    ):
        warnings_of(tmp_path, line, extras=CORRECTABLE)


@pytest.mark.parametrize(
    "line",
    [
        "table.scores[0] += yield Message('a')",
        "table.words += yield Message('a')",
        "table.lives = yield Number('a', 0, 9, default=table.lives)",
        "points = yield Message('a'); table.lives += points",
    ],
)
def test_what_keeps_a_correction_is_built(tmp_path, line):
    assert warnings_of(tmp_path, line, "correct.lives = Lives", extras=CORRECTABLE) == []
