"""The files that go onto a board: main.py, the loader that it runs, and the program in one piece."""

import functools
import importlib.metadata
import importlib.resources
import json
from pathlib import Path

from boards.build import folders
from boards.build.compiler import Source, compile_module, compile_source
from boards.build.folders import ALL, GameList, files_in
from boards.build.languages import ENGLISH, Warn
from boards.build.program import Program, languages_of
from boards.errors import UserError
from boards.profiles.profile import Profile
from boards.textfile import read_text
from firmware.tabletimer import VERSION
from firmware.tabletimer.saving.record import FORMAT_VERSION

FIRMWARE = Path(str(importlib.resources.files("firmware")))
# The first with wake_on_gpio, which the C3 needs; blitting from a tuple is older.
OLDEST_MICROPYTHON = (1, 27)
MAIN = "main.py"
MAIN_MARK = b"# Table Timer:"  # its first line starts so; the rest is short, since source is slow to load
# Everything of ours but main.py is in here, so a copy never touches anybody else's files.
PACKAGE = "tabletimer"
LOADER = f"{PACKAGE}/loader.mpy"
DISTRESS = f"{PACKAGE}/distress.mpy"  # beeps if the program can't be loaded
PROGRAM = f"{PACKAGE}/program.bin"
PROFILE = f"{PACKAGE}/board.json"  # within the program
_ABOUT = "about.json"  # within it too. Only a later update reads it: see boards/flash/on_board/installed.py.

_DRIVER_FILES = {
    "adafruit-circuitpython-ssd1306": ("adafruit_ssd1306.py",),
    "adafruit-circuitpython-busdevice": ("adafruit_bus_device/i2c_device.py",),
}
# The driver imports this, but needs it only for an SPI display.
_UNUSED_BY_DRIVER = "adafruit_bus_device/spi_device.py"


def build(
    profile: Profile,
    firmware: Path = FIRMWARE,
    games: GameList = ALL,
    language: str = ENGLISH,
    warn: Warn = lambda warning: None,
) -> dict[str, bytes]:
    """File contents by path on the board, in the order in which to copy them."""
    language = check_language(language, firmware)
    chosen = choose_games(games, firmware)
    states = tuple(
        _state_of(path) for folder in (firmware / PACKAGE, *chosen.values()) for path in files_in(folder)
    )
    program, warnings = _pack(profile.for_firmware(), firmware, tuple(chosen.items()), language, states)
    for warning in warnings:
        warn(warning)
    loader = compile_module(firmware / "loader.py", "/" + LOADER)
    main = (firmware / MAIN).read_bytes()
    beeps = distress(profile.pins["buzzer.pin"], profile.buzzer_active_low, firmware)
    return {PROGRAM: program, DISTRESS: beeps, LOADER: loader, MAIN: main}


def distress(pin: int, active_low: bool, firmware: Path = FIRMWARE) -> bytes:
    """The profile is inside the program, so this file is told the buzzer's pin too."""
    path = firmware / PACKAGE / "hardware" / "distress.py"
    call = f"beep({pin}, {active_low})\n"
    return compile_source(Source(path, path.read_text("utf-8") + call), "/" + DISTRESS)


def choose_games(games: GameList, firmware: Path = FIRMWARE, base: Path = Path()) -> dict[str, Path]:
    return folders.choose(games, firmware / PACKAGE / "games", base)


def shipped_games(firmware: Path = FIRMWARE) -> dict[str, Path]:
    return folders.shipped(firmware / PACKAGE / "games")


def own_games(chosen: dict[str, Path], firmware: Path = FIRMWARE) -> list[str]:
    shipped = shipped_games(firmware)
    return [name for name, folder in chosen.items() if folder != shipped.get(name)]


def languages(firmware: Path = FIRMWARE) -> tuple[str, ...]:
    return languages_of(firmware / PACKAGE)


def language_for(locale: str, firmware: Path = FIRMWARE) -> str | None:
    """Such as fr for fr_CH.UTF-8, if the firmware speaks it."""
    code = locale.strip().lower().replace("_", "-").partition(".")[0]
    return next((found for found in (code, code.partition("-")[0]) if found in languages(firmware)), None)


def check_language(locale: str, firmware: Path = FIRMWARE) -> str:
    language = language_for(locale, firmware)
    if not language:
        raise UserError(f"there is no language {locale[:40]!r}; use one of {', '.join(languages(firmware))}")
    return language


def is_stale(path: str, bundle: dict[str, bytes]) -> bool:
    """A file of ours that this bundle lacks, such as those that release 1.0 left on a board."""
    ours = (
        path.endswith((".py", ".mpy", ".tmp"))
        or path == PROFILE
        or path.startswith(f"{PACKAGE}/ui/languages/")
    )
    return path.startswith(PACKAGE + "/") and ours and path not in bundle


def write(bundle: dict[str, bytes], folder: Path) -> None:
    """Into a new folder, or over an earlier bundle."""
    main = folder / MAIN
    if main.exists() and not main.read_bytes().startswith(MAIN_MARK):
        raise UserError(f"{main} is not Table Timer's, and would be lost; choose another folder")
    if (folder / PACKAGE / "app.py").exists():
        raise UserError(f"{folder} holds the firmware's source; choose another folder")
    for path in sorted((folder / PACKAGE).rglob("*"), reverse=True):
        if path.is_dir():
            if not any(path.iterdir()):
                path.rmdir()  # it would shadow a module of its name
        elif path.suffix != ".py" and is_stale(path.relative_to(folder).as_posix(), bundle):
            path.unlink()
    for name, data in bundle.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _state_of(path: Path) -> tuple[object, ...]:
    """Changes when the file does. An editor's link to nowhere has none."""
    try:
        found = path.stat()
    except OSError:
        return ()
    return str(path), found.st_mtime_ns, found.st_size


@functools.lru_cache(maxsize=64)
def _pack(
    profile: str,
    firmware: Path,
    games: tuple[tuple[str, Path], ...],
    language: str,
    states: object,
) -> tuple[bytes, list[str]]:
    """`states` only keeps the cache from outliving an edit."""
    warnings: list[str] = []
    program = Program(firmware / PACKAGE, warnings.append)
    program.files[PROFILE] = profile.encode()
    about = {"version": VERSION, "save_format": FORMAT_VERSION, "language": language}
    about |= {"games": list(dict(games)), "own_games": own_games(dict(games), firmware)}
    program.files[_ABOUT] = json.dumps(about).encode()
    for name, path in _driver().items():
        program.add_lean(name, Source(path, read_text(path)))
    program.add_lean(_UNUSED_BY_DRIVER, Source(Path(_UNUSED_BY_DRIVER), ""))
    for name, folder in games:
        program.add_game(name, folder)
    return program.finish(language), list(dict.fromkeys(warnings))


@functools.cache
def _driver() -> dict[str, Path]:
    """It comes from its installed packages."""
    return {
        file: Path(str(importlib.metadata.distribution(distribution).locate_file(file)))
        for distribution, files in _DRIVER_FILES.items()
        for file in files
    }
