"""One key for all the ways to write a word."""

from nordwand.text.tokens import plain_spelling


def fold(word: str) -> str:
    """Straße, Strasse and STRASSE are all `strasse`."""
    return plain_spelling(word).casefold()
