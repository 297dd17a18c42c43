"""Reads language files as people type and save them, and fills their gaps from English."""

import re
import string
import unicodedata
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from boards.errors import UserError
from boards.textfile import read_text

ENGLISH = "en"
_HOW_TO_WRITE = "a value's place is written {}, or {0} and {1} to swap two"
Warn = Callable[[str], None]
_COMMENT = re.compile(r"\s(#+|//) *[^\W\d]")  # but not a number, as in "Team #2" or "Team #{}"
_QUOTED = re.compile(r"""["“„][^"“”]*["”“]|['‘].*['’]""")


class Text(NamedTuple):
    words: str
    place: str  # FILE:LINE


Strings = dict[str, Text]


def read_strings(path: Path, warn: Warn, prefix: str = "") -> Strings:
    """Lines of KEY = TEXT. A key may start with `prefix`, which is dropped."""
    strings: Strings = {}
    for number, raw in enumerate(unicodedata.normalize("NFC", read_text(path)).split("\n"), 1):
        line, place = raw.replace("\t", " ").strip(), f"{path}:{number}"
        if not line or line.startswith("#"):
            continue
        key, equals, words = (part.strip() for part in line.partition("="))
        if not equals or not re.fullmatch(r"\S+", key):
            raise UserError(
                f"{place}: can't understand {line[:40]!r}; write KEY = TEXT, or start a comment with #"
            )
        if key in strings:
            warn(f"{place}: {key} is also at {strings[key].place}; the later one is used")
        if _COMMENT.search(words):
            warn(f"{place}: {key} seems to end in a comment, which will be shown; give it a line of its own")
        elif _QUOTED.fullmatch(words):
            warn(f"{place}: {key} stands in quotes, which will be shown; a text needs none")
        if words:
            strings[key] = Text(words, place)
    if prefix.rstrip(".") in strings:  # it is a key too, so those that start with it are its parts
        return strings
    return {key.removeprefix(prefix): text for key, text in strings.items()}


def check_braces(strings: Strings, names: Collection[str] = ()) -> None:
    """A script's strings may have any of `names` in braces."""
    for text in strings.values():
        _values_taken(text)
        for name in filter(str.isidentifier, _fields(text)):
            if name not in names:
                advice = f"the script has no table.{name}, and no such question" if names else _HOW_TO_WRITE
                raise UserError(f"{text.place}: nothing can fill {{{name}}}; {advice}")


def translated(english: Strings, found: Strings, path: Path, warn: Warn) -> Strings:
    """Every English key, with its translation from `path` where there is one."""
    by_lower_case = {key.lower(): key for key in english}
    strings = {}
    for key, text in found.items():
        key = key if key in english else by_lower_case.get(key.lower(), key)
        if key not in english:
            warn(f"{text.place}: English has no {key}, so it is never shown")
        elif _values_taken(text) > _values_taken(english[key]):
            raise UserError(f"{text.place}: {key} has more {{}} than the English, at {english[key].place}")
        else:
            strings[key] = text
    missing = [key for key in english if key not in strings]
    if missing and path.exists():  # a game need not be translated at all
        listed = ", ".join(missing[:5]) + (f" and {len(missing) - 5} more" if len(missing) > 5 else "")
        warn(f"{path}: English is shown for {listed if found else 'everything, as there is no translation'}")
    return english | strings


def encoded(strings: Mapping[str, Text]) -> dict[str, bytes]:
    return {key: text.words.encode() for key, text in strings.items()}


def _fields(text: Text) -> list[str]:
    """What stands in each pair of braces. More than a name or a digit could fail, or fill the memory."""
    try:
        parts = [part[1:] for part in string.Formatter().parse(text.words)]
    except ValueError:
        raise UserError(f"{text.place}: {_HOW_TO_WRITE}") from None
    fields = []
    for field, form, conversion in parts:
        if field is None:
            continue
        if form or conversion or not (field.isidentifier() or re.fullmatch("[0-9]?", field)):
            written = field + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
            raise UserError(
                f"{text.place}: the box can't fill {{{written[:40]}}}; "
                "braces hold only a name, as in {team}, one digit, or nothing"
            )
        fields.append(field)
    return fields


def _values_taken(text: Text) -> int:
    fields = [field for field in _fields(text) if not field.isidentifier()]
    if not any(fields):
        return len(fields)
    if not all(fields):
        raise UserError(f"{text.place}: {_HOW_TO_WRITE}")
    return int(max(fields)) + 1
