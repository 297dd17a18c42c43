import ast
import re

import pytest

from boards.build.bundle import FIRMWARE, shipped_games
from boards.build.folders import files_in

PACKAGE = FIRMWARE / "tabletimer"
MAY_IMPORT = {
    "rules": {"rules", "saving", "binascii", "hashlib", "struct", "micropython"},
    "ui": {"ui", "rules", "framebuf", "array", "struct", "binascii", "micropython"},
    "screens": {
        "screens",
        "ui",
        "rules",
        "saving",
        "catalogue",
        "overlay",
        "micropython",
        "random",
        "VERSION",
    },
    "hardware": {"hardware", "overlay", "machine", "esp32", "os", "time", "micropython", "adafruit_ssd1306"},
}


def imports_of(path):
    """Those that happen at run time: a layer of the firmware, or a module outside it."""
    tree = ast.parse(path.read_text("utf-8"))
    tree.body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.dump(node.test))
    ]
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            names += [f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".") for alias in node.names]
    return {name.removeprefix("tabletimer.").partition(".")[0] for name in names}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    assert set().union(*map(imports_of, (PACKAGE / layer).rglob("*.py"))) <= MAY_IMPORT[layer]


def test_only_the_hardware_layer_and_the_loader_touch_the_chip_and_nothing_knows_of_the_simulator():
    outside = set().union(*map(imports_of, {*PACKAGE.glob("*.py"), FIRMWARE / "main.py"}))
    assert not outside & {"machine", "esp32", "host_sim", "boards", "link"}
    for path in FIRMWARE.rglob("*.py"):
        source = path.read_text("utf-8")
        assert not re.search(r"sys\.(platform|implementation)|uname", source)
        assert "ticks_ms" not in source or path.name == "app.py" or path.parent.name == "hardware"


@pytest.mark.parametrize("game", shipped_games())
def test_a_games_rules_know_no_pixels_pins_or_files_and_no_other_game(game):
    folder = PACKAGE / "games" / game
    if (folder / "game.py").exists():
        assert imports_of(folder / "game.py") == {"kit"}
    else:
        assert imports_of(folder / "rules.py") <= {"rules", "saving", "micropython"}
    assert not set().union(*map(imports_of, (PACKAGE / "games" / game).glob("*.py"))) & {"games", "hardware"}


def test_no_file_of_the_kit_names_a_game():
    named = re.compile(
        r"gribouille|pilule|chess|games[./](teams|turns|scores|deck|bomb|levels|dice)", re.IGNORECASE
    )
    kit = [path for path in files_in(FIRMWARE) if "games" not in path.relative_to(FIRMWARE).parts]
    assert [path for path in kit if named.search(path.name + path.read_text("latin-1"))] == []


def test_few_modules_lie_loose():
    assert len(list(PACKAGE.glob("*.py"))) <= 6
