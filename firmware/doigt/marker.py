"""`N_` is here, and not in `language`, because the core may import nothing that reads files."""


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
