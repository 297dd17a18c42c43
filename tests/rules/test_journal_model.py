from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.journal_model import Journal


def test_the_journal_agrees_with_a_plain_list():
    run_state_machine_as_test(Journal, settings=settings(max_examples=12, stateful_step_count=30))
