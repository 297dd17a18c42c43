"""`tabletimer backup` and `restore`: the real mpremote, over loopback, to real MicroPython."""

import random
import re
import shlex

import pytest

from boards.errors import UserError
from boards.flash.backup_file import read_backup
from firmware.tabletimer.saving.record import FORMAT_VERSION
from host_sim.cli import main
from host_sim.virtual.flash import LOADER_READ_SIZE, Flash
from tests.helpers import flash_with
from tests.tools.backups import IN_THE_FILE, ON_THE_BOX, REFUSED, RESTORED, saves_on, unzipped, zipped
from tests.tools.loopback import PLAYED_ON_1_1


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my games.zip"


@pytest.fixture
def run(file, mocker, capsys):
    def command(name, usb, *options, answer=EOFError, path=file):
        """The exit status, and all that was said and asked."""
        asked = mocker.patch("builtins.input", side_effect=[answer])
        status = main([name, str(path), "--port", usb.port, *options])
        usb.wait_until_free()
        return status, "".join([*capsys.readouterr(), *(call.args[0] for call in asked.call_args_list)])

    return command


@pytest.fixture
def usb(plug_in, few_files):
    return plug_in(flash_with(few_files | ON_THE_BOX))


def test_a_backup_holds_the_saves_and_nothing_else_and_the_box_restarts(plug_in, few_files, run, file):
    before = few_files | ON_THE_BOX | {"saves/new.tmp": b"TT", "mine.txt": b"!"}
    usb = plug_in(flash_with(before))
    assert run("backup", usb)[0] == 0
    assert (unzipped(file), usb.flash().files(), usb.resets()) == (ON_THE_BOX, before, 1)


def test_a_backup_replaces_a_file_only_after_a_yes(usb, run, file):
    file.write_bytes(b"mine")
    assert (run("backup", usb)[0], file.read_bytes()) == (2, b"mine")
    assert (run("backup", usb, "--yes")[0], unzipped(file)) == (0, ON_THE_BOX)


def test_a_box_with_no_saves_gives_no_file(plug_in, run, file):
    status, said = run("backup", plug_in())
    assert status == 2 and "no saved games" in said and not file.exists()


def test_a_restore_names_what_it_replaces_and_that_can_be_got_back(usb, run, file):
    file.write_bytes(zipped(IN_THE_FILE))
    status, said = run("restore", usb)
    assert (status, saves_on(usb)) == (2, ON_THE_BOX) and "saves of chess, scores. " in said
    status, said = run("restore", usb, answer="y")
    assert (status, saves_on(usb)) == (0, RESTORED)
    with usb.flash().in_use() as fs:
        assert "scores.plays" not in fs.listdir("saves")
    (kept,) = shlex.split(re.search("tabletimer restore (.*)", said)[1])
    assert run("restore", usb, "--yes", path=kept)[0] == 0
    assert saves_on(usb).items() >= ON_THE_BOX.items()


def test_a_restore_whose_cable_is_pulled_loses_nothing_and_is_finished_by_another(usb, run, file, tmp_path):
    long_plays = {f"saves/chess.plays/{number}.sav": bytes([number]) * 4000 for number in range(3, 9)}
    file.write_bytes(zipped(IN_THE_FILE | long_plays))
    usb.unplug_after_bytes = 30_000
    assert run("restore", usb, "--yes")[0] == 2
    assert saves_on(usb) != ON_THE_BOX
    assert [unzipped(kept) for kept in tmp_path.glob("data/**/*.zip")] == [ON_THE_BOX]
    usb.unplug_after_bytes = None
    assert (run("restore", usb, "--yes")[0], saves_on(usb)) == (0, RESTORED | long_plays)


def test_the_long_saves_of_1_1_are_backed_up_whole_but_it_takes_no_newer_ones(plug_in, run, file):
    flash = Flash.from_image(PLAYED_ON_1_1)
    saves = {path: data for path, data in flash.files(LOADER_READ_SIZE).items() if path.startswith("saves/")}
    usb = plug_in(flash)
    assert (run("backup", usb)[0], unzipped(file)) == (0, saves)
    file.write_bytes(zipped({"saves/scores.sav": b"TT" + bytes([FORMAT_VERSION])}))
    status, said = run("restore", usb, "--yes")
    assert status == 2 and "newer release than the box's 1.1" in said
    file.write_bytes(zipped({"saves/scores.sav": b"TT\x02"}))
    assert run("restore", usb, "--yes")[0] == 0
    assert saves_on(usb) == saves | {"saves/scores.sav": b"TT\x02"}


def test_saves_that_do_not_fit_are_refused_before_anything_is_written(usb, run, file):
    file.write_bytes(zipped(IN_THE_FILE | {"saves/big.sav": bytes(2_100_000)}))
    status, said = run("restore", usb, "--yes")
    assert (status, saves_on(usb)) == (2, ON_THE_BOX) and "don't fit" in said


def test_a_board_without_the_program_takes_no_saves(plug_in, run, file):
    file.write_bytes(zipped(IN_THE_FILE))
    usb = plug_in()
    status, said = run("restore", usb, "--yes")
    assert (status, saves_on(usb)) == (2, {}) and "`tabletimer flash` first" in said


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_file_is_refused_with_its_cause_before_the_port_is_opened(file, capsys, kind):
    data, cause = REFUSED[kind]
    file.write_bytes(data)
    assert main(["restore", str(file), "--yes", "--port", "/no/such/port"]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("folder", ["", "./", "my games/"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_backup_that_was_unpacked_and_packed_again_is_the_same(file, folder, slash):
    files = {"saves/": b"", "saves/.DS_Store": b"?", **IN_THE_FILE}
    again = {(folder + name).replace("/", slash): data for name, data in files.items()}
    file.write_bytes(zipped(again | {"__MACOSX/saves/._chess.sav": b"?"}))
    assert read_backup(file) == IN_THE_FILE


def test_a_changed_byte_is_refused_or_changes_no_save(file):
    good, generator = zipped(IN_THE_FILE), random.Random(1)
    refusals = 0
    for at in generator.sample(range(len(good)), 600):
        file.write_bytes(good[:at] + bytes([good[at] ^ 1 << generator.randrange(8)]) + good[at + 1 :])
        try:
            assert read_backup(file) == IN_THE_FILE, at
        except UserError:
            refusals += 1
    assert refusals > 300
