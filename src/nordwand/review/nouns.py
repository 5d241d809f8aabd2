"""The French nouns for a chain: those to suggest, the one that is typed, and their glossary."""

import io
import re
from collections.abc import Iterable, Sequence

from nordwand.alignment.lexicon import translations
from nordwand.errors import InputError
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.nouns import readings
from nordwand.languages.fr.lexicon import Gender, Pos, likelihood
from nordwand.review.chains import Chain
from nordwand.review.choices import Noun
from nordwand.text.tokens import plain_spelling

LONGEST_TERM = 80

_SUGGESTIONS = 6
_LEAST_PROBABILITY = 0.02
_ARTICLE = re.compile(r"(?:(le|un) |(la|une) |l['’] ?)(?=\w)")


def _shared_noun(chain: Chain, language: str) -> str:
    """The source noun that the chain's words share, in its dictionary form."""
    word = chain.links[0].mention.text
    if language != "de":
        return word
    head = split_compound(word)[-1].capitalize()
    lemmas = [reading.lemma for reading in readings(head)]
    return head if head in lemmas or not lemmas else lemmas[0]


def suggestions(chain: Chain, language: str) -> list[str]:
    """What the engine had for the chain, and then what the lexicon has for its head."""
    found = [noun for link in chain.links for noun in (link.cached, link.draft) if noun]
    listed = translations(_shared_noun(chain, language)) if language == "de" else {}
    found += [
        noun
        for noun, probability in listed.items()
        if probability >= _LEAST_PROBABILITY and likelihood(noun, Pos.NOUN) > 0.3
    ]
    return list(dict.fromkeys(found))[:_SUGGESTIONS]


def typed_noun(text: str) -> Noun:
    """An article tells the gender: *le tour*, *la tour*."""
    term = " ".join(plain_spelling(text).split())
    if not (term.isprintable() and any(map(str.isalpha, term)) and len(term) <= LONGEST_TERM):
        raise InputError(f"Type a noun of up to {LONGEST_TERM} characters, such as paroi.")
    article = _ARTICLE.match(term)
    if article is None:
        return Noun(term)
    gender = Gender.MASCULINE if article[1] else Gender.FEMININE if article[2] else None
    return Noun(term[article.end() :], gender)


def as_glossary(chosen: Iterable[tuple[Chain, Noun]], source: str, target: str) -> bytes:
    """XLSX, since only there can a cell say that it is text.

    A glossary has one term for each noun, so a second choice for it becomes a comment.
    """
    rows, first = [(source, target)], dict[str, str]()
    for chain, noun in chosen:
        head = _shared_noun(chain, source)
        is_rival = first.setdefault(head, noun.term).lower() != noun.term.lower()
        rows.append((f"# {head}, in {chain.first.text}" if is_rival else head, noun.term))
    return _workbook(list(dict.fromkeys(rows)))


def _workbook(rows: Sequence[Sequence[str]]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Glossary"
    for number, row in enumerate(rows, start=1):
        for column, text in enumerate(row, start=1):
            cell = sheet.cell(number, column, text)
            cell.data_type, cell.quotePrefix = "s", True
            sheet.column_dimensions[cell.column_letter].width = 32
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
