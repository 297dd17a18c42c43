"""The clinic's track, and how the players form teams."""

SLIDE_FOOT = 14
EXIT = 17


def team_sizes(players: int) -> list[int]:
    """Pairs; an odd player joins the last team."""
    return [2] * (players // 2 - 1) + [2 + players % 2]


def slides(space: int, words: int) -> bool:
    """The two spaces before the Exit are the slide."""
    return SLIDE_FOOT < space + words < EXIT


def landing(space: int, words: int) -> int:
    return SLIDE_FOOT if slides(space, words) else min(space + words, EXIT)


def fates(spaces: list[int], winner: int) -> dict[str, list[int]]:
    """Of the teams that have not won."""
    out = [team for team, space in enumerate(spaces, 1) if space == EXIT and team != winner]
    return {"escaped": out, "stuck": [team for team, space in enumerate(spaces, 1) if space != EXIT]}
