"""Runs `--board pi` with no Pi: only the I2C device and the GPIO libraries are replaced.

The emulated chips live in a process of their own, in real time. See `StandIn` in `control`.
"""
