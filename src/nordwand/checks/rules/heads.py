"""inconsistent-head: the Kleiderschrank was a garde-robe, and now der Schrank is a placard."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nordwand.alignment.units import Role, french_key, german_key, german_units
from nordwand.checks.findings import Severity
from nordwand.checks.naming import USUAL, Name, are_alike, is_under_glossary, listed_in, name_of
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault
from nordwand.discourse.evidence import Sign, signs_of
from nordwand.discourse.links import Link, find_links
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.fr.determiners import Features, shown_features
from nordwand.languages.fr.lexicon import Number
from nordwand.languages.fr.tagging import tag_words
from nordwand.languages.fr.target import holds
from nordwand.languages.fr.word_classes import Tag
from nordwand.text.spans import Span

# How much each sign says that the mention means another thing. From 2 on, a finding is a note.
_DOUBTS = {
    Sign.DEMONSTRATIVE: -2,
    Sign.CONTRAST: 1,
    Sign.NOW_PLURAL: 1,
    Sign.NOW_SINGULAR: 1,
    Sign.GENITIVE: 1,
    Sign.COMPLEMENT: 1,
    Sign.NAME: 1,
    Sign.SAME_SENTENCE: 1,
}
_TOO_DOUBTFUL = 2
# Das neue Abkommen is mostly the one just named, and das andere never is.
_OTHER = re.compile(r"(?i)(?:ander|übrig|weiter|eigen|einzeln|jeweilig|beid|meist)en?")
_PRONOUN = re.compile(r"\b(?:[Ee]r|[Ss]ie|[Ee]s|ihn)\b")
_POSSESSIVE = re.compile(r"(?i)\b(?:son|sa|ses|leurs?)\s$")
_GENDERED = ("il", "elle", "ils", "elles", "le", "la")
_RARER = 0.2
_MEMORY = 20  # sentences
_INDEPENDENT = 0.1  # p(French | head) of a noun that needs no modifier


def check(document: Bitext) -> Iterator[Fault]:
    pairs = [pair for pair in document.pairs if pair.source.text]
    # Mentions that rightly have another noun, which the mentions after them may then share.
    excused: dict[tuple[int, Span], Name] = {}
    warned: set[tuple[str, str, str]] = set()
    for link in find_links([pair.source.text for pair in pairs], window=document.window):
        compound, mention = link.compound, link.mention
        earlier, later = pairs[compound.sentence], pairs[mention.sentence]
        signs = signs_of(link, later.source.text)
        if Sign.FIXED_PHRASE in signs or is_under_glossary(document, later, mention.span):
            continue
        if _is_plainly_kept(earlier, later, mention.lemma):
            continue
        given = name_of(document, earlier, compound.span, compound.head)
        if not given or not _can_be_repeated(given):
            continue
        found = name_of(document, later, mention.span)
        if not found or are_alike(given.noun, found.noun):
            continue
        if holds(later.target.text, given.noun):  # French shuns a noun twice in a sentence
            signs |= {Sign.REPEATED}
        before = pairs[max(0, compound.sentence - _MEMORY) : compound.sentence]
        previous = excused.get((link.antecedent.sentence, link.antecedent.span))
        is_shared = previous is not None and are_alike(previous.noun, found.noun)
        is_shared = is_shared or _is_established(found, before)
        fault = None if is_shared else _fault(link, given, found, signs)
        following = pairs[mention.sentence + 1 : mention.sentence + 2]
        if fault and any(_strands_pronoun(given, found, pair) for pair in following):
            fault = replace(fault, is_sure=False)
        if fault and not _awaits_glossary(document, given):
            # As a compiler warns once of a misspelt name. The repeats are repaired all the same.
            change = mention.lemma, given.noun.lemma, found.noun.lemma
            yield replace(fault, severity=Severity.NOTE) if change in warned else fault
            if fault.severity is Severity.WARNING:
                warned.add(change)
        if not fault or fault.severity is Severity.NOTE:
            excused[mention.sentence, mention.span] = found


def _is_plainly_kept(earlier: Pair, later: Pair, lemma: str) -> bool:
    """Most links are settled with no word links: both sentences have one and the same noun."""
    key = german_key(lemma)
    before, after = (listed_in(pair, key) for pair in (earlier, later))
    uses = sum(key in (e.key, *e.compounds) for e, _ in german_units(later.source.text))
    return len(after) == 1 and after.keys() <= before.keys() and after.total() >= uses


def _is_established(name: Name, before: Sequence[Pair]) -> bool:
    """Whether the simple word had this noun before the compound came, and so keeps its name."""
    german, french = german_key(name.german), french_key(name.noun.lemma)
    return any(
        french in listed_in(pair, german)
        for pair in before
        for entry, _ in german_units(pair.source.text)
        if entry.key == german and entry.role is Role.NOUN and not entry.compounds
    )


def _can_be_repeated(name: Name) -> bool:
    """*Point*, of *point de contact*, is no name for the Stelle of Anlaufstelle."""
    if name.translates_modifier:
        return False
    if name.translates_head:
        return True
    return name.stands_alone and name.can_be_one_word and name.is_credible


def _awaits_glossary(document: Bitext, name: Name) -> bool:
    """The compound's own noun is wrong, so no mention should follow it."""
    terms = (term for term in document.terms(name.pair) if term.span.overlaps(name.word))
    return any(not term.places_in(name.pair.target.text) for term in terms)


def _doubt(link: Link, given: Name, found: Name, signs: frozenset[Sign]) -> int:
    doubt = sum(_DOUBTS.get(sign, 0) for sign in signs)
    if Sign.REPEATED in signs or any(map(_OTHER.fullmatch, link.mention.between)):
        return doubt + _TOO_DOUBTFUL
    if found.share_of_head < _RARER * given.share_of_head:
        doubt -= 1  # another thing of the kind would have had the usual noun too
    # A compound often has a noun of its own, where its head has a commoner one: exercice, année.
    if found.share_of_head > given.share_of_head:
        doubt += 1 + (not signs.isdisjoint({Sign.ADJECTIVE, Sign.FAR}))
    return doubt


def _is_renaming(link: Link, given: Name, found: Name) -> bool:
    """As against a slip of the aligner, a paraphrase, or a name: *la Suisse* for das Land."""
    if found.is_proper and not (given.is_proper or found.share_of_head >= USUAL):
        return False
    if given.is_proper and link.compound.number == "sg" and link.mention.number == "pl":
        return False  # le Conseil fédéral is one of a kind, so die Räte are something else
    is_translation = found.translates_head or (
        _has_its_number(link, found) and found.is_credible and not found.is_paraphrased
    )
    return is_translation and not found.has_spare(given.noun.lemma)


def _has_its_number(link: Link, found: Name) -> bool:
    return (found.noun.number is Number.PLURAL) == (link.mention.number == "pl")


def _is_sure(link: Link, given: Name, found: Name, signs: frozenset[Sign]) -> bool:
    # A mention that is a compound itself has to match its own other occurrences as well.
    if found.is_bound or len(split_compound(link.mention.lemma)) > 1:
        return False
    # With another number or a possessive, the noun may translate something else: son utilisation.
    before = found.pair.target.text[: found.noun.span.start]
    if not _has_its_number(link, found) or _POSSESSIVE.search(before[-8:]):
        return False
    if Sign.DEMONSTRATIVE in signs:
        is_synonym = found.translates_head or found.is_near_translation
    else:  # an adjective or a complement may have chosen the noun: les transports publics
        is_bare = signs.isdisjoint({*_DOUBTS, Sign.ADJECTIVE})
        is_synonym = is_bare and found.share_of_head >= 2 * USUAL
    # Génie needs its modifier, as in génie génétique, but office does not.
    can_stand_alone = given.share_of_head >= _INDEPENDENT or (
        given.can_be_one_word if given.stands_alone else given.has_apposition
    )
    return is_synonym and can_stand_alone


def _strands_pronoun(given: Name, found: Name, following: Pair) -> bool:
    """A repair does not reach the next sentence, whose *il* or *le* may stand for the old noun."""
    if given.noun.gender is found.noun.gender or not _PRONOUN.search(following.source.text):
        return False
    words = tag_words(following.target.text)
    pronouns = (word.form for word in words if word.tag in (Tag.PRONOUN, Tag.CLITIC))
    old = Features(found.noun.gender, found.noun.number)
    return any(form in _GENDERED and shown_features(form) == old for form in pronouns)


def _fault(link: Link, given: Name, found: Name, signs: frozenset[Sign]) -> Fault | None:
    doubt = _doubt(link, given, found, signs)
    if not _is_renaming(link, given, found) or (
        doubt >= _TOO_DOUBTFUL and not found.translates_head
    ):
        return None
    old, new = found.noun.lemma, given.noun.lemma
    message = f"“{found.german}” takes up “{given.german}”, but “{new}” has become “{old}”."
    if doubt >= _TOO_DOUBTFUL:
        doubts = (
            sign
            for sign in (*_DOUBTS, Sign.REPEATED, Sign.ADJECTIVE, Sign.FAR)
            if _DOUBTS.get(sign, 1) > 0
        )
        reason = next(sign.value for sign in doubts if sign in signs)
        advice = f"Write “{new}” if the same thing is meant. It may not be: {reason}."
        return Fault(Severity.NOTE, found.mark, message, advice, earlier=given.mark)
    return Fault(
        Severity.WARNING,
        found.mark,
        message,
        f"Write “{new}” for “{old}”.",
        found.renamed(given.noun),
        is_sure=_is_sure(link, given, found, signs),
        earlier=given.mark,
    )
