"""Frames of levels into dated edges and doubts. No I/O, and no chip. Start at `bank`."""
