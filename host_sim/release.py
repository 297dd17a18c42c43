"""A scenario or a `Board` may say which release it needs at least. That changes nothing else."""

import re

from boards.errors import UserError
from firmware.tabletimer import VERSION

RELEASE = VERSION.rpartition(".")[0]


def need_release(release: str) -> None:
    if not isinstance(release, str) or not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4}){0,2}", release):
        raise UserError(f"{repr(release)[:40]} is not a release; write one like {RELEASE!r}")
    if _as_numbers(release) > _as_numbers(VERSION):
        raise UserError(f"this needs release {release}, but Table Timer is at {VERSION}; update it")


def _as_numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".")]
