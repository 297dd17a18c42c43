import os
import shutil

import pytest
from hypothesis import Phase, settings

from boards.build.bundle import FIRMWARE
from boards.build.new_game import write_new_game
from host_sim import Board
from host_sim.cli import main
from host_sim.virtual.on_micropython import (
    HOW_TO_GET,
    HOW_TO_GET_32_BITS,
    find_micropython,
    find_micropython32,
)
from tests.helpers import GAMES, ROOT, need

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
pytest.register_assert_rewrite("tests.every_scenario", "tests.saved_files")
# Shrinking a failure takes minutes, and its seed or steps already reproduce it.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, phases=[Phase.generate])
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that need more than Python's packages, so that `make quick` can leave them out."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if (
            {"micropython", "micropython32", "openscad"} & set(item.fixturenames)
            or parameters.get("runtime") == "micropython"
            or item.path.is_relative_to(ROOT / "tests" / "web")
            or item.path.is_relative_to(ROOT / "tests" / "sweeps")
        ):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def micropython():
    return need(find_micropython(), HOW_TO_GET)


@pytest.fixture(scope="session")
def micropython32():
    return need(find_micropython32(), HOW_TO_GET_32_BITS)


@pytest.fixture(scope="session")
def openscad():
    return need(shutil.which("openscad"), "install OpenSCAD to check the case")


@pytest.fixture(params=["cpython", "micropython"])
def runtime(request):
    if request.param == "micropython":
        request.getfixturevalue("micropython")
    return request.param


@pytest.fixture
def new_board():
    boards = []

    def make(*arguments, **options):
        boards.append(Board(*arguments, **options))
        return boards[-1]

    yield make
    for board in boards:
        board.close()


@pytest.fixture
def board(new_board):
    board = new_board()
    yield board
    assert board.crashes == 0, board.console


@pytest.fixture
def firmware_copy(tmp_path):
    """A firmware that a test may add to."""
    return shutil.copytree(FIRMWARE, tmp_path / "firmware", ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture
def own_game(tmp_path):
    """A stranger's game of two classes, `Play` and `Game`."""
    return shutil.copytree(GAMES / "mime", tmp_path / "mime")


@pytest.fixture
def own_script(tmp_path):
    """A folder as `tabletimer new-game` writes it."""
    return write_new_game(tmp_path / "my games" / "hum").parent


@pytest.fixture
def build(own_game, tmp_path, capsys):
    """Runs `tabletimer build` on that game, and gives its exit status and its complaints."""

    def run(*options):
        status = main(["build", "--out", str(tmp_path / "out"), "--games", str(own_game), *options])
        return status, capsys.readouterr().err

    return run


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("host_sim.live.start.default_folder", lambda: tmp_path / "data/tabletimer/saves")
