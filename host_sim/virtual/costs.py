"""What an ESP32 at 160 MHz takes over its work, in µs. These are charged only at chip speed.

They are fitted to the fast end of times taken on the stock image under emulation; see docs/internals.md.
"""

USUAL_HZ = 160_000_000
# Python's own work at each frequency. The start, the bus and the flash take as long as ever.
PYTHON_FACTORS = {USUAL_HZ: 1.0, 240_000_000: 0.75}

START_UP_US = 500_000  # MicroPython itself, up to main.py
MOUNT_IN_START_UP_US = 10_000  # a mount reads every folder, so with many saves it takes longer than this
BLOCK_READ_US = 80
READ_US_PER_BYTE = 0.1
# Every byte that is read from a file counts as imported or parsed.
LOAD_US_PER_BYTE = 7000 / 1024
SOURCE_FACTOR = 11  # a .py has to be compiled first
ENCODE_US_PER_BYTE = 30  # making the bytes of a file that is written
# A line of the rules, where the benchmark counts them. Restoring six long plays took 9 to 16 µs a line,
# as time on the unix port times 125.
RULES_LINE_US = 13

# Python's own work can't be seen from outside, so it is charged where it meets the hardware.
PYTHON_US = {
    "clock": 120,  # with four pins, an idle step of 0.2 ms
    "pin": 20,
    "interrupt": 200,
    "tone": 100,
    "command": 400,  # a transfer of a few bytes
    "span": 1200,  # finding and packing a longer one
    "collect": 9000,
    "picture": 3000,  # clearing the frame, and choosing what to draw
    "shape": 110,
    "thousand pixels": 500,
}

# The garbage that the same work leaves on a chip: fitted to 0.78 of what it leaves on the unix port.
GARBAGE_BYTES = {
    "picture": 1000,
    "shape": 85,
    "span": 700,
    "command": 100,
    "tone": 200,
    "interrupt": 100,
    "save": 6000,
    "byte read": 4,
}
