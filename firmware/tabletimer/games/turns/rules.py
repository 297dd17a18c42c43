"""A play of the turn clock. GO passes the turn, until the players end it from the resume menu."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.choice import Choice, Menu
from tabletimer.rules.clock import PAUSED, READY, RUNNING, duration
from tabletimer.rules.numbers import NumberQuestion, lengths_s, time_correction
from tabletimer.rules.play import NO_FLOOR, RESULT, Play
from tabletimer.rules.setup import Question
from tabletimer.saving.record import Reader, require, row

from .clock import BANK, CARRY, MODES, STOPWATCH, TurnClock

PASS = "pass"
_MOST_PLAYERS = const(8)
_UNDO_PASSES = const(20)
_MOST = const(1_000_000_000)

QUESTIONS = (
    Question("players", range(2, _MOST_PLAYERS + 1), 4),
    Question("mode", range(len(MODES)), 0, MODES),
    NumberQuestion(
        "time", lengths_s(), 60, is_time=True, asked_if=lambda answers: answers["mode"] != STOPWATCH
    ),
    NumberQuestion("bonus", range(61), 0, asked_if=lambda answers: answers["mode"] == BANK),
)


class TurnsPlay(Play):
    can_end_now = True

    def __init__(self, answers: dict[str, int]) -> None:
        super().__init__()
        self.clocks = TurnClock(answers["players"], answers["mode"], answers["time"], answers["bonus"])
        self._passes: list[int] = []  # two numbers for each: who passed, and how long their turn had lasted
        self._menu = Menu(range(1, answers["players"] + 1), 1)
        self._show("play", self._menu)

    def clock(self) -> TurnClock | None:
        return None if self.step == RESULT else self.clocks

    def open_choice(self) -> Choice | None:
        return None if self.clocks.ticking or self.step == RESULT else self._menu

    def hold_target(self) -> object:
        return None

    def go(self) -> str:
        clock = self.clocks
        player = (clock.player + 1) % clock.players if clock.ticking else self._menu.value - 1
        event = events.RESUME
        if clock.state == READY:
            clock.start()
            event = events.START
        elif player != clock.player:
            self._passes += [clock.player, clock.turn_ms]
            if len(self._passes) > 2 * _UNDO_PASSES:
                self._passes = self._passes[2:]
                self.floor = 0
            clock.pass_to(player)
            event = PASS
        self._enter(RUNNING)
        return event

    def adjust(self, direction: int) -> str:
        clock = self.clocks
        if not self.open_choice():
            return clock.pause()
        event = self._menu.step(direction)
        if clock.state == READY:
            clock.player = self._menu.value - 1
        return event

    def back(self) -> str:
        clock = self.clocks
        clock.untouched_ms = 0
        if self._passes:
            turn_ms = self._passes.pop()
            clock.take_back(self._passes.pop(), turn_ms)
        elif self.floor != NO_FLOOR:
            return events.REFUSE
        elif clock.state == PAUSED:
            clock.reset()
        else:
            return events.NOTHING if clock.ticking else events.LEAVE
        self._enter(clock.state)
        return events.UNDO

    def hint_key(self) -> str:
        """It offers BACK only for what that does now."""
        state = self.clocks.state
        if self._passes:
            state += ".undo"
        elif self.floor == NO_FLOOR and state != RUNNING:
            state += ".reset" if state == PAUSED else ".back"
        return f"play.{state}.hint"

    def pause_for_home(self) -> str:
        self._menu.value = self.clocks.player + 1
        return super().pause_for_home()

    def can_add_player(self) -> bool:
        return self.clocks.players < _MOST_PLAYERS

    def add_player(self) -> None:
        self._seat_one_more()
        self._passes = []
        self.floor = 0

    def status(self) -> dict[str, object]:
        clock = self.clocks
        return {
            "player": clock.player + 1,
            "round": clock.round,
            "used": [ms // 1000 for ms in clock.used_ms],
        }

    def summary(self) -> tuple[int, list[str]]:
        """The round, and each player's clock; or at the end, the time that each used."""
        clock, texts = self.clocks, []
        for player, used_ms in enumerate(clock.used_ms):
            seconds = used_ms // 1000 if self.step == RESULT else clock.seconds_of(player)
            texts.append("-" * (seconds < 0) + duration(abs(seconds)))
        return clock.round, texts

    def counters(self) -> list[Question]:
        players = self._menu.values if self.clocks.mode in (CARRY, BANK) else ()
        return [time_correction(f"player{player}").titled("player", player) for player in players]

    def _seat_one_more(self) -> None:
        self.clocks.add_player()
        self._menu.values = list(range(1, self.clocks.players + 1))

    def _enter(self, state: str) -> None:
        self.clocks.enter(state)
        self._menu.value = self.clocks.player + 1

    def _set_counters(self, answers: dict[str, int]) -> None:
        for player in self._menu.values:
            self.clocks.given_s[player - 1] += answers[f"player{player}"]
        self._passes = []

    def _write(self) -> list[int]:
        clock = self.clocks
        numbers = [
            clock.players,
            clock.starter,
            int(clock.started()),
            clock.player,
            clock.round,
            clock.turn_ms,
        ]
        return numbers + clock.used_ms + clock.given_s + row(self._passes)

    def _read(self, reader: Reader) -> None:
        clock = self.clocks
        if reader.layout == 1:
            from .old_save import seating

            players, clock.starter = seating(clock)
        else:
            players = reader.between(clock.players, _MOST_PLAYERS)
            clock.starter = reader.between(0, players - 1)
        while clock.players < players:
            self._seat_one_more()
        started = reader.flag()
        clock.player = reader.between(0, clock.players - 1)
        clock.round, clock.turn_ms = reader.between(1, _MOST), reader.between(0, _MOST)
        clock.used_ms = [reader.between(0, _MOST) for _ in clock.used_ms]
        clock.given_s = [reader.between(-_MOST, _MOST) for _ in clock.given_s]
        self._passes = passes = reader.row(2 * _UNDO_PASSES, 0, _MOST)
        require(len(passes) % 2 == 0 and all(passes[at] < clock.players for at in range(0, len(passes), 2)))
        require(started or not passes)
        self._enter(PAUSED if started else READY)
