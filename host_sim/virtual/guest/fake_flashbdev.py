"""The module in which the ESP32 image keeps the partition that it mounted."""

bdev = "the virtual flash"
