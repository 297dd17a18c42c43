"""`tabletimer installer`. Its page is tested in tests/sweeps/test_installer_page.py."""

import json
import shutil

import pytest

from boards.profiles.chips import CHIPS
from boards.profiles.profile import built_in_names
from host_sim.cli import main
from tests.helpers import need
from tests.tools.stock_images import stock_image

pytestmark = pytest.mark.slow


def installer(folder, *images):
    need(shutil.which("npm"), "install Node.js to test the installer")
    options = []
    for number, image in enumerate(images):
        path = folder.with_name(f"micropython-{number}.bin")
        path.write_bytes(image)
        options += ["--image", str(path)]
    return main(["installer", "--out", str(folder), "--games", "chess,pilule", *options])


def test_a_board_whose_image_cannot_be_had_is_left_out_with_a_message(site, tmp_path, capsys):
    for _ in range(2):  # an earlier installer may be written over
        assert installer(tmp_path / "out", stock_image(CHIPS["esp32c3"])) == 0
    assert "leaves out heltec-wifi-kit-32-v3: can't download" in capsys.readouterr().err
    offered = {board["name"] for board in json.loads((tmp_path / "out/choices.json").read_text())["boards"]}
    assert offered == set(built_in_names()) - {"heltec-wifi-kit-32-v3"}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ([], "no MicroPython image for any board"),
        ([stock_image()[:-500]], "cut short or damaged"),
        ([b"<html>"], "not a MicroPython image for any of these chips"),
        ([stock_image(), stock_image()], "both for the ESP32"),
    ],
    ids=["none", "damaged", "a web page", "two for a chip"],
)
def test_bad_images_are_refused_and_nothing_is_written(site, tmp_path, capsys, given, said):
    shutil.rmtree(site)
    assert installer(tmp_path / "out", *given) == 2
    assert said in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["index.html", "style.css"])
def test_a_folder_with_other_files_is_left_alone(site, tmp_path, name):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("mine")
    assert installer(tmp_path / "out") == 2
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
