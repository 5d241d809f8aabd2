"""pronoun-gender: der Tisch is la table, and er has become il.

No coreference is resolved. A finding needs every noun that the German pronoun could take up to
have the other gender in French.
"""

import re
from collections.abc import Iterator

from nordwand.checks.findings import Severity
from nordwand.checks.naming import Name, name_of
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.determiners import column_of
from nordwand.languages.de.nouns import readings
from nordwand.languages.fr.determiners import decline, shown_features
from nordwand.languages.fr.inflection import inflect_adjective
from nordwand.languages.fr.lexicon import has_two_genders
from nordwand.languages.fr.noun_phrases import Noun
from nordwand.languages.fr.rewording import Rewording
from nordwand.languages.fr.syntax import Agreements
from nordwand.languages.fr.tagging import tag_words
from nordwand.languages.fr.word_classes import ATTRIBUTES, Tag
from nordwand.text.edits import Edit
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, tokenize

_GERMAN = re.compile(r"\b(?:[Ee]r|[Ss]ie|[Ee]s)\b")
_FRENCH = re.compile(r"(?i)\b(?:il|elle)s?\b")
# es ist wichtig, dass …; es gibt
_EMPTY_ES = re.compile(
    r"\b(?:dass|ob|wenn|wie|zu|\w+zu\w+en|gibt|gab|geht|ging|gilt|handelt|Uhr)\b"
)
_WEATHER = re.compile(r"(?i)\b(?:fait|faisait|fera|faut|y|tard|tôt|temps|possible|vrai|que|qu)\b")
_COPULA = re.compile(r"(?i)il (?:n['’])?(?:est|était|sera|a été|semble|reste)\b")


def check(document: Bitext) -> Iterator[Fault]:
    pairs = [pair for _, pair in document.translated()]
    for before, pair in zip([None, *pairs], pairs, strict=False):
        german = _GERMAN.findall(pair.source.text)
        if len(german) == 1 == len(_FRENCH.findall(pair.target.text)):
            yield from _check_pronoun(document, before, pair)


def _check_pronoun(document: Bitext, before: Pair | None, pair: Pair) -> Iterator[Fault]:
    german, french = _GERMAN.search(pair.source.text), _FRENCH.search(pair.target.text)
    assert german and french
    pronoun, features = german[0].lower(), shown_features(french[0].lower())
    is_plural = french[0].lower().endswith("s")
    column = {"er": "m", "es": "n", "sie": "pl" if is_plural else "f"}[pronoun]
    if (is_plural and pronoun != "sie") or (german[0] == "Sie" and german.start() > 1):
        return
    if french[0].lower() == "il" and pronoun != "er" and _is_impersonal(german, french):
        return
    earlier = [(before, len(before.source.text))] if before else []
    if any(p.lower() == pronoun for one, _ in earlier for p in _GERMAN.findall(one.source.text)):
        return  # it continues a chain that began out of sight
    candidates = [
        (one, token.span)
        for one, end in [*earlier, (pair, german.start())]
        for token in _nouns(one.source.text[:end], column)
    ]
    names = []
    for one, span in candidates:
        name = name_of(document, one, span)
        if not name or name.noun.gender is features.gender or has_two_genders(name.noun.lemma):
            return
        names.append(name)
    mark = Mark(pair, Span(*german.span()), Span(*french.span()))
    if not names or not all(name.noun.number is features.number for name in names):
        return
    if (mark.source, mark.target) not in document.aligned(pair).links:
        return
    if not any(_has_fitting_subject(one, features) for one in filter(None, [before, pair])):
        yield _fault(mark, names[-1])


def _is_impersonal(german: re.Match[str], french: re.Match[str]) -> bool:
    if _WEATHER.search(french.string, french.end()):
        return True
    is_predicate = _COPULA.match(french.string, french.start())
    return german[0].lower() == "es" and (not is_predicate or bool(_EMPTY_ES.search(german.string)))


def _nouns(text: str, column: str) -> Iterator[Token]:
    """Those that a pronoun of this gender or number can take up. A name can be of any."""
    for place, token in enumerate(tokenize(text)):
        if token.kind is Kind.WORD and token.text[0].isupper():
            found = readings(token.text) or readings(split_compound(token.text)[-1])
            if any(column_of(reading) == column for reading in found) or (place and not found):
                yield token


def _has_fitting_subject(pair: Pair, features) -> bool:
    """A translator who recasts a sentence gives the pronoun another noun to take up."""
    words = tag_words(pair.target.text)
    parse = Agreements(words)
    return any(
        len(subject) > 1 or parse.features[place].fits(features)
        for subject in parse.subjects
        for place in subject
        if words[place].tag in (Tag.NOUN, Tag.NAME)
    )


def _fault(mark: Mark, name: Name) -> Fault:
    assert mark.source and mark.target
    german, old = mark.source.of(mark.pair.source.text), mark.target.of(mark.pair.target.text)
    noun = name.noun
    new = decline(old.lower(), noun.gender, noun.number)
    return Fault(
        Severity.WARNING,
        mark,
        f"“{german}” takes up “{name.german}”, and “{noun.lemma}” is "
        f"{noun.gender.name.lower()}, but the pronoun is “{old}”.",
        f"Write “{new}”.",
        _regendered(mark.pair.target.text, mark.target, noun),
        earlier=name.mark,
    )


def _regendered(sentence: str, pronoun: Span, noun: Noun) -> tuple[Edit, ...]:
    words = tag_words(sentence)
    rewording, controllers = Rewording(sentence, words), Agreements(words).controllers
    for place in (i for i, word in enumerate(words) if word.span == pronoun):
        rewording.decline(place, noun.gender, noun.number)
        for other, word in enumerate(words):
            if word.tag in ATTRIBUTES and controllers.get(other) == (place,):
                rewording.put(other, inflect_adjective(word.form, noun.gender, noun.number))
    return tuple(sorted(rewording.edits.values()))
