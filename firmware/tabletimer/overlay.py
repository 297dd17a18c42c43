"""Code that is in memory only while it is needed: all the games at once would not fit the chip's heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Overlay:
    """Overlays are unloaded in the reverse order of their loading."""

    def __init__(self) -> None:
        self._before = tuple(sys.modules)

    def load(self, name: str) -> "Any":
        return __import__(name, None, None, ("__name__",))

    def unload(self) -> None:
        """Forget whatever was imported since this was made, even by an import that failed half way."""
        for name in [name for name in sys.modules if name not in self._before]:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)
