"""Apart from the catalogues, so that their reader can use it too."""


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
