"""The folder that `tabletimer web` writes."""

import gzip

import pytest

from boards.build import bundle
from boards.profiles.profile import load_profile
from host_sim.cli import main

pytestmark = pytest.mark.slow


def test_the_folder_holds_the_very_bundle_and_is_light(versions):
    flashed = bundle.build(load_profile())
    assert all(versions[0][path] == flashed[path] for path in (bundle.PROGRAM, bundle.LOADER))
    assert sum(len(gzip.compress(data)) for data in versions[0].values()) < 400_000


def test_without_npm_it_says_so(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    assert main(["web", "--out", str(tmp_path / "out")]) == 2
    assert "npm is missing" in capsys.readouterr().err


def test_it_fetches_once_takes_a_game_and_never_replaces_another_page(
    versions, own_game, tmp_path, monkeypatch
):
    assert main(["web", "--out", str(tmp_path / "out")]) == 0
    monkeypatch.setenv("PATH", "")
    assert main(["web", "--out", str(tmp_path / "out"), "--games", str(own_game)]) == 0
    assert b"games/mime" in (tmp_path / "out" / bundle.PROGRAM).read_bytes()
    (tmp_path / "index.html").write_text("mine")
    assert main(["web", "--out", str(tmp_path)]) == 2
    assert (tmp_path / "index.html").read_text() == "mine"
