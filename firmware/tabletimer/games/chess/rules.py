"""A play of the chess clock. MINUS is the left player's button, and PLUS the right one's."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.clock import PAUSED, READY, RUNNING, duration
from tabletimer.rules.numbers import time_correction
from tabletimer.rules.play import NO_FLOOR, RESULT, Play
from tabletimer.rules.setup import Question
from tabletimer.saving.record import Reader, require

from .clock import ChessClock

MOVE = "move"
SIDES = ("left", "right")
_UNDO_MOVES = const(10)
_MOST = const(1_000_000_000)


class ChessPlay(Play):
    def __init__(self, answers: dict[str, int]) -> None:
        super().__init__()
        self.clocks = ChessClock(answers)
        self._made: list[list[int]] = []  # what `clocks.move` gave for each of the last moves
        self._resuming = False  # GO went down on paused clocks, and has not come up yet
        self._show("play")

    def clock(self) -> ChessClock | None:
        return None if self.step == RESULT else self.clocks

    def flag(self) -> str:
        return "none" if self.clocks.seconds() > 0 else SIDES[self.clocks.side]

    def go(self) -> str:
        # It may be held to end the game, and no flag must fall during that second.
        self._resuming = self.clocks.state == PAUSED
        if self._resuming:
            return events.NOTHING
        return self.clocks.pause() if self.clocks.ticking else self._run()

    def go_released(self) -> str:
        resuming, self._resuming = self._resuming, False
        return self._run() if resuming else events.NOTHING

    def adjust(self, direction: int) -> str:
        clocks, side = self.clocks, int(direction > 0)
        if clocks.state == READY:
            clocks.side = 1 - side
            return self._run()
        event = self.go_released()  # the kit does not report GO's release after another button
        if clocks.state != RUNNING or side != clocks.side:
            return event
        self._made.append(clocks.move())
        if len(self._made) > _UNDO_MOVES:
            self._made.pop(0)
            self.floor = 0
        clocks.enter(RUNNING)
        return MOVE

    def time_up(self) -> None:
        self._resuming = False
        self.clocks.enter(PAUSED)
        self._show(RESULT)

    def end_early(self) -> str:
        self.time_up()
        return events.CONFIRM

    def back(self) -> str:
        clocks, self._resuming = self.clocks, False
        if clocks.ticking:
            return events.NOTHING
        if self.step == RESULT:
            if self.flag() != "none":
                return events.REFUSE
            self._show("play")
        elif self._made:
            clocks.take_back(*self._made.pop())
        elif self.floor != NO_FLOOR:
            return events.REFUSE
        elif clocks.started():
            clocks.reset()
        else:
            return events.LEAVE
        return events.UNDO

    def hint_key(self) -> str:
        """It offers BACK only for what that does now."""
        state = self.clocks.state
        if state == PAUSED:
            state += ".undo" if self._made else ".reset" if self.floor == NO_FLOOR else ""
        return f"play.{state}.hint"

    def pause_for_home(self) -> str:
        self._resuming = False
        return super().pause_for_home()

    def status(self) -> dict[str, object]:
        clocks = self.clocks
        key, value = ("flag", self.flag()) if self.step == RESULT else ("side", SIDES[clocks.side])
        times = [clocks.seconds_of(0), clocks.seconds_of(1)]
        status: dict[str, object] = {"times": times, "moves": clocks.moves, key: value}
        if clocks.periods:
            status["periods"] = [clocks.periods_of(0), clocks.periods_of(1)]
        return status

    def summary(self) -> tuple[int, list[str]]:
        """The move, and each side's clock."""
        clocks = self.clocks
        return clocks.moves[clocks.side] + 1, [duration(clocks.seconds_of(side)) for side in (0, 1)]

    def counters(self) -> list[Question]:
        return [time_correction(side) for side in SIDES]

    def _run(self) -> str:
        event = events.RESUME if self.clocks.started() else events.START
        self.clocks.enter(RUNNING)
        return event

    def _set_counters(self, answers: dict[str, int]) -> None:
        for side, name in enumerate(SIDES):
            if answers[name]:
                self.clocks.add_time(side, answers[name] * 1000)
        self._made = []

    def _write(self) -> list[int]:
        clocks = self.clocks
        numbers = [int(clocks.started()), int(self.step == RESULT), clocks.side, clocks.move_ms]
        numbers += clocks.before_ms + clocks.moves + clocks.spare_periods + [len(self._made)]
        for made in self._made:
            numbers += made
        return numbers

    def _read(self, reader: Reader) -> None:
        clocks = self.clocks
        started, finished = reader.flag(), reader.flag()
        clocks.side, clocks.move_ms = reader.between(0, 1), reader.between(0, _MOST)
        clocks.before_ms = [reader.between(-_MOST, _MOST) for _ in SIDES]
        clocks.moves = [reader.between(0, _MOST) for _ in SIDES]
        if reader.layout == 1:
            from .old_save import read_moves

            self._made = read_moves(reader, clocks)
        else:
            clocks.spare_periods = [reader.between(0, clocks.periods) for _ in SIDES]
            self._made = [
                [reader.between(0, _MOST), reader.between(-_MOST, _MOST), reader.between(0, clocks.periods)]
                for _ in range(reader.between(0, _UNDO_MOVES))
            ]
        require(clocks.left_ms(clocks.side) >= 0 and clocks.left_ms(1 - clocks.side) > 0)
        clocks.enter(PAUSED if started else READY)
        if finished or self.flag() != "none":
            self.time_up()
