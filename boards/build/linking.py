"""Links the modules that always load together into a few, which saves the chip's heap and shortens its boot.

Each module costs a dictionary, its name and its path, and each .mpy repeats the names that it uses. Linked
modules share one namespace. Only import statements are rewritten, and only those of the firmware itself.
A game's import finds a small module under the usual name, which passes the linked names on.
"""

import ast
import functools
import re
from collections.abc import Iterator
from pathlib import Path

from boards.build.compiler import Source, nodes_in, parse
from boards.errors import UserError
from boards.textfile import read_text

# Each comes after those that it imports, and the last one gives its name to them all. The first three stay in
# memory. The next two are the engines, for a script and for a game of two classes.
UNITS = tuple(
    tuple("tabletimer." + module for module in modules.split())
    for modules in (
        "overlay hardware.power hardware.buzzer start",
        """saving.record rules.events rules.choice rules.clock rules.countdown rules.question
        ui.assets ui.fonts ui.strings ui.canvas ui.tunes ui.widgets ui.clock ui.places
        screens.activity screens.game""",
        """hardware.buttons hardware.oled hardware.panel hardware.storage saving.schedule saving.saver
        screens.keypad screens.home screens.shell system.idle system.sounds
        system.shelf app""",
        """rules.script.fields rules.script.extras rules.script.table rules.script.steps rules.script.run
        rules.script.journal rules.script.drafts rules.script.play rules.script.questions
        screens.script_texts screens.script kit""",
        "rules.numbers rules.play rules.sitting",
        "screens.self_test screens.settings",
        "saving.restoring system.loading",
    )
)
LINKED_INTO = {module: unit[-1] for unit in UNITS for module in unit}
# These get no small module, since each file costs the box 12 bytes of heap.
NOT_FOR_GAMES = re.compile(r"tabletimer.(hardware|rules.script|saving.restoring|screens.(script|self_test))")
_ITSELF = '__import__("sys").modules[__name__]'


def path_of(package: Path, module: str) -> Path:
    return package.parent / (module.replace(".", "/") + ".py")


def link(package: Path, unit: tuple[str, ...]) -> tuple[Source, ...]:
    """Its parts. Each keeps its path and its line numbers."""
    paths = [path_of(package, module) for module in unit]
    return _link(unit, tuple(Source(path, read_text(path)) for path in paths))


def stand_in(source: Source, module: str) -> str:
    """For a module that is linked into another."""
    bound = [pair for node in parse(source).body for pair in _names_bound(node, LINKED_INTO[module])]
    names = [name for name, meaning in bound if meaning.startswith("tabletimer.") and name[0] != "_"]
    return f"from {LINKED_INTO[module]} import {', '.join(names)}\n"


@functools.cache
def with_linked_imports(source: Source) -> Source:
    return _rewritten(source, "", {})


@functools.cache
def _link(unit: tuple[str, ...], sources: tuple[Source, ...]) -> tuple[Source, ...]:
    meanings: dict[str, str] = {}
    parts = []
    for source in sources:
        parts.append(_rewritten(source, unit[-1], meanings))
        for node in parse(source).body:
            for name, meaning in _names_bound(node, unit[-1]):
                if name in meanings and (meanings[name] != meaning or not isinstance(node, ast.ImportFrom)):
                    raise UserError(
                        f"{source.path}:{node.lineno}: an earlier module of {unit[-1]} has a {name} too. "
                        "The build links them into one, so give one of the two another name"
                    )
                meanings[name] = meaning
    return tuple(parts)


def _rewritten(source: Source, unit: str, bound: dict[str, str]) -> Source:
    """What is `bound` in the unit already need not be imported again."""
    lines, tree = source.text.split("\n"), parse(source)
    # Only the module that gives the unit its name may say what `import *` takes from it.
    hides_names = unit and source.path.stem != unit.rpartition(".")[2]
    for node in nodes_in(tree):
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            needed = [
                each
                for each in node.names
                if node not in tree.body or (each.asname or each.name) not in bound
            ]
            statements = "; ".join(_imports(node.module, needed, unit)) or "pass"
            blank = [""] * ((node.end_lineno or 0) - node.lineno)
            lines[node.lineno - 1 : node.end_lineno] = [" " * node.col_offset + statements, *blank]
        elif hides_names and isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            lines[node.lineno - 1 : node.end_lineno] = [""] * len(lines[node.lineno - 1 : node.end_lineno])
    return Source(source.path, "\n".join(lines))


def _imports(origin: str, aliases: list[ast.alias], unit: str) -> Iterator[str]:
    modules = [alias for alias in aliases if f"{origin}.{alias.name}" in LINKED_INTO]
    for alias in modules:
        linked, name = LINKED_INTO[f"{origin}.{alias.name}"], alias.asname or alias.name
        package, _, child = linked.rpartition(".")
        yield f"{name} = {_ITSELF}" if linked == unit else f"from {package} import {child} as {name}"
    others = [alias for alias in aliases if alias not in modules]
    if LINKED_INTO.get(origin) == unit:
        yield from (f"{alias.asname} = {alias.name}" for alias in others if alias.asname)
    elif others:
        yield f"from {LINKED_INTO.get(origin, origin)} import {', '.join(map(ast.unparse, others))}"


def _names_bound(node: ast.stmt, unit: str) -> Iterator[tuple[str, str]]:
    """Each global name that the statement sets, with what it then is: a name in a unit, or a whole unit."""
    if isinstance(node, ast.ImportFrom) and node.module:
        for alias in node.names:
            within = f"{LINKED_INTO.get(node.module, node.module)}.{alias.name}"
            yield alias.asname or alias.name, LINKED_INTO.get(f"{node.module}.{alias.name}", within)
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name, f"{unit}.{node.name}"
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        for target in [part for each in targets for part in ast.walk(each)]:
            if (
                isinstance(target, ast.Name)
                and isinstance(target.ctx, ast.Store)
                and target.id != "TYPE_CHECKING"
            ):
                yield target.id, f"{unit}.{target.id}"
