import pytest

from host_sim.scenario.reader import read_scenario
from host_sim.scenario.runner import games_for, run
from tests.every_scenario import LONG, SHORT, board_for, name_of


@pytest.mark.parametrize(
    "path", [*SHORT, *(pytest.param(path, marks=pytest.mark.slow) for path in LONG)], ids=name_of
)
def test_scenario(new_board, path):
    lines = read_scenario(path)
    run(new_board(board_for(path), games=games_for(lines)), lines)
