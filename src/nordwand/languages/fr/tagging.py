"""Parts of speech in context: the lexicon's likelihoods, and which tags follow which."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nordwand.languages.fr.inflection import guess_adjective
from nordwand.languages.fr.lexicon import PRENOMINAL, Number, Pos, likelihood, reading_as, readings
from nordwand.languages.fr.word_classes import CLOSED_CLASSES, COPULAS, NUMERALS, PHRASES, Tag
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, plain_spelling, tokenize


class Word(NamedTuple):
    """`form` is `text` in lower case."""

    text: str
    form: str
    span: Span
    tag: Tag


_TAGS = {
    Pos.NOUN: Tag.NOUN,
    Pos.ADJECTIVE: Tag.ADJECTIVE,
    Pos.PARTICIPLE: Tag.PARTICIPLE,
    Pos.VERB: Tag.VERB,
    Pos.INFINITIVE: Tag.INFINITIVE,
    Pos.GERUND: Tag.GERUND,
    Pos.ADVERB: Tag.ADVERB,
    Pos.DETERMINER: Tag.EPITHET,  # the true ones are a closed class; these are divers, tel
    Pos.PRONOUN: Tag.PRONOUN,
    Pos.PREPOSITION: Tag.PREPOSITION,
    Pos.CONJUNCTION: Tag.ADVERB,  # likewise: cependant, or
}
_RARE, _NEVER = 0.03, 1e-5
_NO_VERB = {Tag.VERB: _NEVER, Tag.CLITIC: _NEVER, Tag.INFINITIVE: _NEVER, Tag.GERUND: _NEVER}
_NO_ATTRIBUTE = {Tag.ADJECTIVE: _RARE / 10, Tag.PARTICIPLE: _RARE / 10}
_NO_NOUN = {Tag.NOUN: _RARE, Tag.EPITHET: _RARE}
_BEFORE_NOUN = (
    dict.fromkeys(Tag, _RARE / 10)
    | _NO_VERB
    | {Tag.NOUN: 3.0, Tag.NAME: 3.0, Tag.EPITHET: 3.0, Tag.NUMERAL: 1.0, Tag.ADVERB: 0.1}
)
_AFTER_NOUN = _NO_NOUN | {Tag.ADJECTIVE: 3.0, Tag.PARTICIPLE: 2.0, Tag.PRONOUN: 0.1}
_AFTER_VERB = {Tag.VERB: _NEVER, Tag.NOUN: 0.1, Tag.EPITHET: 0.1, Tag.PRONOUN: 0.3}
# How much likelier than elsewhere a tag is after another one; 1 where nothing is said.
_TRANSITIONS: dict[Tag, dict[Tag, float]] = {
    Tag.DETERMINER: _BEFORE_NOUN | {Tag.DETERMINER: 0.1, Tag.PRONOUN: 0.05},  # tout le, l'un
    Tag.EPITHET: _BEFORE_NOUN | {Tag.COORDINATOR: 0.1, Tag.NAME: 0.3},
    Tag.NUMERAL: {Tag.NOUN: 3.0, Tag.VERB: 0.3},
    Tag.NOUN: _AFTER_NOUN,
    Tag.NAME: _AFTER_NOUN,
    Tag.ADJECTIVE: _AFTER_NOUN | {Tag.ADJECTIVE: 1.0},
    Tag.PARTICIPLE: _NO_NOUN | {Tag.VERB: 0.3},
    Tag.VERB: _AFTER_VERB | {Tag.PARTICIPLE: 0.1},
    Tag.INFINITIVE: _AFTER_VERB | {Tag.VERB: _RARE},
    Tag.GERUND: _AFTER_VERB,
    Tag.AUXILIARY: _AFTER_VERB | {Tag.PARTICIPLE: 20.0, Tag.ADJECTIVE: 5.0},
    Tag.CLITIC: dict.fromkeys(Tag, _NEVER)
    | dict.fromkeys((Tag.VERB, Tag.INFINITIVE, Tag.GERUND, Tag.CLITIC), 1.0),
    Tag.PRONOUN: _NO_NOUN | {Tag.VERB: 5.0, Tag.CLITIC: 5.0, Tag.PARTICIPLE: 0.3},
    Tag.RELATIVE: _NO_NOUN | _NO_ATTRIBUTE | {Tag.VERB: 5.0, Tag.CLITIC: 2.0},
    Tag.PREPOSITION: {Tag.VERB: _NEVER, Tag.NOUN: 2.0, Tag.CLITIC: 0.3}
    | {Tag.ADJECTIVE: _RARE, Tag.PARTICIPLE: _RARE},
    Tag.SUBORDINATOR: {Tag.VERB: _NEVER},
    Tag.COORDINATOR: {Tag.NOUN: 0.3},
    Tag.COMMA: {Tag.NOUN: 0.3},
    Tag.STOP: {Tag.VERB: _RARE, Tag.CLITIC: _RARE, Tag.ADJECTIVE: 0.3},
}
_INVERSION = re.compile(r"(?:-t)?-(ils?|elles?|on|ce|nous|vous|je|tu)$", re.IGNORECASE)
_LONGEST_PHRASE = max(map(len, PHRASES))


def tag_words(sentence: str, noun: Span | None = None) -> list[Word]:
    """Tag a sentence by Viterbi search. The text at `noun` is one word, and a noun."""
    tokens = list(_tokens(sentence, noun))
    options = [_options(token, after) for token, after in zip(tokens, [*tokens[1:], None])]  # noqa: B905
    fixed = next((place for place, token in enumerate(tokens) if token.span == noun), None)
    _mark_phrases(tokens, options, fixed)
    if fixed is not None:
        options[fixed] = {Tag.NOUN: 1.0}

    # A state is the tag of the last word that is no adverb; it holds its best score and path.
    best: dict[Tag, tuple[float, tuple[Tag, ...]]] = {Tag.STOP: (1.0, ())}
    previous = None
    for token, likelihoods in zip(tokens, options, strict=True):
        extended: dict[Tag, tuple[float, tuple[Tag, ...]]] = {}
        top = max(score for score, _ in best.values())
        for state, (score, path) in best.items():
            for tag, weight in likelihoods.items():
                weight *= score / top * _TRANSITIONS.get(state, {}).get(tag, 1.0)
                if state is Tag.NOUN and tag is Tag.ADJECTIVE and _numbers_clash(previous, token):
                    weight *= 0.3
                following = state if tag is Tag.ADVERB else _context(token.text, tag)
                if following not in extended or weight > extended[following][0]:
                    extended[following] = (weight, (*path, tag))
        best, previous = extended, token
    _, tags = max(best.values(), key=lambda scored: scored[0])
    return [
        Word(token.text, token.text.lower(), token.span, tag)
        for token, tag in zip(tokens, tags, strict=True)
    ]


def verb_lemma(word: str) -> str:
    """The infinitive of a verb form, or of a copula's participle; else nothing."""
    if lemma := _COPULA_PARTICIPLES.get(re.sub("(?<=[éu])e?s?$", "", word.lower())):
        return lemma
    reading = reading_as(word, Pos.VERB, Pos.INFINITIVE, Pos.GERUND)
    return reading.lemma if reading else ""


_COPULA_PARTICIPLES = {
    "été": "être",
    "devenu": "devenir",
    "redevenu": "redevenir",
    "resté": "rester",
    "demeuré": "demeurer",
    "semblé": "sembler",
    "avéré": "avérer",
}


def _context(word: str, tag: Tag) -> Tag:
    if tag in (Tag.VERB, Tag.INFINITIVE, Tag.GERUND, Tag.PARTICIPLE):
        lemma = verb_lemma(word)
        if lemma == "avoir" or lemma in COPULAS:
            return Tag.AUXILIARY
    return tag


def _numbers_clash(noun: Token | None, adjective: Token) -> bool:
    one = noun and reading_as(noun.text, Pos.NOUN)
    other = reading_as(adjective.text, Pos.ADJECTIVE)
    return bool(one and other and {one.number, other.number} == set(Number))


def _tokens(sentence: str, noun: Span | None) -> Iterator[Token]:
    """Tokens, with *a-t-il* cut into its verb and pronoun, and all of `noun` as one."""
    pending = noun
    for token in tokenize(sentence):
        if noun and token.span.overlaps(noun):
            if pending:
                yield Token(plain_spelling(noun.of(sentence)), *noun, Kind.WORD)
            pending = None
        elif (match := _INVERSION.search(token.text)) and not readings(token.text):
            verb_end, pronoun_start = token.end - len(match[0]), token.end - len(match[1])
            yield Token(token.text[: match.start()], token.start, verb_end, Kind.WORD)
            yield Token(match[1], pronoun_start, token.end, Kind.WORD)
        else:
            yield token


def _mark_phrases(tokens: list[Token], options: list[dict[Tag, float]], noun: int | None) -> None:
    forms = tuple(token.text.lower() for token in tokens)
    for start in range(len(tokens)):
        for end in range(start + 2, min(start + _LONGEST_PHRASE, len(tokens)) + 1):
            tag = PHRASES.get(forms[start:end])
            if tag and noun not in range(start, end):
                options[start:end] = [{Tag.ADVERB: 1.0}] * (end - start - 1) + [{tag: 1.0}]


def _options(token: Token, following: Token | None) -> dict[Tag, float]:
    if token.kind is Kind.NUMBER:
        return {Tag.NUMERAL: 1.0}
    options = _word_options(token.text)
    if Tag.GERUND in options and Tag.ADJECTIVE in options:
        # A complement shows the verb: le mur entourant la ville, but le mur existant.
        after = CLOSED_CLASSES.get(following.text.lower(), ()) if following else ()
        if {Tag.DETERMINER, Tag.PREPOSITION} & set(after) and options[Tag.GERUND] > 0.15:
            return options | {Tag.ADJECTIVE: _NEVER}
        return options | {Tag.GERUND: options[Tag.GERUND] * 0.1}
    return options


@lru_cache(maxsize=1 << 15)
def _word_options(word: str) -> dict[Tag, float]:
    if tags := CLOSED_CLASSES.get(word.lower()):
        rare = (Tag.NOUN, Tag.PRONOUN) if len(tags) > 1 else ()
        return {tag: 0.1 if tag in rare else 1.0 for tag in tags}
    if word.lower().partition("-")[0] in NUMERALS and not likelihood(word, Pos.ADJECTIVE):
        return {Tag.NUMERAL: 1.0}
    options: dict[Tag, float] = {}
    for reading in readings(word):
        tag = _TAGS[reading.pos]
        if tag is Tag.ADJECTIVE:
            before = reading.probability * (1.0 if reading.lemma in PRENOMINAL else _RARE)
            options[Tag.EPITHET] = options.get(Tag.EPITHET, 0.0) + before
            if reading_as(word, Pos.PARTICIPLE):
                tag = Tag.PARTICIPLE
        # Lexique counts novels; a floor keeps the readings of other prose within reach.
        options[tag] = options.get(tag, 0.01) + reading.probability
    if not options and word.islower():
        if word.endswith("ement") and guess_adjective(word.removesuffix("ment")):
            return {Tag.ADVERB: 1.0}
        attribute = {Tag.ADJECTIVE: 1.0, Tag.EPITHET: _RARE} if guess_adjective(word) else {}
        return {Tag.NOUN: 1.0} | attribute
    if not word.islower():
        # In mid-sentence a capital marks a name, or a noun as in le Conseil.
        options = {tag: w * (1 if tag in _CAPITALISED else _RARE) for tag, w in options.items()}
        options[Tag.NAME] = 0.005
    return options or {Tag.NAME: 1.0}


_CAPITALISED = (Tag.NOUN, Tag.EPITHET, Tag.ADVERB, Tag.PREPOSITION, Tag.PARTICIPLE, Tag.INFINITIVE)
