"""Apart from `language`, which reads files, so that the core can mark its messages too."""


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
