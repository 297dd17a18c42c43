"""`tabletimer new-game`: writes a small working game, to be changed into somebody's own."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from boards.build import bundle
from boards.build.folders import files_in, name_of
from boards.build.languages import ENGLISH
from boards.errors import UserError

_TEMPLATE = Path(__file__).with_name("template")


def write_new_game(folder: Path, languages: Iterable[str] = ()) -> Path:
    """In English, and in `languages` too. Returns the path of its scenario."""
    wanted = {ENGLISH, *map(bundle.check_language, languages)}
    name = name_of(Path(os.path.abspath(folder)))
    if name in bundle.shipped_games():
        raise UserError(f"{folder}: the name {name} clashes with a shipped game; choose another")
    if folder.exists() and (not folder.is_dir() or files_in(folder)):
        raise UserError(f"{folder} already holds something; choose a new or an empty folder")
    title = name.replace("_", " ").replace("-", " ").capitalize()
    folder.mkdir(parents=True, exist_ok=True)
    for path in files_in(_TEMPLATE):
        if path.suffix == ".txt" and path.stem not in wanted:
            continue
        text = path.read_text("utf-8").replace("GAME_NAME", name).replace("GAME_TITLE", title)
        (folder / path.name.replace("GAME_NAME", name)).write_text(text, "utf-8")
    shutil.copyfile(bundle.FIRMWARE / bundle.PACKAGE / "ui" / "icons" / "die.png", folder / "icon.png")
    return folder / f"{name}.play"
