"""Deep sleep. This is loaded only then."""

import esp32
import machine


def deep_sleep(wake_pin: machine.Pin, hold: bool) -> None:
    """Until the pin is low; the chip then boots afresh. Light sleep could hang on a pin with an interrupt."""
    if hold:  # or the S3 drops the pull-up, and wakes at once
        wake_pin.init(hold=True)  # type: ignore[call-arg]
    if hasattr(esp32, "wake_on_ext0"):
        esp32.wake_on_ext0(wake_pin, esp32.WAKEUP_ALL_LOW)
    else:
        esp32.wake_on_gpio((wake_pin,), esp32.WAKEUP_ALL_LOW)
    machine.deepsleep()
