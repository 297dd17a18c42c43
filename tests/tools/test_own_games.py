"""A stranger's game folder, from `new-game` to the device."""

import shutil

import pytest
from PIL import Image

from boards.build import bundle
from boards.profiles.profile import load_profile
from host_sim import play
from host_sim.cli import main
from host_sim.live.start import desktop_language
from tests.helpers import append_to, loaded, play_on, replace_in

TO_SCORE = "choose mime\nhold go\npress go\nhold go\n"


@pytest.mark.parametrize("name", ["mime", "Hum-and_Mime2"])
def test_a_new_game_passes_its_scenario_from_anywhere(tmp_path, runtime, capsys, name):
    folder = tmp_path / "my games" / name
    assert main(["new-game", str(folder)]) == 0
    assert main(["replay", str(folder / f"{name.lower()}.play"), "--runtime", runtime]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["timer", "pilule", "my game", "été", "2048", "mime"])
def test_new_game_refuses_a_bad_name_and_overwrites_nothing(own_game, capsys, name):
    append_to(own_game / "en.txt", "mine = kept\n")
    assert main(["new-game", str(own_game.with_name(name))]) == 2
    assert name in capsys.readouterr().err
    assert [path.name for path in own_game.parent.iterdir()] == ["mime"]
    assert "kept" in (own_game / "en.txt").read_text()


def test_home_lists_the_games_in_the_order_given(new_board, own_game):
    board = new_board(games=f" Pilule, {own_game},gribouille")
    for name in ("pilule", "mime", "gribouille", "timer", "settings"):
        play(board, f"expect choice={name}\npress plus")


def test_all_stands_for_the_shipped_games_that_are_not_named(firmware_copy):
    assert list(bundle.choose_games("pilule,all"))[:2] == ["pilule", "gribouille"]
    shutil.rmtree(firmware_copy / "tabletimer/games/gribouille")
    assert next(iter(bundle.choose_games("all", firmware_copy))) == "pilule"


def test_a_copy_of_a_shipped_game_is_a_game_of_its_own(new_board, tmp_path):
    copy = shutil.copytree(bundle.shipped_games()["pilule"], tmp_path / "twin")
    board = new_board(games=["pilule", copy])
    play(
        board,
        "choose twin\nchoose 6\nhold go\nhold back\nchoose pilule\nexpect screen=pilule.players choice=4",
    )


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("rules.py", b"x = 1\ndef broken(:\n", "rules.py:2: syntax error"),
        ("rules.py", b"match 1:\n    case 1: pass\n", "rules.py:1: MicroPython can't compile"),
        ("rules.py", "\nNAME = '象棋'\n".encode(), "rules.py:2: no font has the letter '象'"),
        ("rules.py", b"\nfrom typing import Any\n", "rules.py:2: MicroPython has no typing"),
        ("screens.py", b"x = 1\n", "screens.py:1: it must name its game's class"),
        ("icon.png", b"not a picture", "icon.png: it can't be read as a picture"),
        ("icon.png", Image.new("1", (64, 64), 1), "icon.png: it is 64x64 pixels, but an icon must be 32x32"),
        ("icon.png", Image.new("1", (32, 32)), "icon.png: nothing in it would light up"),
        ("board.png", Image.new("1", (200, 8), 1), "board.png: it is 200x8 pixels"),
        ("en.txt", "title = Mime\nmask = 🎭\n".encode(), "en.txt:2: no font has the letter '🎭'"),
        ("en.txt", b"rounds = Rounds\n", "en.txt:1: it needs a line like `title"),
        ("en.txt", b"title = Mime\nplay = Round {\n", "en.txt:2: a value's place is written {}"),
        ("fr.txt", b"title = Mime\nrounds: Manches\n", "fr.txt:2: can't understand"),
        ("fr.txt", b"score = {} points\n", "fr.txt:1: score has more {} than the English"),
    ],
)
def test_the_build_refuses_a_mistake_with_its_file_and_cause(build, own_game, tmp_path, file, content, said):
    (own_game / file).write_bytes(content) if isinstance(content, bytes) else content.save(own_game / file)
    status, complaint = build()
    assert status == 2 and complaint.startswith(f"{own_game}/{said}")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("games", "said"),
    [
        ("pilul", "did you mean pilule?"),
        ("pilule,pilule", "listed twice"),
        (" , ", "no game is listed"),
        (".", "missing"),
    ],
)
def test_a_bad_list_is_refused(build, monkeypatch, tmp_path, games, said):
    monkeypatch.chdir(tmp_path)
    status, complaint = build("--games", games)
    assert status == 2 and said in complaint


@pytest.mark.parametrize("name", ["pilule", "settings", "home"])
def test_a_clashing_name_is_refused(build, own_game, name):
    folder = own_game.rename(own_game.with_name(name))
    status, complaint = build("--games", f"all,{folder}")
    assert status == 2 and complaint.startswith(f"{folder}: the name {name} clashes")


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace(" = ", "= ").encode(),
        lambda text: text.replace(" = ", "      =\t").encode(),
        lambda text: text.replace("\n", "  \r\n\r\n  ").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("é", "e\u0301").encode(),
        lambda text: text.replace("rounds", "Rounds").replace("score", "mime.score").encode(),
    ],
)
def test_how_a_language_file_is_typed_or_saved_makes_no_difference(own_game, retyped):
    replace_in(own_game / "fr.txt", "Manches", "Étapes jouées")
    before, warnings = bundle.build(load_profile(), games=[own_game]), []
    (own_game / "fr.txt").write_bytes(retyped((own_game / "fr.txt").read_text("utf-8")))
    assert bundle.build(load_profile(), games=[own_game], warn=warnings.append) == before
    assert warnings == []


def test_what_editors_and_systems_leave_about_is_passed_over(own_game, firmware_copy):
    before = bundle.build(load_profile(), firmware_copy, [own_game])
    for folder in (
        own_game,
        *(firmware_copy / "tabletimer" / name for name in ("ui/languages", "ui/glyphs", "rules")),
    ):
        for name in (
            "._rules.py",
            "._fr.txt",
            ".DS_Store",
            "en.txt~",
            "#screens.py#",
            "._icon.png",
            "Thumbs.db",
        ):
            (folder / name).write_bytes(b"\0\5\26\7")
        (folder / ".#rules.py").symlink_to("nowhere")
    assert bundle.build(load_profile(), firmware_copy, [own_game]) == before


def test_a_missing_string_is_shown_in_english_with_a_warning(new_board, build, own_game):
    replace_in(own_game / "fr.txt", "rounds = Manches", "")
    assert build() == (0, f"warning: {own_game}/fr.txt: English is shown for rounds\n")
    boards = [new_board(games=[own_game], language=language) for language in ("en", "fr")]
    for board in boards:
        play(board, "choose mime")
    english, french = ([board.picture().crop((0, top, 128, top + 8)) for top in (0, 56)] for board in boards)
    assert english[0] == french[0] and english[1] != french[1]


@pytest.mark.parametrize("letter", ["&", "@", "ñ", "Ж", "♥", "’"])
def test_any_letter_of_a_title_is_drawn(new_board, own_game, letter):
    plain = new_board(games=[own_game]).picture()
    replace_in(own_game / "en.txt", "title = Mime", f"title = Mime{letter}")
    assert new_board(games=[own_game]).picture() != plain


def test_every_font_has_a_minus_sign(board):
    fonts = board.evaluate(loaded("ui.fonts"))
    for font in (fonts.SMALL, fonts.TEXT, fonts.BOLD, fonts.MEDIUM, fonts.TALL, fonts.BIG):
        assert font.width(font.glyphs("-3")) > font.width(font.glyphs("3"))


def test_a_black_icon_on_a_clear_ground_is_drawn_in_light(new_board, own_game):
    icon = Image.new("RGBA", (32, 32))
    icon.paste((0, 0, 0, 255), (8, 8, 12, 12))
    icon.save(own_game / "icon.png")
    assert new_board(games=[own_game]).picture().crop((4, 20, 36, 52)).getbbox() == (8, 8, 12, 12)


def test_a_game_with_no_setup_goes_straight_to_its_play(new_board, own_game, runtime):
    append_to(
        own_game / "screens.py",
        "RoundsGame.questions = ()\nRoundsGame.new_play = lambda self: RoundsPlay(1)\n",
    )
    board = new_board(runtime=runtime, games=[own_game])
    play(board, "choose mime\nexpect screen=mime.play\npress back\nexpect screen=home\npress go\nchoose new")
    play(
        board,
        "press go\nhold go\nchoose 3\nexpect screen=mime.result\npress go\nexpect screen=mime.play total=0",
    )


def test_counting_by_twos_outlives_a_power_cut(new_board, own_game):
    code = """
def _count(self, direction):
    self.counted.append(2 * direction)
    return events.WORD
RoundsPlay._count = _count
RoundsPlay.status = lambda self: {"sum": sum(self.counted)}
"""
    append_to(own_game / "rules.py", code)
    board = new_board(games=[own_game])
    play(
        board, "choose mime\nhold go\npress go\npress plus 110\npress go\nwait 2s\npower cut\nexpect sum=220"
    )


def test_a_game_reads_a_save_of_its_earlier_layout_and_an_older_game_sets_a_newer_aside(new_board, own_game):
    board = new_board(games=[own_game])
    play(board, TO_SCORE + "choose 4\nwait 2s")
    first_rules = (own_game / "rules.py").read_text()
    append_to(own_game / "screens.py", "RoundsGame.layout = 2\n")
    replace_in(own_game / "rules.py", "return [self.position]", "return [7, self.position]")
    replace_in(
        own_game / "rules.py",
        "        self.position = r",
        "        reader.layout > 1 and reader.one_of([7])\n        self.position = r",
    )
    board.install([own_game])
    play(board, "expect total=4\npress go\nhold go\nchoose 1\nwait 2s\npower cut\nexpect total=5")
    (own_game / "rules.py").write_text(first_rules)
    append_to(own_game / "screens.py", "RoundsGame.layout = 1\n")
    board.install([own_game])
    play(board, "expect screen=notice.damaged")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("rules.py", "import no_such_module"),
        ("screens.py", "RoundsGame.open = None"),
        ("screens.py", "RoundsGame.draw_play = None"),
        ("screens.py", "RoundsGame.leave = lambda self: self._play and 1 / 0"),
        ("rules.py", "RoundsPlay._write = None"),
        ("rules.py", "RoundsPlay._write = lambda self: [1] * 5000"),
        ("rules.py", "RoundsPlay._confirm = None"),
        ("en.txt", None),
    ],
)
def test_a_game_that_raises_says_so_and_leaves_the_rest_working(new_board, own_game, runtime, file, code):
    append_to(own_game / file, code) if code else replace_in(own_game / file, "rounds =", "typo =")
    board = new_board(runtime=runtime, games=["pilule", own_game])
    play(board, "choose pilule\nhold go\nhold back")
    for step in [*TO_SCORE.splitlines(), "hold back"]:
        play_on(board, step)
        if board.crashes:
            break
    play(board, "expect screen=notice.broken\npress go\nchoose pilule\nchoose continue\nwait 2s")
    play(board, "power cut\nexpect screen=pilule.turn")


def test_a_game_that_breaks_under_its_play_boots_to_home_and_keeps_its_save(new_board, own_game):
    board = new_board(games=[own_game])
    play(board, TO_SCORE + "choose 4\nwait 2s")
    append_to(own_game / "rules.py", "1 / 0\n")
    board.install([own_game])
    play(board, "expect screen=notice.broken\npress go\nexpect screen=home\nwait 2s")
    replace_in(own_game / "rules.py", "1 / 0\n", "")
    board.install([own_game])
    play(board, "expect total=4")


def test_language_sets_only_a_new_devices(new_board, build):
    board = new_board(language="fr")
    play(board, "choose settings\nchoose language\nexpect choice=fr\nchoose en\nwait 2s\npower cut")
    play(board, "choose settings\nchoose language\nexpect choice=en")
    assert build("--language", "FR") == (0, "")
    assert build("--language", "xx") == (2, "there is no language 'xx'; use one of en, fr\n")


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "fr_CH.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "de:fr"}, "fr"),
        ({}, "en"),
    ],
)
def test_the_simulator_follows_the_desktops_language(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert desktop_language() == language


def test_arguments_can_still_be_passed_by_name(new_board, micropython, own_game):
    code = """
from tabletimer.rules.numbers import clamp
shadowed = 5
def _sum(first, second, shadowed=0):
    return first - second + shadowed
RoundsPlay.status = lambda self: {
    "sum": [_sum(second=1, first=3), _sum(1, **{"second": 7}), clamp(9, high=4, low=0), shadowed]
}
"""
    append_to(own_game / "rules.py", code)
    play(new_board(runtime="micropython", games=[own_game]), "choose mime\nhold go\nexpect sum=2,-6,4,5")


def test_a_device_keeps_the_language_that_it_was_built_with(new_board):
    board = new_board(language="fr")
    board.wait(2000)
    play(new_board(flash=board.flash), "choose settings\nchoose language\nexpect choice=fr")


def test_the_build_warns_of_a_question_without_a_title_and_passes_over_what_is_not_the_game(build, own_game):
    replace_in(own_game / "en.txt", "rounds =", "round =")
    for path in (own_game / "venv" / "pyvenv.cfg", own_game / "venv" / "x.py", own_game / "tests" / "x.py"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("not Python")
    status, said = build()
    assert status == 0 and "en.txt has no `rounds = TITLE`" in said


def test_a_save_that_trips_the_game_up_is_set_aside_so_that_it_can_be_played(new_board, own_game):
    board = new_board(games=[own_game])
    play(board, TO_SCORE + "choose 4\nwait 2s")
    append_to(own_game / "rules.py", "        self.words = [(0, 1)[points] for points in self.points]\n")
    board.install([own_game])
    play(board, "expect screen=notice.damaged\npress go 2\nexpect screen=mime.rounds")


def test_nothing_is_left_out_of_a_big_number_or_a_word_for_zero(new_board, own_game):
    append_to(own_game / "en.txt", "rounds.no-limit = No limit\n")
    question = 'NumberQuestion("rounds", range(10), 0, "no-limit")'
    append_to(
        own_game / "screens.py",
        f"from tabletimer.rules.numbers import NumberQuestion\nRoundsGame.questions = ({question},)\n",
    )
    board = new_board(games=[own_game])
    play(board, "choose mime")
    left, _, right, _ = board.picture().crop((0, 17, 128, 55)).getbbox()
    assert right - left > 40
    widgets, canvas = board.evaluate(f"{loaded('ui.widgets')}, app.canvas")
    frames = set()
    for text in ("020", "0/20", "+020", "020%", -64, "?"):
        canvas.fill(0)
        widgets.big_number(canvas, text)
        frames.add(bytes(canvas.frame))
    assert len(frames) == 6


def test_a_picture_may_be_named_after_its_game(new_board, own_game):
    Image.new("1", (5, 3), 1).save(own_game / "mime.png")
    append_to(
        own_game / "screens.py",
        "RoundsGame.draw_play = lambda self, canvas, play: canvas.stamp(canvas.picture('mime'), 10, 20)",
    )
    board = new_board(games=[own_game])
    play(board, "choose mime\nhold go")
    assert board.picture().getbbox() == (10, 20, 15, 23)
