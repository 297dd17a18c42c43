"""Sent to the board first, by the commands and by the installer's page, which then call these."""

import errno
import json
import os
import sys


def reply(function: object, arguments: str) -> None:
    """Every call comes through here, with JSON both ways. The tags set it apart from what a thread prints."""
    result = function(*json.loads(arguments))  # type: ignore[operator]
    sys.stdout.write("<reply>" + json.dumps(result) + "</reply>")


def identity() -> tuple[str, str, tuple[object, ...]]:
    """The implementation's name, the machine's, and the version."""
    about = sys.implementation
    machine = os.uname().machine if hasattr(os, "uname") else getattr(about, "_machine", sys.platform)
    return about.name, machine, tuple(about.version)[:3]


def missing_pins(pins: list[int]) -> list[int]:
    """An image leaves out those that it keeps for PSRAM. Naming a pin does not change it."""
    import machine

    missing = []
    for pin in pins if hasattr(machine, "Pin") else ():
        try:
            machine.Pin(pin)
        except ValueError:
            missing.append(pin)
    return missing


def drive_high(pin: int) -> None:
    """Quietens an active-low buzzer: the soft reset before a copy may have left its pin low."""
    from machine import Pin

    Pin(pin, Pin.OUT, value=1)


def has_file_system() -> bool:
    """MicroPython runs on without one, if it can't mount it."""
    try:
        os.stat("/main.py")
    except OSError as error:
        return error.errno != errno.ENODEV
    return True


def has_code(path: str) -> bool:
    """The boot.py that comes with MicroPython is all comments."""
    if path not in os.listdir():
        return False
    with open(path, "rb") as file:
        return any(line.strip() and not line.strip().startswith(b"#") for line in file)


def has_foreign_main(our_mark: str) -> bool:
    if "main.py" not in os.listdir():
        return False
    with open("main.py", "rb") as file:
        return file.read(len(our_mark)) not in (b"", our_mark.encode())


def free_backup_name(path: str) -> str:
    name, number = path + ".bak", 0
    while name in os.listdir():
        number += 1
        name = path + ".bak" + str(number)
    return name
