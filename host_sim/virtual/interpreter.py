"""What the two runtimes share."""

from collections.abc import Callable
from pathlib import Path

from boards.build import bundle
from boards.build.folders import ALL, GameList
from boards.build.languages import ENGLISH
from boards.profiles.profile import Profile

STATUS = "app.status() if 'app' in globals() else {}"


class Interpreter:
    """For one boot. The board sets the games and the language before it asks for the program."""

    games: GameList = ALL
    language = ENGLISH

    def __init__(self, firmware: Path, console: Callable[[str], None]) -> None:
        self._firmware = firmware
        self._console = console

    def program(self, profile: Profile) -> dict[str, bytes]:
        return bundle.build(profile, self._firmware, self.games, self.language)
