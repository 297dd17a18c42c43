"""A play of Dr Gribouille: three rounds of doctor, write, prepare and score."""

from tabletimer.rules import events
from tabletimer.rules.choice import UNSET, Choice, Menu
from tabletimer.rules.play import RESULT, Play
from tabletimer.rules.setup import Question
from tabletimer.saving.record import require, row

from . import patients
from .patients import LOWEST_HEALTH, MOST_TOKENS, ONE_EYE, READ_ALOUD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Entry
    from tabletimer.saving.record import Reader

ROUNDS = 3
NAMES_PER_ROUND = 4
STEPS = ("doctor", "write", "prepare", "score")
PREPARE_S = 120
EXPERT_PREPARE_S = 90
MOST_GAINED = ROUNDS * NAMES_PER_ROUND
HIGHEST_HEALTH = -1 + MOST_GAINED
MOST_GOES = 9
BELL = 1


class GribouillePlay(Play):
    longest_timer_s = PREPARE_S
    scores_from_count = False
    corrects_result = True

    def __init__(self, answers: dict[str, int], earlier_goes: list[int] | None = None) -> None:
        """`earlier_goes` is how often each player was doctor in earlier games."""
        super().__init__()
        self._earlier_goes = earlier_goes or [0] * answers["players"]
        self.level = answers["level"]
        self._players = answers["players"]
        self._write_s = answers["write_time"]
        self._prepare_s = EXPERT_PREPARE_S if answers["mode"] == patients.EXPERT else PREPARE_S
        self.rules = patients.CARD_RULES.get(self.level, 0) | answers["extra_rule"]
        if self._players == 2:
            self.rules &= ~READ_ALOUD
        card = patients.card(self.level, answers)
        require(UNSET not in card)
        self._base_health, self.bells, self.errors = card
        self._confirmed: list[int] = []  # one value for each step behind this one
        self._show_step()

    def round(self) -> int:
        return min(ROUNDS, self.position // len(STEPS) + 1)

    def health(self) -> int:
        return self._base_health + sum(self._confirmed_on("score"))

    def cured(self) -> bool:
        return self.step == RESULT and self.health() >= 0

    def doctor(self) -> int:
        return self._confirmed_on("doctor")[-1]

    def next_level(self) -> int:
        return min(self.level + 1, patients.LEVELS[-1])

    def goes(self) -> list[int]:
        """Each player's goes as doctor, in all games. Once everybody has had a go, it no longer counts."""
        doctors = self._confirmed_on("doctor")
        goes = [count + doctors.count(player) for player, count in enumerate(self._earlier_goes, 1)]
        return [min(count - min(goes), MOST_GOES) for count in goes]

    def status(self) -> dict[str, object]:
        status: dict[str, object] = {
            "level": self.level,
            "round": self.round(),
            "health": self.health(),
            "bells": self.bells,
            "errors": self.errors,
            "rules": [patients.RULE_NAMES[rule] for rule in (ONE_EYE, READ_ALOUD) if self.rules & rule],
        }
        if self.step == RESULT:
            status["result"] = "cured" if self.cured() else "not-cured"
        elif self.step != "doctor":
            status["doctor"] = self.doctor()
        return status

    def counters(self) -> list[Question]:
        health = self.health()
        # An earlier correction can have carried health past what the cards allow.
        question = Question("health", range(LOWEST_HEALTH, max(health, HIGHEST_HEALTH) + 1), health)
        question.before_turn = self.step == "score"
        return [
            question,
            Question("bells", range(MOST_TOKENS + 1), self.bells),
            Question("errors", range(MOST_TOKENS + 1), self.errors),
        ]

    def sheet_entries(self) -> "list[Entry]":
        doctors, confirmed = self._confirmed_on("doctor"), self._confirmed
        positions = range(STEPS.index("score"), len(confirmed), len(STEPS))
        return [
            (position, index + 1, doctors[index], confirmed[position])
            for index, position in enumerate(positions)
            if position >= self.floor
        ]

    def ask_entry(self, position: int) -> Question:
        return Question("score", range(NAMES_PER_ROUND + 1), self._confirmed[position])

    def change_entry(self, position: int, value: int) -> list[tuple[str, int]]:
        self._confirmed[position] = value
        return []  # a play always has three rounds

    def _set_counters(self, answers: dict[str, int]) -> None:
        self._base_health += answers["health"] - self.health()
        self.bells = answers["bells"]
        self.errors = answers["errors"]
        self.counted = []

    def _confirmed_on(self, step: str) -> list[int]:
        confirmed = self._confirmed
        return [confirmed[index] for index in range(STEPS.index(step), len(confirmed), len(STEPS))]

    def _doctor_menu(self) -> Menu:
        past = self._confirmed_on("doctor")
        allowed = 2 if self._players == 2 else 1
        eligible = [player for player in range(1, self._players + 1) if past.count(player) < allowed]
        earlier = self._earlier_goes
        first = min(eligible, key=lambda player: (earlier[player - 1] + past.count(player), player))
        return Menu(eligible, first)

    def _show_step(self, value: int | None = None) -> None:
        step = STEPS[self.position % len(STEPS)]
        if self.position == ROUNDS * len(STEPS):
            self._show(RESULT)
        elif step == "doctor":
            menu = self._doctor_menu()
            menu.value = value or menu.value
            self._show(step, menu)
        elif step == "write":
            length_s = value or self._write_s
            self._show(step, Choice(patients.WRITE_TIMES_S, length_s), length_s)
        elif step == "prepare":
            self._show(step, None, self._prepare_s)
        else:
            self._show(step, Choice(range(NAMES_PER_ROUND + 1), value or 0))

    def _confirm(self, value: int) -> str:
        self._confirmed.append(value)
        self._show_step()
        if self.step != RESULT:
            return events.CONFIRM
        return events.CURE if self.cured() else events.DEFEAT

    def _unconfirm(self) -> None:
        self._show_step(self._confirmed.pop())

    def _count(self, direction: int) -> str:
        assert self.countdown
        if self.step != "prepare" or not self.countdown.seconds():
            return events.NOTHING
        if not (self.bells if direction == BELL else self.errors):
            return events.REFUSE
        self._add_tokens(direction, -1)
        self.counted.append(direction)
        return events.BELL if direction == BELL else events.ERROR

    def _take_back(self, item: int) -> None:
        self._add_tokens(item, 1)

    def _add_tokens(self, kind: int, number: int) -> None:
        if kind == BELL:
            self.bells += number
        else:
            self.errors += number

    def _could_have_counted(self, counted: list[int]) -> bool:
        bells = counted.count(BELL)
        errors = counted.count(-BELL)
        return bells + errors == len(counted) and max(self.bells + bells, self.errors + errors) <= MOST_TOKENS

    def _write(self) -> list[int]:
        return [self._base_health, self.bells, self.errors] + row(self._confirmed)

    def _read(self, reader: "Reader") -> None:
        self._base_health = reader.between(LOWEST_HEALTH - MOST_GAINED, HIGHEST_HEALTH)
        self.bells = reader.between(0, MOST_TOKENS)
        self.errors = reader.between(0, MOST_TOKENS)
        for _ in range(reader.between(0, ROUNDS * len(STEPS))):
            self.position += 1
            self._confirm(reader.one_of(self.choice.values if self.choice else (0,)))
        require(self.health() >= LOWEST_HEALTH)
