"""The virtual board. It fakes the chip and models the parts; the firmware's own drivers run on it."""
