import ast
import re

import pytest

from boards.bundle import FIRMWARE
from host_sim import play
from tests.helpers import ROOT, append_to

PACKAGE = FIRMWARE / "tabletimer"
MAY_IMPORT = {
    "rules": {"rules", "struct", "binascii"},
    "ui": {"ui", "rules", "framebuf", "array", "struct", "binascii", "micropython"},
    "screens": {"screens", "ui", "rules", "random", "micropython", "VERSION"},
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
        if isinstance(node, ast.Import | ast.ImportFrom):
            names += [f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".") for alias in node.names]
    return {name.removeprefix("tabletimer.").partition(".")[0] for name in names}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    assert set().union(*map(imports_of, (PACKAGE / layer).glob("*.py"))) <= MAY_IMPORT[layer]


def test_only_the_hardware_layer_touches_the_chip_and_nothing_knows_of_the_simulator():
    outside = set().union(*map(imports_of, [*PACKAGE.glob("*.py"), FIRMWARE / "main.py"]))
    assert not outside & {"machine", "esp32", "host_sim", "boards", "link"}
    for path in FIRMWARE.rglob("*.py"):
        source = path.read_text("utf-8")
        assert not re.search(r"sys\.(platform|implementation)|uname", source)
        assert "ticks_ms" not in source or path.name == "app.py"


def test_the_manuals_new_game_works_as_written(new_board, firmware_copy, runtime):
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    blocks = re.findall(r"`firmware/(\S+)`:\n\n```\w*\n(.*?)```", page, re.DOTALL)
    assert len(blocks) == 3
    for name, text in blocks:
        (firmware_copy / name).touch()
        append_to(firmware_copy / name, text)
    activities = firmware_copy / "tabletimer/screens/__init__.py"
    activities.write_text(activities.read_text().replace('    "timer",', '    "charades",\n    "timer",'))

    board = new_board(runtime=runtime, firmware=firmware_copy)
    play(
        board, "choose charades\nchoose 2\npress go\nwait 60s\nexpect clock=over sound=on\nwait 3s\nchoose 4"
    )
    play(
        board, "wait 2s\npower cut\nexpect screen=charades.act points=4\npress back\nexpect choice=4 points=0"
    )
    play(board, "hold back\nchoose timer\nhold back\nchoose charades\nchoose continue\nchoose 5")
    play(board, "press go\nhold go\nchoose 2\nexpect screen=charades.result points=7")
