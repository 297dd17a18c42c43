"""`tabletimer check`: tries each part over USB, with a hint for whatever looks wrong."""

import contextlib
import time

from boards.flash.box import box_on
from boards.flash.usb import Connection
from boards.flash.wishes import Wishes
from boards.profiles.profile import BUTTONS, Profile, built_in_names, load_profile

_PANEL_ADDRESSES = (0x3C, 0x3D)
_SH1106_IDS = (0, 8)  # in the low half of its status byte


def check_wiring(board: Connection, wishes: Wishes, seconds: float) -> bool:
    """Whether everything that can be told from here is right."""
    profile = wishes.profile_for(box_on(board), board.chip)
    if not wishes.force:
        board.check_interpreter()
    board.prepare_for(profile, wishes.force)
    print(f"Checking the wiring of {profile.name}.")
    board.load("probe")
    display_ok = _check_display(board, profile)

    pin = profile.pins["buzzer.pin"]
    print(f"Buzzer: playing three rising notes on GPIO {pin}.", flush=True)
    board.call("beep", pin, profile.buzzer_active_low)
    print(
        "  Silence? Check that wire and GND. One pitch, or a rasp? It is an active buzzer: use a passive one."
    )

    buttons_ok = _check_buttons(board, profile.section("buttons"), seconds)
    return display_ok and buttons_ok


def _check_display(board: Connection, profile: Profile) -> bool:
    pins = profile.section("display")
    stuck, addresses = board.call("scan", pins)
    print(f"I2C scan: {', '.join(f'0x{address:02X}' for address in addresses) or 'nothing answers'}")
    for address in set(addresses) & set(_PANEL_ADDRESSES):
        return _check_controller(profile, board.call("status_byte", pins, address))
    if stuck:
        lines = " and ".join(f"{name.upper()} (GPIO {pins[name]})" for name in stuck)
        hint = f"{lines} stuck low: look for a short to GND, or a panel without VCC"
    elif addresses:
        hint = "something answers, but no OLED at 0x3C or 0x3D"
    elif set(board.call("scan", pins | {"sda": pins["scl"], "scl": pins["sda"]})[1]) & set(_PANEL_ADDRESSES):
        hint = "SDA and SCL are swapped: exchange the two wires"
    else:
        hint = f"check VCC to 3V3, GND, SDA to GPIO {pins['sda']} and SCL to GPIO {pins['scl']}"
        hint += (
            '. Some 2.42" modules never acknowledge, so no scan finds them; '
            "their seller may describe a jumper for that"
        )
    print(f"Display: not found; {hint}.")
    return False


def _check_controller(profile: Profile, status: int) -> bool:
    if status in (0x00, 0xFF):
        print(
            "Display: ok. It does not say which it is; if its picture is noisy or shifted, it is an SH1106."
        )
        return True
    is_sh1106 = status & 0x0F in _SH1106_IDS
    kind = "an SH1106" if is_sh1106 else "an SSD1306 or an SSD1309"
    if is_sh1106 == (profile.driver == "sh1106"):
        print(f"Display: ok. It is {kind}.")
        return True
    driver = "sh1106" if is_sh1106 else "ssd1306"
    twins = [
        other.name
        for other in map(load_profile, built_in_names())
        if (other.chip, other.pins, other.driver) == (profile.chip, profile.pins, driver)
    ]
    advice = (
        f"use --board {twins[0]}" if twins else f'set display.driver = "{driver}" in a copy of the profile'
    )
    print(f"Display: it is {kind}, but {profile.name} is for an {profile.driver.upper()}; {advice}.")
    return False


def _check_buttons(board: Connection, pins: dict[str, int], seconds: float) -> bool:
    print(f"Buttons: press and release each, within {seconds:g} s. Ctrl-C stops.", flush=True)
    seen: set[tuple[str, bool]] = set()
    shown = None
    deadline = time.monotonic() + seconds
    with contextlib.suppress(KeyboardInterrupt):
        while shown is None or (time.monotonic() < deadline and (shown or len(seen) < 2 * len(BUTTONS))):
            down = board.call("pressed", pins)
            seen |= {(name, name in down) for name in BUTTONS}
            if down != shown:
                print(
                    "  "
                    + "   ".join(f"{name.upper()} {'DOWN' if name in down else 'up  '}" for name in BUTTONS),
                    flush=True,
                )
                shown = down
    for name in BUTTONS:
        if (name, False) not in seen:
            verdict = (
                "always down; use the switch's COM and NO contacts, or diagonal legs on a four-legged one"
            )
        elif (name, True) not in seen:
            verdict = f"never pressed; it should join GPIO {pins[name]} to GND"
        else:
            verdict = "ok"
        print(f"{name.upper()}: {verdict}.")
    return len(seen) == 2 * len(BUTTONS)
