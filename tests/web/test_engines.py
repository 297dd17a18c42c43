"""A short visit in WebKit, which every iPhone runs. Firefox is among the sweeps."""

import pytest

from tests.web.engines import visit, webkit

pytestmark = pytest.mark.slow


def test_a_visit_in_webkit(versions, tmp_path):
    visit(webkit, versions[0], tmp_path)
