"""A stand-in for esptool and the chip behind it. Its words and resets follow esptool 5's source."""

import argparse
import subprocess
from pathlib import Path

from host_sim.virtual.flash import Flash

FILES_AT = 0x200000
ERASED = b"\xff" * FILES_AT


class _Fatal(Exception):
    pass


def _parse(command):
    parser = argparse.ArgumentParser()
    for option in ("--port", "--chip", "--baud", "--connect-attempts"):
        parser.add_argument(option)
    parser.add_argument("--before", default="default-reset")
    parser.add_argument("--after", default="hard-reset")
    parser.add_argument("--erase-all", action="store_true")
    parser.add_argument("words", nargs="+")
    return parser.parse_intermixed_args(command[command.index("esptool") + 1 :])


class Bootloader:
    """The flash's first 2 MB are here. The rest is the file system of `usb`, a loopback."""

    def __init__(self, usb, chip, name, image=b""):
        self.usb = usb
        self.state = "running"  # or "asleep", or "bootloader"
        self.needs_boot_button = False  # a reset over USB restarts it, but not into its bootloader
        self.starts_answering = True
        self.unreadable_from = 2 * FILES_AT
        self.port_gone_for_runs = 0
        self.commands = []
        self.written = []
        self._chip, self._name = chip, name
        self._start = (ERASED[: chip.image_offset] + image).ljust(FILES_AT, b"\xff")
        usb.answers = self._answers

    def put_file_system(self, image):
        self.usb.wait_until_free()
        self.usb.image.write_bytes(image)

    def run(self, command, **_):
        """As subprocess.run."""
        self.commands.append(command)
        options = _parse(command)
        said = f"esptool v5.7.0\nSerial port {options.port}:\n"
        try:
            self._connect(options)
            said += f"Connected to {self._chip.title} on {options.port}:\n"
            said += f"Chip type:          {self._name} (revision v3.1)\n"
            getattr(self, "_" + options.words[0].replace("-", "_"))(options, *options.words[1:])
        except _Fatal as error:
            return subprocess.CompletedProcess(command, 2, said, f"ERROR: A fatal error occurred: {error}\n")
        # Over a C3's own USB, a hard reset leaves the chip in its bootloader.
        if options.after == "watchdog-reset" or (
            options.after == "hard-reset" and self._chip.name != "esp32c3"
        ):
            self.state = "running"
        return subprocess.CompletedProcess(command, 0, said, "")

    def _answers(self):
        return self.state == "running" and self.starts_answering and b"MicroPython v" in self._start

    def _connect(self, options):
        if self.port_gone_for_runs:
            self.port_gone_for_runs -= 1
            raise _Fatal(f"Could not open {options.port}, the port is busy or doesn't exist.")
        if options.before == "default-reset":
            self.state = "running" if self.needs_boot_button else "bootloader"
            if self.needs_boot_button:
                raise _Fatal("Failed to connect to Espressif device: Wrong boot mode detected (0x13)!")
        if self.state != "bootloader":
            raise _Fatal("Failed to connect to Espressif device: No serial data received.")
        if options.chip not in (None, self._chip.name):
            raise _Fatal(f"This chip is {self._chip.title}, not {options.chip}. Wrong chip argument?")

    def _chip_id(self, options):
        pass

    def _read_flash(self, options, address, size, path):
        start, end = int(address, 0), int(address, 0) + int(size, 0)
        if end > self.unreadable_from:
            raise _Fatal("Serial data stream stopped: Possible serial noise or corruption.")
        Path(path).write_bytes((self._start + self.usb.image.read_bytes())[start:end])

    def _write_flash(self, options, address, path):
        assert options.erase_all and int(address, 0) == self._chip.image_offset
        self.written.append(Path(path))
        self._start = (ERASED[: int(address, 0)] + Path(path).read_bytes()).ljust(FILES_AT, b"\xff")
        self.put_file_system(Flash().image())  # as MicroPython's first start formats it
