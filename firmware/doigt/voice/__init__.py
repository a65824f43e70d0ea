"""Hearing the call. Everything here but `profiles` and `install` needs the `voice` extra."""
