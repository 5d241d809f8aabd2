"""inconsistent-head: the East face was an Ostwand, and now the face is a Gesicht."""

import re
from collections.abc import Iterator, Sequence

from nordwand.checks.english.nouns import is_word_for_word, noun_of, renamed, target_of
from nordwand.checks.findings import Severity
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.languages.en.source import find_links, signs_of, split_compound
from nordwand.languages.links import Sign
from nordwand.languages.protocol import Noun, Target
from nordwand.text.spans import Span

# Signs that the mention means another thing, which a demonstrative outweighs.
_DOUBTS = (
    *(Sign.CONTRAST, Sign.NOW_PLURAL, Sign.NOW_SINGULAR, Sign.GENITIVE, Sign.COMPLEMENT),
    *(Sign.NAME, Sign.SAME_SENTENCE, Sign.ADJECTIVE, Sign.FAR),
)
_ENDING = re.compile(r"e?[ns]?$")
_IT = re.compile(r"(?i)\b(?:it|they|them)\b")


def check(document: Bitext) -> Iterator[Fault]:
    pairs, language = [pair for pair in document.pairs if pair.source.text], target_of(document)
    warned: set[tuple[str, str]] = set()
    for link in find_links([pair.source.text for pair in pairs], window=document.window):
        compound, mention = link.compound, link.mention
        earlier, later = pairs[compound.sentence], pairs[mention.sentence]
        signs = signs_of(link, later.source.text)
        if Sign.FIXED_PHRASE in signs or _is_under_glossary(document, later, mention.span):
            continue
        head, word = _last_piece(earlier, compound.span), _last_piece(later, mention.span)
        given = noun_of(document, earlier, head)
        if not given or language.holds(later.target.text, given):
            continue
        found = noun_of(document, later, word)
        if not found or _are_alike(language, given, found):
            continue
        # The links may have missed the head there, and found a modifier.
        if language.holds(earlier.target.text, found):
            continue
        old, new = found.lemma, given.lemma
        names = mention.span.of(later.source.text), compound.span.of(earlier.source.text)
        message = f"“{names[0]}” takes up “{names[1]}”, but “{new}” has become “{old}”."
        mark, first = Mark(later, mention.span, found.span), Mark(earlier, head, given.span)
        doubts = [sign for sign in _DOUBTS if sign in signs]
        if len(doubts) > (Sign.DEMONSTRATIVE in signs):
            advice = f"Write “{new}” if the same thing is meant. It may not be: {doubts[0].value}."
            yield Fault(Severity.NOTE, mark, message, advice, earlier=first)
            continue
        is_sure = (
            document.languages.codes[1] == "fr"
            and not doubts
            and word == mention.span
            and language.is_plural(found) == (mention.number == "pl")
            and is_word_for_word(document, earlier, head, given)
            and is_word_for_word(document, later, word, found)
            and not _is_under_glossary(document, earlier, head)
            and not _strands_pronoun(given, found, pairs[mention.sentence : mention.sentence + 2])
        )
        severity = Severity.NOTE if (new, old) in warned else Severity.WARNING
        warned.add((new, old))
        edits = renamed(document, later, found, new, given.gender)
        yield Fault(severity, mark, message, f"Write “{new}” for “{old}”.", edits, is_sure, first)


def _are_alike(language: Target, one: Noun, other: Noun) -> bool:
    """The tables may read two forms of one word as two words: *Westen*, *West*."""
    stems = {_ENDING.sub("", noun.lemma) for noun in (one, other)}
    return len(stems) == 1 or language.repeats(one, other) or language.repeats(other, one)


def _last_piece(pair: Pair, word: Span) -> Span:
    return Span(word.end - len(split_compound(word.of(pair.source.text))[-1]), word.end)


def _is_under_glossary(document: Bitext, pair: Pair, word: Span) -> bool:
    return any(term.span.overlaps(word) for term in document.terms(pair))


def _strands_pronoun(given: Noun, found: Noun, pairs: Sequence[Pair]) -> bool:
    return given.gender != found.gender and any(_IT.search(pair.source.text) for pair in pairs)
