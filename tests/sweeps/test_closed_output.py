"""Commands whose output nobody reads."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT, SCENARIOS


@pytest.mark.sample(3)
@pytest.mark.parametrize("closing", [">&-", "| true"])
@pytest.mark.parametrize(
    "arguments", ["boards", "sim", "--help", f"replay {SCENARIOS}/games/slips.play --show"]
)
def test_a_closed_stdout_is_no_traceback(arguments, closing):
    line = f"'{sys.executable}' -m host_sim {arguments} {closing}"
    assert (
        subprocess.run(line, shell=True, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True).stderr
        == b""
    )
