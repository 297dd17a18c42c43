"""Gathers the kit and the chosen games into the one file that a board mounts."""

import ast
import re
from binascii import crc32
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from boards.build import fitting, linking, lint, sizes, titles
from boards.build.compiler import Source, compile_linked, compile_source, parse, strings_in, values_given
from boards.build.folders import ACTIVITIES, SCREENS, SCRIPT, files_in, is_module, is_script
from boards.build.fonts import Fonts
from boards.build.languages import ENGLISH, Strings, Warn, check_braces, encoded, read_strings, translated
from boards.build.pictures import pack_picture
from boards.build.table import pack_table
from boards.errors import UserError
from boards.textfile import read_text

MOUNT_POINT = "/app"
# The kit's strings that no play shows. The box reads them only while no play is on screen.
_ONLY_IN_MENUS = re.compile(
    r"(?!resume.finished|sheet.round|plays.news)"
    r"(home|resume|sheet|plays|recent|join|end|settings|question.(first|unset)|hold.(accept|off))\b"
)


def constant(path: Path, name: str) -> Any:
    """The literal that a firmware module gives to a name, read without running the module."""
    try:
        return ast.literal_eval(values_given(Source(path, read_text(path)), name)[0])
    except (IndexError, ValueError):
        raise UserError(f"{path}:1: {name} must be set to a plain tuple of names") from None


def languages_of(package: Path) -> tuple[str, ...]:
    return tuple(constant(package / "ui" / "strings.py", "LANGUAGES"))


class Program:
    def __init__(self, package: Path, warn: Warn) -> None:
        """`package` is the firmware's tabletimer folder."""
        self.files: dict[str, bytes] = {}
        self._package = package
        self._warn = warn
        self._languages = languages_of(package)
        self._fonts = Fonts(package / "ui" / "glyphs")
        self._games: list[str] = []
        self._scripts: dict[str, int] = {}  # with a fingerprint of each
        self._kit_files = {code: package / "ui" / "languages" / f"{code}.txt" for code in self._languages}
        self._kit = {code: read_strings(path, warn) for code, path in self._kit_files.items()}

    def add_module(self, path: Path, name: str, text: str | None = None, of_script: bool = False) -> None:
        """`name` is its path in the program, as a .py."""
        source = Source(path, read_text(path) if text is None else text)
        tree, compiled_name = parse(source), name.removesuffix(".py") + ".mpy"
        if path.name == "__init__.py" and len(tree.body) == 1 and ast.get_docstring(tree):
            return  # MicroPython needs none to make a package
        self._need_letters_of(source)
        if path.is_relative_to(self._package):
            self.add_lean(name, linking.with_linked_imports(source))
        else:
            # A script's tracebacks name the file that its author wrote, which costs one more string.
            shown_name = name if of_script else compiled_name
            self.files[compiled_name] = compile_source(source, f"{MOUNT_POINT}/{shown_name}")

    def add_lean(self, name: str, source: Source) -> None:
        """With no line numbers. A traceback still names the module and its functions."""
        compiled_name = name.removesuffix(".py") + ".mpy"
        self.files[compiled_name] = compile_source(source, f"{MOUNT_POINT}/{compiled_name}", True)

    def add_game(self, name: str, folder: Path) -> None:
        self._games.append(name)
        modules = [Source(path, read_text(path)) for path in files_in(folder) if is_module(path, folder)]
        packed_bytes = self._add_code(name, folder, modules) | self._add_assets(name, folder, modules)
        sizes.need_room_for_game(packed_bytes, sizes.room_for(folder), self._warn)

    def _add_code(self, name: str, folder: Path, modules: list[Source]) -> dict[Path, int]:
        """Returns the size of each module."""
        package, script = f"tabletimer/games/{name}", is_script(folder)
        packed_bytes = {}
        for module in modules:
            lint.need_only_what_a_board_has(module)
            lint.need_tuple_of_corrections(module)
            lint.warn_of_second_names_for_scores(module, self._warn)
            stem = f"{package}/{module.path.relative_to(folder).with_suffix('').as_posix()}"
            self.add_module(module.path, stem + ".py", of_script=script)
            packed_bytes[module.path] = len(self.files.get(stem + ".mpy", b""))
        if script:
            lint.need_play_round(folder / SCRIPT)
            lint.need_corrections_kept(modules)
            lint.need_loops_that_end(Source(folder / SCRIPT, read_text(folder / SCRIPT)))
            self._scripts[name] = crc32("".join(module.text for module in modules).encode()) % 2**20
        else:
            lint.need_activity(folder / SCREENS)
        return packed_bytes

    def _add_assets(self, name: str, folder: Path, modules: list[Source]) -> dict[Path, int]:
        """Returns the size of the longest language with the pictures, since one is in memory at a time."""
        script = is_script(folder)
        by_name = {path.name.lower(): path for path in files_in(folder) if path.parent == folder}
        icon = by_name.pop("icon.png", None)
        if not icon:
            self._warn(f"{folder / 'icon.png'}: missing, so home shows a die")
        paths = {code: by_name.get(f"{code}.txt", folder / f"{code}.txt") for code in self._languages}
        found = {
            code: read_strings(path, self._warn, name + ".") if path.exists() else {}
            for code, path in paths.items()
        }
        if "title" not in found[ENGLISH]:
            raise UserError(f"{paths[ENGLISH]}:1: it needs a line like `title = My game`, for home")
        strings = self._in_every_language(found, paths, lint.table_names(modules) if script else ())
        drawn = lint.screens_drawn_by_script(modules) or ()
        for module in modules:
            lint.warn_of_untitled_questions(module, found[ENGLISH], self._warn)
            if script:
                lint.warn_of_untitled_steps(module, found[ENGLISH], drawn, self._warn)
        lint.warn_of_untitled_corrections(modules, found[ENGLISH], self._warn)
        titles.warn_of_long_headers(name, modules, strings.values(), self._fonts, self._warn)
        fitting.warn_of_long_texts(name, modules, script, strings.values(), self._fonts, self._warn)
        pictures = {
            path.stem + ".png": pack_picture(path) for file, path in by_name.items() if file.endswith(".png")
        }
        tables = {code: pack_table(encoded(texts) | pictures) for code, texts in strings.items()}
        self.files |= {f"assets/{code}/{name}": table for code, table in tables.items()}
        self._list_on_home(name, strings, "title", icon)
        longest = max(tables, key=lambda code: len(tables[code]))
        return {paths[longest]: len(tables[longest])}

    def finish(self, language: str) -> bytes:
        """Adds the kit, and packs everything."""
        package, ui = self._package, self._package / "ui"
        self._add_kit_code()
        strings = self._in_every_language(self._kit, self._kit_files)
        pictures = {
            path.name: pack_picture(path) for path in files_in(ui / "pictures") if path.suffix == ".png"
        }
        for code, texts in strings.items():
            # Like a game's, the strings of an activity or a notice are read only when it is shown.
            shared = encoded(texts)
            for name in (*ACTIVITIES, "notice"):
                own = [key for key in shared if key.startswith(name + ".")]
                self.files[f"assets/{code}/{name}"] = pack_table(
                    {key.partition(".")[2]: shared.pop(key) for key in own}
                )
            menus = [key for key in shared if _ONLY_IN_MENUS.match(key)]
            self.files[f"assets/{code}/home"] = pack_table({key: shared.pop(key) for key in menus})
            self.files[f"assets/{code}"] = pack_table(shared | pictures)
        for name in ACTIVITIES:
            self._list_on_home(name, strings, name, ui / "icons" / f"{name}.png")

        facts = {
            "NAMES": (*self._games, *ACTIVITIES),
            "GAME_COUNT": len(self._games),
            "SCRIPTS": self._scripts,
            "LANGUAGE": language,
        }
        catalogue = "".join(f"{name} = {value!r}\n" for name, value in facts.items())
        self.add_module(package / "catalogue.pyi", "tabletimer/catalogue.py", catalogue)
        self.files |= {f"assets/{name}": data for name, data in self._fonts.pack().items()}
        packages = {
            str(parent)
            for name in self.files
            if name.endswith(".mpy")
            for parent in PurePosixPath(name).parents
        }
        entries = dict.fromkeys(sorted(packages - {"."}), b"") | self.files
        # The loader checks each file as it reads it.
        checksums = b"".join(crc32(data).to_bytes(4, "little") for data in entries.values())
        program = pack_table({"checksums": checksums} | {"/" + name: data for name, data in entries.items()})
        sizes.need_room_for_program(program)
        return program

    def _add_kit_code(self) -> None:
        package = self._package
        for path in files_in(package):
            name = path.relative_to(package.parent).as_posix()
            module = name.removesuffix(".py").replace("/", ".")
            if path.suffix == ".py" and path.relative_to(package).parts[0] != "games":
                source = Source(path, read_text(path))
                self._need_letters_of(source)
                if module not in linking.LINKED_INTO:
                    self.add_module(path, name)
                elif not linking.NOT_FOR_GAMES.match(module):
                    self.add_module(path, name, linking.stand_in(source, module))
        for unit in linking.UNITS:
            name = unit[-1].replace(".", "/") + ".mpy"
            self.files[name] = compile_linked(linking.link(package, unit), f"{MOUNT_POINT}/{name}")

    def _need_letters_of(self, source: Source) -> None:
        for words, line in strings_in(parse(source)):
            self._fonts.need(words, f"{source.path}:{line}")

    def _in_every_language(
        self, found: Mapping[str, Strings], paths: Mapping[str, Path], names: Collection[str] = ()
    ) -> dict[str, Strings]:
        for texts in found.values():
            check_braces(texts, names)
        strings = {code: translated(found[ENGLISH], found[code], paths[code], self._warn) for code in found}
        for texts in strings.values():
            for key, text in texts.items():
                self._fonts.need(
                    *text,
                    small_only=key.endswith(".hint") or (key.startswith("notice.") and key.endswith(".note")),
                )
        return strings

    def _list_on_home(self, name: str, strings: Mapping[str, Strings], key: str, icon: Path | None) -> None:
        entry = {
            code: titles.fitted_on_home(texts[key], self._fonts, self._warn).encode()
            for code, texts in strings.items()
        }
        entry["icon.png"] = pack_picture(icon or self._package / "ui" / "icons" / "die.png", is_icon=True)
        self.files[f"assets/catalogue/{name}"] = pack_table(entry)
