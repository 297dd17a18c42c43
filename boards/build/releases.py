"""The releases whose menus and buttons the firmware can still offer, so that old scenarios keep passing."""

from boards.errors import UserError

RELEASES = ("1.1", "1.2")
OLDEST_RELEASE, NEWEST_RELEASE = RELEASES[0], RELEASES[-1]
GAMES_OF_1_1 = ("gribouille", "pilule", "teams", "turns", "chess", "scores")


def check_release(release: str) -> str:
    if release not in RELEASES:
        known = " or ".join(map(repr, RELEASES))
        raise UserError(f"unknown release {repr(release)[:40]}; use {known}")
    return release


def as_numbers(release: str) -> tuple[int, ...]:
    """As the firmware compares them: (1, 2) for "1.2"."""
    return tuple(map(int, release.split(".")))


def has_game(release: str, shipped_game: str) -> bool:
    """Whether `all` includes it."""
    return release != "1.1" or shipped_game in GAMES_OF_1_1
