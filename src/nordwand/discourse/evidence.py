"""Signs that a mention means the thing its antecedent does, or another."""

from nordwand.languages.links import Link, Sign
from nordwand.languages.protocol import source_language

__all__ = ["Sign", "signs_of"]


def signs_of(link: Link, sentence: str, language: str = "de") -> frozenset[Sign]:
    """`sentence` is the one that holds the mention."""
    return source_language(language).signs_of(link, sentence)
