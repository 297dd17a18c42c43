"""Runs on MicroPython's unix port: mounts the virtual flash, and starts main.py from it as a board would."""

import sys
import vfs

import areas
import wire
from fake_fs import FileSystem
from meter import Meter


def main(chips_heap: bool = False) -> None:
    wire.connect(sys.stdin.buffer, sys.stdout)
    vfs.umount("/")
    vfs.mount(FileSystem(), "/")
    sys.path.clear()
    sys.path.extend(["", ".frozen", "/lib"])
    if chips_heap:
        areas.wall_off()
    wire.namespace["meter"] = Meter()
    try:
        # As on a board, the source is gone by the time it runs.
        exec(compile(open("main.py").read(), "main.py", "exec"), wire.namespace)  # noqa: SIM115
    except (Exception, KeyboardInterrupt) as error:
        sys.print_exception(error)
