"""Code that is in memory only while it is needed: all of it at once would crowd the chip's heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Overlay:
    def __init__(self, name: str) -> None:
        before = tuple(sys.modules)
        self.module: Any = __import__(name, None, None, ("__name__",))
        self._names = [imported for imported in sys.modules if imported not in before]

    def unload(self) -> None:
        """Forget the module, and whatever was imported only for its sake."""
        self.module = None
        for name in self._names:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if package in sys.modules:
                delattr(sys.modules[package], child)
