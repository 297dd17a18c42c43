"""Runs the firmware's source on CPython, behind a private importer.

Each boot has its own module table and builtins. So nothing leaks into pytest or pygame, and the firmware
can import only what a board has. The importer looks for each module and reads it as MicroPython does, and
then runs the source that the file was compiled from.
"""

import __future__

import builtins
import ctypes
import functools
import importlib
import io
import stat
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from boards.build import bundle
from boards.build.compiler import Source, sources_of
from host_sim.virtual import GUEST, framebuf
from host_sim.virtual.chip import CTRL_C, Chip
from host_sim.virtual.endless_loops import ending_endless_loops
from host_sim.virtual.interpreter import Interpreter
from host_sim.virtual.mounts import Mounts

_AS_ON_CPYTHON = ("array", "binascii", "hashlib", "io", "json", "math", "struct")
_OS_CALLS = ("listdir", "mkdir", "remove", "rename", "stat", "statvfs")
# A file may replace these, so the chip searches its path at each import of one.
_REPLACEABLE = frozenset(
    ("array", "binascii", "hashlib", "io", "json", "machine", "os", "random", "struct", "time")
)


@functools.cache
def _compile(source: Source) -> CodeType:
    # MicroPython drops annotations unread, and Adafruit's rely on that.
    code: CodeType = compile(source.text, source.path, "exec", __future__.annotations.compiler_flag)
    return code


@functools.cache
def _guest_source(name: str) -> Source:
    path = GUEST / f"{name}.py"
    return Source(path, path.read_text("utf-8"))


class _BoardInterrupt(KeyboardInterrupt):
    def __init__(self) -> None:
        super().__init__(CTRL_C)


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_BoardInterrupt))


class OnCPython(Interpreter):
    def __init__(self, firmware: Path, console: Callable[[str], None]) -> None:
        super().__init__(firmware, console)
        self._mounts = mounts = Mounts()
        self._builtins = {
            **vars(builtins),
            **{"__import__": self._import, "print": self._print, "open": mounts.open},
        }
        self._main: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._builtins}
        self._modules: dict[str, Any] = {name: importlib.import_module(name) for name in _AS_ON_CPYTHON}
        self._path: list[str] = []
        self._booted = False  # until then, what is imported are the fakes
        self._modules |= {
            "framebuf": framebuf,
            "gc": SimpleNamespace(collect=lambda: None, threshold=lambda amount: None),
            "micropython": SimpleNamespace(const=lambda value: value),
            "os": SimpleNamespace(**{name: getattr(mounts, name) for name in _OS_CALLS}),
            "vfs": mounts,
            "sys": SimpleNamespace(
                modules=self._modules, path=self._path, print_exception=self._print_exception
            ),
        }

    def run(self, chip: Chip) -> None:
        self._load("link").exchange = chip.exchange
        self._load("fakes").install()
        self._mounts.mount(self._load("fake_fs").FileSystem(), "/")
        self._path += ["", ".frozen", "/lib"]
        self._booted = True
        thread = threading.get_ident()
        # Time in a debugger is not the processor's, so a breakpoint is not taken for an endless loop.
        with ending_endless_loops(chip, time.process_time, lambda: _interrupt(thread), self._console):
            self._run_main()

    def _run_main(self) -> None:
        try:
            exec(_compile(self._read(bundle.MAIN)[0]), self._main)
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
        globals: dict[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        if level:
            assert globals
            package = globals["__name__"].rsplit(".", level - ("__path__" in globals))[0]
            name = f"{package}.{name}".rstrip(".")
        if name in _REPLACEABLE:
            self._search(name, self._path)
        module = self._load(name)
        for item in fromlist or ():
            if hasattr(module, "__path__") and not hasattr(module, item):
                self._load(f"{name}.{item}")
        return module if fromlist else self._modules[name.partition(".")[0]]

    def _load(self, name: str) -> Any:
        if name in self._modules:
            return self._modules[name]
        parent_name, _, child = name.rpartition(".")
        parent = self._load(parent_name) if parent_name else None
        module = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        sources = self._find(module, child, parent) if self._booted else (_guest_source(name),)
        self._modules[name] = module
        try:
            for source in sources:
                exec(_compile(source), vars(module))
        except BaseException:
            del self._modules[name]
            raise
        if parent:
            setattr(parent, child, module)
        return module

    def _find(self, module: ModuleType, name: str, parent: Any) -> tuple[Source, ...]:
        """Empty for a package that has no code of its own."""
        found = self._search(name, getattr(parent, "__path__", []) if parent else self._path)
        if not found:
            raise ImportError(f"no module named '{module.__name__}'")
        if not found.endswith((".py", ".mpy")):
            module.__path__ = [found]
            found = self._file_at(found + "/__init__")
        return self._read(found) if found else ()

    def _search(self, name: str, folders: list[str]) -> str | None:
        for folder in folders:
            stem = f"{folder}/{name}" if folder else name
            if folder != ".frozen" and (
                found := stem if stat.S_ISDIR(self._mode(stem)) else self._file_at(stem)
            ):
                return found
        return None

    def _file_at(self, stem: str) -> str | None:
        return next((stem + ending for ending in (".py", ".mpy") if self._mode(stem + ending)), None)

    def _mode(self, path: str) -> int:
        try:
            return int(self._mounts.stat(path)[0])
        except OSError:
            return 0

    def _read(self, path: str) -> tuple[Source, ...]:
        with self._mounts.open(path, "rb") as file:
            data = file.read()
        sources = sources_of(data) if path.endswith(".mpy") else (Source(Path(path), data.decode()),)
        if not sources:
            raise ImportError(f"{path} was not built here, so only MicroPython can run it")
        return sources

    def _print(self, *values: object) -> None:
        self._console(" ".join(map(str, values)) + "\n")

    def _print_exception(self, error: BaseException, file: io.StringIO | None = None) -> None:
        (file.write if file else self._console)("".join(traceback.format_exception(error)))
