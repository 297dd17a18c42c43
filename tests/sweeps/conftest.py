"""Tests with many or long cases. A run that names this folder, or a file in it, takes every case.

`make test` takes N cases of a test that has `@pytest.mark.sample(N)`, and none of a test without it.
"""

from binascii import crc32
from collections import defaultdict
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def is_sweeping(config):
    folder = config.invocation_params.dir
    return any(
        (folder / word.partition("::")[0]).resolve().is_relative_to(HERE.resolve()) for word in config.args
    )


@pytest.fixture(scope="session")
def sweeping(pytestconfig):
    """For a case that is too long even as a sample: it may be cut short when this is False."""
    return is_sweeping(pytestconfig)


def pytest_collection_modifyitems(config, items):
    if is_sweeping(config):
        return
    cases = defaultdict(list)
    for item in items:
        if item.path.is_relative_to(HERE):
            cases[item.function].append(item)
    left_out = set()
    for same_test in cases.values():
        mark = same_test[0].get_closest_marker("sample")
        # By their names, so that every run takes the same ones.
        same_test.sort(key=lambda item: crc32(item.name.encode()))
        left_out.update(same_test[mark.args[0] if mark else 0 :])
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
