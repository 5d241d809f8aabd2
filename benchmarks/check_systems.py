"""The errors and warnings on the six systems of WMT22, for reading one by one.

    python benchmarks/check_systems.py DATA/wmt22 [--part tuning|held-out] [--sample 120]

The rules were mended by reading every other document, starting with the first. Precision is
judged on a seeded sample of the findings in the rest.
"""

import argparse
import random
from collections import Counter
from itertools import groupby
from pathlib import Path

from nordwand.checker import Checker
from nordwand.checks.findings import Excerpt, Finding, Severity
from nordwand.errors import InputError

CONTEXT = 45  # characters on either side of the words in question


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def findings_of(system: Path, rows: list[list[str]], part: str) -> list[Finding]:
    checker, findings = Checker(), []
    grouped = groupby(zip(rows, lines_of(system), strict=True), key=lambda pair: pair[0][0])
    documents = [[(row[1], line) for row, line in group] for _, group in grouped]
    for segments in documents[part == "held-out" :: 2]:
        try:
            findings += checker.check_segments(segments)
        except InputError as error:
            print(f"{system.name}: refused: {error}")
    return [finding for finding in findings if finding.severity is not Severity.NOTE]


def marked(excerpt: Excerpt) -> str:
    text, start, end = excerpt.text, excerpt.start, excerpt.end
    if start == end:
        return text
    return f"{text[max(0, start - CONTEXT) : start]}[{excerpt.words}]{text[end : end + CONTEXT]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--sample", type=int, default=120)
    parser.add_argument("--repairs", action="store_true", help="print the nouns' sure repairs")
    arguments = parser.parse_args()
    rows = [line.split("\t") for line in lines_of(arguments.folder / "orig-de.de-fr.tsv")]
    found = [
        (system.name.split(".")[1], finding)
        for system in sorted((arguments.folder / "systems").iterdir())
        for finding in findings_of(system, rows, arguments.part)
    ]
    if arguments.repairs:
        for _, one in found:
            if one.fixable and one.rule != "placeholder":
                print(f"- {one.translation.text}\n+ {one.suggestion}")
        return
    sample = random.Random(0).sample(found, min(arguments.sample, len(found)))
    for number, (system, one) in enumerate(sorted(sample, key=lambda item: item[1].rule), start=1):
        print(f"{number}. {system} {one.rule}: {one.message}")
        for excerpt in (one.earlier_source, one.earlier_translation, one.source, one.translation):
            if excerpt:
                print("  ", marked(excerpt))
    print(len(found), "in all:", dict(Counter(finding.rule for _, finding in found)))
    print(dict(Counter(system for system, _ in found)))


if __name__ == "__main__":
    main()
