"""Seeded random games on the chess clock, against an arbiter who keeps the times on paper."""

import copy
import random

import pytest

from host_sim import play
from tabletimer.games.chess.control import MODES
from tabletimer.games.chess.rules import ChessPlay
from tabletimer.saving import record

UNDO_MOVES = 10


class Arbiter:
    def __init__(self, setup):
        self.setup, self.mode = setup, MODES[setup["mode"]]
        self.bonus_ms = 0 if self.mode in ("hourglass", "byoyomi") else setup["bonus"] * 1000
        first_bonus_ms = 0 if self.mode == "delay" else self.bonus_ms
        self.left_ms = [
            time_s * 1000 + first_bonus_ms for time_s in (setup["time"], setup["right_time"] or setup["time"])
        ]
        self.periods = [setup["periods"]] * 2
        self.in_period = [False, False]
        self.moves = [0, 0]
        self.side = self.thought_ms = 0
        for side in (0, 1):
            if not self.left_ms[side]:
                self.run_out(side)

    def run_out(self, side):
        if self.mode == "byoyomi":
            self.periods[side] -= self.in_period[side]
            self.in_period[side] = True
            self.left_ms[side] = self.setup["period"] * 1000 if self.periods[side] else 0

    def flag_fell(self):
        return self.left_ms[self.side] == 0

    def think(self, ms):
        free_ms = max(0, self.bonus_ms - self.thought_ms) if self.mode == "delay" else 0
        self.thought_ms += ms
        ms -= free_ms
        while ms > 0 and not self.flag_fell():
            piece_ms = min(ms, self.left_ms[self.side])
            ms -= piece_ms
            self.left_ms[self.side] -= piece_ms
            if self.mode == "hourglass":
                self.left_ms[1 - self.side] += piece_ms
            if not self.left_ms[self.side]:
                self.run_out(self.side)

    def move(self):
        side = self.side
        self.moves[side] += 1
        if self.mode == "increment":
            self.left_ms[side] += self.bonus_ms
        if self.mode == "bronstein":
            self.left_ms[side] += min(self.bonus_ms, self.thought_ms)
        if self.mode in ("increment", "delay", "bronstein") and self.moves[side] == self.setup["moves"]:
            self.left_ms[side] += self.setup["added"] * 1000
        self.fill_period()
        self.side, self.thought_ms = 1 - side, 0

    def fill_period(self):
        if self.in_period[self.side]:
            self.left_ms[self.side] = self.setup["period"] * 1000

    def status(self):
        status = {"times": [-(-ms // 1000) for ms in self.left_ms], "moves": self.moves}
        status["flag" if self.flag_fell() else "side"] = ("left", "right")[self.side]
        return status | ({"periods": self.periods} if self.mode == "byoyomi" else {})


def random_setup(chance, mode):
    """Every question has an answer, as it does after earlier setups, whether this mode asks it or not."""
    time_s = chance.choice([0, 20, 60] if mode in ("increment", "byoyomi") else [20, 60])
    return {
        "time": time_s,
        "right_time": chance.choice([0, 0, 45]),
        "mode": MODES.index(mode),
        "bonus": chance.randint(0 if time_s else 1, 6),
        "moves": chance.randint(0, 5),
        "added": chance.choice([5, 30]),
        "period": chance.choice([5, 10]),
        "periods": chance.randint(1, 9),
    }


class OnTheRules:
    """Exact to the millisecond. A power cut keeps only the bytes of the save."""

    def __init__(self, setup):
        self.setup = setup
        self.play = ChessPlay(setup)
        self.go()

    def go(self):
        self.play.go()
        self.play.go_released()

    def think(self, ms):
        clocks = self.play.clocks
        while ms and not clocks.ringing():
            piece_ms = min(ms, clocks.due_ms)
            clocks.advance(piece_ms)
            ms -= piece_ms
        if clocks.ringing():
            self.play.time_up()

    def move(self, side):
        self.play.adjust(1 if side else -1)

    def interrupt(self, cut_first, take_backs):
        self.go()
        if cut_first:
            self.power_cut()
        for _ in range(take_backs):
            self.play.back()
        self.power_cut()
        self.go()

    def power_cut(self):
        reader = record.unpack(record.pack(2, record.ON_SCREEN, self.play.snapshot()))
        self.play = ChessPlay(self.setup)
        self.play.restore(reader)
        reader.finish()

    def check(self, arbiter):
        assert self.play.status() == arbiter.status()
        assert [self.play.clocks.left_ms(side) for side in (0, 1)] == arbiter.left_ms


def play_a_game(chance, table, arbiter, think_ms, most_steps):
    earlier = []  # the arbiter's sheet just before each move that BACK can reach
    for _ in range(most_steps):
        ms = think_ms(arbiter)
        table.think(ms)
        arbiter.think(ms)
        table.check(arbiter)
        if arbiter.flag_fell():
            return
        if chance.random() < 0.8:
            earlier = [*earlier, copy.deepcopy(arbiter)][-UNDO_MOVES:]
            table.move(arbiter.side)
            arbiter.move()
        else:
            take_backs = min(len(earlier), chance.choice([0, 1, 1, 2, 3, UNDO_MOVES]))
            table.interrupt(chance.random() < 0.5, take_backs)
            for _ in range(take_backs):
                arbiter = earlier.pop()
                arbiter.fill_period()


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_the_rules_agree_to_the_millisecond(mode):
    for seed in range(100):
        chance = random.Random(seed)

        def think_ms(arbiter, chance=chance):
            """Now and then to the very end of the time, or just short of it."""
            if chance.random() < 0.04:
                return arbiter.left_ms[arbiter.side] - chance.randint(0, 1)
            return chance.randint(0, chance.choice([900, 900, 4000, 12_000]))

        setup = random_setup(chance, mode)
        play_a_game(chance, OnTheRules(setup), Arbiter(setup), think_ms, 60)


class OnTheBoard:
    """Through the buttons and the flash. Each action ends as the clock starts to count the next thought."""

    def __init__(self, board, setup):
        self.board = board
        answers = [setup["time"], setup["right_time"] or "same", MODES[setup["mode"]]]
        if answers[-1] == "byoyomi":
            answers += [setup["period"], setup["periods"]]
        else:
            answers += [setup["bonus"], setup["moves"] or "none"] + [setup["added"]] * bool(setup["moves"])
        play(board, "".join(f"choose {word}\n" for word in ["chess", *answers]) + "down plus")

    def think(self, ms):
        play(self.board, f"wait 50ms\nup plus\nup minus\nwait {ms - 50}ms")

    def move(self, side):
        play(self.board, "down plus" if side else "down minus")

    def interrupt(self, cut_first, take_backs):
        cut = "wait 2s\npower cut\n"
        play(self.board, "press go\n" + cut * cut_first + "press back\n" * take_backs + cut)
        play(self.board, "down go\nwait 80ms\nup go\nwait 30ms")  # until the release counts

    def check(self, arbiter):
        if arbiter.flag_fell():
            play(self.board, "wait 3s")
        found = self.board.status()
        for key, value in arbiter.status().items():
            if key == "times":  # a press is timed to a millisecond or two, which can tip the rounding
                assert [int(time_s) for time_s in found[key].split(",")] == pytest.approx(value, abs=1)
            else:
                assert found[key] == (value if isinstance(value, str) else ",".join(map(str, value)))


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["increment", "delay", "bronstein", "byoyomi"])
def test_the_device_agrees(new_board, runtime, mode):
    chance = random.Random(f"{mode} on {runtime}")

    def think_ms(arbiter):
        """It ends between two whole seconds, where a millisecond can't decide whether a period is lost."""
        return (arbiter.left_ms[arbiter.side] - 500) % 1000 + 1000 * chance.choice([1, 1, 2, 6])

    setup = random_setup(chance, mode) | {"time": 20, "periods": 6}
    board = new_board(runtime=runtime, games="chess")
    play_a_game(chance, OnTheBoard(board, setup), Arbiter(setup), think_ms, 30)
