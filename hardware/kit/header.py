"""The Raspberry Pi's 40-pin header. "Pin" always means a position on it, never a GPIO number."""

_ROWS = """
    3V3 5V  GPIO2 5V  GPIO3 GND  GPIO4 GPIO14  GND GPIO15
    GPIO17 GPIO18  GPIO27 GND  GPIO22 GPIO23  3V3 GPIO24  GPIO10 GND
    GPIO9 GPIO25  GPIO11 GPIO8  GND GPIO7  GPIO0 GPIO1  GPIO5 GND
    GPIO6 GPIO12  GPIO13 GND  GPIO19 GPIO16  GPIO26 GPIO20  GND GPIO21
"""
SIGNALS = dict(enumerate(_ROWS.split(), start=1))
RAILS = ("3V3", "5V", "GND")

# Held by the system although the kit wires nothing to them.
RESERVED = {
    "GPIO0": "the HAT identity bus",
    "GPIO1": "the HAT identity bus",
    "GPIO7": "SPI",
    "GPIO8": "SPI",
    "GPIO9": "SPI",
    "GPIO14": "the serial console",
    "GPIO15": "the serial console",
}
I2S_INPUT = "GPIO20"  # held only where there is an amplifier
MOST_FROM_GPIO = 50  # mA, all pins together
