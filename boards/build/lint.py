"""Finds, without running a game, the mistakes that would make it fail on the box."""

import ast
import re
from collections.abc import Collection
from pathlib import Path

from boards.build.compiler import Source, nodes_in, parse, values_given
from boards.build.languages import Warn
from boards.errors import UserError
from boards.textfile import read_text

_STEPS = "Number|Blank|Seconds|Options|Timer|Message|Counter"
_QUESTIONS = r"\w*Question"
_TITLE_POSITIONS = {"header": 1, "draw_clock": 2, "draw_clock_header": 2}
_NOT_IN_MICROPYTHON = ("__future__", "abc", "dataclasses", "enum", "functools", "itertools", "typing")


def need_activity(path: Path) -> None:
    if "ACTIVITY" not in _names_given(parse(Source(path, read_text(path)))):
        raise UserError(f"{path}:1: it must name its game's class, as in `ACTIVITY = MyGame`")


def need_play_round(path: Path) -> None:
    tree = parse(Source(path, read_text(path)))
    if "play_round" in _names_given(tree):
        return  # it is made somewhere else
    found = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "play_round"]
    if not found:
        raise UserError(
            f"{path}:1: a script needs `def play_round(table):`, which yields the steps of a round"
        )
    if not _yields(found[-1]):
        raise UserError(
            f"{path}:{found[-1].lineno}: play_round has no `yield`, so it would show nothing; "
            'write a step like `yield Timer("turn", 30)`'
        )


def _names_given(tree: ast.Module) -> set[str]:
    """By an assignment or an import."""
    names = {
        node.id for node in nodes_in(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    return names | {node.asname or node.name for node in nodes_in(tree) if isinstance(node, ast.alias)}


def _yields(node: ast.AST) -> bool:
    """A `yield` in an inner function is that function's own."""
    return any(
        isinstance(child, ast.Yield | ast.YieldFrom) or _yields(child)
        for child in ast.iter_child_nodes(node)
        if not isinstance(child, ast.FunctionDef | ast.Lambda)
    )


def need_loops_that_end(source: Source) -> None:
    ways_out = (ast.Yield, ast.YieldFrom, ast.Break, ast.Return, ast.Raise)
    for node in nodes_in(parse(source)):
        if (
            isinstance(node, ast.While)
            and ast.unparse(node.test) in ("True", "1")
            and not any(isinstance(inner, ways_out) for inner in ast.walk(node))
        ):
            raise UserError(
                f"{source.path}:{node.lineno}: this loop never ends and has no `yield`, so the box would hang"
            )


def need_corrections_kept(sources: Collection[Source]) -> None:
    """`table.x += yield ...` reads the field before the step, and so writes over a later correction."""
    fields = {
        _text(argument(call, 0, "field")) for source in sources for call in calls(source, "Correctable")
    }
    fields.discard("scores")  # the table itself makes that safe
    for source in sources:
        for node in nodes_in(parse(source)):
            if not isinstance(node, ast.Assign | ast.AugAssign):
                continue
            if field := min(_fields_read_before_yield(node) & fields, default=""):
                raise UserError(
                    f"{source.path}:{node.lineno}: a correction of table.{field} during this step "
                    f"would be lost; write `points = yield ...`, and then `table.{field} += points`"
                )


def warn_of_second_names_for_scores(source: Source, warn: Warn) -> None:
    """A correction replaces the list, because `table.scores[team] += yield ...` has read the old score."""
    for function in nodes_in(parse(source)):
        if isinstance(function, ast.FunctionDef) and _yields(function):
            for node in ast.walk(function):
                if isinstance(node, ast.Assign) and ast.unparse(node.value) == "table.scores":
                    warn(
                        f"{source.path}:{node.lineno}: {ast.unparse(node.targets[0])} would not see "
                        "a correction; write `table.scores` each time"
                    )


def need_tuple_of_corrections(source: Source) -> None:
    for call in calls(source, "Extras"):
        given = keyword(call, "corrections")
        if isinstance(given, ast.Call) and called(given) == "Correctable":
            raise UserError(
                f"{source.path}:{given.lineno}: corrections must be a tuple, so a single one needs a comma "
                "after it, as in `corrections=(Correctable(...),)`"
            )


def warn_of_untitled_corrections(sources: Collection[Source], keys: Collection[str], warn: Warn) -> None:
    """A list needs no title, because its questions are titled with the player."""
    lists = {"scores"} | {
        node.value.attr
        for source in sources
        for node in nodes_in(parse(source))
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Attribute)
    }
    for source in sources:
        for call in calls(source, "Correctable"):
            field = _text(argument(call, 0, "field"))
            if field and field not in lists and "correct." + field not in keys:
                place = f"{source.path}:{call.lineno}"
                warn(f"{place}: en.txt has no `correct.{field} = TITLE`, so that correction will fail")


def _fields_read_before_yield(node: ast.Assign | ast.AugAssign) -> set[str]:
    """Of those that this statement sets."""
    steps = [inner for inner in ast.walk(node.value) if isinstance(inner, ast.Yield | ast.YieldFrom)]
    if not steps:
        return set()
    changed = set()
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        while isinstance(target, ast.Subscript):
            target = target.value
        if isinstance(target, ast.Attribute):
            changed.add(target.attr)
    if isinstance(node, ast.AugAssign):
        return changed
    step_at = max((step.lineno, step.col_offset) for step in steps)
    return changed & {
        inner.attr
        for inner in ast.walk(node.value)
        if isinstance(inner, ast.Attribute) and (inner.lineno, inner.col_offset) < step_at
    }


def need_only_what_a_board_has(source: Source) -> None:
    for node in parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for name in (
                [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            ):
                if name in _NOT_IN_MICROPYTHON:
                    raise UserError(
                        f"{source.path}:{node.lineno}: MicroPython has no {name}; if it is only for types, "
                        "import it under `if TYPE_CHECKING:`, after `TYPE_CHECKING = False`"
                    )


def warn_of_untitled_questions(source: Source, keys: Collection[str], warn: Warn) -> None:
    for call, name in questions_of(source):
        # One that ends in a number may share its title with others, through `titled`.
        if not name[-1:].isdigit() and not {name, "correct." + name} & set(keys):
            warn(f"{source.path}:{call.lineno}: en.txt has no `{name} = TITLE`, so that question will fail")


def warn_of_untitled_steps(source: Source, keys: Collection[str], drawn: Collection[str], warn: Warn) -> None:
    """And of answers that are words, and have no text. The script itself draws the screens in `drawn`."""
    setup = _nodes_of_setup(source)
    for call, name in steps_of(source):
        if name in drawn:
            continue
        place = f"{source.path}:{call.lineno}"
        if name not in keys:
            result = "that question will fail" if call in setup else "that step has no title"
            warn(f"{place}: en.txt has no `{name} = TITLE`, so {result}")
        options = argument(call, 1, "options") if called(call) == "Options" else None
        answers = options.elts if isinstance(options, ast.Tuple | ast.List) else [keyword(call, "none")]
        for word in filter(None, map(_text, answers)):
            if f"{name}.{word}" not in keys:
                warn(f"{place}: en.txt has no `{name}.{word} = TEXT`, so that answer can't be shown")


def keys_of_steps_in_play(source: Source) -> set[str]:
    setup = _nodes_of_setup(source)
    return {name for call, name in steps_of(source) if call not in setup}


def _nodes_of_setup(source: Source) -> set[ast.AST]:
    return {node for value in values_given(source, "SETUP") for node in ast.walk(value)}


def keys_of_headers(source: Source) -> set[str]:
    """As far as the code spells them out."""
    keys = {name for _, name in steps_of(source)}
    for _, name in questions_of(source):
        keys |= {name, "correct." + name}
    for function, position in _TITLE_POSITIONS.items():
        for call in calls(source, function):
            title = argument(call, position, "title")
            if isinstance(title, ast.Call) and called(title) == "say":
                keys.add(_text(argument(title, 0, "key")))
    return keys | {_text(argument(call, 1, "key")) for call in calls(source, "message")}


def steps_of(source: Source) -> list[tuple[ast.Call, str]]:
    return _names_given_to(source, _STEPS)


def questions_of(source: Source) -> list[tuple[ast.Call, str]]:
    return _names_given_to(source, _QUESTIONS)


def defines(source: Source, function: str) -> bool:
    return any(
        isinstance(node, ast.FunctionDef) and node.name == function for node in nodes_in(parse(source))
    )


def screens_drawn_by_script(sources: Collection[Source]) -> set[str] | None:
    """Those that its `Extras` take over from the kit. None if the code does not spell them out."""
    names: set[str] = set()
    for call in (call for source in sources for call in calls(source, "Extras")):
        for name in ("screens", "setup_screens"):
            screens = keyword(call, name)
            if not screens:
                continue
            if module := _text(screens):
                named = [source for source in sources if source.path.stem == module]
                screens = next(
                    (value for source in named for value in values_given(source, name.upper())), None
                )
            if not isinstance(screens, ast.Dict) or not all(map(_text, screens.keys)):
                return None
            names.update(map(_text, screens.keys))
    return names


def _names_given_to(source: Source, functions: str) -> list[tuple[ast.Call, str]]:
    return [(call, name) for call in calls(source, functions) if (name := _text(argument(call, 0, "name")))]


def calls(source: Source, functions: str) -> list[ast.Call]:
    """`functions` is a regular expression for their names."""
    nodes = nodes_in(parse(source))
    return [node for node in nodes if isinstance(node, ast.Call) and re.fullmatch(functions, called(node))]


def called(call: ast.Call) -> str:
    """Without the module or the object that it belongs to."""
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


def argument(call: ast.Call, position: int, name: str) -> ast.expr | None:
    return call.args[position] if position < len(call.args) else keyword(call, name)


def keyword(call: ast.Call, name: str) -> ast.expr | None:
    return next((given.value for given in call.keywords if given.arg == name), None)


def _text(node: ast.expr | None) -> str:
    """Empty unless it is a plain string."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def table_names(sources: Collection[Source]) -> set[str]:
    """All that a script's table or setup may hold, by the look of its code."""
    names = {"round", "scores", "team", "player"}
    for source in sources:
        for node in nodes_in(parse(source)):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                names.add(node.value)
    return names
