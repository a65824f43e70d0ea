"""The installer's entry point, its checks, and the tool that renews its lock."""
