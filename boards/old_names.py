"""Modules that have moved. Scripts that were written for an earlier release still import them from there."""

import importlib
import importlib.abc
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "boards.board_saves": "boards.flash.board_saves",
    "boards.bundle": "boards.build.bundle",
    "boards.compiler": "boards.build.compiler",
    "boards.deploy": "boards.flash.deploy",
    "boards.flashing": "boards.flash.flashing",
    "boards.images": "boards.flash.images",
    "boards.interpreter": "boards.flash.interpreter",
    "boards.ports": "boards.flash.ports",
    "boards.repl": "boards.flash.repl",
    "boards.usb": "boards.flash.usb",
    "boards.wiring_check": "boards.flash.wiring_check",
}


class _OldNames(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(fullname, self) if fullname in _MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        """An import gives whatever is in sys.modules afterwards, so both names are the same module."""
        sys.modules[module.__name__] = importlib.import_module(_MOVED[module.__name__])


def keep() -> None:
    sys.meta_path.append(_OldNames())
