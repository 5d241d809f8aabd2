"""Punctuation that every language here shares."""

DOUBLE_QUOTES = frozenset('"«»„“”')
QUOTES = DOUBLE_QUOTES | frozenset("'‚‘’‹›")

_PLAIN = str.maketrans("’\xa0\u202f", "'  ")


def plain(text: str) -> str:
    """With the apostrophe and the space of a typewriter. Typography is no part of any score."""
    return text.translate(_PLAIN)
