"""Word links from the attention of the alignment heads."""

from itertools import accumulate, pairwise

import numpy as np

from nordwand.engines.neural.drafts import Draft, overlaps
from nordwand.text.spans import Span, WordLink
from nordwand.text.tokens import Kind, tokenize

_FAINT = 0.15  # a word with less attention than this on every source word translates none
_CLEAR = 0.4  # one piece with this much attention is enough for a link: *Ost* in *Ostwand*


def word_links(draft: Draft, source_language: str) -> tuple[WordLink, ...]:
    """Each target word goes to the source word it looks at most; one left over takes its best."""
    sources = _words(draft.source.text, split=source_language == "de")
    targets = _words(draft.text, split=False)
    if not sources or not targets or not draft.spans:
        return tuple(sorted(draft.pins))
    source_spans, target_spans = list(sources), list(targets)
    is_alike = np.equal.outer(list(targets.values()), list(sources.values()))
    is_free = np.outer(
        ~overlaps(target_spans, [pin.target for pin in draft.pins]).any(axis=1),
        ~overlaps(source_spans, [pin.source for pin in draft.pins]).any(axis=1),
    )
    means = draft.looks(target_spans, source_spans) * is_alike
    linked = (means >= 0.9 * means.max(axis=1, keepdims=True)) & (means >= _FAINT) & is_free

    holds = overlaps(target_spans, draft.spans) > 0
    peaks = (holds[:, :, None] * draft.piece_looks(source_spans)).max(axis=1) * is_alike
    peaks *= ~overlaps(source_spans, [pin.source for pin in draft.pins]).any(axis=1)
    for source in np.flatnonzero(~linked.any(axis=0) & (peaks.max(axis=0) >= _CLEAR)):
        linked[peaks[:, source].argmax(), source] = True
    found = (WordLink(source_spans[s], target_spans[t]) for t, s in np.argwhere(linked))
    return tuple(sorted({*found, *draft.pins}))


def compound_parts(text: str, word: Span) -> list[Span]:
    from nordwand.languages.de.compounds import split_compound

    cuts = accumulate(map(len, split_compound(word.of(text))), initial=word.start)
    return [Span(start, end) for start, end in pairwise(cuts)]


def _words(text: str, *, split: bool) -> dict[Span, bool]:
    """Each word or part of a compound, and whether it is a mark: marks translate only marks."""
    return {
        span: token.kind is Kind.MARK and token.text not in "%&$€£§+"
        for token in tokenize(text)
        for span in (
            compound_parts(text, token.span) if split and token.kind is Kind.WORD else [token.span]
        )
    }
