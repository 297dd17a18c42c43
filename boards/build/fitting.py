"""Whether a game's notes, messages, list entries and hints fit where the kit shows them."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boards.build import lint
from boards.build.compiler import Source
from boards.build.fonts import Fonts
from boards.build.languages import Strings, Warn


class Room(NamedTuple):
    where: str
    font: str
    width: int
    lines: int  # 0 for any number
    wraps: bool = True


HINT = Room("in the hint", "small", 119, 0, wraps=False)
BESIDE_NUMBER = Room("beside the number", "small", 46, 4)
BESIDE_PICTURE = Room("beside the picture", "small", 91, 4)
BESIDE_TROPHY = Room("on the result", "text", 86, 3)
UNDER_COUNT = Room("under the count", "small", 38, 1, wraps=False)
MESSAGE = Room("in the message", "text", 128, 3)
FOR_NUMBER = Room("in the number's place", "bold", 128, 2)
IN_LIST = Room("in the list", "text", 121, 1, wraps=False)

_ANY_ENTRY = r"\.(?!(note|hint|aside|counted)$)[^.]+"
_Shown = Iterator[tuple[str, Room]]  # a regular expression for keys, and where those are shown


def wrapped(fonts: Fonts, font: str, text: str, width: int) -> list[str]:
    """As the firmware's ui.canvas.wrapped does. A test holds the two together."""
    lines = []
    for line in text.split("|"):
        if fonts.width(font, line) <= width or not line.strip():
            lines.append(line)
            continue
        first, *words = re.split(r" (?![!?:;](?: |$))", " ".join(line.split()))
        lines.append(first)
        for word in words:
            if fonts.width(font, f"{lines[-1]} {word}") <= width:
                lines[-1] += " " + word
            else:
                lines.append(word)
    return lines


def warn_of_long_texts(
    game: str, modules: list[Source], is_script: bool, languages: Iterable[Strings], fonts: Fonts, warn: Warn
) -> None:
    """Only of those that are too long whatever their values are, as far as the code spells out their use."""
    shown = [(r".*\.hint", HINT), *(each for module in modules for each in _drawn_with_widgets(module))]
    if is_script:
        shown += _of_script(modules)
    elif not any(lint.defines(module, "draw_setup") for module in modules):
        shown += [each for module in modules for each in _of_questions(module)]
    for texts in languages:
        for key, (words, place) in texts.items():
            rooms = (
                room for keys, room in shown if re.fullmatch(keys, key) or re.fullmatch(keys, f"{game}.{key}")
            )
            faults = (_fault(re.sub(r"\{[^{}]*\}", "1", words), room, fonts) for room in rooms)
            if fault := next(filter(None, faults), ""):
                warn(f"{place}: {key} {fault}")


def _fault(text: str, room: Room, fonts: Fonts) -> str:
    if room.wraps:
        lines = wrapped(fonts, room.font, text, room.width)
    else:
        lines = [text] if room.lines == 1 else text.split("|")
    for line in lines:
        width = fonts.width(room.font, line)
        if width > room.width:
            letters = len(line) * room.width // width
            return f"does not fit {room.where}: {line[:40]!r} is too wide, where about {letters} letters fit"
    if room.lines and len(lines) > room.lines:
        return f"does not fit {room.where}: it takes {len(lines)} lines, where {room.lines} fit"
    return ""


def _of_script(modules: list[Source]) -> _Shown:
    drawn = lint.screens_drawn_by_script(modules)
    if drawn is None:
        return
    if "result" not in drawn:
        yield r"result(\.[^.]+)?\.note", BESIDE_TROPHY
    for call, name in (each for module in modules for each in lint.steps_of(module)):
        if name not in drawn and not lint.keyword(call, "draw"):
            yield from _of_step(call, re.escape(name))


def _of_step(call: ast.Call, name: str) -> _Shown:
    kind = lint.called(call)
    note = lint.argument(call, 1, "note") if kind == "Message" else lint.keyword(call, "note")
    notes = _keys(note) if note else name + r"\.note"
    if kind == "Options":
        yield name + _ANY_ENTRY, IN_LIST
    elif kind in ("Message", "Timer"):
        yield notes, MESSAGE
        yield name + r"\.counted", UNDER_COUNT
    elif kind != "Counter":
        yield notes, BESIDE_NUMBER
        yield from _of_word_for_zero(call, name, "none")


def _of_questions(source: Source) -> _Shown:
    for call, name in lint.questions_of(source):
        key = r"(correct\.)?" + re.escape(name)
        if lint.called(call) == "Question" and lint.argument(call, 3, "names"):
            yield key + _ANY_ENTRY, IN_LIST
        else:
            yield key + r"\.note", BESIDE_NUMBER
            yield from _of_word_for_zero(call, key, "zero")


def _of_word_for_zero(call: ast.Call, name: str, argument: str) -> _Shown:
    if word := lint.keyword(call, argument):
        yield rf"{name}\.({_keys(word)})", BESIDE_NUMBER if lint.keyword(call, "place") else FOR_NUMBER


def _drawn_with_widgets(source: Source) -> _Shown:
    for call in lint.calls(source, "message"):
        yield rf"({_keys(lint.argument(call, 1, 'key'))})\.note", BESIDE_PICTURE
    for function, position in (("big_number", 2), ("side_note", 1)):
        for call in lint.calls(source, function):
            note = lint.argument(call, position, "note")
            if isinstance(note, ast.Call) and lint.called(note) == "say":
                yield _keys(lint.argument(note, 0, "key")), BESIDE_NUMBER


def _keys(node: ast.expr | None) -> str:
    """A regular expression for the keys that this can give. It matches none if the code does not tell."""
    match node:
        case ast.Constant(value=str(text)):
            return re.escape(text)
        case ast.IfExp():
            return f"{_keys(node.body)}|{_keys(node.orelse)}"
        case ast.JoinedStr(values=[ast.Constant(), *_]):
            return "".join(
                _keys(part) if isinstance(part, ast.Constant) else r"[^.]+" for part in node.values
            )
    return "(?!)"
