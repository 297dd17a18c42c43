"""Checking a MicroPython image before anything is done with it."""

import pytest
from esptool.bin_image import ELFSection, ESP32FirmwareImage

from boards.errors import UserError
from boards.flash import images
from boards.profiles.chips import CHIPS
from tests.tools.stock_images import BANNER, DESCRIPTION, ESP32, TABLE, image_of, stock_image


@pytest.fixture
def check(tmp_path):
    def run(image, chip=ESP32):
        (tmp_path / "micropython.bin").write_bytes(image)
        images.check_image(tmp_path / "micropython.bin", chip)

    return run


def with_a_bit_changed(image, at):
    return image[:at] + bytes([image[at] ^ 1]) + image[at + 1 :]


def test_the_image_is_laid_out_as_the_real_one():
    """This compares the stand-in with a real image, when TABLETIMER_TEST_IMAGE names release 1.28."""
    flash = b"\xff" * 0x1000 + stock_image()
    assert flash[0x1002:0x1018] == image_of(BANNER)[2:24]
    assert flash[0x8000:0x8080] == TABLE
    assert flash[0x10020:0x10090] == DESCRIPTION[:0x70]
    assert b"micropython" not in flash[0x10000:0x10100].lower()
    assert flash.index(BANNER) == 0x16548


@pytest.mark.parametrize("name", CHIPS)
def test_an_image_is_refused_if_it_is_cut_anywhere_damaged_or_for_another_chip(check, name):
    chip = CHIPS[name]
    image = stock_image(chip)
    check(image, chip)
    others = [stock_image(other) for other in CHIPS.values() if other is not chip]
    in_bootloader, in_table, in_application = 100, 0x8004 - chip.image_offset, len(image) - 900
    damaged = [with_a_bit_changed(image, at) for at in (in_bootloader, in_table, in_application)]
    cut = [image[:length] for length in (*range(0, len(image), len(image) // 90), -1)]
    cut += [image[: 0x10000 - chip.image_offset + length] for length in range(40)]
    for bad in [*others, *damaged, *cut]:
        with pytest.raises(UserError, match=images.file_name(chip)):
            check(bad, chip)


@pytest.mark.parametrize(
    ("text", "said"),
    [(b"Hello from Arduino", "is not MicroPython"), (b"MicroPython v1.26.1 on", "1.26, which is too old")],
)
def test_an_image_that_the_firmware_cannot_run_on_is_refused(check, text, said):
    check(image_of(b"MicroPython v1.27.0 on"))
    with pytest.raises(UserError, match=said):
        check(image_of(text))


@pytest.mark.parametrize("has_digest", [True, False])
def test_an_application_as_esptool_writes_it_counts_as_whole(check, tmp_path, has_digest):
    application = ESP32FirmwareImage(append_digest=has_digest)
    application.segments = [
        ELFSection(b"data", 0x3F400020, BANNER.ljust(1000, b"\0"), 0),
        ELFSection(b"code", 0x40080000, bytes(333), 0),
    ]
    application.save(str(tmp_path / "application.bin"))
    image = stock_image()[:0xF000] + (tmp_path / "application.bin").read_bytes()
    check(image)
    with pytest.raises(UserError, match="cut short or damaged"):
        check(with_a_bit_changed(image, 0xF000 + 500))


def test_a_damaged_image_in_the_cache_is_downloaded_again(site):
    images.fetch(ESP32).write_bytes(stock_image()[:-1])
    assert images.fetch(ESP32).read_bytes() == stock_image()


def test_every_chip_has_a_checksum_of_its_own():
    assert len({bytes.fromhex(images.SHA256[name]) for name in CHIPS}) == len(CHIPS)
