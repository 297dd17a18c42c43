"""The text and pictures in use: those of the activity on screen, then the kit's."""

from tabletimer.ui.assets import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.ui.assets import Picture

# Saves hold the index, so new languages go at the end.
LANGUAGES = ("en", "fr")


class Strings:
    def __init__(self) -> None:
        self.language = ""
        self.game = ""
        self._game_table: Table | None = None

    def use(self, language: str, game: str = "") -> None:
        if (language, game) == (self.language, self.game):
            return
        self._game_table = None
        if language != self.language:
            self._kit_table = Table(language)
        if game:
            self._game_table = Table(language + "/" + game)
        self.language, self.game = language, game

    def get(self, key: str) -> str:
        """Empty if there is no such key. A game's may be given as in a screen's name: GAME.KEY."""
        own = b""
        if self._game_table:
            own = self._game_table.get(key[len(self.game) + 1 :] if key.startswith(self.game + ".") else key)
        return (own or self._kit_table.get(key)).decode()

    def picture(self, name: str) -> "Picture":
        table = self._game_table
        return (table if table and table.get(name + ".png") else self._kit_table).picture(name)
