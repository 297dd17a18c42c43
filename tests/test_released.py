"""What the first release offered keeps working. Its tree comes from git."""

import ast
import importlib
import re

import pytest

from host_sim import play
from tests.helpers import append_to, replace_in

# Drawing functions, which their decorator had already replaced with None. The games' pictures are PNG files
# now.
NEVER_USABLE = "host_sim.artwork.icons"


@pytest.fixture
def with_charades(first_release, firmware_copy):
    """The guide's game, added as that guide said: two modules, strings, and a line in ACTIVITIES."""
    page = (first_release / "docs" / "extending.md").read_text("utf-8")
    blocks = re.findall(r"`firmware/(\S+)`:\n\n```\w*\n(.*?)```", page, re.DOTALL)
    assert len(blocks) == 3
    for name, text in blocks:
        (firmware_copy / name).touch()
        append_to(firmware_copy / name, text)
    replace_in(
        firmware_copy / "tabletimer/screens/__init__.py", '    "timer",', '    "charades",\n    "timer",'
    )
    return firmware_copy


def test_charades_works_as_it_was_written(new_board, with_charades, runtime):
    board = new_board(runtime=runtime, firmware=with_charades, games="pilule", language="fr")
    play(
        board, "choose charades\nchoose 2\npress go\nwait 60s\nexpect clock=over sound=on\nwait 3s\nchoose 4"
    )
    play(
        board, "wait 2s\npower cut\nexpect screen=charades.act points=4\npress back\nexpect choice=4 points=0"
    )
    play(board, "hold back\nchoose timer\nhold back\nchoose charades\nchoose continue\nchoose 5")
    play(board, "press go\nhold go\nchoose 2\nexpect screen=charades.result points=7")


def test_a_counter_that_is_numbered_only_by_its_name_finds_its_strings(new_board, with_charades):
    code = (
        "\nfrom tabletimer.rules.setup import Question\n"
        "CharadesPlay.counters = lambda self: [Question('team2', range(9), 0)]\n"
    )
    append_to(with_charades / "tabletimer/rules/charades.py", code)
    board = new_board(firmware=with_charades)
    play(board, "choose charades\nhold go\nhold back\npress go\nchoose correct\nexpect screen=correct.team2")


def public_names(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names = [
            each.id for target in targets if target for each in ast.walk(target) if isinstance(each, ast.Name)
        ]
        yield from (name for name in [*names, getattr(node, "name", "_")] if not name.startswith("_"))


def test_every_public_name_of_the_host_is_still_importable(first_release):
    missing = []
    for path in [*(first_release / "host_sim").rglob("*.py"), *(first_release / "boards").rglob("*.py")]:
        parts = path.relative_to(first_release).with_suffix("").parts
        if not {"guest", "on_board", "__main__"} & set(parts):
            name = ".".join(parts).removesuffix(".__init__")
            module = importlib.import_module(name)
            names = ["ICONS"] if name == NEVER_USABLE else public_names(path)
            missing += [f"{name}.{each}" for each in names if not hasattr(module, each)]
    assert missing == []


@pytest.mark.parametrize("module", ["events", "choice", "play", "record", "setup", "countdown"])
def test_every_public_name_of_the_rules_is_still_importable(first_release, module):
    names = set(public_names(first_release / f"firmware/tabletimer/rules/{module}.py")) - {"TYPE_CHECKING"}
    assert names <= set(dir(importlib.import_module(f"tabletimer.rules.{module}")))
