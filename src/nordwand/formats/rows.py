"""The rows of a TSV document or corpus: document, source and translation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from nordwand.errors import InputError
from nordwand.formats.headers import HEADER_SEARCH, Columns, header_columns, languages_in

_SAMPLE_ROWS = 1000  # the layout is read from this many lines, so that the rest can stream
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


class Row(NamedTuple):
    line: int  # from 1
    document: str
    source: str
    translation: str


class _Layout(NamedTuple):
    columns: Columns
    width: int  # no row has text beyond this many cells
    header_line: int  # 0 if there is none


def read_rows(
    lines: Iterable[str], name: str, *, source: str, target: str, parallel: bool
) -> Iterator[Row]:
    """Every filled row below the header, if there is one.

    Two unnamed columns are source and translation if `parallel`, otherwise document and source.
    """
    table = ((number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip())
    sample = list(islice(table, _SAMPLE_ROWS))
    if not sample:
        return
    quoted = _is_quoted([cells for _, cells in sample])
    layout = _named_layout(sample, name, source, target) or _unnamed_layout(
        [cells for _, cells in sample], name, parallel
    )
    columns = layout.columns
    if parallel and columns.target is None:
        raise InputError(f"{name}, line {layout.header_line}: the header names no translation.")
    needed = 1 + max(columns.source, columns.target or 0 if parallel else 0)
    for number, cells in chain(sample, table):
        if number <= layout.header_line:
            continue
        if len(cells) < needed or "".join(cells[layout.width :]).strip():
            raise _malformed(f"{name}, line {number}", cells, layout)
        if quoted:
            cells = [_unquoted(cell) for cell in cells]
        document = _cell(cells, columns.document).strip()
        yield Row(number, document, cells[columns.source], _cell(cells, columns.target))


def _named_layout(
    sample: Sequence[tuple[int, list[str]]], name: str, source: str, target: str
) -> _Layout | None:
    for number, cells in sample[:HEADER_SEARCH]:
        if columns := header_columns(cells, source, target):
            if columns.document is None and min(columns.source, columns.target or 0) == 1:
                columns = columns._replace(document=0 if _repeats(sample) else None)
            return _Layout(columns, len(cells), number)
        if len(languages := languages_in(cells)) > 1:
            raise InputError(
                f"{name}, line {number}: the header names {', '.join(languages)}, not {source} "
                f"and {target}. Choose the languages that the file holds."
            )
        if len(cells) > 1 and all(cell.strip() for cell in cells) and number > sample[0][0]:
            break  # the data has begun
    return None


def _repeats(sample: Sequence[tuple[int, list[str]]]) -> bool:
    """A first column that repeats names documents, whereas one that does not numbers rows."""
    return len({cells[0] for _, cells in sample}) < len(sample)


def _unnamed_layout(rows: Sequence[list[str]], name: str, parallel: bool) -> _Layout:
    filled = [[index for index, cell in enumerate(cells) if cell.strip()] for cells in rows]
    first = min(indices[0] for indices in filled)
    if parallel:
        triples = sum(indices[-1] - first >= 2 for indices in filled)
        if 2 * triples < len(rows):
            return _Layout(Columns(first, first + 1, None), first + 2, 0)
    elif _is_prose([cells[first] for cells in rows if len(cells) > first]):
        if first > 0:
            return _Layout(Columns(first, first + 1, None), first + 2, 0)
        if len(rows[0]) > 1 and all(indices[-1] < 2 for indices in filled):
            raise InputError(
                f"{name}: the first column holds sentences, where the name of the document is "
                "expected. Add that column, or a header such as source<TAB>translation."
            )
    return _Layout(Columns(first + 1, first + 2, first), first + 3, 0)


def _is_prose(cells: Sequence[str]) -> bool:
    sentences = {cell for cell in cells if " " in cell and cell.rstrip().endswith(tuple(".!?"))}
    return 2 * len(sentences) > len(cells)


def _is_quoted(rows: Sequence[list[str]]) -> bool:
    """Whether a spreadsheet added quoting, as opposed to sentences that are quotations."""
    with_quotes = [cell for cells in rows for cell in cells if '"' in cell]
    return all(map(_QUOTED.fullmatch, with_quotes)) and (
        any('""' in cell for cell in with_quotes) or all('"' in cells[0] for cells in rows)
    )


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def _cell(cells: Sequence[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


def _malformed(place: str, cells: Sequence[str], layout: _Layout) -> InputError:
    if len(cells) == 1:
        return InputError(
            f"{place}: the row has no tab. Separate the columns with tabs, not commas, semicolons "
            "or spaces, and remove titles, comments and line breaks inside a cell."
        )
    remedy = "Remove the tab inside the text, or name the columns in a header."
    if len(cells) < layout.width:
        remedy = "Add the missing column, or remove the row."
    return InputError(f"{place}: the row has {len(cells)} columns, not {layout.width}. {remedy}")
