"""Makes the prototypes from folders of recordings: `python -m doigt.voice.fitting --help`."""
