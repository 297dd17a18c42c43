"""The text and pictures in use: those of the activity on screen, then the kit's."""

from tabletimer.ui.assets import Table, as_picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.ui.assets import Picture

# Saves hold the index, so new languages go at the end.
LANGUAGES = ("en", "fr")


class Strings:
    def __init__(self) -> None:
        self.language = ""
        self.game = self._prefix = ""
        self._game_table: Table | None = None
        self._menu_table: Table | None = None

    def use(self, language: str, game: str = "", in_play: bool = False) -> None:
        """The texts of home and the menus are left out `in_play`."""
        if in_play or language != self.language or not self._menu_table:
            self._menu_table = None if in_play else Table(language + "/home")
        if (language, game) == (self.language, self.game):
            return
        self._game_table = None
        if language != self.language:
            self._kit_table = Table(language)
        if game:
            self._game_table = Table(language + "/" + game)
        self.language, self.game, self._prefix = language, game, game + "."

    def get(self, key: str) -> str:
        """Empty if there is no such key. A game's may be given as in a screen's name: GAME.KEY."""
        prefix, table = self._prefix, self._game_table
        if table and key.startswith(prefix):
            return (table.get(key[len(prefix) :]) or self._find(key)).decode()
        return self._find(key).decode()

    def picture(self, name: str) -> "Picture":
        data = self._find(name + ".png")
        if not data:
            raise KeyError(name + ".png")
        return as_picture(data)

    def _find(self, key: str) -> bytes:
        game, menus = self._game_table, self._menu_table
        return (game and game.get(key)) or self._kit_table.get(key) or (menus.get(key) if menus else b"")
