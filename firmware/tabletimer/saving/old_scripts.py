"""Converts a play of formats 1 to 3 to a journal. See old_saves.py.

A game that was two classes then has an old_save.py. Its `read_play` gives the position at which BACK stops,
the table there, and the name and value of each step since. `COUNTS_ON` names the timer on which it counts.
"""

from tabletimer.rules.question import tag_of
from tabletimer.rules.script.changes import FOLLOWS, correction_head
from tabletimer.rules.script.fields import read_fields, write_fields
from tabletimer.rules.script.mending import Mending
from tabletimer.rules.script.steps import MINUS_TOKEN
from tabletimer.saving.old_saves import History, read_answers
from tabletimer.saving.record import Reader, encode, is_among, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.script.journal import Journal

    # A step's name and value; or "" and the scores of a correction.
    Steps = list[tuple[str, Any]]
    OldPlay = tuple[int, dict[str, Any], Steps]

_LONGEST_TURN_MS = 180_000


class _TableReader(Reader):
    def blob(self) -> bytes:
        return self.text().encode()


def _converter(game: "Any") -> "Any":
    try:
        return __import__(f"tabletimer.games.{game.name}.old_save", None, None, ("read_play",))
    except ImportError:
        return None  # it has always been a script


def read_start(game: "Any", reader: Reader) -> dict[int, int]:
    """Everything up to the earlier setups. Returns the answers, by tag."""
    if hasattr(_converter(game), "read_start"):
        return {tag_of(key): value for key, value in _converter(game).read_start(reader, game.kept).items()}
    return read_answers(game.questions, reader, None)


def read_tally(reader: Reader, players: int, names: tuple[str, ...]) -> "OldPlay":
    """For a game in which each turn has the steps `names`, and everybody in turn adds points.

    It has the position; from version 3, the number of players and 1 if a correction left the play finished;
    each total where BACK stops; and a row with the points of each turn since.
    """
    position, is_over = reader.between(0, 1_000_000), False
    if reader.version > 2:
        players, is_over = reader.between(players, 8), reader.flag()
    scores, points = [reader.number() for _ in range(players)], reader.any_row()
    turns = position // len(names) - len(points)
    require(turns >= 0)
    fields = {"scores": scores, "round": turns // players + 1, "kit_turns_done": turns % players}
    if is_over and not points:
        fields["kit_end"] = "", "trophy"
    steps = [(name, value) for value in points for name in names] + [(names[0], 0)] * (position % len(names))
    return turns * len(names), fields, steps


def restore_play(game: "Any", reader: Reader) -> None:
    converter, seed, shown = _converter(game), 0, reader
    if converter:
        first, fields, steps = converter.read_play(reader, game.answers, game.kept)
    else:
        seed, first, fields, steps = _read_script(reader)
        shown = Reader(encode(reader.any_row()))  # so that it can be passed over, if the script was edited
        name = shown.text()
    floor, ended_early_ms, counted = shown.number(), shown.number(), shown.any_row()
    play = game.kit_sitting = game.unstarted_play(seed)
    journal, tokens = play.journal, game.extras.tokens
    if converter and counted and steps and steps[-1][1] == 0 and steps[-1][0] == converter.COUNTS_ON:
        steps[-1] = converter.COUNTS_ON, _worth(counted, tokens)
    for field, item in zip(tokens, (1, -1)):
        fields[field] += counted.count(item)  # the table had them taken off already
    journal.first, journal.marks = first, {first: write_fields(fields) if fields else b""}
    journal.seek(first)
    is_whole = all(_enter(journal, name, value) for name, value in steps)
    del journal.numbers[(journal.run.position - first) * 3 :]
    play.show()
    if not converter and not (is_whole and name == play.step):
        game.kit_lose_answers()
        History(reader)
        return
    value = shown.number() if play.choice else 0
    place = shown.number() if play.choice and play.choice.place_value else 0
    left_ms = shown.number() if play.countdown else 0
    if converter:  # only a script can have been edited since
        require(is_whole and not game.pending_notice and -1 <= floor <= first + len(steps))
        require(all(0 <= ms <= _LONGEST_TURN_MS for ms in (ended_early_ms, left_ms)))
        require(set(counted) <= {1, -1} and (not play.choice or is_among(value, play.choice.values)))
    old = History(reader)
    if old.before_join:
        restore_play(game, old.before_join)
        Mending(game.kit_sitting).join(0)
        return
    here = [play.step, value, left_ms, counted]
    state = _state(play, here, old.revived, place)
    _remember(play, old, here, first + len([step for step in steps if step[0]]))
    if ended_early_ms and steps:
        head, value, _ = journal.last_answer()
        play.revival = [head, value, ended_early_ms, 1, 1] + _presses(counted, tokens)
    play.show(state)
    if old.ended:
        Mending(play).end(False)


def _read_script(reader: Reader) -> "tuple[int, int, dict[str, Any], Steps]":
    """The seed; the first position; a row with the table there; the corrections; the names; the steps."""
    seed, first, table = reader.number(), reader.number(), reader.any_row()
    fields = read_fields(_TableReader(encode(table[1:]))) if table else {}
    if table:
        fields["kit_draws"] = table[0]
    corrections = [(reader.number(), reader.any_row()) for _ in range(reader.number())]
    names = [reader.text() for _ in range(reader.number())]
    steps: Steps = [(names[index], reader.number()) for index in reader.any_row()]
    for position, scores in reversed(corrections):
        steps.insert(position - first, ("", scores))
    return seed, first, fields, steps


def _enter(journal: "Journal", name: str, value: "Any") -> bool:
    """At the end. Returns whether it fits; if not, it is remembered."""
    run = journal.run
    if name:
        fits = run.step and run.step.name == name and run.position == journal.end()
        journal.numbers += [run.head if fits else journal.head_of(name), value, 0]
    else:
        changed = [(at + 1, new) for at, (new, old) in enumerate(zip(value, run.table.scores)) if new != old]
        for player, score in changed:
            journal.numbers += [correction_head(0, player), score, FOLLOWS if player > changed[0][0] else 0]
    journal.run = journal.run_on(run, journal.end())
    return journal.run.position == journal.end()


def _remember(play: "Any", old: History, here: "list[Any]", old_position: int) -> None:
    """All but the farthest of the remembered steps were confirmed, and become entries after the cursor."""
    journal, cursor, tokens = play.journal, play.journal.run.position, play.journal.extras.tokens
    here[3] = here[3] + old.taken
    steps = [step or here for step in old.steps] or [here] * bool(old.taken and here[2])
    for position, (name, value, _, counted) in enumerate(steps[:-1], old_position):
        ended_with = steps[1][3] if old.revived and position == old_position else counted
        counted = old.counts.get(position) or ended_with
        _enter(journal, name, value or _worth(counted, tokens) * hasattr(journal.run.step, "seconds"))
    if steps and journal.run.position == journal.end():
        play.show()
        play.tip = _state(play, steps[-1], False, 0) if steps[-1][0] == play.step else []
    journal.seek(cursor)


def _state(play: "Any", step: "list[Any]", revived: bool, place: int) -> list[int]:
    """Of the draft, for that step on screen."""
    (_, value, left_ms, counted), head, tokens = step, play.journal.run.head, play.journal.extras.tokens
    if not play.countdown:
        return [head, value, 0, place, sum(counted)] if play.draft else []
    if not left_ms:
        return [head, value, play.countdown.left_ms, 0, 0]
    return [head, value or _worth(counted, tokens), left_ms, 1, revived] + _presses(counted, tokens)


def _presses(counted: list[int], tokens: "Any") -> list[int]:
    if tokens:
        return [1 if item > 0 else MINUS_TOKEN for item in counted]
    return counted if -1 in counted else []


def _worth(counted: list[int], tokens: "Any") -> int:
    return sum(_presses(counted, tokens) or counted)
