"""The simulator's `random`, held to MicroPython's own."""

import random
import subprocess

import pytest

CALLS = """
import random
for seed in (0, 7, -1, 2**40 + 5):
    random.seed(seed)
    print(str([random.getrandbits(bits) for bits in (0, 1, 8, 30, 32)]))
    print(str([random.randint(-3, high) for high in range(-3, 20)]))
    print(str([random.randrange(9), random.randrange(4, 8), random.randrange(3, 50, 7)]))
    print(str([random.randrange(50, 3, -7), random.choice("abcde"), random.choice(range(2, 99))]))
for call in (
    lambda: random.getrandbits(33), lambda: random.getrandbits(-1), lambda: random.randint(2, 1),
    lambda: random.randrange(0), lambda: random.randrange(3, 3), lambda: random.randrange(1, 5, 0),
    lambda: random.randrange(1, 5, -1), lambda: random.choice([]), lambda: random.randint(1, 2.5),
    lambda: random.seed("word"), lambda: random.randint(a=1, b=2), lambda: random.shuffle([]),
):
    try:
        print(call())
    except Exception as error:
        print(type(error).__name__)
"""


@pytest.fixture
def run_as_main(new_board, firmware_copy):
    def run(code, **options):
        (firmware_copy / "main.py").write_text(code)
        return new_board(firmware=firmware_copy, **options)

    return run


def test_seeded_numbers_and_errors_are_micropythons(run_as_main, micropython, runtime):
    real = subprocess.run([micropython, "-c", CALLS], capture_output=True, text=True, check=True).stdout
    assert run_as_main(CALLS, runtime=runtime).console == real


def test_every_power_on_gives_other_numbers_and_every_run_the_same(run_as_main, runtime):
    board = run_as_main("import random\nprint(random.getrandbits(30))", runtime=runtime)
    board.power_cut()
    host = random.Random(0)
    assert board.console.split() == [str(host.randrange(2**30)) for _ in range(2)]


@pytest.mark.parametrize("start", ["random.seed()", "random.seed(3)"])
def test_fractions_are_spread_over_their_range(run_as_main, start):
    code = f"import random\n{start}\nprint(*[random.uniform(2, 6) for _ in range(300)])"
    numbers = [float(word) for word in run_as_main(code).console.split()]
    assert {int(number) for number in numbers} == {2, 3, 4, 5}
    assert sum(numbers) / len(numbers) == pytest.approx(4, abs=0.2)


def test_a_range_beyond_the_chips_32_bits_is_refused(run_as_main):
    assert "OverflowError" in run_as_main("import random\nrandom.randint(0, 2**31)").console
