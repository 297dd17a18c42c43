"""Run this with `pytest`, from any folder. It plays the game on a simulated box."""

from pathlib import Path

from host_sim import Board, play

FOLDER = Path(__file__).parent


def test_the_team_with_the_most_points_wins() -> None:
    with Board(games=[FOLDER]) as board:
        play(board, "start GAME_NAME teams=2 time=30 rounds=1")
        for points in (3, 5):
            play(board, "press go")  # starts the timer
            play(board, "hold go")  # ends it early
            play(board, f"choose {points}")
        assert board.status()["scores"] == "3,5"
        assert board.status()["winner"] == "2"
