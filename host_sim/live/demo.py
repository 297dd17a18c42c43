"""Plays both games by itself, for a machine with neither a screen nor a terminal."""

from pathlib import Path

from host_sim.scenario.reader import Line, read_scenario
from host_sim.scenario.runner import run
from host_sim.scenario.steps import Expect
from host_sim.text_art import framed
from host_sim.virtual.board import Board

DEMO = Path(__file__).with_name("demo.play")


def run_demo(board: Board) -> None:
    def show(line: Line) -> None:
        if isinstance(line.step, Expect):
            print(f"\n{line.text.removeprefix('expect ')}\n{framed(board.picture(), compact=True)}")

    print("Here is a demo of both games. To play, run this with a screen or in a terminal.")
    run(board, read_scenario(DEMO), show)
