"""Word links for anyone's translation, carried over from those of a model's own draft."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product

from nordwand.checks.english.cognates import outlines
from nordwand.engines.protocol import Engine, Request, Translation
from nordwand.languages.en.words import word_set
from nordwand.text.spans import Span, WordLink
from nordwand.text.tokens import tokenize

# These change with the noun, so each matches any other of its class.
_CLASSES = {
    word: name
    for name, words in {
        "<article>": """der die das den dem des ein eine einen einem einer eines dieser diese dieses
            diesen diesem le la les l' un une ce cet cette ces""",
        "<pronoun>": "er sie es ihn ihm il elle",
        "<possessive>": "sein seine seinen seinem seiner seines ihr ihre ihren ihrem ihrer ihres",
        "<at>": "am im beim zum zur au aux",
    }.items()
    for word in word_set(words)
}
_ENDING = re.compile(r"(?<=\w{3})(?:e[mnrs]?|[nsx])$")
_GAP = 2  # words, and twice that in the draft: in a wider one, places tell nothing
_CLOSE = 0.4  # the share of matching words from which they do
_SHORTEST = 4  # letters of a word that is known wherever it stands
_REMEMBERED = 4096


class Linker:
    """The model runs when a sentence is first asked about, and for no other."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._draft = lru_cache(_REMEMBERED)(self._translate)

    def word_links(self, source: str, target: str) -> list[WordLink]:
        draft = self._draft(source)
        drafted, given = tokenize(draft.text), tokenize(target)
        partners = _partners(*([_stem(one.text) for one in side] for side in (drafted, given)))
        links = (
            WordLink(link.source, Span(given[j].start, given[j].end))
            for link in draft.links
            for i, token in enumerate(drafted)
            if token.span.overlaps(link.target)
            for j in partners[i]
        )
        return sorted(set(links))

    def translated_words(self, source: str, target: str) -> tuple[int, int]:
        """Names and cognates may settle it. Otherwise the draft's words are looked for."""
        own, given = outlines(source), outlines(target)
        if 2 * len(own & given) < len(own):
            drafted = outlines(self._draft(source).text)
            return min(len((own | drafted) & given), len(own)), len(own)
        return len(own & given), len(own)

    def _translate(self, source: str) -> Translation:
        return self._engine.translate([Request(source)])[0]


def _stem(word: str) -> str:
    form = word.casefold().replace("’", "'")
    return _CLASSES.get(form) or _ENDING.sub("", form)


def _partners(drafted: Sequence[str], given: Sequence[str]) -> dict[int, list[int]]:
    """Words match in their order, then wherever they stand, and last by their neighbours."""
    matcher = SequenceMatcher(None, drafted, given, autojunk=False)
    partners: dict[int, list[int]] = defaultdict(list)
    for i, j, size in matcher.get_matching_blocks():
        partners.update({i + step: [j + step] for step in range(size)})
    taken = {j for own in partners.values() for j in own}
    counts = Counter(drafted)
    for i, stem in enumerate(drafted):
        if i not in partners and counts[stem] == 1:
            alike = [j for j, one in enumerate(given) if j not in taken and _are_alike(stem, one)]
            if len(alike) == 1:
                partners[i] = alike
                taken.update(alike)
    if len(partners) < _CLOSE * max(len(drafted), len(given)):
        return partners
    for tag, *edges in matcher.get_opcodes():
        left = [i for i in range(*edges[:2]) if i not in partners]
        right = [j for j in range(*edges[2:]) if j not in taken]
        if tag == "replace" and len(left) <= 2 * _GAP and len(right) <= _GAP:
            for i, j in product(left, right):
                partners[i].append(j)
    return partners


def _are_alike(one: str, other: str) -> bool:
    """*Wand* is found in *Ostwand*."""
    short, long = sorted((one, other), key=len)
    return len(short) >= _SHORTEST and long.endswith(short)
