"""The cases as a spreadsheet for a person to judge, and the judgements read back."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from nordwand.errors import InputError
from nordwand.evaluation.cases import Case
from nordwand.evaluation.sheets import read_tables, sheet_bytes
from nordwand.evaluation.systems import System
from nordwand.evaluation.texts import Reference
from nordwand.formats.core.headers import HEADER_SEARCH
from nordwand.formats.tables.delimited import TableRow
from nordwand.text.marks import plain

logger = logging.getLogger(__name__)

# A letter first keeps a spreadsheet from reading an id as a number. The digit is the version.
_ID_PREFIX = "case1-"
_WIDTHS = {
    "id": 18,
    "document": 14,
    "compound": 22,
    "mention": 14,
    "earlier source": 45,
    "earlier translation": 45,
    "source": 45,
    "translation": 45,
    "reference": 45,
    "compound's noun": 16,
    "mention's noun": 16,
    "correct": 11,
    "consistent": 11,
    "comment": 30,
}
_ANSWERS = {
    **dict.fromkeys("yes y ja j oui o true wahr vrai 1 1.0 1,0 correct ok ✓ ✔".split(), True),  # noqa: SIM905
    **dict.fromkeys("no n nein non false falsch faux 0 0.0 0,0 incorrect ✗ ✘".split(), False),  # noqa: SIM905
}


class Judgement(NamedTuple):
    """`consistent` is None where the person left it to the automatic reading."""

    correct: bool
    consistent: bool | None


def export_cases(
    path: Path, reference: Reference, systems: Sequence[System], cases: Sequence[Case]
) -> bytes:
    """A row for each distinct translation of a case, with nothing that tells whose it is."""
    rows: list[list[str]] = []
    for case, ids in zip(cases, _ids(cases, systems), strict=True):
        own = {key: system.translations for key, system in zip(ids, systems, strict=True)}
        rows += [_row(key, case, reference, own[key]) for key in sorted(own)]
    return sheet_bytes(path, _WIDTHS, rows, questions=("correct", "consistent"))


def check_export(path: Path) -> None:
    """Refuse, before long work begins, a format that cannot be written and a person's work."""
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{path}: cases are exported as XLSX or CSV. End the name in either.")
    if path.is_file():
        try:
            is_free = not dict(_answers(path))
        except InputError:
            is_free = False
        if not is_free:
            raise InputError(
                f"{path} exists, and holds judgements or other work. Export to another name."
            )


def read_judgements(path: Path) -> dict[str, Judgement]:
    """By the row's id, so rows and columns may be sorted, added and removed."""
    found: dict[str, tuple[str, Judgement]] = {}
    for key, (place, judgement) in _answers(path):
        first_place, first = found.setdefault(key, (place, judgement))
        if first != judgement:
            raise InputError(f"{place}: the case is judged otherwise in {first_place}. Keep one.")
    if not found:
        raise InputError(f"{path} has no judgements. Write yes or no in the column 'correct'.")
    return {key: judgement for key, (_, judgement) in found.items()}


def judged_cases(
    reference: Reference,
    systems: Sequence[System],
    cases: Sequence[Case],
    judgements: Mapping[str, Judgement],
) -> tuple[list[Case], list[list[Judgement]]]:
    """The cases that are judged for every system, and each system's judgements of them."""
    ids = list(_ids(cases, systems))
    judged = [index for index, own in enumerate(ids) if all(key in judgements for key in own)]
    if not judged:
        raise InputError(
            f"No case of {reference.name} is judged for all these translations. Use the same "
            "translations and options as for the export, and judge every row of a case."
        )
    if len(judged) < len(cases):
        logger.warning("%d of %d cases are judged, and only they count.", len(judged), len(cases))
    if unused := judgements.keys() - {key for own in ids for key in own}:
        logger.warning("Judgements that belong to other translations: %d.", len(unused))
    verdicts = [[judgements[ids[index][n]] for index in judged] for n in range(len(systems))]
    return [cases[index] for index in judged], verdicts


def _ids(cases: Sequence[Case], systems: Sequence[System]) -> Iterator[list[str]]:
    """An id depends on the words that are judged, so a judgement never passes to other words."""
    seen: Counter[tuple[object, ...]] = Counter()
    for case in cases:
        place = (case.compound_row, case.compound, case.row, case.mention)
        seen[place] += 1
        pairs = (
            (one.translations[case.compound_row], one.translations[case.row]) for one in systems
        )
        yield [_id([*place, seen[place], *(plain(t).split() for t in pair)]) for pair in pairs]


def _id(fields: Sequence[object]) -> str:
    return _ID_PREFIX + hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:12]


def _row(key: str, case: Case, reference: Reference, translations: Sequence[str]) -> list[str]:
    finding = case.examine(reference.sources, translations)
    return [
        key,
        reference.documents[reference.document_numbers[case.row]].name,
        case.compound,
        case.mention,
        reference.sources[case.compound_row],
        translations[case.compound_row],
        reference.sources[case.row],
        translations[case.row],
        reference.translations[case.row],
        finding.compound_noun,
        finding.mention_noun,
    ]


def _answers(path: Path) -> Iterator[tuple[str, tuple[str, Judgement]]]:
    tables = read_tables(path, has_header=lambda rows: _header(rows) is not None)
    headed = [(rows, header) for rows in tables if (header := _header(rows)) is not None]
    if not headed:
        raise InputError(
            f"{path} has no columns headed 'id' and 'correct'. Keep the exported sheet's header."
        )
    for rows, header in headed:
        names = _names(rows[header])
        for name in ("id", "correct", "consistent"):
            if names.count(name) > 1:
                raise InputError(f"{rows[header].place}: two columns are {name!r}. Keep one.")
        for row in rows[header + 1 :]:
            cells = dict(zip(names, _names(row), strict=False))
            if _names(row) != names and (judgement := _judgement(cells, row.place)):
                yield cells["id"], (row.place, judgement)


def _judgement(cells: Mapping[str, str], place: str) -> Judgement | None:
    answers = [cells.get(column, "").rstrip(".!") for column in ("correct", "consistent")]
    if not cells.get("id", "").startswith(_ID_PREFIX):
        # A note or a total below the table is fine, but a judgement must not get lost.
        if answers[0] in _ANSWERS and cells.get("translation"):
            raise InputError(f"{place}: the row has lost its id. Copy it from a new export.")
        return None
    for answer in answers:
        if answer and answer not in _ANSWERS:
            raise InputError(f"{place}: {answer!r} is no judgement. Write yes, no or nothing.")
    if answers[1] and not answers[0]:
        raise InputError(f"{place}: 'consistent' is filled in, but not 'correct'. Fill in both.")
    return Judgement(_ANSWERS[answers[0]], _ANSWERS.get(answers[1])) if answers[0] else None


def _header(rows: Sequence[TableRow]) -> int | None:
    found = (n for n, row in enumerate(rows[:HEADER_SEARCH]) if {"id", "correct"} <= {*_names(row)})
    return next(found, None)


def _names(row: TableRow) -> list[str]:
    return [cell.strip().strip("\ufeff\u200b'?:").casefold() for cell in row.cells]
