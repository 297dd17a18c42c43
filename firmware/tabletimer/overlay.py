"""Code that is in memory only while it is needed: all the games at once would not fit the chip's heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def load(name: str) -> "Any":
    return __import__(name, None, None, ("__name__",))


def unload(names: "Iterable[str]") -> None:
    """What is still in use lives on, until it no longer is."""
    for name in names:
        package, _, child = name.rpartition(".")
        del sys.modules[name]
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


class Overlay:
    """Every module that is imported after it is made, until `unload`."""

    def __init__(self) -> None:
        self._before = tuple(sys.modules)

    def unload(self) -> None:
        unload([name for name in sys.modules if name not in self._before])


def borrow(name: str) -> "Any":
    """A module of the firmware. It stays in memory only for as long as something of it is in use."""
    overlay = Overlay()
    try:
        return load("tabletimer." + name)
    finally:
        overlay.unload()
