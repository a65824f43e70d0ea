"""How well calls are heard. The recordings are in ../shared/data/speech, or in DOIGT_SPEECH."""
