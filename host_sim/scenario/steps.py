"""The steps of a scenario, and what each does to a board."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from boards.profiles.profile import Profile
from host_sim.virtual.board import Board

DOWN_MS = 80
UP_MS = 120
GO_UP_MS = 420  # clears the double-tap guard
HOLD_MS = 1200


class Unmet(AssertionError):
    """The box did not do what a scenario expected."""


class Step:
    def run(self, board: Board) -> None:
        raise NotImplementedError

    def least_ms(self) -> float:
        """The virtual time that this takes, as far as that is known beforehand."""
        return 0


@dataclass
class Press(Step):
    button: str
    times: int = 1
    down_ms: float = DOWN_MS
    up_ms: float = UP_MS

    def run(self, board: Board) -> None:
        for _ in range(self.times):
            board.set_button(self.button, True)
            board.wait(self.down_ms)
            board.set_button(self.button, False)
            board.wait(self.up_ms)

    def least_ms(self) -> float:
        return self.times * (self.down_ms + self.up_ms)


def press(button: str, times: int = 1) -> Press:
    return Press(button, times, DOWN_MS, GO_UP_MS if button == "go" else UP_MS)


@dataclass
class Edge(Step):
    button: str
    down: bool

    def run(self, board: Board) -> None:
        board.set_button(self.button, self.down)


@dataclass
class Wait(Step):
    ms: float

    def run(self, board: Board) -> None:
        board.wait(self.ms)

    def least_ms(self) -> float:
        return self.ms


@dataclass
class Choose(Step):
    value: str

    def run(self, board: Board) -> None:
        if "place" in self._status(board):
            self._enter_place_by_place(board)
        else:
            self._find_in_row(board)
        press("go").run(board)

    def least_ms(self) -> float:
        return DOWN_MS + GO_UP_MS

    def _find_in_row(self, board: Board) -> None:
        wanted = as_number(self.value)
        seen: list[str] = []

        def walk(button_at: Callable[[str], str]) -> bool:
            """Whether it came to the value before it came to any other for the second time."""
            passed = set()
            while not same(self.value, choice := self._status(board)["choice"]):
                seen.append(choice)
                if choice in passed:
                    return False
                passed.add(choice)
                press(button_at(choice)).run(board)
            return True

        def likeliest_button(choice: str) -> str:
            """Numbers are mostly in order, and a word such as `none` mostly comes before them."""
            found = as_number(choice)
            return "minus" if found is not None and (wanted is None or wanted < found) else "plus"

        if walk(likeliest_button):
            return
        beyond_the_end = wanted is not None and as_number(seen[-1]) is not None and seen[-1] == seen[-2]
        if not beyond_the_end and walk(lambda choice: "plus"):
            return
        # The row may end in a word, such as `out`.
        if as_number(seen[-1]) is not None or not walk(lambda choice: "minus"):
            raise self._unreachable(seen)

    def _enter_place_by_place(self, board: Board) -> None:
        """It never goes past the value, so only a value that is out of range meets an end of the range."""
        low, _, high = self.value.partition("..")
        seen: list[str] = []
        before = None
        while True:
            status = self._status(board)
            choice, place = status["choice"], int(status.get("place", 1))
            seen.append(choice)
            found = as_number(choice) or 0  # a word stands for 0
            wanted = min(max(found, as_number(low) or 0), as_number(high or low) or 0)
            if place == 1 and (same(self.value, choice) or same(self.value, str(found))):
                return
            if (choice, place) == before or (place == 1 and wanted == found):
                raise self._unreachable(seen)
            before = choice, place
            press("go" if abs(wanted - found) < place else "plus" if wanted > found else "minus").run(board)

    def _status(self, board: Board) -> dict[str, str]:
        status = settled_status(board)
        if "choice" not in status:
            raise Unmet(f"expected choice={self.value} to be reachable, found no choice {where(status)}")
        return status

    def _unreachable(self, seen: list[str]) -> Unmet:
        values = list(dict.fromkeys(seen))
        listed = values if len(values) < 20 else [*values[:10], "...", values[-1]]
        return Unmet(f"expected choice={self.value} to be reachable, found only {', '.join(listed)}")


@dataclass
class Games(Step):
    folders: list[Path]

    def run(self, board: Board) -> None:
        if board.games != self.folders:
            board.install(self.folders)


class PowerCut(Step):
    def run(self, board: Board) -> None:
        board.power_cut()

    def least_ms(self) -> float:
        return 200


@dataclass
class Fault(Step):
    name: str
    on: bool

    def run(self, board: Board) -> None:
        board.set_fault(self.name, self.on)


@dataclass
class Battery(Step):
    volts: float

    def run(self, board: Board) -> None:
        if not board.profile.battery_ratio:
            raise Unmet(no_battery(board.profile))
        board.cell.volts = self.volts


def no_battery(profile: Profile) -> str:
    return f"{profile.name} has no battery; use a board that has, such as with --board lolin-d32"


@dataclass
class Screenshot(Step):
    path: Path

    def run(self, board: Board) -> None:
        path = Path(os.path.expanduser(self.path))
        path.parent.mkdir(parents=True, exist_ok=True)
        board.picture().save(path, "PNG")


@dataclass
class Expect(Step):
    wanted: list[tuple[str, str]]

    def run(self, board: Board) -> None:
        status = board.status()
        unmet = [
            (key, value) for key, value in self.wanted if key not in status or not same(value, status[key])
        ]
        if unmet:
            expected = " ".join(f"{key}={value}" for key, value in unmet)
            found = " ".join(
                f"{key}={status[key]}" if key in status else f"no {key} {where(status)}" for key, _ in unmet
            )
            raise Unmet(f"expected {expected}, found {found}")


def settled_status(board: Board) -> dict[str, str]:
    """Like a player, wait for the box to catch up before pressing again."""
    while board.stalled():
        board.wait(UP_MS)
    return board.status()


def as_number(word: str) -> int | None:
    try:
        return int(word)
    except ValueError:
        return None


def same(wanted: str, found: str) -> bool:
    """`wanted` is a word, a number, LOW..HIGH, or a comma list of those."""
    if "," in wanted or "," in found:
        wanted_items, found_items = wanted.split(","), found.split(",")
        return len(wanted_items) == len(found_items) and all(map(same, wanted_items, found_items))
    number = as_number(found)
    if number is None:
        return wanted == found
    if ".." in wanted:
        low, high = wanted.split("..")
        return int(low) <= number <= int(high)
    return as_number(wanted) == number


def where(status: dict[str, str]) -> str:
    return f"on screen {status['screen']}" if "screen" in status else "while the box is not awake"
