"""Everything in this folder runs on the board; boards.bundle compiles it."""
