"""The files that go onto a board: main.py, the profile, the languages, and all other code compiled."""

import functools
import importlib.metadata
import importlib.resources
from pathlib import Path

from boards.compiler import compile_module
from boards.errors import UserError
from boards.profile import Profile

FIRMWARE = Path(str(importlib.resources.files("firmware")))
# The first with wake_on_gpio, which the C3 needs; blitting from a tuple is older.
OLDEST_MICROPYTHON = (1, 27)
MAIN = "main.py"
MAIN_MARK = b"# Table Timer:"
# Everything of ours but main.py is in here, so a copy never touches anybody else's files.
PACKAGE = "tabletimer"
PROFILE = f"{PACKAGE}/board.json"
DRIVER_FOLDER = f"{PACKAGE}/lib"

_DRIVER_FILES = {
    "adafruit-circuitpython-ssd1306": ("adafruit_ssd1306.py",),
    "adafruit-circuitpython-busdevice": tuple(
        f"adafruit_bus_device/{name}.py" for name in ("__init__", "i2c_device", "spi_device")
    ),
}


@functools.cache
def sources(firmware: Path = FIRMWARE) -> dict[str, Path]:
    """Each module's source, by its path on the board. The driver comes from its installed package."""
    found = {
        path.relative_to(firmware).as_posix(): path for path in sorted((firmware / PACKAGE).rglob("*.py"))
    }
    for distribution, files in _DRIVER_FILES.items():
        installed = importlib.metadata.distribution(distribution)
        found |= {f"{DRIVER_FOLDER}/{file}": Path(str(installed.locate_file(file))) for file in files}
    return found


def build(profile: Profile, firmware: Path = FIRMWARE) -> dict[str, bytes]:
    """File contents by path on the board."""
    return {**_compiled(firmware), **plain_files(profile, firmware)}


def plain_files(profile: Profile, firmware: Path = FIRMWARE) -> dict[str, bytes]:
    """Those that are not compiled."""
    paths = [*sorted((firmware / PACKAGE).rglob("*.txt")), firmware / MAIN]
    files = {path.relative_to(firmware).as_posix(): path.read_bytes() for path in paths}
    return {PROFILE: profile.for_firmware().encode(), **files}


def is_stale(path: str, bundle: dict[str, bytes]) -> bool:
    """Code of ours that this bundle lacks. It must go, since a left-over .py shadows its .mpy."""
    return path.startswith(PACKAGE + "/") and path.endswith((".py", ".mpy")) and path not in bundle


def write(bundle: dict[str, bytes], folder: Path) -> None:
    """Into a new folder, or over an earlier bundle."""
    main = folder / MAIN
    if main.exists() and not main.read_bytes().startswith(MAIN_MARK):
        raise UserError(f"{main} is not Table Timer's, and would be lost; choose another folder")
    if (folder / PACKAGE / "app.py").exists():
        raise UserError(f"{folder} holds the firmware's source; choose another folder")
    for path in sorted((folder / PACKAGE).rglob("*"), reverse=True):
        if path.suffix == ".mpy":
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()  # it would shadow a module of its name
    for name, data in bundle.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@functools.cache
def _compiled(firmware: Path) -> dict[str, bytes]:
    names = {name.removesuffix(".py") + ".mpy": path for name, path in sources(firmware).items()}
    return {name: compile_module(path, name) for name, path in names.items()}
