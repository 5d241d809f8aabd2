"""Head nouns that take up an earlier compound: Nordostwand ← die Wand, East face ← the face."""

from collections.abc import Sequence

from nordwand.languages.links import Link
from nordwand.languages.protocol import source_language

__all__ = ["Link", "find_links"]


def find_links(sentences: Sequence[str], *, window: int = 4, language: str = "de") -> list[Link]:
    """The links of one document, in the order of their mentions."""
    return source_language(language).find_links(sentences, window=window)
