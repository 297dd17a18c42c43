"""`tabletimer image`: one file for address 0."""

import hashlib
import shlex
import struct
import subprocess
import sys

import pytest

from boards.errors import UserError
from boards.flash import file_system
from boards.profiles.chips import CHIPS
from boards.profiles.profile import load_profile
from host_sim import play
from host_sim.cli import main
from host_sim.virtual.flash import Flash
from tests.helpers import PILULE, pilule_turn
from tests.tools.loopback import BOOT, FromTheFlash
from tests.tools.stock_images import BANNER, TABLE, image_of, stock_image

MB = 0x100000
ENTRY = struct.Struct("<2sBBII16sI")  # as ESP-IDF's bootloader reads it


def entry(kind, subtype, at, size, label):
    return ENTRY.pack(b"\xaa\x50", kind, subtype, at, size, label, 0)


def table(entries):
    return entries + b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(entries).digest()


@pytest.fixture
def make(tmp_path):
    """Runs the command. Gives the file's bytes, or None if it was refused."""

    def run(*options, stock=None):
        (tmp_path / "stock.bin").write_bytes(stock or stock_image())
        out = tmp_path / "new folder" / "box.bin"
        status = main(["image", "--image", str(tmp_path / "stock.bin"), "--out", str(out), *options])
        assert status == (0 if out.parent.exists() else 2)
        return None if status else out.read_bytes()

    return run


@pytest.mark.parametrize("board", ["esp32-devkit", "esp32-c3-supermini", "heltec-wifi-kit-32-v3"])
def test_it_is_stock_micropython_with_a_fixed_place_for_the_files(make, board):
    chip = load_profile(board).chip
    stock = (b"\xff" * chip.image_offset + stock_image(chip)).ljust(2 * MB, b"\xff")
    image = make("--board", board, stock=stock_image(chip))
    assert len(image) == 4 * MB
    assert (image[:0x8000], image[0x9000 : 2 * MB]) == (stock[:0x8000], stock[0x9000:])
    wanted = table(TABLE[: 3 * ENTRY.size] + entry(1, 0x81, 2 * MB, 2 * MB, b"vfs"))
    assert image[0x8000:0x9000] == wanted.ljust(0x1000, b"\xff")


@pytest.mark.slow
def test_its_files_are_those_of_build_under_micropythons_own_mount(make, micropython, own_game, tmp_path):
    options = ["--board", "lolin-d32", "--games", f"chess,{own_game}", "--language", "fr"]
    assert main(["build", "--out", str(tmp_path / "built"), *options]) == 0
    built = {
        path.relative_to(tmp_path / "built").as_posix(): path.read_bytes()
        for path in (tmp_path / "built").rglob("*")
        if path.is_file()
    }
    files = make(*options)[2 * MB :]
    assert Flash.from_image(files).files() == built

    (tmp_path / "files.img").write_bytes(files)
    script = BOOT.format(image=str(tmp_path / "files.img"), machine="", extra="", boot_py="")
    script += f"for path in {list(built)}:\n    print(open(path, 'rb').read().hex())"
    done = subprocess.run([micropython, "-c", script], capture_output=True, text=True, check=True)
    assert [bytes.fromhex(line) for line in done.stdout.split()] == list(built.values())


@pytest.mark.slow
def test_it_boots_into_a_game_and_then_takes_flash_like_any_other_board(make, new_board, plug_in, files):
    board = new_board(runtime=FromTheFlash, flash=Flash.from_image(make("--games", "chess,pilule")[2 * MB :]))
    play(board, PILULE + pilule_turn(7) + "wait 6s\nexpect spaces=7,0")
    saves = {path: data for path, data in board.flash.files().items() if path.startswith("saves/")}
    usb = plug_in(board.flash)
    assert main(["flash", "--port", usb.port]) == 0
    assert usb.flash().files() == files | saves
    play(new_board(runtime=FromTheFlash, flash=usb.flash()), "expect screen=pilule.turn spaces=7,0")


def test_micropython_is_downloaded_if_none_is_given(make, site, tmp_path):
    assert main(["image", "--out", str(tmp_path / "fetched.bin")]) == 0
    assert (tmp_path / "fetched.bin").read_bytes() == make()


@pytest.mark.parametrize(
    ("stock", "said"),
    [
        (stock_image(CHIPS["esp32s3"]), "is not for the ESP32;"),
        (stock_image()[:-500], "cut short or damaged"),
        (b"<html>", "is not an ESP32 image"),
        (stock_image().ljust(3 * MB, b"\xff"), "no room"),
        (image_of(BANNER, table=table(TABLE[:96] + entry(0, 0x11, 2 * MB, MB, b"ota_1"))), "no room"),
        (image_of(BANNER, flash_mb=2), "no room"),
    ],
    ids=["another chip", "cut short", "a web page", "too long", "for updates by Wi-Fi", "for a small flash"],
)
def test_an_image_that_will_not_do_is_refused_and_nothing_is_written(make, capsys, stock, said):
    assert make(stock=stock) is None
    assert said in capsys.readouterr().err


def test_a_table_that_has_a_place_for_files_already_gets_ours_instead(make):
    stock = image_of(BANNER, table=table(TABLE[:96] + entry(1, 0x81, 2 * MB, 6 * MB, b"vfs")))
    assert make(stock=stock) == make(stock=image_of(BANNER))


def test_micropythons_own_image_is_not_overwritten(tmp_path):
    path = tmp_path / "stock.bin"
    path.write_bytes(stock_image())
    assert main(["image", "--image", str(path), "--out", str(path)]) == 2
    assert path.read_bytes() == stock_image()


def test_files_that_do_not_fit_are_refused():
    with pytest.raises(UserError, match="choose fewer games"):
        file_system.pack({"tabletimer/program.bin": bytes(70_000)}, 65_536)


@pytest.mark.slow
def test_the_real_esptool_takes_the_command_that_is_printed(make, capsys):
    make()
    said = capsys.readouterr().out
    program, *arguments = shlex.split(said.splitlines()[-1])
    assert "erases the whole board" in said and arguments[-2] == "0"
    done = subprocess.run(
        [sys.executable, "-m", program, "--port", "/no/tty", *arguments], capture_output=True
    )
    assert b"Could not open /no/tty" in done.stderr
