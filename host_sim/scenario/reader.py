"""Turns a scenario's text into steps, or says which line it can't understand, and why."""

import contextlib
import difflib
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from boards.build.bundle import choose_games
from boards.build.folders import RESERVED
from boards.errors import UserError
from boards.profiles.profile import BUTTONS
from boards.textfile import read_text
from host_sim.release import need_release
from host_sim.scenario import steps
from host_sim.scenario.start import Start
from host_sim.virtual.board import FAULTS

LONGEST_MS = 48 * 3_600_000
_OPENING_STEPS = ("release", "games")
_UNIT_MS = {"ms": 1, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000, "h": 3_600_000}
_NUMBER = r"[+-]?[0-9]{1,18}"


class Line(NamedTuple):
    place: str  # FILE:LINE
    text: str
    step: steps.Step


def read_scenario(path: Path) -> list[Line]:
    return parse(read_text(path), str(path), path.parent)


def parse(text: str, name: str, folder: Path = Path()) -> list[Line]:
    """The folders of a `games` step are found from `folder`."""
    contents = {
        f"{name}:{number}": content
        for number, raw in enumerate(text.split("\n"), 1)
        if (content := raw.partition("#")[0].strip())
    }
    lines: list[Line] = []
    may_open = set(_OPENING_STEPS)
    total_ms = 0.0
    for place, content in contents.items():
        with _errors_at(place):
            verb, rest = _verb_and_rest(content)
            if verb in _OPENING_STEPS and verb not in may_open:
                other = "release" if verb == "games" else "games"
                raise ValueError(
                    f"`{verb}` can only be the first step, or the second if the first is `{other}`"
                )
            may_open = may_open - {verb} if verb in _OPENING_STEPS else set()
            if verb == "release":
                need_release(rest)
                continue
            step = _step(content, folder)
            total_ms += step.least_ms()
            if total_ms > LONGEST_MS:
                raise ValueError("the scenario runs past 48 h of virtual time")
        lines.append(Line(place, content, step))
    return lines


@contextlib.contextmanager
def _errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, UserError) as cause:
        raise UserError(f"{place}: {cause}") from None


def _verb_and_rest(content: str) -> tuple[str, str]:
    verb, *rest = content.split(maxsplit=1)
    return _one_of(verb.lower(), [*_FORMS, *_OPENING_STEPS], "step"), "".join(rest)


def _step(content: str, folder: Path) -> steps.Step:
    verb, rest = _verb_and_rest(content)
    if verb == "games":
        return steps.Games(list(choose_games(rest, base=folder).values()))
    usage, pattern, make = _FORMS[verb]
    # Only a file name keeps its letter case and spaces.
    words = rest if verb == "screenshot" else " ".join(rest.lower().replace("−", "-").split())
    found = re.fullmatch(pattern, words)
    if not found:
        raise ValueError(f"can't understand {_quote(content)}; write `{usage}`")
    return make(*found.groups())


def _quote(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _one_of(word: str, known: Collection[str], kind: str) -> str:
    if word in known:
        return word
    close = difflib.get_close_matches(word[:60], known, 1)
    advice = f"did you mean `{close[0]}`?" if close else f"use one of {', '.join(known)}"
    raise ValueError(f"unknown {kind} {_quote(word)}; {advice}")


def _button(word: str) -> str:
    return _one_of(word, BUTTONS, "button")


def _ms(text: str) -> float:
    found = re.fullmatch(r"([0-9]+(?:\.[0-9]*)?|\.[0-9]+) ?([a-z]+)", text)
    if not found or found[2] not in _UNIT_MS:
        raise ValueError(f"{_quote(text)} is not a time; write one like 250ms, 25s, 1.5s, 2m or 1h")
    return float(found[1]) * _UNIT_MS[found[2]]


def _value(word: str) -> str:
    for item in word.split(","):
        span = re.fullmatch(rf"({_NUMBER})\.\.({_NUMBER})", item)
        if not item or (".." in item and (not span or int(span[1]) > int(span[2]))):
            raise ValueError(
                f"{_quote(word)} is not a value; write a word, a number, LOW..HIGH or a comma list"
            )
    return word


def _pairs(text: str) -> list[tuple[str, str]]:
    pairs = []
    for pair in re.sub(r" ?(=|,|\.\.) ?", r"\1", text).split():
        found = re.fullmatch(r"(\w+)=([^=]+)", pair)
        if not found:
            raise ValueError(f"{_quote(pair)} is not KEY=VALUE")
        pairs.append((found[1], _value(found[2])))
    return pairs


def _start(game: str, text: str | None) -> Start:
    if game in RESERVED:
        raise ValueError(f"{_quote(game)} is not a game")
    answers: dict[str, str] = {}
    for name, value in _pairs(text or ""):
        if name in answers:
            raise ValueError(f"{_quote(name)} is answered twice")
        answers[name] = value
    return Start(game, answers)


_FORMS: dict[str, tuple[str, str, Callable[..., steps.Step]]] = {
    "press": (
        "press BUTTON [N]",
        r"(\S+)(?: 0*([1-9][0-9]{0,17}))?",
        lambda button, times: steps.press(_button(button), int(times or 1)),
    ),
    "hold": (
        "hold BUTTON [TIME]",
        r"(\S+)(?: (.+))?",
        lambda button, time: steps.Press(_button(button), 1, _ms(time) if time else steps.HOLD_MS),
    ),
    "down": ("down BUTTON", r"(\S+)", lambda button: steps.Edge(_button(button), True)),
    "up": ("up BUTTON", r"(\S+)", lambda button: steps.Edge(_button(button), False)),
    "choose": ("choose VALUE", r"(\S+)", lambda value: steps.Choose(_value(value))),
    "start": ("start GAME KEY=VALUE ...", r"([^ =]+)(?: (.+))?", _start),
    "wait": ("wait TIME", r"(.+)", lambda time: steps.Wait(_ms(time))),
    "power": ("power cut", r"cut", steps.PowerCut),
    "fault": (
        "fault NAME on|off",
        r"(\S+) (on|off)",
        lambda name, state: steps.Fault(_one_of(name, FAULTS, "fault"), state == "on"),
    ),
    "battery": (
        "battery VOLTS, such as battery 3.7",
        r"([0-9](?:\.[0-9]{1,9})?) ?v?",
        lambda volts: steps.Battery(float(volts)),
    ),
    "screenshot": ("screenshot FILE.png", r"(?i)(.+\.png)", lambda file: steps.Screenshot(Path(file))),
    "expect": ("expect KEY=VALUE ...", r"(.+)", lambda text: steps.Expect(_pairs(text))),
}
