import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.journal_model import Journal


@pytest.mark.parametrize("number", range(4))
def test_the_journal_agrees_with_a_plain_list(number):
    machine = seed(number)(lambda: Journal())
    run_state_machine_as_test(machine, settings=settings(max_examples=100, stateful_step_count=50))
