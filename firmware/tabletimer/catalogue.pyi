"""What is installed. The build writes this module."""

NAMES: tuple[str, ...]  # in home's order
GAME_COUNT: int  # the first so many are folders under games/
SCRIPTS: dict[str, int]  # those that are scripts, each with a number that changes when it is edited
LANGUAGE: str  # of a new box
