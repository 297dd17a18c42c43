"""The settings as they are kept. Booting needs these, but not their screens."""

from tabletimer.catalogue import LANGUAGE
from tabletimer.overlay import borrow
from tabletimer.rules.question import Question, defaults, read_answers, write_answers
from tabletimer.saving.record import Reader
from tabletimer.screens.activity import Activity
from tabletimer.ui.strings import LANGUAGES


def _option(name: str, names: tuple[str, ...], default: str) -> Question:
    return Question(name, range(len(names)), names.index(default), names)


OPTIONS = (
    _option("volume", ("off", "low", "high"), "high"),
    _option("pitch", ("low", "middle", "high"), "middle"),
    _option("cues", ("on", "off"), "on"),
    _option("remind", ("off", "on"), "on"),
    _option("language", LANGUAGES, LANGUAGE),
    _option("brightness", ("low", "high"), "high"),
    _option("flip", ("off", "on"), "off"),
)


class KeptOptions(Activity):
    name = "settings"

    def __init__(self) -> None:
        self.kept = defaults(OPTIONS)

    def options(self) -> dict[str, str]:
        return {option.name: option.names[self.kept[option.name]] for option in OPTIONS}

    def snapshot(self) -> list[int]:
        return write_answers(OPTIONS, self.kept)

    def restore(self, reader: Reader) -> None:
        if reader.version > 2:
            self.kept = read_answers(OPTIONS, reader)
            return
        self.kept = borrow("saving.old_saves").read_settings(OPTIONS, reader)
