"""A play of Docteur Pilule: teams take turns of 40 s, and race along the track to the Exit."""

from tabletimer.rules import events
from tabletimer.rules.choice import Choice, Menu
from tabletimer.rules.play import RESULT, Play
from tabletimer.rules.setup import Question
from tabletimer.saving.record import require, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Entry
    from tabletimer.saving.record import Reader

TURN_S = 40
MOST_WORDS = 30
SLIDE_FOOT = 14
EXIT = 17
UNDO_TURNS = 60
RANDOM = 0
WORD = 1


def team_sizes(players: int) -> list[int]:
    """Pairs; an odd player joins the last team."""
    return [2] * (players // 2 - 1) + [2 + players % 2]


def slides(space: int, words: int) -> bool:
    """The two spaces before the Exit are the slide."""
    return SLIDE_FOOT < space + words < EXIT


def landing(space: int, words: int) -> int:
    return SLIDE_FOOT if slides(space, words) else min(space + words, EXIT)


class FirstTeamQuestion(Question):
    def choice(self, answers: dict[str, int]) -> Choice:
        teams = len(team_sizes(answers["players"]))
        last = answers[self.name]
        return Menu(range(teams + 1), last if last <= teams else RANDOM, self.names)


QUESTIONS = (Question("players", range(4, 14), 4), FirstTeamQuestion("first", range(7), RANDOM, ("random",)))


class Space(Choice):
    def label_of(self, value: int) -> str:
        return "out" if value == EXIT else str(value)


class SpaceQuestion(Question):
    """Only a team that is out is offered the Exit."""

    def __init__(self, team: int, space: int) -> None:
        super().__init__(f"team{team}", list(range(SLIDE_FOOT + 1)) + [EXIT] * (space == EXIT), space)
        self.titled("team", team)

    def choice(self, answers: dict[str, int]) -> Choice:
        return Space(self.values, answers[self.name])


class Race:
    """Where the pawns stand after some turns. Teams count from 1."""

    def __init__(self, first: int, spaces: list[int], turns: int = 0, winner: int = 0) -> None:
        self.first = first
        self.spaces = list(spaces)
        self.turns = turns
        self.winner = winner

    def team(self) -> int:
        return (self.first - 1 + self.turns) % len(self.spaces) + 1

    def space(self) -> int:
        return self.spaces[self.team() - 1]

    def rounds(self) -> int:
        return self.turns // len(self.spaces)

    def over(self) -> bool:
        """The winner's round is finished, so that every team has had as many turns."""
        return self.winner > 0 and self.turns % len(self.spaces) == 0

    def move(self, words: int) -> None:
        team = self.team()
        space = self.spaces[team - 1] = landing(self.spaces[team - 1], words)
        if space == EXIT and not self.winner:
            self.winner = team
        self.turns += 1

    def name_winner(self) -> None:
        """After a correction. All that are out got there in this round, so the first to play has won."""
        teams = len(self.spaces)
        in_order = [(self.first - 1 + turn) % teams + 1 for turn in range(teams)]
        self.winner = ([team for team in in_order if self.spaces[team - 1] == EXIT] + [0])[0]

    def escaped(self) -> list[int]:
        return [team for team, space in enumerate(self.spaces, 1) if space == EXIT and team != self.winner]

    def stuck(self) -> list[int]:
        return [team for team, space in enumerate(self.spaces, 1) if space != EXIT]

    def copy(self) -> "Race":
        return Race(self.first, self.spaces, self.turns, self.winner)


class PilulePlay(Play):
    """Each turn is two steps, `turn` then `count`."""

    longest_timer_s = TURN_S
    scores_from_count = False
    who = "team"

    def __init__(self, players: int, first: int) -> None:
        super().__init__()
        self._sizes = team_sizes(players)
        self._base = Race(first, [0] * len(self._sizes))
        self._moves: list[int] = []  # the validated words of each turn since the base
        self.race = self._base.copy()
        self._show_step()

    def words(self) -> int:
        return len(self.counted)

    def madman(self) -> int:
        return self.race.rounds() % self._sizes[self.race.team() - 1] + 1

    def status(self) -> dict[str, object]:
        race = self.race
        status: dict[str, object] = {"spaces": race.spaces, "last_round": "yes" if race.winner else "no"}
        if self.step == RESULT:
            status.update({"winner": race.winner, "escaped": race.escaped(), "stuck": race.stuck()})
        else:
            status.update({"team": race.team(), "madman": self.madman(), "words": self.words()})
        return status

    def counters(self) -> list[Question]:
        questions: list[Question] = []
        for team, space in enumerate(self.race.spaces, 1):
            questions.append(SpaceQuestion(team, space))
            questions[-1].before_turn = team == self.race.team() and (self.step == "count" or self.timing())
        return questions

    def sheet_entries(self) -> "list[Entry]":
        first, teams = self._base.first, len(self._sizes)
        return [
            (turn * 2 + 1, turn // teams + 1, (first - 1 + turn) % teams + 1, words)
            for turn, words in enumerate(self._moves, self._base.turns)
        ]

    def ask_entry(self, position: int) -> Question:
        return Question("count", range(MOST_WORDS + 1), self._moves[position // 2 - self._base.turns])

    def change_entry(self, position: int, value: int) -> list[tuple[str, int]]:
        moves, first_turn, was_over = self._moves, self._base.turns, self.race.over()
        moves[position // 2 - first_turn] = value
        self._run_moves()
        end = self.race.turns * 2 if self.race.over() else self.position
        dropped = [
            ("count", moves[at // 2 - first_turn]) if at % 2 else ("turn", 0)
            for at in range(end, self.position)
        ]
        if was_over or self.race.over():
            del moves[end // 2 - first_turn :]
            self.position, self.counted = end, []
            self._show_step()
        return dropped

    def _run_moves(self) -> None:
        self.race = race = self._base.copy()
        for words in self._moves:
            if race.over():
                break
            race.move(words)

    def _set_counters(self, answers: dict[str, int]) -> None:
        race = self.race
        race.spaces = [answers.get(f"team{team}", space) for team, space in enumerate(race.spaces, 1)]
        race.name_winner()
        self._base = race.copy()
        self._moves = []

    def _show_step(self) -> None:
        if self.race.over():
            self._show(RESULT)
        elif self.position % 2:
            self._show("count", Choice(range(MOST_WORDS + 1), self.words()))
        else:
            self._show("turn", None, TURN_S)

    def _confirm(self, value: int) -> str:
        event = self._move(value) if self.step == "count" else events.NOTHING
        self._show_step()
        return event

    def _move(self, words: int) -> str:
        space = self.race.space()
        self.race.move(words)
        self._moves.append(words)
        if len(self._moves) > UNDO_TURNS:
            self._base.move(self._moves.pop(0))
            self.floor = max(self.floor, self._base.turns * 2)
        if slides(space, words):
            return events.SLIDE
        return events.ESCAPE if landing(space, words) == EXIT or self.race.over() else events.CONFIRM

    def _unconfirm(self) -> None:
        if self.step != "count":
            self.counted = [WORD] * self._moves.pop()
            self._run_moves()
        self._show_step()

    def _count(self, direction: int) -> str:
        if not 0 <= self.words() + direction <= MOST_WORDS:
            return events.REFUSE
        self.counted = [WORD] * (self.words() + direction)
        return events.WORD if direction > 0 else events.UNDO

    def _could_have_counted(self, counted: list[int]) -> bool:
        return counted.count(WORD) == len(counted) <= MOST_WORDS

    def _write(self) -> list[int]:
        base = self._base
        return [base.first, base.turns, base.winner] + base.spaces + row(self._moves) + [self.position % 2]

    def _read(self, reader: "Reader") -> None:
        base = self._base
        base.first = reader.between(1, len(self._sizes))
        base.turns = reader.between(0, 1_000_000)
        base.winner = reader.between(0, len(self._sizes))
        base.spaces = [reader.one_of(list(range(SLIDE_FOOT + 1)) + [EXIT]) for _ in self._sizes]
        require(base.spaces[base.winner - 1] == EXIT if base.winner else EXIT not in base.spaces)
        self.race = base.copy()
        self._moves = reader.row(UNDO_TURNS, 0, MOST_WORDS)
        for words in self._moves:
            require(not self.race.over())
            self.race.move(words)
        self.position = self.race.turns * 2 + reader.between(0, 0 if self.race.over() else 1)
        if base.turns:
            self.floor = base.turns * 2
        self._show_step()
