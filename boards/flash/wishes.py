"""Settles what goes onto a board, from what the user asked for and what the box has now."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from boards.build import bundle
from boards.build.folders import ALL, GameList
from boards.build.languages import ENGLISH
from boards.errors import UserError
from boards.flash.box import Box
from boards.profiles.chips import Chip
from boards.profiles.profile import Profile, load_profile
from firmware.tabletimer import VERSION

Confirm = Callable[[str], None]  # asks a question, and raises unless the answer is yes


@dataclass(frozen=True)
class Wishes:
    profile: Profile | None = None  # None keeps the box's own
    language: str | None = None  # and so does this
    games: GameList = ALL
    force: bool = False

    def profile_for(self, box: Box | None, chip: Chip | None) -> Profile:
        """`chip` is the board's, or None if it is none that we support."""
        own = box.profile(chip) if box and chip else None
        profile = self.profile or own or load_profile()
        if chip != profile.chip and not self.force:
            found = f"an {chip.title}" if chip else "a chip that Table Timer does not run on"
            raise UserError(
                f"the board is {found}, but {profile.name} is for an {profile.chip.title}; "
                "choose another with --board (`tabletimer boards` lists them)"
            )
        return profile

    def settle(
        self, box: Box | None, chip: Chip | None, confirm: Confirm
    ) -> tuple[Profile, dict[str, bytes]]:
        """The wiring, and the files to copy. It asks about whatever the box would lose."""
        profile = self.profile_for(box, chip)
        if box:
            _ask_about_wiring(box, profile, confirm)
            self._ask_about_games(box, confirm)
            if _numbers(box.version) > _numbers(VERSION):
                confirm(
                    f"The box has release {box.version}, and the older {VERSION} may not open its saves. "
                    "Go back to it?"
                )
        elif not self.profile:
            print(f"Using the wiring of {profile.name}. For any other, give --board.")
        language = self.language or (box and bundle.language_for(box.language)) or ENGLISH
        return profile, bundle.build(profile, games=self.games, language=language)

    def _ask_about_games(self, box: Box, confirm: Confirm) -> None:
        """A game that ships does not stand in for the owner's game of the same name."""
        shipped, coming = bundle.shipped_games(), bundle.own_games(bundle.choose_games(self.games))
        lost = [
            name
            for name in box.games
            if (name in box.own_games or name not in shipped) and name not in coming
        ]
        if lost:
            confirm(
                f"The box has games of your own that this would remove: {', '.join(lost)}. "
                "To keep a game, list its folder, as in --games all,FOLDER. Remove them?"
            )


def _ask_about_wiring(box: Box, profile: Profile, confirm: Confirm) -> None:
    own = box.profile(profile.chip)
    if not own:
        confirm(
            f"The box's wiring can't be read. For any other than {profile.name}, give --board. "
            f"Use the wiring of {profile.name}?"
        )
    elif changes := _differences(own, profile):
        confirm(
            f"The box is wired as {own.name}, but --board says {profile.name} ({'; '.join(changes)}). "
            "Change its wiring?"
        )
    else:
        print(f"Keeping the box's wiring ({own.name}).")


def _differences(old: Profile, new: Profile) -> list[str]:
    before, after = _settings(old), _settings(new)
    return [
        f"{key} from {before.get(key, 'none')} to {after.get(key, 'none')}"
        for key in before | after
        if before.get(key) != after.get(key)
    ]


def _settings(profile: Profile) -> dict[str, object]:
    """By their keys in a profile file."""
    settings: dict[str, object] = {
        **profile.pins,
        "display.driver": profile.driver,
        "buzzer.active_low": json.dumps(profile.buzzer_active_low),
        "sleep": json.dumps(profile.sleep),
    }
    if profile.battery_ratio:
        settings["battery.ratio"] = round(float(profile.battery_ratio), 2)
    if "battery.enable" in profile.pins:
        settings["battery.enable_level"] = profile.battery_enable_level
    return settings


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
