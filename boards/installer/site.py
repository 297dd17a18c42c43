"""Writes the installer as a static folder: the page, esp-web-tools, and the images."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from boards import npm
from boards.build import bundle
from boards.build.folders import GameList, files_in
from boards.build.languages import Warn, read_strings
from boards.errors import UserError
from boards.flash import images, whole_image
from boards.pictures import drawings
from boards.profiles.chips import CHIPS
from boards.profiles.profile import DEFAULT, Profile, built_in_names, load_profile
from firmware.tabletimer import VERSION

_TOOLS = "esp-web-tools"
_TOOLS_VERSION = "10.4.0"
_TOOLS_SHA512 = "3pwkeFFm5Fj7UQo8SJNYK5RXrtNCpq6X9QoI6bMT4GBZWgrJqjn0YvM9ihG74BtMoSFYXfmDtkehuxe50PTMPQ=="
_TOOLS_FOLDER = "dist/web/"  # within the package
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
    files |= _tools() | {"licences.txt": _licences()}
    warnings: list[str] = []  # every board and language gives the same ones
    boards = [
        _add_board(files, profile, stock[profile.chip.name], games, warnings.append) for profile in profiles
    ]
    for warning in dict.fromkeys(warnings):
        warn(warning)
    choices = {"version": VERSION, "languages": _language_names(), "boards": boards}
    files["choices.json"] = json.dumps(choices).encode()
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
    """Adds its pictures, images and manifests to `files`. Returns what the page needs to know of it."""
    folder = f"boards/{profile.name}"
    pictures = {
        f"{folder}/{name}": text.encode()
        for name, text in drawings.drawings(profile).items()
        if name.endswith(".svg")
    }
    files |= pictures
    builds = {}
    for language in bundle.languages():
        name = f"tabletimer-{profile.name}-{language}.bin"
        build = builds[language] = {
            "image": f"{folder}/{name}",
            "manifest": f"{folder}/manifest-{language}.json",
            "command": shlex.join(whole_image.esptool_command(profile.chip, name)),
        }
        program = bundle.build(profile, games=games, language=language, warn=warn)
        files[build["image"]] = whole_image.assemble(stock, profile.chip, program)
        files[build["manifest"]] = _manifest(profile, name)
    return {
        "name": profile.name,
        "title": profile.title,
        "pictures": {Path(path).stem: path for path in pictures},
        "pins": drawings.pin_rows(profile),
        "builds": builds,
    }


def _manifest(profile: Profile, image_name: str) -> bytes:
    """esp-web-tools picks a build by its chip alone, so each board and language has its own manifest."""
    manifest = {
        "name": "Table Timer",
        "version": VERSION,
        # Its question would suggest that the saves can be kept, but the image covers them either way.
        "new_install_prompt_erase": False,
        "new_install_improv_wait_time": 0,  # there is no Wi-Fi to set up
        "builds": [{"chipFamily": profile.chip.title, "parts": [{"path": image_name, "offset": 0}]}],
    }
    return json.dumps(manifest, indent=2).encode()


def _tools() -> dict[str, bytes]:
    return {
        f"{_TOOLS}/{path.removeprefix(_TOOLS_FOLDER)}": data
        for path, data in npm.package_files(_TOOLS, _TOOLS_VERSION, _TOOLS_SHA512).items()
        if path.startswith(_TOOLS_FOLDER) or path == "LICENSE"
    }


def _language_names() -> dict[str, str]:
    """As the device's own settings show them."""
    strings = read_strings(_UI / "languages" / "en.txt", lambda warning: None)
    return {code: strings[f"settings.value.{code}"].words for code in bundle.languages()}


def _licences() -> bytes:
    return (
        "Table Timer, MicroPython (by Damien P. George and its contributors) and Adafruit's SSD1306 driver\n"
        "are each under the MIT licence. MicroPython's image includes Espressif's ESP-IDF, which is under\n"
        f"the Apache 2.0 licence. So is {_TOOLS} {_TOOLS_VERSION}: see {_TOOLS}/LICENSE.\n\n"
        + (_UI / "FONTS_LICENSE").read_text("utf-8")
    ).encode()
