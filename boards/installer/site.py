"""Writes the installer as a static folder: the page, esptool-js, the images and the files of an update."""

import base64
import dataclasses
import hashlib
import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from boards import npm
from boards.build import bundle
from boards.build.folders import ACTIVITIES, GameList, files_in
from boards.build.languages import Warn, read_strings
from boards.errors import UserError
from boards.flash import images, repl, usb, whole_image
from boards.installer.backup_module import backup_module_files
from boards.pictures import drawings
from boards.pictures.breadboard.layout import fits_breadboard, lay_out
from boards.profiles.chips import CHIPS
from boards.profiles.profile import DEFAULT, Profile, built_in_names, load_profile
from firmware.tabletimer import VERSION

_ESPTOOL_VERSION = "0.7.0"
_ESPTOOL_SHA512 = "9wHuW/s9t4Vs6HKcr3pra3gbRVWwaN0eabMWodWH4KEJHEYZxgmWwZ3s0F4xcWVCZOc/L98bGZ4uWoZvR8KBKA=="
_PAGE = Path(__file__).with_name("page")
_MARK = b'<meta name="generator" content="tabletimer installer"'
_UI = bundle.FIRMWARE / bundle.PACKAGE / "ui"


def write_installer(folder: Path, given_images: Sequence[Path], games: GameList, warn: Warn) -> list[str]:
    """Returns the names of the boards that it offers. Nothing is written until all of it is ready."""
    profiles = [load_profile(name) for name in sorted(built_in_names(), key=lambda name: name != DEFAULT)]
    _check_folder(folder)
    stock = _stock_images(profiles, given_images, warn)
    profiles = [profile for profile in profiles if profile.chip.name in stock]
    if not profiles:
        raise UserError("there is no MicroPython image for any board; give one with --image")

    files = {path.name: path.read_bytes() for path in files_in(_PAGE)}
    esptool = npm.package_files("esptool-js", _ESPTOOL_VERSION, _ESPTOOL_SHA512)
    files |= backup_module_files()
    files |= {"esptool.js": esptool["bundle.js"], "licences.txt": _licences() + esptool["LICENSE"]}
    warnings: list[str] = []  # every board and language gives the same ones
    boards = [
        _add_board(files, profile, stock[profile.chip.name], games, warnings.append) for profile in profiles
    ]
    for warning in dict.fromkeys(warnings):
        warn(warning)
    files["choices.json"] = json.dumps(_facts(games) | {"boards": boards}).encode()
    files |= {f"bundle-{language}.json": _bundle(games, language) for language in bundle.languages()}
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return [profile.name for profile in profiles]


def _check_folder(folder: Path) -> None:
    index = folder / "index.html"
    is_installer = index.is_file() and _MARK in index.read_bytes() and folder.resolve() != _PAGE.resolve()
    if not is_installer and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise UserError(f"{folder} holds other files, which could be lost; choose a new or empty folder")


def _stock_images(profiles: list[Profile], given: Sequence[Path], warn: Warn) -> dict[str, Path]:
    """By the chip's name. Those that are not given are downloaded."""
    stock: dict[str, Path] = {}
    for path in given:
        chip = images.chip_of(path)
        if stock.setdefault(chip.name, path) != path:
            raise UserError(f"{stock[chip.name]} and {path} are both for the {chip.title}; give only one")
    for chip in CHIPS.values():
        boards = [profile.name for profile in profiles if profile.chip is chip]
        if boards and chip.name not in stock:
            try:
                stock[chip.name] = images.fetch(chip)
            except UserError as error:
                warn(f"the installer leaves out {', '.join(boards)}: {error}")
    return stock


def _add_board(
    files: dict[str, bytes], profile: Profile, stock: Path, games: GameList, warn: Warn
) -> dict[str, object]:
    """Adds its pictures and images to `files`. Returns what the page needs to know of it."""
    folder = f"boards/{profile.name}"
    pictures = {
        f"{folder}/{name}": text.encode()
        for name, text in drawings.drawings(profile).items()
        if name.endswith(".svg")
    }
    files |= pictures
    whole_images = {}
    for language in bundle.languages():
        name = f"tabletimer-{profile.name}-{language}.bin"
        program = bundle.build(profile, games=games, language=language, warn=warn)
        image = files[f"{folder}/{name}"] = whole_image.assemble(stock, profile.chip, program)
        whole_images[language] = {
            "path": f"{folder}/{name}",
            "md5": hashlib.md5(image, usedforsecurity=False).hexdigest(),  # the chip computes no other
            "command": shlex.join(whole_image.esptool_command(profile.chip, name)),
        }
    return {
        "name": profile.name,
        "title": profile.title,
        "chip": profile.chip.title,
        "wiring": profile.for_firmware(),
        "displayBuiltIn": profile.display_built_in,
        "breadboard": dataclasses.asdict(lay_out(profile)) if fits_breadboard(profile) else None,
        "pictures": {Path(path).stem: path for path in pictures},
        "images": whole_images,
    }


def _facts(games: GameList) -> dict[str, object]:
    """All that `tabletimer flash` knows or sends, so that the page needs no copy of its own."""
    chosen = bundle.choose_games(games)
    return {
        "version": VERSION,
        "languages": _language_names(),
        "titles": {code: _titles(bundle.shipped_games() | chosen, code) for code in bundle.languages()},
        "shippedGames": list(bundle.shipped_games()),
        "ownGames": bundle.own_games(chosen),
        "chips": {
            name: {"title": chip.title, "dropsPullUpsAsleep": chip.drops_pull_ups_asleep}
            for name, chip in CHIPS.items()
        },
        "oldestMicroPython": bundle.OLDEST_MICROPYTHON,
        "mainMark": bundle.MAIN_MARK.decode(),
        "onBoard": {
            "delayWatchdog": repl.DELAY_WATCHDOG,
            "hush": repl.HUSH,
            "helpers": [usb.helper_source(name) for name in usb.HELPERS],
        },
    }


def _bundle(games: GameList, language: str) -> bytes:
    """The page puts the box's wiring into the program, and picks the distress call for its buzzer."""
    pins = sorted({pin for chip in CHIPS.values() for pin in (*chip.pins, *chip.rare_pins)})
    calls = {
        f"{pin} {level}": bundle.distress(pin, level == "low") for pin in pins for level in ("low", "high")
    }
    parts = {"files": bundle.build(load_profile(), games=games, language=language), "distress": calls}
    return json.dumps(parts, default=lambda data: base64.b64encode(data).decode()).encode()


def _titles(games: dict[str, Path], language: str) -> dict[str, str]:
    """As home shows them. The page falls back on a game's name."""
    kit = read_strings(_UI / "languages" / f"{language}.txt", lambda warning: None)
    titles = {name: kit.get(name) for name in ACTIVITIES}
    for name, folder in games.items():
        if (path := folder / f"{language}.txt").exists():
            titles[name] = read_strings(path, lambda warning: None, name + ".").get("title")
    return {name: title.words.replace("|", " ") for name, title in titles.items() if title}


def _language_names() -> dict[str, str]:
    """As the box's own settings show them."""
    strings = read_strings(_UI / "languages" / "en.txt", lambda warning: None)
    return {code: strings[f"settings.value.{code}"].words for code in bundle.languages()}


def _licences() -> bytes:
    return (
        "Table Timer, MicroPython (by Damien P. George and its contributors) and Adafruit's SSD1306 driver\n"
        "are each under the MIT licence. MicroPython's image includes Espressif's ESP-IDF, which is under\n"
        f"the Apache 2.0 licence, at the end of this file. So is esptool-js {_ESPTOOL_VERSION}. That\n"
        "includes pako, under the MIT and Zlib licences. The licence of fflate is in fflate.js.\n\n"
        + (_UI / "FONTS_LICENSE").read_text("utf-8")
        + "\n"
    ).encode()
