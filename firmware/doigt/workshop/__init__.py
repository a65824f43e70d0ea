"""A workshop with no terminal: ready cards, their labels, and what phones ask of a hotspot."""
