"""Whether a title fits its place on the display: on home, or in the header."""

import re
from collections.abc import Iterable

from boards.build import lint
from boards.build.compiler import Source
from boards.build.fonts import Fonts
from boards.build.languages import Strings, Text, Warn

_HOME_WIDTH = 83  # beside the icon
_HOME_LINES = 2
_HEADER_WIDTH = 128
_ASIDE_WIDTH = 37  # of "Team 1", which stands beside the title of a script's step


def fitted_on_home(text: Text, fonts: Fonts, warn: Warn) -> str:
    """A long title is broken at a space."""

    def widest(lines: str) -> int:
        return max(fonts.width("bold", line) for line in lines.split("|"))

    title, place = text
    if "|" not in title and widest(title) > _HOME_WIDTH:
        breaks = [f"{title[:at]}|{title[at + 1 :]}" for at, char in enumerate(title) if char == " "]
        title = min(breaks, key=widest, default=title)
    if widest(title) > _HOME_WIDTH or title.count("|") >= _HOME_LINES:
        warn(f"{place}: the title is cut off on home, which has two lines of about 11 letters")
    return title


def warn_of_long_headers(
    game: str, modules: list[Source], languages: Iterable[Strings], fonts: Fonts, warn: Warn
) -> None:
    """Only of those that are too long whatever their values are, even in the smallest font."""
    keys = {key.removeprefix(game + ".") for module in modules for key in lint.keys_of_headers(module)}
    in_play = {key for module in modules for key in lint.keys_of_steps_in_play(module)}
    for texts in languages:
        for key in sorted(keys & texts.keys()):
            words, place = texts[key]
            has_aside = key in in_play and "{" not in words and key + ".aside" not in texts
            room = _HEADER_WIDTH - has_aside * _ASIDE_WIDTH
            width = fonts.width("small", re.sub(r"\{[^{}]*\}", "1", words))
            if width > room:
                fitting = len(words) * room // width
                warn(f"{place}: {key} is cut off in the header, where about {fitting} letters fit")
