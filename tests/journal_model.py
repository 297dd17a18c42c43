"""What the manual says of entries, as a plain list, and a machine that holds a box to it.

It knows nothing of the firmware. Every answer is stamped with the round and the player that it was given for.
"""

from collections import namedtuple

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.quick_box import QuickBox

Answer = namedtuple("Answer", "step round player value")
Correction = namedtuple("Correction", "totals")  # by the player's index
Join = namedtuple("Join", "score")
End = namedtuple("End", "drops_round")
REACH = 100  # so many steps can always be taken back
MOST_PLAYERS = {"scores": 8, "teams": 6}
POINTS = st.integers(-3, 9)


class Table:
    """What the entries give, as far as they fit."""

    def __init__(self, setup, entries):
        self.steps = ("turn", "count") if setup["game"] == "teams" else ("enter",)
        self.target, self.fitting = setup["target"], 0
        self.base = [0] * setup["players"]  # the totals without this round's points
        self.points = []  # of this round
        self.round, self.step, self.count, self.ended = 1, self.steps[0], 0, False
        self.reached_target = False
        for entry in entries:
            if not self._take(entry):
                break
            self.fitting += 1

    @property
    def scores(self):
        return [total + sum(self.points[at : at + 1]) for at, total in enumerate(self.base)]

    @property
    def finished(self):
        return self.ended or self.reached_target

    @property
    def stamp(self):
        return self.step, self.round, len(self.points) + 1

    def _take(self, entry):
        if isinstance(entry, Correction):
            if max(entry.totals) >= len(self.base):
                return False
            for at, total in entry.totals.items():
                self.base[at] += total - self.scores[at]
            if self.reached_target and max(self.scores) < self.target:
                self.reached_target, self.round = False, self.round + 1
        elif self.finished:
            return False
        elif isinstance(entry, Join):
            self.base.append(entry.score)
        elif isinstance(entry, End):
            self.ended = True
            self.points = [] if entry.drops_round else self.points
        elif entry[:3] != self.stamp:
            return False
        elif self.step == "turn":
            self.step, self.count = "count", entry.value
        else:
            self.points.append(entry.value)
            self.step, self.count = self.steps[0], 0
            if len(self.points) == len(self.base):
                self.base, self.points = self.scores, []
                self.reached_target = 0 < self.target <= max(self.base)
                self.round += not self.reached_target
        return True


class Journal(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(("scores", "teams")),
        players=st.integers(2, 3),
        goal=st.sampled_from((0, 0, 15, 30)),
        lowest=st.booleans(),
    )
    def start(self, game, players, goal, lowest):
        self.setup = {"game": game, "players": players, "target": goal}
        self.game, self.lowest = game, lowest and game == "scores"
        answers = {"teams": players, "rounds": "endless"}
        if game == "scores":
            answers = {"players": players, "wins": "lowest" if lowest else "highest", "step": "1"}
        self.box = QuickBox("scores", "teams").start(game, target=goal or "none", **answers)
        self.entries, self.cursor, self.farthest = [], 0, 0
        self.worked_out = None, None
        self.is_copied = False  # since BACK was last pressed

    # What the model knows

    def table(self, count=None):
        entries = self.entries[: self.cursor if count is None else count]
        if entries != self.worked_out[0]:
            self.worked_out = entries, Table(self.setup, entries)
        return self.worked_out[1]

    def ahead(self):
        return self.entries[self.cursor :]

    def answer_ahead(self):
        """If it was given for the step on screen."""
        answer = next((entry for entry in self.ahead() if isinstance(entry, Answer)), None)
        return answer if answer and answer[:3] == self.table().stamp else None

    def goes_on(self):
        return not self.table().finished

    def sheet(self):
        numbered = enumerate(self.entries[: self.cursor])
        return [at for at, entry in numbered if isinstance(entry, Answer) and entry.step != "turn"]

    def fixable(self):
        return [at for at in self.sheet() if at >= self.farthest - REACH]

    def earlier_files(self):
        return {path: data for path, data in self.box.saved.items() if ".plays/" in path}

    def expect_copy(self, is_due, files_before, entries_before):
        """Once a copy holds what BACK took, no second one is needed."""
        is_new = bool(self.earlier_files().keys() - files_before.keys())
        assert is_new == is_due or (is_due and self.is_copied)
        if is_new:
            self.is_copied = True
            self.check(next(self.box.earlier_plays()), Table(self.setup, entries_before))

    def check(self, box, table):
        box.shows(scores=table.scores, screen=f"{self.game}.{'result' if table.finished else table.step}")
        if table.finished:
            best = (min if self.lowest else max)(table.scores)
            box.shows(winner=[at + 1 for at, score in enumerate(table.scores) if score == best])
        else:
            box.shows(round=table.round, **{"team" if self.game == "teams" else "player": table.stamp[2]})

    @invariant()
    def the_box_agrees(self):
        self.farthest = max(self.farthest, len(self.entries))
        self.check(self.box, self.table())

    # Entries

    def give(self, answer):
        if answer.step == "turn":
            self.box.press("go").press("plus" if answer.value > 0 else "minus", abs(answer.value)).hold("go")
        else:
            self.box.choose(answer.value)

    @precondition(goes_on)
    @rule(value=POINTS)
    def enter(self, value):
        files, before, old = self.earlier_files(), list(self.entries), self.answer_ahead()
        answer, ahead = Answer(*self.table().stamp, value), self.ahead()
        changes = ahead[: ahead.index(old)] if old else ahead
        later = ahead[len(changes) + 1 :]
        self.give(answer)
        if answer.step == "turn":  # a turn that is played again forgets the rest
            loses, later = bool(changes or later or (old and old.value)), []
        else:
            loses = bool(changes or (later and old != answer))
        self.entries[self.cursor :] = [answer, *later]
        self.cursor += 1
        self.expect_copy(loses, files, before)

    @precondition(lambda self: self.goes_on() and not self.ahead())
    @rule(steps=st.sampled_from((3, 3, 17, 130)), value=st.integers(0, 1))
    def play_on(self, steps, value):
        for step in range(steps):
            if self.goes_on():
                answer = Answer(*self.table().stamp, value * (step % 3 - 1))
                self.give(answer)
                self.entries.append(answer)
                self.cursor += 1

    def add(self, change, *choices):
        files, before, loses = self.earlier_files(), list(self.entries), bool(self.ahead())
        self.box.open().choose(*choices)
        self.entries[self.cursor :] = [change]
        self.cursor += 1
        self.expect_copy(loses, files, before)

    @rule(changes=st.lists(st.integers(-4, 4), min_size=8, max_size=8), everybody=st.booleans())
    def correct(self, changes, everybody):
        scores = self.table().scores
        wanted = [score + changes[at] * (everybody or at == 1) for at, score in enumerate(scores)]
        totals = {at: total for at, total in enumerate(wanted) if total != scores[at]}
        if totals:
            self.add(Correction(totals), "correct", *wanted)
        else:
            self.box.open().choose("correct", *wanted)

    @precondition(lambda self: self.goes_on() and len(self.table().base) < MOST_PLAYERS[self.game])
    @rule(less=st.integers(0, 2))
    def join(self, less):
        score = max(self.table().scores) - less if self.lowest else 0
        self.add(Join(score), "join", *[score] * self.lowest)

    @precondition(goes_on)
    @rule(drops=st.booleans())
    def end(self, drops):
        is_asked = bool(self.table().points)
        self.add(End(drops and is_asked), "end", *["drop" if drops else "keep"] * is_asked)

    # Taking back, putting back and fixing

    @precondition(lambda self: self.cursor > max(0, self.farthest - REACH))
    @rule(times=st.sampled_from((1, 1, 2, 3, 7, 40)))
    def back(self, times):
        for _ in range(min(times, self.cursor - max(0, self.farthest - REACH))):
            if self.box["screen"] == "teams.count":
                self.box.open().choose("continue")  # or BACK might revive the timer
            self.box.press("back")
            self.cursor, self.is_copied = self.cursor - 1, False
            self.the_box_agrees()
            taken = self.ahead()[0]
            if isinstance(taken, Answer) and taken.step != "turn":
                self.box.shows(choice=str(taken.value))

    @precondition(lambda self: self.table(self.cursor + 1).fitting > self.cursor)
    @rule()
    def put_back(self):
        files = self.earlier_files()
        self.box.hold("go")
        self.cursor = self.table(len(self.entries)).fitting
        assert self.earlier_files() == files

    @precondition(fixable)
    @rule(which=st.integers(0, 60), value=POINTS)
    def fix(self, which, value):
        files, before, fixable = self.earlier_files(), list(self.entries), self.fixable()
        at = fixable[-1 - which % len(fixable)]
        is_last = not self.ahead() and all(entry[0] == "turn" for entry in before[at + 1 :])
        line = int(self.box.open().choose("sheet")["choice"]) - self.sheet()[::-1].index(at)
        self.box.choose(line).shows(choice=str(self.entries[at].value))
        self.box.choose(value).press("back")
        self.entries[at] = self.entries[at]._replace(value=value)
        self.cursor, self.is_copied = self.table().fitting, False
        self.expect_copy(self.entries != before and not is_last, files, before)
        self.is_copied = False

    @rule()
    def cut_the_power(self):
        self.box.power_cut()
