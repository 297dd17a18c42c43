"""Plays scenarios on a board."""

from collections.abc import Callable, Iterable
from pathlib import Path

from boards.build import bundle
from boards.build.folders import GameList
from boards.build.languages import Warn
from boards.errors import UserError
from boards.profiles.profile import Profile
from host_sim.scenario.reader import Line, parse, read_scenario
from host_sim.scenario.steps import Battery, Games, Unmet, no_battery
from host_sim.text_art import framed
from host_sim.virtual.board import DEFAULT_GAMES, Board


def run(board: Board, lines: Iterable[Line], after_each: Callable[[Line], None] = lambda line: None) -> None:
    """Raises Unmet, with the place and the display, at the first failed expectation or crash."""
    crashes = board.crashes
    for line in lines:
        failure = ""
        try:
            line.step.run(board)
        except Unmet as unmet:
            failure = str(unmet)
        except OSError as error:
            raise UserError(f"{line.place}: {error.filename}: {error.strerror}") from None
        if board.crashes > crashes:  # it says more than what the step then found
            failure = f"the firmware crashed\n{board.console.rstrip()}"
        if failure:
            raise Unmet(f"{line.place}: {failure}\n{framed(board.picture())}\n{board.status_line()}")
        after_each(line)


def play(board: Board, scenario: str) -> None:
    """Play scenario text on a board; an unmet expectation is an AssertionError."""
    run(board, parse(scenario, "scenario"))


def games_for(lines: list[Line]) -> GameList:
    return next((line.step.folders for line in lines if isinstance(line.step, Games)), DEFAULT_GAMES)


def replay(
    paths: list[Path],
    profile: Profile,
    runtime: str,
    show: bool,
    chip_speed: bool = False,
    warn: Warn = print,
) -> bool:
    """`tabletimer replay`: whether every file passed. A folder stands for the .play files in it.

    All are read and built before any runs.
    """

    def show_display(line: Line) -> None:
        if show:
            print(f"{line.place}: {line.text}\n{framed(board.picture())}")

    paths = [file for path in paths for file in sorted(path.glob("*.play")) or [path]]
    scenarios = [(path, read_scenario(path)) for path in paths]
    for _, lines in scenarios:
        for line in lines:
            if isinstance(line.step, Battery) and not profile.battery_ratio:
                raise UserError(f"{line.place}: {no_battery(profile)}")
        try:
            bundle.build(profile, games=games_for(lines), warn=warn)
        except UserError as error:
            place = next((f"{line.place}: " for line in lines if isinstance(line.step, Games)), "")
            raise UserError(f"{place}{error}") from None
    failed = 0
    for path, lines in scenarios:
        with Board(profile, runtime, chip_speed=chip_speed, games=games_for(lines)) as board:
            try:
                if board.crashes:
                    raise Unmet(f"{path}:1: the firmware crashed while booting\n{board.console.rstrip()}")
                run(board, lines, show_display)
                print(f"ok  {path}", flush=True)
            except Unmet as unmet:
                print(unmet, flush=True)
                failed += 1
    print(f"{len(paths) - failed} passed, {failed} failed")
    return not failed
