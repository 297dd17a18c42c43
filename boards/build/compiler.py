"""Compiles one module for MicroPython, with mpy-cross."""

import ast
import functools
import itertools
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import mpy_cross

from boards.errors import UserError
from boards.textfile import read_text

_TYPE_CHECKING = "TYPE_CHECKING"
_FLAG_LINE = "TYPE_CHECKING = False"
# Levels of the syntax tree. Code that recurses over it, ours or Python's, overflows its stack not far beyond.
_DEEPEST = 200
_TOO_DEEP = "this is nested too deeply to compile; break up the long expression, or the long chain of `elif`"
_ONE_BYTE_NAMES = 126  # the file's name and the module's own code come first


class Source(NamedTuple):
    path: Path
    text: str


_sources: dict[bytes, tuple[Source, ...]] = {}


def compile_module(path: Path, name: str) -> bytes:
    return compile_source(Source(path, read_text(path)), name)


def compile_source(source: Source, name: str, lean: bool = False) -> bytes:
    """`name` is what tracebacks call it. As that equals __file__, the board keeps one string for both.

    If `lean`, it has no line numbers and no `assert`, which takes less of the chip's heap.
    """
    return remember(_compile(source, name, lean), source)


def compile_linked(parts: tuple[Source, ...], name: str) -> bytes:
    """As one lean module."""
    text = "\n".join(_without_type_imports(part.text, parse(part)) for part in parts)
    return remember(_compile(Source(parts[-1].path, _commonest_names_first(text)), name, True), *parts)


@functools.cache
def _commonest_names_first(text: str) -> str:
    """A .mpy numbers its names as they first appear, and only a number under 128 takes a single byte.

    Left alone, a large module spends those on its list of functions. The line in front is never reached.
    """
    functions = [node for node in nodes_in(_parse(text)) if isinstance(node, ast.FunctionDef)]
    nodes = [node for function in functions for line in function.body for node in ast.walk(line)]
    arguments = [argument.arg for function in functions for argument in function.args.args]
    names = [node for node in nodes if isinstance(node, ast.Name) and not node.id.isupper()]
    local = {*arguments, *(name.id for name in names if isinstance(name.ctx, ast.Store))}
    uses = Counter(arguments + [node.attr for node in nodes if isinstance(node, ast.Attribute)])
    uses.update(name.id for name in names if name.id not in local)
    commonest = ".".join(name for name, _ in uses.most_common(_ONE_BYTE_NAMES))
    return f"while True:\n    break\n    {commonest}\n{text}"


def remember(compiled: bytes, *sources: Source) -> bytes:
    _sources[compiled] = sources
    return compiled


def sources_of(compiled: bytes) -> tuple[Source, ...]:
    """CPython can't run a .mpy, so the simulator runs the sources that it was made from."""
    return _sources.get(compiled, ())


def parse(source: Source) -> ast.Module:
    try:
        return _parse(source.text)
    except SyntaxError as error:
        raise UserError(f"{source.path}:{error.lineno or 1}: syntax error: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise UserError(f"{source.path}:1: syntax error: {_TOO_DEEP}") from None


@functools.cache
def _parse(text: str) -> ast.Module:
    tree = ast.parse(text)
    if too_deep := _levels_of(tree)[_DEEPEST:]:
        line = next((node.lineno for node in too_deep[0] if isinstance(node, ast.expr | ast.stmt)), 1)
        raise SyntaxError(_TOO_DEEP, ("", line, 0, ""))
    return tree


def nodes_in(tree: ast.Module) -> Iterator[ast.AST]:
    """As `ast.walk`, but each tree is walked only once. A build looks through each many times."""
    return itertools.chain.from_iterable(_levels_of(tree))


@functools.cache
def _levels_of(tree: ast.Module) -> list[list[ast.AST]]:
    levels: list[list[ast.AST]] = [[tree]]
    while below := [child for node in levels[-1] for child in ast.iter_child_nodes(node)]:
        levels.append(below)
    return levels


def values_given(source: Source, name: str) -> list[ast.expr]:
    """What the module's own statements assign to that name, in their order."""
    statements = [node for node in parse(source).body if isinstance(node, ast.Assign)]
    return [node.value for node in statements if ast.unparse(node.targets[0]) == name]


@functools.cache
def strings_in(tree: ast.Module) -> list[tuple[str, int]]:
    """Each with its line. Docstrings are left out."""
    docstrings = {node.value for node in nodes_in(tree) if isinstance(node, ast.Expr)}
    return [
        (node.value, node.lineno)
        for node in nodes_in(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
    ]


@functools.cache
def _compile(source: Source, name: str, lean: bool) -> bytes:
    compiled, complaint = _run_mpy_cross(_without_type_imports(source.text, parse(source)), name, lean)
    if not compiled:
        line = re.search(r"line (\d+)", complaint)
        cause = complaint.strip().rpartition("\n")[2]
        raise UserError(f"{source.path}:{line[1] if line else 1}: MicroPython can't compile this: {cause}")
    return compiled


@functools.cache
def _run_mpy_cross(text: str, name: str, lean: bool) -> tuple[bytes, str]:
    with tempfile.TemporaryDirectory() as folder:
        module, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        module.write_text(text, "utf-8")
        compiler = mpy_cross.run(
            "-O3" if lean else "-O0", "-s", name, "-o", output, module, stderr=subprocess.PIPE, text=True
        )
        complaint = compiler.communicate()[1]
        return b"" if compiler.returncode else output.read_bytes(), complaint


@functools.cache
def _without_type_imports(text: str, tree: ast.Module) -> str:
    """Blanks what only the type checker reads, which spares the chip's heap. Line numbers are kept."""
    lines = text.split("\n")
    guards = [node for node in nodes_in(tree) if isinstance(node, ast.If) and _is_type_guard(node, lines)]
    flags = [node for node in tree.body if isinstance(node, ast.Assign) and ast.unparse(node) == _FLAG_LINE]
    uses = [node for node in nodes_in(tree) if isinstance(node, ast.Name) and node.id == _TYPE_CHECKING]
    if len(uses) == len(guards) + len(flags):  # else the name is needed somewhere that stays
        for flag in flags:
            lines[flag.lineno - 1] = lines[flag.lineno - 1].replace(_FLAG_LINE, "pass")
        for guard in reversed(guards):  # the inner ones first
            first, last = guard.lineno, guard.body[-1].end_lineno or 0
            lines[first - 1 : last] = [" " * guard.col_offset + "if False: pass"] + [""] * (last - first)
    return "\n".join(lines)


def _is_type_guard(node: ast.If, lines: list[str]) -> bool:
    return lines[node.lineno - 1].startswith(" " * node.col_offset + f"if {_TYPE_CHECKING}:")
