"""The benchmark's instruments that take long to try. The others are in tests/tools/test_bench.py."""

from host_sim import Board
from host_sim.bench import pins
from host_sim.bench.boards import module_of
from host_sim.cli import main


def test_the_breakdown_names_the_games_own_code(capsys):
    assert main(["bench", "--breakdown", "--new-box", "--games", "gribouille"]) == 0
    boot, _, opening = capsys.readouterr().out.partition("Open it")
    assert "read app.mpy" in boot and "read games/gribouille/" in boot
    assert "read app.mpy" not in opening and "read games/gribouille/" in opening


def test_a_tap_inside_a_write_is_lost_only_if_the_interrupts_are_taken_away():
    def without_interrupts():
        board = Board()
        interrupts = module_of(board, "link").interrupts
        interrupts.update(dict.fromkeys(interrupts, (lambda pin: None, None)))
        return board

    assert pins.lost_taps(Board, taps=200) == 0 < pins.lost_taps(without_interrupts, taps=200)
