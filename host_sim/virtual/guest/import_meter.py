"""Notes how much of the heap each import keeps, with its new names, and without the imports within it."""

import builtins
import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

kept_bytes: dict[str, int] = {}  # by module, the most that loading it has kept
_import = builtins.__import__
_under_way = [""]  # the names of the imports, from the outermost
_by_inner_imports = [0]  # bytes, for each of those


def _live_bytes() -> int:
    gc.collect()
    return gc.mem_alloc()


def _measuring(name: str, _: object = None, __: object = None, wanted: "Any" = None, level: int = 0) -> "Any":
    if level:  # MicroPython would look for it beside this module
        name = (_under_way[-1].rsplit(".", level)[0] + "." + name).rstrip(".")
    if name in sys.modules:
        return _import(name, None, None, wanted)
    _under_way.append(name)
    _by_inner_imports.append(0)
    before_bytes = _live_bytes()
    try:
        return _import(name, None, None, wanted)
    finally:
        grown_bytes = _live_bytes() - before_bytes
        kept_bytes[_under_way.pop()] = max(kept_bytes.get(name, 0), grown_bytes - _by_inner_imports.pop())
        _by_inner_imports[-1] += grown_bytes


def install() -> None:
    builtins.__import__ = _measuring  # type: ignore[assignment]
