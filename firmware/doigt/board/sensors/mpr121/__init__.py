"""Capacitive pads on MPR121 chips."""
