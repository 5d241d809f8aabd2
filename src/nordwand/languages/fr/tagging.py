"""Parts of speech in context: the lexicon's likelihoods, and which tags follow which."""

import re
from functools import lru_cache
from typing import NamedTuple

from nordwand.languages.fr.inflection import guess_adjective
from nordwand.languages.fr.lexicon import (
    Pos,
    is_prenominal,
    likelihood,
    reading_as,
    readings,
)
from nordwand.languages.fr.word_classes import (
    ARTICLES,
    CLOSED_CLASSES,
    CONTRACTIONS,
    COPULA_PARTICIPLES,
    COPULAS,
    DEGREES,
    ELISIONS,
    NUMERALS,
    PHRASES,
    Tag,
)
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
_CAPITALISED = (Tag.NOUN, Tag.EPITHET, Tag.ADVERB, Tag.PREPOSITION, Tag.PARTICIPLE, Tag.INFINITIVE)
_VERBAL = frozenset((Tag.VERB, Tag.INFINITIVE, Tag.GERUND, Tag.PARTICIPLE))
_NOUN_ADJECTIVE = (Tag.NOUN, Tag.ADJECTIVE)
# After these, the next word sees the same context: est très haut, est-il haut.
_TRANSPARENT = {(state, Tag.ADVERB) for state in Tag} | {(Tag.AUXILIARY, Tag.PRONOUN)}
_INVERSION = re.compile(r"(?:-t)?-(ils?|elles?|on|ce|nous|vous|je|tu)$", re.IGNORECASE)
_LONGEST_PHRASE = max(map(len, PHRASES))
_PHRASE_STARTS = {phrase[:2] for phrase in PHRASES}


def tag_words(sentence: str) -> list[Word]:
    return _tag(_tokens(sentence, None), None)


def tag_around(sentence: str, noun: Span) -> tuple[list[Word], int] | None:
    """Tag with the text at `noun` as one noun, and give its place; None if no word is there."""
    tokens = _tokens(sentence, noun) if 0 <= noun.start < noun.end <= len(sentence) else []
    place = next((i for i, token in enumerate(tokens) if (token.start, token.end) == noun), None)
    return None if place is None else (_tag(tokens, place), place)


def _tag(tokens: list[Token], noun: int | None) -> list[Word]:
    texts = [token.text for token in tokens]
    forms = tuple(text.lower() for text in texts)
    if "".join(texts).isupper():
        texts = list(forms)  # capitals everywhere mark no name
    elif texts and readings(texts[0]):
        texts[0] = forms[0]
    options = [
        _options(text, token.kind, following)
        for text, token, following in zip(texts, tokens, (*forms[1:], ""), strict=False)
    ]
    _mark_phrases(forms, options, noun)
    if noun is not None:
        options[noun] = {Tag.NOUN: 1.0}
    return [
        Word(token.text, form, token.span, tag)
        for token, form, tag in zip(tokens, forms, _likeliest_tags(forms, options), strict=True)
    ]


def _likeliest_tags(forms: tuple[str, ...], options: list[dict[Tag, float]]) -> list[Tag]:
    """Viterbi search. A state is the tag of the last word that is no adverb."""
    scores, previous = {Tag.STOP: 1.0}, ""
    steps: list[dict[Tag, tuple[Tag, Tag]]] = []  # for each state, the one before and the tag
    for form, likelihoods in zip(forms, options, strict=True):
        extended: dict[Tag, float] = {}
        step = {}
        top = max(scores.values())
        for tag, weight in likelihoods.items():
            context = Tag.AUXILIARY if tag in _VERBAL and _is_auxiliary(form) else tag
            for state, score in scores.items():
                score *= weight / top * _TRANSITIONS.get(state, {}).get(tag, 1.0)
                if (state, tag) == _NOUN_ADJECTIVE and _numbers_clash(previous, form):
                    score *= 0.3
                following = state if (state, tag) in _TRANSPARENT else context
                if score > extended.get(following, 0.0):
                    extended[following], step[following] = score, (state, tag)
        scores, previous = extended, form
        steps.append(step)
    state, tags = max(scores, key=scores.__getitem__), []
    for step in reversed(steps):
        state, tag = step[state]
        tags.append(tag)
    return tags[::-1]


@lru_cache(maxsize=1 << 14)
def verb_lemma(word: str) -> str:
    """The infinitive of a verb form, or of a copula's participle; else nothing."""
    if lemma := COPULA_PARTICIPLES.get(re.sub("(?<=[éu])e?s?$", "", word.lower())):
        return lemma
    reading = reading_as(word, Pos.VERB, Pos.INFINITIVE, Pos.GERUND)
    return reading.lemma if reading else ""


def _is_auxiliary(word: str) -> bool:
    lemma = verb_lemma(word)
    return lemma == "avoir" or lemma in COPULAS


def _numbers_clash(noun: str, adjective: str) -> bool:
    one, other = reading_as(noun, Pos.NOUN), reading_as(adjective, Pos.ADJECTIVE)
    return bool(one and other and one.number and other.number and one.number is not other.number)


def _tokens(sentence: str, noun: Span | None) -> list[Token]:
    """Tokens, with all of `noun` as one, *a-t-il* as two, and the *l'* of *l' arête* as one."""
    tokens: list[Token] = []
    for token in tokenize(sentence):
        text, start, end, _ = token
        last = tokens[-1] if tokens else token
        if noun and start < noun.end and noun.start < end:
            if not tokens or last.span != noun:
                tokens.append(Token(plain_spelling(noun.of(sentence)), *noun, Kind.WORD))
        elif (
            text in "'’"
            and last.end == start
            and last.text.lower() in ELISIONS
            and last.span != noun
        ):
            tokens[-1] = Token(f"{last.text}'", last.start, end, Kind.WORD)
        elif "-" in text and (match := _INVERSION.search(text)) and not readings(text):
            tokens.append(Token(text[: match.start()], start, end - len(match[0]), Kind.WORD))
            tokens.append(Token(match[1], end - len(match[1]), end, Kind.WORD))
        else:
            tokens.append(token)
    return tokens


def _mark_phrases(
    forms: tuple[str, ...], options: list[dict[Tag, float]], noun: int | None
) -> None:
    for start in range(len(forms)):
        if forms[start : start + 2] not in _PHRASE_STARTS:
            continue
        for end in range(start + 2, min(start + _LONGEST_PHRASE, len(forms)) + 1):
            tag = PHRASES.get(forms[start:end])
            if tag and noun not in range(start, end):
                options[start:end] = [{Tag.ADVERB: 1.0}] * (end - start - 1) + [{tag: 1.0}]


def _options(word: str, kind: Kind, following: str) -> dict[Tag, float]:
    """The likelihood of each tag, with what the next word gives away."""
    options = _word_options(word, kind)
    if len(options) == 1:
        return options
    if following in DEGREES and word in ARTICLES:
        return options | {Tag.ADVERB: 0.2}  # le mur le plus haut
    after = CLOSED_CLASSES.get(following, ())
    if Tag.GERUND in options and Tag.ADJECTIVE in options:
        # A complement shows the verb: le mur entourant la ville, but le mur existant.
        is_complement = Tag.DETERMINER in after or following in ("à", "de", "d'")
        if is_complement and options[Tag.GERUND] > 0.15:
            return options | {Tag.ADJECTIVE: _NEVER}
        return options | {Tag.GERUND: options[Tag.GERUND] * 0.1}
    if Tag.PARTICIPLE in options and Tag.VERB in options:
        # So does an object: le conseil dit que, la recherche conduit les entreprises.
        is_object = Tag.DETERMINER in after and following not in CONTRACTIONS
        if is_object or following in ("que", "qu'"):
            return options | {Tag.PARTICIPLE: options[Tag.PARTICIPLE] * 0.1}
    return options


@lru_cache(maxsize=1 << 15)
def _word_options(word: str, kind: Kind) -> dict[Tag, float]:
    if kind is Kind.NUMBER:
        return {Tag.NUMERAL: 1.0}
    if tags := CLOSED_CLASSES.get(word.lower()):
        rare = (Tag.NOUN, Tag.PRONOUN) if len(tags) > 1 else ()
        return {tag: 0.1 if tag in rare else 1.0 for tag in tags}
    if word.lower().partition("-")[0] in NUMERALS and not likelihood(word, Pos.ADJECTIVE):
        return {Tag.NUMERAL: 1.0}
    options: dict[Tag, float] = {}
    for reading in readings(word):
        tag = _TAGS[reading.pos]
        if tag is Tag.ADJECTIVE:
            before = reading.probability * (1.0 if is_prenominal(word) else _RARE)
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
