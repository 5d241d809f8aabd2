"""What a rule is given and what it gives, and what checking needs to know of two languages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from nordwand.checks.findings import Severity
from nordwand.checks.passages import Aligner, Pair
from nordwand.discourse.glossary import Glossary, Term
from nordwand.engines.protocol import Translation
from nordwand.text.edits import Edit
from nordwand.text.spans import Span, WordLink


class Mark(NamedTuple):
    """The words to underline on both sides of a pair."""

    pair: Pair
    source: Span | None = None
    target: Span | None = None


@dataclass(frozen=True, slots=True)
class Fault:
    """`edits` would repair the pair's translation, and `--fix` makes those that are sure."""

    severity: Severity
    mark: Mark
    message: str
    advice: str
    edits: tuple[Edit, ...] = ()
    is_sure: bool = False
    earlier: Mark | None = None


Rule: TypeAlias = Callable[["Bitext"], Iterable[Fault]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Languages:
    """All that the flow, and the rules that serve every language pair, know of one pair."""

    codes: tuple[str, str]
    names: tuple[str, str]
    rules: Mapping[str, Rule]
    align_sentences: Aligner
    word_links: Callable[[str, str], Sequence[WordLink]]
    # How many of a source's content words have a translation in the target, and how many it has.
    translated_words: Callable[[str, str], tuple[int, int]]
    # Frequent words, in lower case, that tell each language from the other.
    function_words: tuple[frozenset[str], frozenset[str]]
    # Whether a word is of the source language, and neither a name nor a word of the target's too.
    needs_translation: Callable[[str], bool]
    # The whole numbers that a translation gives in words (trois, XXe), and its months.
    spelled_numbers: Callable[[str], Iterable[int]]
    months: Callable[[str], Iterable[int]]
    # The ranges of values that a source's number may be converted to: 30 miles, 5:30 pm.
    equivalents: Callable[[str, Span], Iterable[tuple[float, float]]] = lambda *_: ()
    # How many pairs show whether two texts are translations, and what share of words must match.
    sample: int = 200
    least_translated: float = 0.35  # a lexicon finds about 7 words in 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Bitext:
    """One document and its translation."""

    pairs: Sequence[Pair]
    languages: Languages
    glossary: Glossary | None
    window: int
    _aligned: dict[tuple[str, str], Translation] = field(default_factory=dict)
    _terms: dict[str, list[Term]] = field(default_factory=dict)

    def translated(self) -> Iterator[tuple[int, Pair]]:
        """The pairs that have both sides, with their places."""
        return ((i, p) for i, p in enumerate(self.pairs) if p.source.text and p.target.text)

    def aligned(self, pair: Pair) -> Translation:
        """Word links are the costly part, so they are made only for the pairs that ask."""
        texts = pair.source.text, pair.target.text
        if texts not in self._aligned:
            links = tuple(self.languages.word_links(*texts))
            self._aligned[texts] = Translation(pair.target.text, links, 0.0)
        return self._aligned[texts]

    def terms(self, pair: Pair) -> list[Term]:
        """The glossary's entries in the pair's source."""
        text = pair.source.text
        if self.glossary is not None and text not in self._terms:
            self._terms[text] = self.glossary.find(text, pair.source.protected)
        return self._terms.get(text, [])

    def neighbours(self, index: int) -> Sequence[Pair]:
        """The pairs on either side, into which a translator may have moved a few words."""
        return [self.pairs[i] for i in (index - 1, index + 1) if 0 <= i < len(self.pairs)]
