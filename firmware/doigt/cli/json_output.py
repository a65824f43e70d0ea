"""What `--json` prints."""

import sys

import msgspec


def print_json(value: object) -> None:
    """Prints in UTF-8, as JSON must be, whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()
