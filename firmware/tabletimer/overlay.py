"""Code that is in memory only while it is needed: all the games at once would not fit the chip's heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Overlay:
    """Overlays are unloaded in the reverse order of their loading."""

    def __init__(self) -> None:
        self._names: list[str] = []

    def load(self, name: str) -> "Any":
        before = tuple(sys.modules)
        try:
            return __import__(name, None, None, ("__name__",))
        finally:
            self._names += [imported for imported in sys.modules if imported not in before]

    def unload(self) -> None:
        """Forget what it imported, even if that failed, and whatever its packages have gained since."""
        for name in list(sys.modules):
            package, _, child = name.rpartition(".")
            if name in self._names or package in self._names:
                del sys.modules[name]
                if hasattr(sys.modules.get(package), child):
                    delattr(sys.modules[package], child)
        self._names = []
