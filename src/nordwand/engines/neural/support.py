"""A small network invents fluently, so the lexicon has a say in which hypothesis wins."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain

from nordwand.alignment.lexicon import Odds, widest_lexicon
from nordwand.alignment.matches import matches
from nordwand.alignment.units import Entry, Role, head_entry, units
from nordwand.engines.hypotheses import Hypothesis
from nordwand.engines.neural.spelling import respelled
from nordwand.engines.protocol import Engine, Request, Translation, n_best, traits_of
from nordwand.languages.protocol import Pair, language
from nordwand.languages.terms import Form
from nordwand.languages.wording import wording_of
from nordwand.text.tokens import tokenize

# In nats, against the log probability of a hypothesis.
_INVENTED, _LOST, _GARBLED, _PER_PIECE = 1.0, 1.5, 3.0, 0.8
_DRAFTS = 30
_CHANCE = 1e-4  # two words with lower odds only happened to stand in the same sentences


def by_support(source: str, read: str, beam: list[Hypothesis], pair: Pair) -> list[Hypothesis]:
    """Respelled, and the best first. `read` is the source with its hints and its draft."""
    spelled = [respelled(draft, read, pair) for draft in beam]
    drafts = [draft for draft, _ in spelled]
    texts = [draft.text for draft in drafts]
    flaws, plurals = unsupported(source, texts, pair), lost_plurals(source, texts, pair)

    def merit(at: int) -> float:
        (draft, garbled), (invented, lost) = spelled[at], flaws[at]
        lost += plurals[at] + drops_article(source, draft.text, pair)
        penalty = _INVENTED * invented + _LOST * lost + _GARBLED * garbled
        return draft.score + _PER_PIECE * len(draft.spans) - penalty

    return [drafts[at] for at in sorted(range(len(drafts)), key=merit, reverse=True)]


def drops_article(source: str, target: str, pair: Pair) -> bool:
    """The headlines of the press have taught it to open with a bare noun, as only a name may."""
    terms = language(pair.source_code).source_terms
    if not (terms and source.lower().startswith(tuple(terms.ARTICLES))):
        return False
    first = target.partition(" ")[0]
    is_noun = [entry.role for entry in _entries(first, pair.target_code)] == [Role.NOUN]
    return is_noun and first not in source and wording_of(pair.target_code).is_word(first.lower())


def lost_plurals(source: str, targets: Sequence[str], pair: Pair) -> list[int]:
    """How many plurals each target has in the singular alone: *die Gletscher*, *le glacier*."""
    terms, tokens = language(pair.source_code).source_terms, tokenize(source)
    plurals = [
        head_entry(token.text, pair.source_code)
        for place, token in enumerate(tokens)
        if terms and token.text.istitle()
        if [variant.form for variant in terms.variants(tokens, place)][:1] == [Form.PLURAL]
    ]

    def lost(target: str) -> int:
        nouns = [one for one in units(target, pair.target_code) if one.entry.role is Role.NOUN]
        entries = [one.entry for one in nouns]
        is_kept: defaultdict[int, bool] = defaultdict(bool)
        for match in matches(plurals, entries, pair, partial(_translations, pair)):
            if noun := pair.target.head_noun(target, (nouns[match.target].span,)):
                is_kept[match.source] |= pair.target.is_plural(noun)
        return list(is_kept.values()).count(False)

    return [lost(target) if plurals else 0 for target in targets]


def best_supported(engine: Engine, request: Request, pair: Pair) -> Translation:
    """A draft for the network, which mends grammar but takes over words: *le train ne fait pas*."""
    (first,) = engine.translate([request])
    if unsupported(request.text, [first.text], pair) == [(0, 0)]:
        return first
    drafts = [first, *n_best(engine, request, _DRAFTS)]
    flaws = unsupported(request.text, [draft.text for draft in drafts], pair)

    def loss(at: int) -> float:
        return max(traits_of(engine).cost(first, drafts[at]) or 0, 0) + sum(flaws[at])

    return drafts[min(range(len(drafts)), key=loss)]


def unsupported(source: str, targets: Sequence[str], pair: Pair) -> list[tuple[int, int]]:
    """How many nouns, verbs and adjectives of each target, and of the source, have no partner.

    Hypotheses share most of their words, so each word is read and looked up once for all.
    """
    own = [unit.entry for unit in units(source, pair.source_code)]
    others = [
        [entry for word in target.split() for entry in _entries(word, pair.target_code)]
        for target in targets
    ]
    distinct = list(set(chain(*others)))
    partners: dict[Entry, set[int]] = {entry: set() for entry in distinct}
    for match in matches(own, distinct, pair, partial(_translations, pair)):
        partners[distinct[match.target]].add(match.source)
    content = {place for place, entry in enumerate(own) if entry.role <= Role.CONTENT}
    return [
        (
            sum(entry.role <= Role.CONTENT and not partners[entry] for entry in other),
            len(content.difference(*(partners[entry] for entry in other))),
        )
        for other in others
    ]


@lru_cache(maxsize=1 << 14)
def _entries(word: str, code: str) -> list[Entry]:
    return [unit.entry for unit in units(word, code)]


@lru_cache(maxsize=1 << 14)
def _translations(pair: Pair, key: str) -> Mapping[str, Odds]:
    """A verb's form that is a noun too is filed under the noun: *partage*, for *partager*."""
    lexicon = widest_lexicon(*pair)
    found = lexicon(key).items() if lexicon else ()
    known = {word: odds for word, odds in found if odds.forward * odds.backward > _CHANCE}
    return {word[:-1]: odds for word, odds in known.items() if word.endswith("er")} | known
