"""Makes the prototypes from folders of recordings: `python -m tools.fit_prototypes --help`."""
