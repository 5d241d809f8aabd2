"""Head nouns that take up an earlier compound: Nordostwand ← die Wand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.echoes import echoes, key
from nordwand.languages.de.noun_phrases import definite_phrase
from nordwand.languages.de.nouns import Reading, fold, readings
from nordwand.languages.links import Antecedent, Link, Mention
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, tokenize


class _Noun(NamedTuple):
    pieces: tuple[str, ...]
    readings: tuple[Reading, ...]  # of the last piece
    # One tuple for each piece: what the word is called from there on, for each reading.
    # Felswände has (("felswand",), ("wand",)).
    names: tuple[tuple[str, ...], ...]


class _Occurrence(NamedTuple):
    sentence: int
    place: int  # among the sentence's tokens
    noun: _Noun
    piece: int  # the first piece of the name under which it is remembered
    compound: Antecedent | None = None  # for a linked mention


def find_links(sentences: Sequence[str], *, window: int = 4) -> list[Link]:
    """The links of one document, in the order of their mentions.

    A link is a matter of form: whether im Amt means the Bundesamt of the sentence before is for
    the policy to decide.
    """
    sieved = echoes(sentences, window)
    tokens = [tokenize(text) if own else [] for text, own in zip(sentences, sieved, strict=True)]
    links = []
    latest: dict[str, _Occurrence] = {}
    for index, words in enumerate(tokens):
        for place, token in enumerate(words):
            if token.text.islower() or key(token.text) not in sieved[index]:
                continue
            if token.kind is not Kind.WORD or (noun := _analyse(token.text)) is None:
                continue
            recent = _recent(noun, latest, index - window)
            if recent and (found := _mention(words, index, place, noun, recent)):
                mention, earlier = found
                antecedent = _antecedent(earlier, sentences, tokens)
                compound = earlier.compound or antecedent
                links.append(Link(antecedent, mention, compound))
                latest[_name(mention.lemma)] = _Occurrence(index, place, noun, 0, compound)
            for piece in range(1, len(noun.pieces)):
                occurrence = _Occurrence(index, place, noun, piece)
                for name in noun.names[piece]:
                    latest[name] = occurrence
    return links


def _recent(noun: _Noun, latest: dict[str, _Occurrence], since: int) -> dict[Reading, _Occurrence]:
    """The noun's readings that have an antecedent in the window."""
    if latest.keys().isdisjoint(noun.names[0]):  # most nouns
        return {}
    return {
        reading: latest[name]
        for reading, name in zip(noun.readings, noun.names[0], strict=True)
        if name in latest and latest[name].sentence >= since
    }


def _mention(
    words: Sequence[Token], index: int, place: int, noun: _Noun, recent: dict[Reading, _Occurrence]
) -> tuple[Mention, _Occurrence] | None:
    phrase = definite_phrase(words, place, list(recent))
    if phrase is None:
        return None
    reading = phrase.readings[0]
    earlier = next(found for known, found in recent.items() if known.lemma == reading.lemma)
    mention = Mention(
        sentence=index,
        span=words[place].span,
        lemma=_lemma(noun.pieces, reading),
        number=reading.number,
        determiner=words[phrase.start].text,
        determiner_kind=phrase.kind,
        between=tuple(token.text for token in words[phrase.start + 1 : place]),
    )
    return mention, earlier


def _antecedent(
    occurrence: _Occurrence, sentences: Sequence[str], tokens: Sequence[Sequence[Token]]
) -> Antecedent:
    index, place, noun, piece, _ = occurrence
    span = tokens[index][place].span
    # The word as it is written may be longer than its token: soft hyphens, loose accents.
    written = split_compound(span.of(sentences[index]))
    head = Span(span.end - sum(map(len, written[piece - len(noun.pieces) :])), span.end)
    phrase = definite_phrase(tokens[index], place, noun.readings)
    return Antecedent(index, span, head, (phrase or noun).readings[0].number)


@lru_cache(maxsize=30_000)
def _analyse(word: str) -> _Noun | None:
    pieces = split_compound(word)
    found = _head_readings(word, pieces[-1])
    if not found:
        return None
    names = tuple(
        tuple(_name(_lemma(pieces[start:], reading)) for reading in found)
        for start in range(len(pieces))
    )
    return _Noun(pieces, found, names)


def _head_readings(word: str, head: str) -> tuple[Reading, ...]:
    found = readings(head[0].upper() + head[1:])
    if len(found) < 2:
        return found
    # Geburtenrate is no old dative of Rat.
    found = tuple(r for r in found if r.number == "pl" or r.cases != {"dat"}) or found
    # Where the compound is listed it tells which noun its head is: der Geschäftsleiter.
    whole = {(reading.gender, reading.number) for reading in readings(word)}
    lemmas = {r.lemma for r in found if (r.gender, r.number) in whole}
    return tuple(reading for reading in found if reading.lemma in lemmas) or found


def _lemma(pieces: Sequence[str], reading: Reading) -> str:
    modifier = "".join(pieces[:-1])
    return modifier + (reading.lemma.lower() if modifier[-1:].isalpha() else reading.lemma)


def _name(lemma: str) -> str:
    """Corona-Virus and Coronavirus are one."""
    return fold(lemma).replace("-", "")
