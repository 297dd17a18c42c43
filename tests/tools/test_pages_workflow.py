"""The workflow that publishes the playable page and the installer."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

from host_sim.cli import main
from tests.helpers import ROOT, need

pytestmark = pytest.mark.slow

WORKFLOW = ROOT / ".github" / "workflows" / "pages.yml"


def test_actionlint_finds_nothing():
    path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".venv" / "actionlint" / "bin")])
    actionlint = need(shutil.which("actionlint", path=path), "install actionlint to check the workflow")
    done = subprocess.run([actionlint, *WORKFLOW.parent.glob("*.yml")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_its_commands_put_the_installer_beside_the_page_in_the_folder_that_it_publishes(
    site, tmp_path, monkeypatch
):
    need(shutil.which("npm"), "install Node.js to build the pages")
    text = WORKFLOW.read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"run: tabletimer (.*)", text):
        assert main(shlex.split(command)) == 0
    published = tmp_path / re.search(r"path: (.*)", text)[1]
    assert (published / "tabletimer" / "program.bin").exists()
    assert "tabletimer installer" in (published / "install" / "index.html").read_text("utf-8")
