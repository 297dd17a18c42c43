"""Everything in this folder runs on the board; boards.build.bundle compiles it."""
