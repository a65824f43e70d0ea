"""Hearing the call. Everything but `model`, `output` and `profiles` needs the `voice` extra."""
