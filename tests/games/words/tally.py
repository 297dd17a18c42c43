"""A play in which everybody in turn adds points to their total."""

from tabletimer.rules import events
from tabletimer.rules.numbers import NumberQuestion, clamp
from tabletimer.rules.play import RESULT, Play
from tabletimer.saving.record import require, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Entry
    from tabletimer.rules.setup import Question
    from tabletimer.saving.record import Reader


class TallyPlay(Play):
    """A game sets the first five fields below, and gives `_show_turn`. Players count from 1."""

    who = "player"  # or "team": it names the status key and the corrections
    steps_per_turn = 1  # the last of them is the choice of points
    points = range(0)
    highest_total = 0  # and as far below zero
    undo_turns = 0
    joins_up_to = 0  # up to so many, a player can join
    first_place_value = 1  # above 1, corrections and the sheet's entries are entered place by place
    scores_from_count = False
    corrects_result = True

    def __init__(self, players: int, target: int = 0, rounds: int = 0, lowest_wins: bool = False) -> None:
        """A `target` or `rounds` of 0 is none."""
        super().__init__()
        self.target, self.rounds, self._lowest_wins = target, rounds, lowest_wins
        self._base = [0] * players  # the totals where BACK stops
        self._entries: list[int] = []  # the points of each turn since
        self._ended_at_base = False  # a correction left it finished
        self.totals = list(self._base)
        self._show_step()

    def player(self) -> int:
        return self._turns() % len(self.totals) + 1

    def round(self) -> int:
        return self._turns() // len(self.totals) + 1

    def total_with(self, points: int) -> int:
        """What the present player's total would become."""
        totals = list(self.totals)
        self._add(totals, self._turns(), points)
        return totals[self.player() - 1]

    def leaders(self) -> list[int]:
        best = min(self.totals) if self._lowest_wins else max(self.totals)
        return [player for player, total in enumerate(self.totals, 1) if total == best]

    def status(self) -> dict[str, object]:
        if self.step == RESULT:
            return {"scores": self.totals, "winner": self.leaders()}
        return {"scores": self.totals, self.who: self.player(), "round": self.round()}

    def counters(self) -> "list[Question]":
        values = range(-self.highest_total, self.highest_total + 1)
        questions = [
            NumberQuestion(
                self.who + str(player), values, total, wide=True, place=self.first_place_value
            ).titled(self.who, player)
            for player, total in enumerate(self.totals, 1)
        ]
        if self.step != RESULT:
            counting = (
                self.timing() or self.position % self.steps_per_turn or (self.choice and self.choice.value)
            )
            questions[self.player() - 1].before_turn = bool(counting)
        return questions

    def sheet_entries(self) -> "list[Entry]":
        players, steps = len(self.totals), self.steps_per_turn
        return [
            ((turn + 1) * steps - 1, turn // players + 1, turn % players + 1, points)
            for turn, points in enumerate(self._entries, self._base_turns())
        ]

    def ask_entry(self, position: int) -> "Question":
        points = self._entries[position // self.steps_per_turn - self._base_turns()]
        return NumberQuestion(
            "entry", self.points, points, wide=len(self.points) > 100, place=self.first_place_value
        )

    def change_entry(self, position: int, value: int) -> list[tuple[str, int]]:
        entries, first_turn, before = self._entries, self._base_turns(), self.position
        entries[position // self.steps_per_turn - first_turn] = value
        self.totals = list(self._base)
        for turn, points in enumerate(entries, first_turn):
            self._add(self.totals, turn, points)
            if self._ends_after(turn + 1):
                return self._end_at(turn + 1, entries[turn + 1 - first_turn :], before)
        if self.step == RESULT:
            self._show_step()
        return []

    def can_add_player(self) -> bool:
        return len(self.totals) < self.joins_up_to

    def add_player(self) -> None:
        self.position += (self.round() - 1) * self.steps_per_turn  # as if the newcomer had played each round
        self.floor = self.position
        self._base, self._entries = self.totals + [0], []
        self._add_up()

    def _show_turn(self, points: int | None) -> None:
        """Show the step at `position`. `points` is what had been entered on it, if BACK led here."""
        raise NotImplementedError

    def _turns(self) -> int:
        return self.position // self.steps_per_turn

    def _set_counters(self, answers: dict[str, int]) -> None:
        self._base = [answers[self.who + str(index + 1)] for index in range(len(self._base))]
        self._entries = []
        self._add_up()
        self._ended_at_base = self.step == RESULT and self._ends_after(self._turns())
        if self.step == RESULT:
            self._show_step()

    def _base_turns(self) -> int:
        return self._turns() - len(self._entries)

    def _ends_after(self, turns: int) -> bool:
        players = len(self.totals)
        return turns % players == 0 and (
            0 < self.target <= max(self.totals) or 0 < self.rounds <= turns // players
        )

    def _end_at(self, turns: int, later_entries: list[int], old_position: int) -> list[tuple[str, int]]:
        """The game now ends after so many turns. Returns the steps from there up to the old position."""
        steps = self.steps_per_turn
        del self._entries[len(self._entries) - len(later_entries) :]
        one_turn = []
        for offset in range(steps):
            self.position = turns * steps + offset
            self._show_turn(None)
            one_turn.append((self.step, self.choice.value if self.choice else 0))
        dropped = [one_turn[at % steps] for at in range(old_position - turns * steps)]
        for index, points in enumerate(later_entries):
            dropped[(index + 1) * steps - 1] = one_turn[-1][0], points
        self.position, self.counted = turns * steps, []
        self._show(RESULT)
        return dropped

    def _add(self, totals: list[int], turn: int, points: int) -> None:
        index = turn % len(totals)
        totals[index] = clamp(totals[index] + points, -self.highest_total, self.highest_total)

    def _add_up(self) -> None:
        self.totals = list(self._base)
        for turn, points in enumerate(self._entries, self._base_turns()):
            self._add(self.totals, turn, points)

    def _show_step(self, points: int | None = None) -> None:
        # Only an entry ends a round, so a correction never ends the game.
        turn_ended = (self._entries or self._ended_at_base) and self.position % self.steps_per_turn == 0
        if turn_ended and self._ends_after(self._turns()):
            self._show(RESULT)
        else:
            self._show_turn(points)

    def _confirm(self, value: int) -> str:
        if self.position % self.steps_per_turn == 0:
            turns = self._turns()
            self._add(self.totals, turns - 1, value)
            self._entries.append(value)
            if len(self._entries) > self.undo_turns:
                self._add(self._base, turns - len(self._entries), self._entries.pop(0))
                self.floor = max(self.floor, (turns - self.undo_turns) * self.steps_per_turn)
        self._show_step()
        return events.ESCAPE if self.step == RESULT else events.CONFIRM

    def _unconfirm(self) -> None:
        points = self._entries.pop() if (self.position + 1) % self.steps_per_turn == 0 else None
        self._add_up()
        self._show_step(points)

    def _write(self) -> list[int]:
        return [self.position, len(self._base), int(self._ended_at_base)] + self._base + row(self._entries)

    def _read(self, reader: "Reader") -> None:
        self.position = reader.between(0, 1_000_000)
        players = len(self._base)
        if reader.version > 2:
            players = reader.between(players, max(players, self.joins_up_to))
            self._ended_at_base = reader.flag()
        self._base = [reader.between(-self.highest_total, self.highest_total) for _ in range(players)]
        self._entries = reader.row(self.undo_turns, self.points[0], self.points[-1])
        base_turns = self._base_turns()
        require(base_turns >= 0)
        if base_turns:
            self.floor = base_turns * self.steps_per_turn
        self._add_up()
        self._show_step()
