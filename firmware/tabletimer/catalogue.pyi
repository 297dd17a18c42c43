"""What is installed. The build writes this module."""

NAMES: tuple[str, ...]  # in home's order
GAME_COUNT: int  # the first so many are folders under games/
SCRIPTS: tuple[str, ...]  # those of them that are scripts
LANGUAGE: str  # of a new device
