"""A reviewer's nouns as a glossary for the next document."""

import io
from collections.abc import Iterable

from nordwand.pipeline import Translated
from nordwand.report import DocumentRecord
from nordwand.review.chains import chains_of


def shared_nouns(index: int, translated: Translated, record: DocumentRecord) -> dict[str, str]:
    """For each chain, the source noun that its words share, in its dictionary form."""
    lemmas = {
        link.mention: decision.link.mention.lemma
        for link, decision in zip(record.links, translated.decisions, strict=True)
        if not decision.link.mention.is_pronoun
    }
    nouns = {}
    for chain in chains_of(index, record):
        lemma = next((lemmas[word] for word in chain.words if word in lemmas), chain.first.text)
        head = translated.pair.source.split_compound(lemma)[-1]
        nouns[chain.id] = head.capitalize() if lemma.istitle() else head
    return nouns


def as_glossary(entries: Iterable[tuple[str, str]], source: str, target: str) -> bytes:
    """XLSX, since only there can a cell say that it is text.

    A glossary has one term for each noun, so a second choice for it becomes a comment.
    """
    from openpyxl import Workbook

    rows, first = [(source, target)], dict[str, str]()
    for noun, term in dict.fromkeys(entries):
        is_rival = first.setdefault(noun.lower(), term.lower()) != term.lower()
        rows.append((f"# {noun}" if is_rival else noun, term))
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
