"""Takes out of a .mpy the names of arguments that nobody passes by name.

MicroPython keeps every name that it has ever loaded, and doubles their table when it is full. Without
these it fills later, and each module loads sooner. No traceback shows them.
"""

import ast
import functools
import symtable
from collections.abc import Collection

_HEADER_BYTES = 4
_UNDERSCORE = bytes([8 << 1 | 1])  # "_", by its number among the names that every MicroPython has


@functools.cache
def names_passed(tree: ast.Module) -> set[str]:
    """Those that this module could pass an argument by: as a keyword, or in a dict."""
    keywords = {node.arg for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg}
    if any(isinstance(node, ast.keyword) and not node.arg for node in ast.walk(tree)):
        keywords |= _strings(tree)
    return keywords


@functools.cache
def names_only_of_arguments(tree: ast.Module) -> set[str]:
    """Those that this module uses for arguments, and for nothing else that a .mpy has a name for."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]
    arguments = {
        node.arg for function in functions for node in function.args.posonlyargs + function.args.args
    }
    others = _strings(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            others |= {*node.name.split("."), node.asname or ""}
        elif isinstance(node, ast.arguments):
            others |= {argument.arg for argument in node.kwonlyargs}
        elif not isinstance(node, ast.arg):
            others |= {getattr(node, field, None) or "" for field in ("attr", "name", "module")}
    return arguments - others - _global_names(symtable.symtable(ast.unparse(tree), "", "exec"))


def strip(compiled: bytes, names: Collection[str]) -> bytes:
    """A .mpy starts with its table of names. The code refers to them by their place in it, so it is kept."""
    count, at = _read_number(compiled, _HEADER_BYTES)
    _, at = _read_number(compiled, at)
    stripped = compiled[:at]
    for _ in range(count):
        start = at
        size, at = _read_number(compiled, at)
        name = b"" if size & 1 else compiled[at : at + size // 2]
        at += 0 if size & 1 else size // 2 + 1
        stripped += _UNDERSCORE if name.decode() in names else compiled[start:at]
    return stripped + compiled[at:]


def _strings(tree: ast.Module) -> set[str]:
    return {
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }


def _global_names(scope: symtable.SymbolTable) -> set[str]:
    """Those that are looked up by name: all but a function's own variables."""
    in_function = isinstance(scope, symtable.Function)
    names = {symbol.get_name() for symbol in scope.get_symbols() if not in_function or symbol.is_global()}
    return names.union(*map(_global_names, scope.get_children()))


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits a byte, highest first. Returns it, and where it ends."""
    number = 0
    while data[at] & 0x80:
        number = (number | data[at] & 0x7F) << 7
        at += 1
    return number | data[at], at + 1
