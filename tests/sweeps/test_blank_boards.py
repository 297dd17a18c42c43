"""Installing MicroPython: the real mpremote over the loopback, a local server, and a stand-in for esptool."""

# ruff: noqa: F811 (the tests name the fixtures that are imported)

import subprocess

import pytest

from boards.flash import images
from boards.profiles.chips import CHIPS
from tests.tools.conftest import chip, few_files, files, plug_in, site  # noqa: F401
from tests.tools.stock_images import ESP32, image_of, stock_image

pytestmark = pytest.mark.slow

NAME = "ESP32_GENERIC-20260824-v1.29.0.bin"


@pytest.fixture
def c3(chip, site, few_files):
    kind = CHIPS["esp32c3"]
    (site / images.file_name(kind)).write_bytes(stock_image(kind))
    return chip(kind=kind, name="ESP32-C3 (QFN32)", machine="ESP32C3 module with ESP32C3")


@pytest.mark.sample(1)
def test_a_blank_board_gets_micropython_in_one_run_and_then_the_firmware(chip, few_files, site, tmp_path):
    board = chip()
    status, said = board.flash("--yes")
    assert status == 0 and "download and install MicroPython 1.29" in said and "no saved games" in said
    assert board.written == [tmp_path / "cache/tabletimer" / NAME]
    assert board.usb.flash().files() == few_files
    (site / NAME).unlink()
    assert [images.fetch(ESP32)] == board.written


def test_another_program_is_replaced_whatever_it_keeps_in_the_flash(chip, few_files):
    board = chip(image=image_of(b"Hello from Arduino"))
    board.put_file_system(bytes(range(256)) * 8192)
    status, said = board.flash("--yes")
    assert status == 0 and "has no MicroPython" in said
    assert board.usb.flash().files() == few_files


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("served", "answer", "said"),
    [
        (stock_image(), "n", "nothing was changed"),
        (None, "y", f"Fetch {NAME} from micropython.org/download/ESP32_GENERIC, and pass it with --image"),
        (b"<html>Sign in to the Wi-Fi</html>", "y", "wrong checksum"),
        (stock_image()[:-100], "y", "wrong checksum"),
        (image_of(b"MicroPython v1.29.0, with a stranger's changes"), "y", "wrong checksum"),
    ],
    ids=["declined", "offline", "a portal", "cut short", "whole, but another"],
)
def test_nothing_is_erased_without_a_yes_and_a_whole_image(chip, site, tmp_path, served, answer, said):
    (site / NAME).write_bytes(served) if served else (site / NAME).unlink()
    board = chip()
    status, output = board.flash(answer=answer)
    assert (status, board.written, board.state) == (2, [], "running") and said in output
    assert not (tmp_path / "cache/tabletimer" / NAME).exists()


def test_a_blank_chip_of_another_kind_is_left_alone(chip):
    board = chip(kind=CHIPS["esp32s3"], name="ESP32-S3 (QFN56)")
    status, said = board.flash()
    assert (status, board.written, board.state) == (2, [], "running") and "is an ESP32-S3" in said


@pytest.mark.parametrize("image", [b"", image_of(b"Hello from Arduino")], ids=["blank", "another program"])
def test_holding_boot_once_is_enough(chip, few_files, image):
    board = chip(image=image)
    board.needs_boot_button = True
    status, said = board.flash()
    assert (status, board.written) == (2, []) and "hold the BOOT button" in said and "Wrong boot mode" in said
    board.state = "bootloader"
    assert board.flash()[0] == 0
    assert board.usb.flash().files() == few_files


def test_a_blank_c3_whose_port_comes_and_goes_is_reached(c3):
    c3.usb.hangs_up = True
    c3.port_gone_for_runs = 7
    status, said = c3.flash("--board", "esp32-c3-supermini")
    assert status == 0, said
    assert "main.py" in c3.usb.flash().files()


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", ["ESP8685 (QFN28)", "ESP8686 (QFN24)", "Unknown ESP32-C3"])
def test_a_c3_is_known_whatever_esptool_calls_its_package(c3, name):
    c3._name = name
    status, said = c3.flash("--board", "esp32-c3-supermini")
    assert (status, len(c3.written)) == (0, 1), said


@pytest.mark.sample(1)
def test_force_goes_on_with_a_blank_chip_of_another_kind_and_installs_the_image_for_that_chip(c3, few_files):
    assert c3.flash()[0] == 2
    status, said = c3.flash("--force")
    assert (status, [path.name for path in c3.written]) == (0, [images.file_name(CHIPS["esp32c3"])]), said
    assert c3.usb.flash().files() == few_files


def test_the_real_esptool_takes_every_command_line_that_the_stand_in_was_given(c3):
    c3.flash("--board", "esp32-c3-supermini", answer="n")
    c3.flash("--board", "esp32-c3-supermini")
    assert c3.written
    for command in {tuple(command) for command in c3.commands}:
        command = ["/no/tty" if word == c3.usb.port else word for word in command]
        if "read-flash" in command:
            command[-1] = str(c3.usb.image.with_name("read.bin"))
        done = subprocess.run(command, capture_output=True, text=True)
        assert "error occurred: Could not open /no/tty" in done.stderr, done.stderr
