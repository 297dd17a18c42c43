"""Random abuse of a board, and what must hold through it. The property tests and the soak share this."""

from boards.profiles.profile import BUTTONS
from host_sim import play
from host_sim.virtual.board import FAULTS

RANGES = {
    "bells": (0, 5),
    "errors": (0, 5),
    "health": (-12, 23),
    "doctor": (1, 8),
    "words": (0, 30),
    "madman": (1, 3),
    "points": (-20, 99),
    "left": (0, 99),
    "player": (1, 8),
    "team": (1, 6),
}


RESTARTING = "Restarting, to make room"


def random_step(board, chance, power_cuts=True, faults=FAULTS):
    """Mostly taps and holds, which get somewhere; now and then something nasty."""
    roll = chance.random()
    button = chance.choices(BUTTONS, (10, 6, 3, 2))[0]
    if roll < 0.8:
        hold = roll < 0.08
        board.set_button(button, True)
        board.wait(1050 if hold else chance.choice((30, 80)))
        board.set_button(button, False)
        board.wait(chance.choice((1, 40, 380 if button == "go" else 60)))
    elif roll < 0.95:
        board.set_button(button, chance.random() < 0.3)
        board.wait(chance.uniform(0, 30))
    elif roll < 0.975:
        board.set_fault(chance.choice(faults), chance.random() < 0.3)
    elif roll < 0.995:
        board.wait(chance.choice((700, 700, 3000, 9000)))
    elif roll < 0.997:
        board.wait(42_000)
    elif power_cuts:
        board.power_cut()


def random_errand(board, chance):
    """Opens the game again, and takes any entry of its menu, which random taps would seldom reach."""
    for button in BUTTONS:
        board.set_button(button, False)
    play(board, "wait 50ms\nhold back\npress go")
    if board.status().get("screen") == "resume":
        play(board, "press plus\n" * chance.randrange(7) + "press go")


def numbers(word):
    return [int(item) for item in word.split(",")]


def check_invariants(board):
    status = board.status()
    if "screen" not in status and RESTARTING in board.console[-100:]:
        board.wait(1500)
        status = board.status()
    assert board.crashes == 0, board.console
    assert not status["screen"].startswith("notice"), "a save could not be read back"
    for key, (low, high) in RANGES.items():
        assert low <= int(status.get(key, low)) <= high, status
    assert (status["clock"] == "none") == ("seconds" not in status or status["screen"] == "timed.enter"), (
        status
    )
    if "dice" in status:
        assert sum(numbers(status["dice"])) == int(status["sum"]) and min(numbers(status["dice"])) >= 1, (
            status
        )
    if "place" in status:
        assert status["place"] in ("1", "10", "100", "1000"), status
    if "used" in status:
        assert status["clock"] != "over" and min(numbers(status["used"])) >= 0, status
    elif status["screen"].startswith("timed."):  # its time runs on below zero
        assert status["clock"] != "over", status
    else:
        assert (status["clock"] == "over") == (status.get("seconds") == "0"), status
        assert int(status.get("seconds", 0)) >= 0, status
    if "health" in status:
        assert 1 <= int(status["round"]) <= 3 and 1 <= int(status["level"]) <= 10, status
    if "scores" in status:
        scores = numbers(status["scores"])
        if "winner" in status and status["screen"] != "race.result":  # there, the best may be out
            assert {scores[winner - 1] for winner in numbers(status["winner"])} in (
                {max(scores)},
                {min(scores)},
            ), status
    if "times" in status:
        left, right = numbers(status["moves"])
        assert abs(left - right) <= 1 and min(numbers(status["times"])) >= 0, status
        assert (status.get("flag", "none") != "none" or status["clock"] == "over") == (
            0 in numbers(status["times"])
        ), status
    if "result" in status:
        assert status["round"] == "3", status
        assert (status["result"] == "cured") == (int(status["health"]) >= 0), status
        assert int(status["best"]) >= int(status["health"]), status
    if "spaces" in status:
        spaces = numbers(status["spaces"])
        assert all(0 <= space <= 14 or space == 17 for space in spaces), status
        assert (status["last_round"] == "yes") == (17 in spaces), status
        if status["screen"] == "pilule.result":
            teams = f"{status['winner']},{status['escaped']},{status['stuck']}".split(",")
            assert sorted(int(team) for team in teams if team != "none") == list(range(1, len(spaces) + 1))
            assert spaces[int(status["winner"]) - 1] == 17, status
        else:
            assert spaces[int(status["team"]) - 1] < 17, status
    return status


def calm_down(board):
    for fault in FAULTS:
        board.set_fault(fault, False)
    for button in BUTTONS:
        board.set_button(button, False)
    board.wait(4000)
