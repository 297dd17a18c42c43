"""Runs the firmware's source on CPython, behind a private importer.

Each boot has its own module table and builtins. So nothing leaks into pytest or pygame, and the firmware
can import only what a board has.
"""

import __future__

import builtins
import functools
import importlib
import io
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from boards import bundle
from boards.profile import Profile
from host_sim.virtual import GUEST, framebuf
from host_sim.virtual.chip import CTRL_C, Chip

_AS_ON_CPYTHON = ("array", "binascii", "io", "json", "struct")
_FAKED = ("esp32", "machine", "random", "time")


@functools.cache
def _compile(path: Path) -> CodeType:
    # MicroPython drops annotations unread, and Adafruit's rely on that.
    code: CodeType = compile(path.read_bytes(), path, "exec", __future__.annotations.compiler_flag)
    return code


class OnCPython:
    def __init__(self, firmware: Path, console: Callable[[str], None]) -> None:
        self._firmware = firmware
        self._console = console
        self._builtins = {**vars(builtins), "__import__": self._import, "print": self._print}
        self._main: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._builtins}
        self._modules: dict[str, Any] = {name: importlib.import_module(name) for name in _AS_ON_CPYTHON}
        self._path = [""]
        self._modules |= {
            "framebuf": framebuf,
            "gc": SimpleNamespace(collect=lambda: None, threshold=lambda amount: None),
            "micropython": SimpleNamespace(const=lambda value: value),
            "sys": SimpleNamespace(
                modules=self._modules, path=self._path, print_exception=self._print_exception
            ),
        }

    def program(self, profile: Profile) -> dict[str, bytes]:
        return bundle.plain_files(profile, self._firmware)

    def run(self, chip: Chip) -> None:
        self._load("link").exchange = chip.exchange
        self._modules |= {name: self._load("fake_" + name) for name in _FAKED}
        self._modules["os"] = self._load("fake_fs").FileSystem()
        self._builtins["open"] = self._modules["os"].open
        try:
            exec(_compile(self._firmware / bundle.MAIN), self._main)
        except (Exception, KeyboardInterrupt) as error:
            if isinstance(error, KeyboardInterrupt) and error.args != (CTRL_C,):
                raise  # the user's own Ctrl-C
            self._print_exception(error)

    def evaluate(self, expression: str) -> Any:
        return eval(expression, self._main)

    def close(self) -> None:
        """There is no process to end."""

    def _import(
        self,
        name: str,
        globals: object = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        module = self._load(name)
        for item in fromlist or ():
            if not hasattr(module, item):
                self._load(f"{name}.{item}")
        return module if fromlist else self._modules[name.partition(".")[0]]

    def _load(self, name: str) -> Any:
        if name not in self._modules:
            parent_name, _, child = name.rpartition(".")
            parent = self._load(parent_name) if parent_name else None
            code = _compile(self._find(name))
            module = self._modules[name] = ModuleType(name)
            vars(module)["__builtins__"] = self._builtins
            exec(code, vars(module))
            if parent:
                setattr(parent, child, module)
        return self._modules[name]

    def _find(self, name: str) -> Path:
        sources = bundle.sources(self._firmware)
        for folder in self._path:
            stem = f"{folder}/{name.replace('.', '/')}".lstrip("/")
            found = sources.get(f"{stem}/__init__.py") or sources.get(f"{stem}.py")
            if found:
                return found
        if (GUEST / f"{name}.py").exists():
            return GUEST / f"{name}.py"
        raise ImportError(f"no module named '{name}'")

    def _print(self, *values: object) -> None:
        self._console(" ".join(map(str, values)) + "\n")

    def _print_exception(self, error: BaseException, file: io.StringIO | None = None) -> None:
        (file.write if file else self._console)("".join(traceback.format_exception(error)))
