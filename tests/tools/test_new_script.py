"""The script that `new-game` writes, from a folder outside the checkout to the device."""

import re
import subprocess
import sys

import pytest

from host_sim import play
from host_sim.cli import main
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import run
from tests.helpers import append_to, replace_in
from tests.tools.loopback import FromTheFlash

TURN = ["press go", "press plus 3", "press minus", "hold go", "press plus", "press go"]
# Two teams play two rounds. One count is taken back and given again, and so is the result.
WHOLE_PLAY = ["choose 2", *TURN, "press back", "choose 7", *TURN * 3, "press back", "choose 9"]


@pytest.fixture
def own_game(own_script):
    """For the `build` fixture."""
    return own_script


def test_it_is_short_and_builds_with_no_warning(own_script, build):
    assert sorted(path.name for path in own_script.iterdir()) == [
        "en.txt",
        "game.py",
        "hum.play",
        "icon.png",
        "test_hum.py",
    ]
    assert len([line for line in (own_script / "game.py").read_text().splitlines() if line.strip()]) <= 30
    assert build() == (0, "")


def test_other_languages_are_written_when_asked_for(tmp_path, build, capsys):
    assert main(["new-game", str(tmp_path / "both"), "--language", "fr_CH"]) == 0
    assert sorted(path.name for path in (tmp_path / "both").glob("*.txt")) == ["en.txt", "fr.txt"]
    assert build("--games", str(tmp_path / "both")) == (0, "")
    assert main(["new-game", str(tmp_path / "none"), "--language", "xx"]) == 2
    assert "use one of en, fr" in capsys.readouterr().err and not (tmp_path / "none").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start_in", "sign", "status"), [("inside", "+", 0), ("elsewhere", "+", 0), ("inside", "-", 1)]
)
def test_its_own_test_runs_from_any_folder_and_can_fail(tmp_path, start_in, sign, status):
    folder = tmp_path / "my games" / "hum-along"
    assert main(["new-game", str(folder)]) == 0
    replace_in(folder / "game.py", "+= points", f"{sign}= points")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", folder],
        cwd=folder if start_in == "inside" else tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout


@pytest.mark.slow
def test_it_survives_a_power_cut_at_every_step(new_board, own_script, runtime):
    steady, cut = boards = [new_board(runtime=runtime, games=[own_script]) for _ in range(2)]
    for board in boards:
        play(board, "choose hum\nchoose 2\nchoose 30")
    for step in WHOLE_PLAY:
        for board in boards:
            play(board, step)
            board.wait(5000 if board.status()["clock"] == "running" else 2000)  # the most that may be lost
        play(cut, "power cut")
        expected, found = steady.status(), cut.status()
        if expected["clock"] == "running":  # it comes back paused, with the time of its last save
            assert found.pop("clock") == "paused" and int(found.pop("seconds")) >= int(expected["seconds"]), (
                step
            )
            del expected["clock"], expected["seconds"]
            play(cut, "press go")
        assert found | {"sound": ""} == expected | {"sound": ""}, step
    play(cut, "expect screen=hum.result scores=10,12 winner=2")


@pytest.mark.slow
def test_it_is_flashed_over_the_loopback_and_passes_its_scenario(plug_in, new_board, own_script, capsys):
    usb = plug_in()
    assert main(["flash", "--port", usb.port, "--games", f"all,{own_script}"]) == 0
    assert capsys.readouterr().err == ""
    lines = [line for line in read_scenario(own_script / "hum.play") if not line.text.startswith("games")]
    run(new_board(runtime=FromTheFlash, flash=usb.flash()), lines)


def line_of(path, text):
    return 1 + next(index for index, line in enumerate(path.read_text("utf-8").splitlines()) if text in line)


@pytest.mark.parametrize(
    ("old", "new", "at", "said"),
    [
        ("def play_round", "def play", '"""', "a script needs `def play_round(table):`"),
        ("SETUP =", "EXTRAS = Extras(corrections=(Correctable('a')))\nSETUP =", "EXTRAS", "needs a comma"),
        ("= yield ", "= ", "def play_round", "play_round has no `yield`"),
        ("        table.end()", "        while True: pass", "while", "this loop never ends"),
        (
            "Steps, Table",
            "Steps, Tabel",
            "Tabel",
            "can't be imported: ImportError: cannot import name 'Tabel'",
        ),
        ('"teams", 2, 6', '"teams", 6, 2', "6, 2", "can't be imported: ValueError: teams has no numbers"),
        ('Number("teams", 2, 6)', 'Timer("teams", 2)', '"""', "it can hold only Number, Seconds and Options"),
        ('setup["teams"]', 'setup["team"]', '["team"]', "fails as it starts: KeyError: 'team'"),
        ("words = yield Timer", "words = yield 5, Timer", "yield 5", "TypeError: yield a Timer"),
    ],
)
def test_the_build_refuses_a_mistake_with_its_line(own_script, build, old, new, at, said):
    script = own_script / "game.py"
    replace_in(script, old, new)
    status, complaint = build()
    assert status == 2 and complaint.startswith(f"{script}:{line_of(script, at)}: ") and said in complaint


@pytest.mark.parametrize(("most", "status"), [(12, 0), (16, 2)])
def test_a_setup_that_offers_more_teams_than_fit_is_tried_with_them(own_script, build, most, status):
    script = own_script / "game.py"
    replace_in(script, '"teams", 2, 6', f'"teams", 2, {most}')
    replace_in(
        script, '[0] * table.setup["teams"]', '[0] * table.setup["teams"]; assert len(table.scores) < 13'
    )
    found, said = build()
    assert found == status
    assert said.startswith(f"{script}:{line_of(script, 'table.scores = ')}: ") if status else not said


def test_a_question_with_no_title_is_refused(own_script, build):
    replace_in(own_script / "en.txt", "teams =", "team =")
    status, said = build()
    assert status == 2 and "en.txt has no `teams = TITLE`, so that question will fail" in said


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("kit.Message('bye')", "en.txt has no `bye = TITLE`, so that step has no title"),
        ("kit.Correctable('laps')", "en.txt has no `correct.laps = TITLE`"),
        ("kit.Options('count', ('yes',))", "en.txt has no `count.yes = TEXT`"),
        ("kit.Number('count', 1, 5, none='pass')", "en.txt has no `count.pass = TEXT`"),
    ],
)
def test_the_build_warns_of_a_missing_string(own_script, build, step, said):
    script = own_script / "game.py"
    append_to(script, f"    from tabletimer import kit\n    yield {step}\n")
    status, warning = build()
    assert status == 0 and warning.startswith(f"warning: {script}:{line_of(script, step)}: {said}")


def test_a_step_has_less_room_for_its_title_than_a_question(own_script, build):
    title = "How many of them in all?"
    replace_in(own_script / "en.txt", "rounds = Rounds", f"rounds = {title}")
    assert build() == (0, "")
    replace_in(own_script / "en.txt", "count = Points", f"count = {title}")
    assert "count is cut off in the header" in build()[1]


def test_a_name_in_braces_that_nothing_fills_is_refused(own_script, build):
    (own_script / "fr.txt").write_text("turn = Équipe {equipe}\n", "utf-8")
    status, said = build()
    assert status == 2 and said.startswith(f"{own_script}/fr.txt:") and "nothing can fill {equipe}" in said


@pytest.mark.parametrize(
    "braces",
    [
        "{team:999999999}",
        "{:>9}",
        "{team!a}",
        "{team.real}",
        "{scores[0]}",
        "{team:{round}}",
        "{999}",
        "{ team }",
    ],
)
def test_more_than_a_name_in_braces_is_refused(own_script, build, braces):
    replace_in(own_script / "en.txt", "{team}", braces)
    status, said = build()
    assert status == 2 and said.startswith(f"{own_script}/en.txt:5: the box can't fill {braces}")


@pytest.mark.parametrize("step", ["count", "rounds"])
def test_a_step_may_be_named_after_its_game(new_board, own_script, step):
    def picture():
        board = new_board(games=[own_script])
        play(board, "choose hum\npress go 2" + ("\npress go 2\nhold go" if step == "count" else ""))
        return board.picture()

    append_to(own_script / "en.txt", f"{step}.note = A note\n")
    before = picture()
    for file in ("game.py", "en.txt"):
        path = own_script / file
        path.write_text(re.sub(rf"\b{step}\b", "hum", path.read_text("utf-8")), "utf-8")
    assert picture() == before


def add_words(script, count):
    append_to(script / "game.py", f"WORDS = {tuple(f'word number {number}' for number in range(count))}\n")


@pytest.mark.parametrize(("count", "status", "said"), [(350, 0, "may be too big"), (800, 2, "is too big")])
def test_a_script_has_less_memory_than_another_game(own_script, build, count, status, said):
    add_words(own_script, count)
    found, complaint = build()
    assert found == status and f"game.py: the game {said} for the chip" in complaint


def test_the_biggest_list_of_words_that_gives_no_warning_fits(new_board, micropython32, own_script, build):
    add_words(own_script, 240)
    assert build() == (0, "")
    board = new_board(runtime="micropython32", games=["all", own_script])
    play(board, "choose hum\nhold go\n" + "\n".join(TURN) + "\nwait 2s\npower cut\nexpect scores=3,0")
    play(board, "hold back\npress go\nchoose sheet\nexpect entry=3")
