"""pronoun-gender: der Tisch is la table, and er has become il.

No coreference is resolved. A finding needs every noun that the German pronoun could take up to
have the other gender in French.
"""

import re
from collections.abc import Iterator, Sequence

from nordwand.checks.findings import Severity
from nordwand.checks.naming import Name, name_of
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.determiners import column_of
from nordwand.languages.de.nouns import readings
from nordwand.languages.fr.determiners import Features, decline, shown_features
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
_CHAIN = 2  # sentences
_CHAINS = {
    "m": re.compile(r"(?i)\b(?:er|ihn|ihm)\b"),
    "f": re.compile(r"(?i)\b(?:sie|ihr)\b"),
    "n": re.compile(r"(?i)\bes\b"),
    "pl": re.compile(r"(?i)\b(?:sie|ihnen)\b"),
}
_FRENCH = re.compile(r"(?i)\b(?:il|elle)s?\b")
# es ist wichtig, dass …; es gibt
_EMPTY_ES = re.compile(
    r"\b(?:dass|ob|wenn|wie|zu|\w+zu\w+en|gibt|gab|geht|ging|gilt|handelt|Uhr)\b"
)
_WEATHER = re.compile(r"(?i)\b(?:fait|faisait|fera|faut|y|tard|tôt|temps|possible|vrai|que|qu)\b")
_COPULA = re.compile(r"(?i)il (?:n['’])?(?:est|était|sera|a été|semble|reste)\b")


def check(document: Bitext) -> Iterator[Fault]:
    pairs = [pair for _, pair in document.translated()]
    for index, pair in enumerate(pairs):
        german = list(_GERMAN.finditer(pair.source.text))
        french = list(_FRENCH.finditer(pair.target.text))
        if len(german) == 1 == len(french):
            earlier = pairs[max(0, index - _CHAIN) : index]
            column = _column(german[0], french[0])
            # A chain of pronouns may have begun with any noun, long before.
            if column and not any(_CHAINS[column].search(one.source.text) for one in earlier):
                mark = Mark(pair, Span(*german[0].span()), Span(*french[0].span()))
                yield from _check_pronoun(document, mark, column, earlier[-1:])


def _column(german: re.Match[str], french: re.Match[str]) -> str | None:
    """The gender or the plural that the German pronoun stands for, if it stands for a noun."""
    pronoun, form = german[0].lower(), french[0].lower()
    is_polite = german[0] == "Sie" and german.start() > 1
    if is_polite or (form == "il" and pronoun != "er" and _is_impersonal(german, french)):
        return None
    if form.endswith("s"):
        return "pl" if pronoun == "sie" else None
    return {"er": "m", "es": "n", "sie": "f"}[pronoun]


def _check_pronoun(
    document: Bitext, mark: Mark, column: str, before: Sequence[Pair]
) -> Iterator[Fault]:
    pair, german, french = mark
    assert german and french
    features = shown_features(french.of(pair.target.text).lower())
    texts = [*((one, one.source.text) for one in before), (pair, pair.source.text[: german.start])]
    names = []
    for one, text in texts:
        for token in _nouns(text, column):
            name = name_of(document, one, token.span)
            if not name or not _contradicts(name, features):
                return
            names.append(name)
    # Ils is also "they", whoever they are, unless the noun was the subject.
    if column == "pl" and not any(map(_is_subject, names)):
        return
    is_linked = bool(names) and (german, french) in document.aligned(pair).links
    if is_linked and not any(_has_fitting_subject(one, features) for one, _ in texts):
        yield _fault(mark, names[-1])


def _contradicts(name: Name, pronoun: Features) -> bool:
    noun = name.noun
    is_read_well = name.is_credible or not name.stands_alone
    is_other = noun.gender is not pronoun.gender and not has_two_genders(noun.lemma)
    return is_other and noun.number is pronoun.number and is_read_well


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


def _is_subject(name: Name) -> bool:
    words = tag_words(name.pair.target.text)
    places = (place for subject in Agreements(words).subjects for place in subject)
    return any(words[place].span == name.noun.span for place in places)


def _has_fitting_subject(pair: Pair, features: Features) -> bool:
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
