"""Converts saves of formats 1 to 3. This is loaded only then, and no other part of the kit knows them.

They are rows of ints alone. Version 1 has no layout or progress in front.

answers  A row of tags, and a value for each. Version 2's tags have 13 bits, so two questions can share one.
         Version 1 has the values alone, in the order of `in_version_1`, or else of the questions.
game     Answers; from version 3, the earlier setups; 1 if there is a play; 1 if it is on screen; the play's
         own numbers; step; from version 3, history.
step     Where BACK stops; the ms left on a timer that was ended early; a row of what was counted; the choice
         and its place, if there are any; the ms left, if there is a countdown.
history  See History below.
"""

from binascii import crc32

from tabletimer.rules.question import tag_of, take_answers
from tabletimer.saving.record import Reader, encode, require
from tabletimer.screens.game import MOST_EARLIER_SETUPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tabletimer.rules.question import Question
    from tabletimer.screens.game import Game


def timer_as_today(reader: Reader) -> Reader:
    """It has 1 if it is on screen, the last length started, and a step."""
    on_screen, last_started_s, floor, ended_ms, counted, length_s, left_ms = [
        reader.number() for _ in range(7)
    ]
    require(floor in (-1, 0) and not counted)
    return Reader(encode([on_screen, last_started_s, length_s, left_ms, ended_ms, 0]))


def read_by_key(reader: Reader, keys: "Sequence[str]", in_version_1: "Sequence[str]") -> dict[str, int]:
    if reader.version == 1:
        return {key: reader.number() for key in in_version_1}
    tags, found = reader.any_row(), {}
    values = [reader.number() for _ in tags]
    for key in keys:
        tag = crc32(key.encode()) & 0x1FFF if reader.version == 2 else tag_of(key)
        if tag in tags:
            found[key] = values[tags.index(tag)]
            tags[tags.index(tag)] = -1
    return found


def read_answers(
    questions: "Sequence[Question]", reader: Reader, names: "Sequence[str] | None"
) -> dict[int, int]:
    """By their tags of today. `names` are the questions that version 1 had."""
    keys = [question.name for question in questions]
    by_key = read_by_key(reader, keys, keys if names is None else names)
    return {tag_of(key): value for key, value in by_key.items()}


def read_settings(options: "Sequence[Question]", reader: Reader) -> dict[str, int]:
    in_version_1 = ("volume", "pitch", "cues", "language", "brightness", "flip")
    return take_answers(options, read_answers(options, reader, in_version_1))


class History:
    """What BACK had remembered. A step is its name, its value, the ms left on its timer, and its count."""

    def __init__(self, reader: Reader) -> None:
        self.revived = has_here = False
        self.steps: list[Any] = []  # from the one on screen, which may be None, to the farthest
        self.taken: list[int] = []  # from the count on screen
        self.counts: dict[int, list[int]] = {}  # by position, what each earlier timer ended with
        self.ended = 0  # 1 if the players ended the play, and 2 if they then corrected it
        self.before_join: Reader | None = None  # the play and its history, until the next press
        if reader.version < 3:
            return
        self.revived, has_here = reader.flag(), reader.flag()
        names: list[str] = []
        for _ in range(reader.number()):
            index = reader.between(0, len(names))
            if index == len(names):
                names.append(reader.text())
            self.steps.insert(0, [names[index], reader.number(), reader.number(), _read_runs(reader)])
        if self.steps and not has_here:
            self.steps.insert(0, None)
        self.taken = _read_runs(reader)
        for _ in range(reader.number()):
            position = reader.number()
            self.counts[position] = _read_runs(reader)
        self.ended, before_join = reader.between(0, 2), reader.any_row()
        if before_join:
            self.before_join = Reader(encode(before_join))
            self.before_join.version, self.before_join.layout = reader.version, reader.layout


def restore_game(game: "Game", reader: Reader) -> None:
    restore_play: Any = _restore_class_play
    replaced: list[str] = []
    if game.kit_is_script:
        from tabletimer.saving import old_scripts

        restore_play, by_tag = old_scripts.restore_play, old_scripts.read_start(game, reader)
    else:
        by_tag = read_answers(game.questions, reader, game.in_version_1)
    game.answers = take_answers(game.questions, by_tag, replaced=replaced)
    for _ in range(reader.between(0, MOST_EARLIER_SETUPS) if reader.version > 2 else 0):
        game.kit_setups.append(
            take_answers(game.questions, read_answers(game.questions, reader, None), game.answers, [])
        )
    if reader.flag():
        if replaced:
            game.kit_lose_answers()
        on_screen = reader.flag()
        restore_play(game, reader)
        game.kit_show(None, shows_play=on_screen)


def _restore_class_play(game: "Game", reader: Reader) -> None:
    sitting = game.kit_new_sitting()
    play, history = sitting.play, sitting.history
    play.restore(reader)
    old = History(reader)
    if history:
        for position, counted in old.counts.items():
            history.steps[position] = ["", 0, 0, 0, counted]
        for position, step in enumerate(old.steps, play.position):
            name, value, left_ms, counted = step or history.shown_step()[:3] + [play.counted + old.taken]
            taken = len(counted) if step else len(old.taken)
            history.steps[position] = [name, value, left_ms, taken, counted or old.counts.get(position, [])]
        if old.revived and len(old.steps) > 1:  # it is compared with what it had ended with
            history.steps[play.position][3:] = 0, old.steps[1][3]
        history.tip, history.revived = play.position + len(old.steps) - 1 if old.steps else -1, old.revived
    if old.before_join:
        _restore_class_play(game, old.before_join)
        sitting.before_change = encode(game.kit_sitting.snapshot())
    sitting.set_ended(old.ended)
    game.kit_sitting = sitting


def _read_runs(reader: Reader) -> list[int]:
    """A row of pairs: something that was counted, and how many times in a row."""
    runs = reader.any_row()
    require(len(runs) % 2 == 0 and max(runs + [0]) <= 10_000)
    return [runs[at] for at in range(0, len(runs), 2) for _ in range(runs[at + 1])]
