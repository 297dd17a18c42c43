"""The Table Timer that is on a board already, and which an update must respect."""

import io
import json
from dataclasses import dataclass, field, fields
from typing import Any

from boards.flash.on_board.installed import installed
from boards.flash.usb import Connection
from boards.profiles.chips import Chip
from boards.profiles.profile import Profile

_SECTIONS = ("display", "buttons", "buzzer", "battery")
_NOT_PINS = ("driver", "active_low", "ratio_percent", "enable_level")


@dataclass(frozen=True)
class Box:
    """What can't be read is empty."""

    wiring: str = ""  # as `Profile.for_firmware` wrote it
    version: str = ""
    save_format: int = 0
    language: str = ""
    games: list[str] = field(default_factory=list)
    own_games: list[str] = field(default_factory=list)

    def profile(self, chip: Chip) -> Profile | None:
        """Made from the wiring alone, since the file that it came from may be long gone."""
        if not self.wiring:
            return None
        wiring = json.loads(self.wiring)
        battery = wiring.get("battery", {})
        return Profile(
            name=wiring["name"],
            title=wiring["name"],
            chip=chip,
            driver=wiring["display"]["driver"],
            pins={
                f"{section}.{key}": pin
                for section in _SECTIONS
                for key, pin in wiring.get(section, {}).items()
                if key not in _NOT_PINS
            },
            display_built_in=False,
            buzzer_active_low=wiring["buzzer"]["active_low"],
            sleep=wiring["sleep"],
            warnings=(),
            battery_ratio=battery.get("ratio_percent", 0) / 100,
            battery_enable_level=battery.get("enable_level", 0),
        )


def box_on(board: Connection) -> Box | None:
    """None if the board has no trace of Table Timer. This also quietens the box's buzzer."""
    box = _box_from(board.call("installed"))
    buzzer = json.loads(box.wiring)["buzzer"] if box and box.wiring else {}
    if buzzer.get("active_low"):
        board.call("drive_high", buzzer["pin"])
    return box


def box_in(files: dict[str, bytes]) -> Box | None:
    def open_file(path: str, mode: str) -> io.BytesIO:
        if path not in files:
            raise FileNotFoundError(path)
        return io.BytesIO(files[path])

    return _box_from(installed(open_file))


def _box_from(facts: dict[str, Any] | None) -> Box | None:
    """A later release may say more."""
    known = [known.name for known in fields(Box)]
    return None if facts is None else Box(**{key: facts[key] for key in known if key in facts})
