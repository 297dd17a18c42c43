"""`make case`: writes the STL files into a folder, checks them, and renders a picture."""

import sys
import tempfile
from pathlib import Path

from boards.case.layout import read_face
from boards.case.meshes import build_and_check, openscad
from boards.errors import UserError

_VIEW = ("--imgsize=900,700", "--camera=65,60,28,52,0,28,490", "--colorscheme=Tomorrow")


def make_case(folder: Path, picture: Path) -> bool:
    sound = True
    folder.mkdir(parents=True, exist_ok=True)
    for panel in read_face().panels:
        with tempfile.TemporaryDirectory() as scratch:
            faults = build_and_check(panel, folder, Path(scratch))
        print(f'{panel}" panel: {"; ".join(faults) or "closed, needs no supports, and every part fits"}')
        sound = sound and not faults
    openscad(picture, {"panel": '"2.42"'}, *_VIEW)
    print(f"Wrote {folder}/*.stl and {picture}")
    return sound


if __name__ == "__main__":
    try:
        sys.exit(0 if make_case(*map(Path, sys.argv[1:])) else 1)
    except UserError as error:
        sys.exit(str(error))
