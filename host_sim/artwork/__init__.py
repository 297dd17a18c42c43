"""The first release's path to boards.pictures.artwork."""

import sys

from boards.pictures.artwork import digits, icons, pen

sys.modules.update({f"{__name__}.{part.__name__.rpartition('.')[2]}": part for part in (digits, icons, pen)})
