"""The virtual board. It fakes the chip and models the parts; the firmware's own drivers run on it."""

from pathlib import Path

GUEST = Path(__file__).with_name("guest")
