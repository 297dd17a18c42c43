"""What earlier releases offered keeps working. tests/released/ holds it."""

import hashlib
import importlib
import inspect

import pytest

from boards.build.folders import files_in
from boards.build.releases import RELEASES
from host_sim import Board, play
from host_sim.cli import main
from host_sim.virtual.flash import Flash
from tests.helpers import RELEASED, SCENARIOS, append_to, replace_in


def rows_of(file):
    """The other words of each line, by its first."""
    return {first: rest for first, *rest in map(str.split, (RELEASED / file).read_text("utf-8").splitlines())}


@pytest.fixture
def with_charades(firmware_copy):
    """The guide's game, added as that guide said: two modules, strings, and a line in ACTIVITIES."""
    for path in files_in(RELEASED / "charades"):
        target = firmware_copy / "tabletimer" / path.relative_to(RELEASED / "charades")
        target.touch()
        append_to(target, path.read_text("utf-8"))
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


@pytest.mark.parametrize("release", RELEASES)
def test_the_template_of_1_1_passes_its_scenario(own_game, runtime, release, capsys):
    scenario = own_game / "mime.play"
    scenario.write_text(f"release {release}\n" + scenario.read_text("utf-8"), "utf-8")
    assert main(["replay", str(scenario), "--runtime", runtime]) == 0
    assert capsys.readouterr().err == ""


def test_no_released_scenario_was_edited():
    for checksum, (name,) in rows_of("scenarios.sha256").items():
        assert hashlib.sha256((SCENARIOS / name).read_text("utf-8").encode()).hexdigest() == checksum, name


def test_every_public_name_of_the_host_is_still_importable():
    missing = []
    for name, offered in rows_of("host-names.txt").items():
        module = importlib.import_module(name)
        missing += [f"{name}.{each}" for each in offered if not hasattr(module, each)]
    assert missing == []


def test_every_documented_name_of_the_kit_is_still_importable(new_board, own_game, runtime):
    imports = [
        f"from {module} import {', '.join(names)}\n" for module, names in rows_of("kit-names.txt").items()
    ]
    append_to(own_game / "rules.py", "import tabletimer.games.mime.names\n")
    (own_game / "names.py").write_text("".join(imports))
    play(new_board(runtime=runtime, games=[own_game]), "choose mime\nexpect screen=mime.rounds")


def test_board_and_flash_keep_their_methods_and_arguments():
    for method, arguments in rows_of("host-arguments.txt").items():
        kind, name = method.split(".")
        found = inspect.signature(getattr({"Board": Board, "Flash": Flash}[kind], name)).parameters
        assert list(found)[1 : 1 + len(arguments)] == arguments, method


def test_every_command_keeps_its_flags(capsys):
    for command, flags in rows_of("commands.txt").items():
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])
        assert set(flags) <= set(capsys.readouterr().out.split()), command
