"""The manual's examples run, and its signatures are the code's, on both runtimes."""

import ast
import re

import pytest

from boards.build.bundle import FIRMWARE
from boards.build.new_game import write_new_game
from host_sim import play
from tests.helpers import ROOT, append_to, loaded, replace_in, write_script

GUIDE = (ROOT / "docs" / "make-a-game.md").read_text("utf-8")
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_guide_opens_with_what_new_game_writes(tmp_path):
    folder = write_new_game(tmp_path / "mime").parent
    assert blocks(GUIDE, "python")[0] == (folder / "game.py").read_text("utf-8")
    assert blocks(GUIDE, "ini")[0] == (folder / "en.txt").read_text("utf-8")


def test_each_change_of_the_guide_passes_its_scenario(new_board, runtime, tmp_path):
    folder = write_new_game(tmp_path / "mime").parent
    changes = re.findall(r"### \d.*?```text\n.*?```", GUIDE, re.DOTALL)
    assert len(changes) == 5
    for change in changes:
        for diff in blocks(change, "diff"):
            lines = diff.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
            replace_in(folder / "game.py", old, new)
        append_to(folder / "en.txt", "".join(blocks(change, "ini")))
        play(new_board(runtime=runtime, games=[folder]), blocks(change, "text")[0])


# For each section that has signatures: its modules, and the objects whose methods it names.
SECTIONS = {
    "Steps": ("kit", {}),
    "The table": ("kit", {"table": "app.shell.activity.shown_play().table"}),
    "Extras": ("kit", {}),
    "Drawing": ("kit", {"canvas": "app.canvas", "play": "app.shell.activity.shown_play()"}),
    "`Game`": ("screens.game rules.setup", {"game": "Game()"}),
    "`Play`": ("rules.play", {"play": "Play()"}),
    "Saving": ("saving.record", {"reader": "Reader(bytes(9))"}),
    "Questions": ("rules.choice rules.setup rules.numbers", {"question": "Question('players', (0, 1), 0)"}),
    "Clocks": ("rules.clock", {"clock": "Clock()"}),
}
SAMPLES = {
    **dict.fromkeys(
        ("name", "key", "title", "text", "words", "caption", "step", "state", "button"), "'players'"
    ),
    **dict.fromkeys(("values", "options", "totals", "winners", "leaders", "numbers", "counted"), "[0, 1]"),
    "answers": "{'players': 1}",
    "asking": "Setup(app.shell.activity.questions, {'players': 2})",
    "canvas": "app.canvas",
    "choice": f"{loaded('rules.choice')}.Choice([0], 0)",
    "clock": "app.shell.activity.clock()",
    "countdown": "app.shell.activity.clock()",
    "count": "2",
    "default": "0",
    "field": "'scores'",
    "fonts": f"({loaded('ui.fonts')}.TEXT,)",
    "font": f"{loaded('ui.fonts')}.TEXT",
    "low": "0",
    "picture": "app.canvas.picture('trophy')",
    "play": "app.shell.activity.shown_play()",
    "reader": f"{loaded('saving.record')}.Reader(bytes(9))",
    "row": "lambda index: ('a', 'b')",
    "who": "'team'",
}
OWN_SAMPLES = {"canvas.picture": {"name": "'trophy'"}, "widgets.message": {"key": "'turn'"}}
# These are called right, but need more of a game than the samples give.
MAY_RAISE = {
    "NotImplementedError": None,
    "AssertionError": ("play.end_early",),
    "AttributeError": (
        "play.end_early",
        "scoreboard.draw_result",
        "game.draw_setup",
        "game.details",
        "game.screen",
    ),
    "Misfit": ("reader.one_of",),
}
SCRIPT = """
    SETUP = (Number("players", 2, 4),)

    def start(table):
        table.scores = [0, 0]

    def play_round(table):
        yield Timer("turn", 30)
"""


def calls_in(section):
    """Each signature as a call that passes every argument by its name."""
    text = re.search(rf"^#+ {section}.*?(?=^#|\Z)", REFERENCE, re.DOTALL | re.MULTILINE)[0]
    for name, arguments in re.findall(r"`([\w.]+)\(([^`]*)\)`", text):
        if arguments == "..." or arguments.startswith('"'):  # these are examples
            continue
        signature = ast.parse(f"def f({arguments}): pass").body[0].args
        given = dict(
            zip(reversed(signature.args), map(ast.unparse, reversed(signature.defaults)), strict=False)
        )
        samples = SAMPLES | OWN_SAMPLES.get(name, {})
        named = [f"{each.arg}={given.get(each) or samples.get(each.arg, '1')}" for each in signature.args]
        yield name, f"{name}({', '.join(named)})"


@pytest.mark.parametrize("section", SECTIONS)
def test_every_signature_can_be_called_by_its_names(new_board, runtime, tmp_path, section):
    modules, receivers = SECTIONS[section]
    folder = write_script(tmp_path / "race", SCRIPT, "players = Players\nturn = Turn\nturn.note = Note")
    append_to(folder / "game.py", "".join(f"\nimport tabletimer.{module}" for module in modules.split()))
    board = new_board(runtime=runtime, games=[folder])
    play(board, "press go 2")
    setup = [f"from tabletimer.{module} import *" for module in modules.split()] + ["LEFT = 0"]
    board.evaluate(f"exec({chr(10).join(setup)!r}, globals())")
    calls = list(calls_in(section))
    assert calls
    for name, call in calls:
        code = [f"{receiver} = {value}" for receiver, value in receivers.items()]
        code += ["raised = ''", f"try: {call}", "except Exception as error: raised = repr(error)"]
        board.evaluate(f"exec({chr(10).join(code)!r}, globals())")
        raised = board.evaluate("raised")
        allowed = MAY_RAISE.get(raised.partition("(")[0], ())
        assert not raised or allowed is None or name in allowed, f"{call}: {raised}"


def class_in(module, name):
    source = (FIRMWARE / "tabletimer" / module).read_text("utf-8")
    (kind,) = (node for node in ast.parse(source).body if getattr(node, "name", "") == name)
    return kind


def signature_of(module, name):
    """Of the class's `__init__`, as the reference writes it."""
    (init,) = (node for node in class_in(module, name).body if getattr(node, "name", "") == "__init__")
    del init.args.args[0]
    for argument in init.args.args:
        argument.annotation = None
    return ast.unparse(init.args).replace("'", '"').replace("_NO_VALUES", "range(1)")


@pytest.mark.parametrize("name", ["Number", "Seconds", "Options", "Message", "Timer", "Counter"])
def test_the_reference_has_every_argument_of_a_step(name):
    assert f"`{name}({signature_of('rules/script/steps.py', name)})`" in REFERENCE


def test_the_reference_has_every_argument_of_the_extras():
    for name in ("Depends", "Correctable"):
        assert f"`{name}({signature_of('rules/script/extras.py', name)})`" in REFERENCE
    arguments = re.findall(r"(\w+)=", signature_of("rules/script/extras.py", "Extras"))
    assert [name for name in arguments if f"`{name}`" not in REFERENCE] == []


def test_the_reference_has_every_method_of_the_table():
    methods = [getattr(node, "name", "_") for node in class_in("rules/script/table.py", "Table").body]
    public = [name for name in methods if not name.startswith(("_", "kit_"))]
    assert [name for name in public if f"`table.{name}" not in REFERENCE] == []


def hooks_of(module, class_name, start, end=None):
    """Its fields, and its methods between two comments."""
    source = (FIRMWARE / "tabletimer" / module).read_text("utf-8")
    fields = [
        getattr(node, "target", None) or node.targets[0]
        for node in class_in(module, class_name).body
        if hasattr(node, "value") and not isinstance(node, ast.Expr)
    ]
    part = source[source.index(start) :].partition(end or "\0")[0]
    return [field.id for field in fields if not field.id.startswith("_")] + re.findall(r"def (\w+)", part)


def test_the_reference_omits_no_hook():
    hooks = hooks_of("rules/play.py", "Play", "# For each game")
    hooks += hooks_of("screens/game.py", "Game", "# For each game", "# What is on screen")
    assert len(hooks) > 30
    hooks = [hook for hook in hooks if not hook.startswith("kit_")]  # these are not for games
    assert [hook for hook in hooks if not re.search(rf"[`.]{hook}[`(]", REFERENCE)] == []
