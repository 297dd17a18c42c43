import subprocess
import sys
import zipfile

import pytest

from boards.profiles.profile import built_in_names
from host_sim.cli import main
from host_sim.live.start import VIEWS
from host_sim.virtual.board import RUNTIMES
from tests.helpers import ROOT, SCENARIOS

ONE_GAME = ("--games", "dice")  # quicker to build than all


def command(*arguments, cwd=ROOT):
    return subprocess.run(
        [sys.executable, "-m", "host_sim", *arguments],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["dance"],
        ["replay"],
        ["sim", "--board", "arduino"],
        ["sim", *ONE_GAME, "--record", "/no/such/folder/a.play"],
        ["sim", *ONE_GAME, "--view", "terminal"],
        ["replay", "README.md", "--runtime", "pypy"],
        ["build", *ONE_GAME, "--out", "README.md/x"],
        ["build", *ONE_GAME, "--out", "firmware"],
        ["check", "--seconds", "nan"],
        ["flash", *ONE_GAME, "--port", "/no/such/port"],
        ["flash", *ONE_GAME, "--port", "/no/such/port", "--image", "no-such.bin"],
    ],
)
def test_a_bad_argument_gets_one_line(arguments):
    done = command(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr


@pytest.mark.slow
def test_with_no_screen_and_no_terminal_sim_plays_a_demo_of_both_games(tmp_path):
    done = command("sim")
    assert done.returncode == 0
    assert "gribouille.result" in done.stdout and "pilule.result" in done.stdout and "⣿" in done.stdout
    assert not (tmp_path / "data").exists()


def test_boards_lists_every_profile(capsys):
    assert main(["boards"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == built_in_names()


@pytest.mark.slow
def test_the_wheel_alone_simulates_replays_and_builds(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    where = "import host_sim, boards.build.bundle; print(host_sim.__file__, boards.build.bundle.FIRMWARE)"
    found = subprocess.run([sys.executable, "-c", where], cwd=site, capture_output=True, text=True).stdout
    assert found.count(str(site)) == 2
    for arguments in (
        ["sim"],
        ["replay", SCENARIOS / "games/slips.play"],
        ["new-game", tmp_path / "mime"],
        ["replay", tmp_path / "mime" / "mime.play"],
        ["build", "--out", tmp_path / "out", "--games", f"all,{tmp_path / 'mime'}"],
    ):
        done = command(*arguments, cwd=site)
        assert done.returncode == 0, done.stderr
    assert (site / "boards/flash/on_board/survey.py").exists() and (
        site / "boards/case/dimensions.scad"
    ).exists()


def without_littlefs(*arguments, python="sys.version_info"):
    """The version is changed after the imports, some of which look at it."""
    script = (
        "import sys; sys.modules['littlefs'] = None; from host_sim import cli; why = cli._why_missing\n"
        f"def newer(module): sys.version_info = {python}; return why(module)\n"
        "cli._why_missing = newer; sys.exit(cli.main())"
    )
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], cwd=ROOT, capture_output=True, text=True
    )


@pytest.mark.slow
def test_building_and_flashing_need_no_littlefs(tmp_path):
    assert without_littlefs("build", *ONE_GAME, "--out", tmp_path).returncode == 0
    assert "there is no port" in without_littlefs("flash", *ONE_GAME, "--port", "/no/such/port").stderr


@pytest.mark.parametrize(
    ("python", "remedy"), [((3, 15, 0), "Python 3.15 is too new"), ((3, 14, 2), "install Table Timer again")]
)
def test_a_missing_package_is_explained_in_one_line(python, remedy):
    done = without_littlefs("sim", python=python)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "package littlefs" in done.stderr and remedy in done.stderr


@pytest.mark.parametrize(("arguments", "names"), [("sim", VIEWS), ("replay", RUNTIMES)])
def test_the_help_offers_every_view_and_runtime(capsys, arguments, names):
    with pytest.raises(SystemExit):
        main([arguments, "--help"])
    assert "{" + ",".join(names) + "}" in capsys.readouterr().out
