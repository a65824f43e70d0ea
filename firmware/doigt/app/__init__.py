"""Assembles a table, real or simulated, from a board and a list of parts."""
