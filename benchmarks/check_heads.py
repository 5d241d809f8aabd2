"""False alarms and recall of inconsistent-head on the press releases.

    python benchmarks/check_heads.py DATA/swiss-press [--part tuning|held-out] [--repairs]

The rule was developed on every other document, starting with the first; the rest are held out.
For recall, each mention that `dev.heads.jsonl` records as consistent is replaced in turn by
another of the nouns that it lists for the head. Those lists owe nothing to the checker's lexicon.
"""

import argparse
import json
import random
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from nordwand.checker import Checker, File
from nordwand.checks.findings import Severity
from nordwand.checks.german_french import GERMAN_FRENCH
from nordwand.languages.fr.agreement import replace_noun
from nordwand.languages.fr.inflection import plural
from nordwand.text.spans import Span

RULE = "inconsistent-head"
Row = list[str]


def documents_of(rows: list[Row], part: str) -> list[range]:
    groups = [list(group) for _, group in groupby(range(len(rows)), key=lambda row: rows[row][0])]
    documents = [range(group[0], group[-1] + 1) for group in groups]
    return {"tuning": documents[::2], "held-out": documents[1::2], "all": documents}[part]


def on_human_text(rows: list[Row], documents: list[range], shows_repairs: bool) -> None:
    table = "".join("\t".join(rows[row]) + "\n" for document in documents for row in document)
    findings = Checker().check_file(File("dev.tsv", table.encode()))
    sentences = sum(map(len, documents))
    print(f"{sentences:,} sentences")
    for (rule, severity), count in sorted(Counter((f.rule, f.severity) for f in findings).items()):
        print(f"  {rule} {severity}: {count}, {1000 * count / sentences:.1f} in 1,000 sentences")
    for finding in findings if shows_repairs else ():
        if finding.fixable:
            print(f"- {finding.translation.text}\n+ {finding.suggestion}")


def damaged(sentence: str, head: dict, chooser: random.Random) -> str | None:
    noun = head["reference_mention"]
    others = [other for other in head["nouns"] if other != noun]
    if not noun or noun != head["reference_head"] or not others:
        return None
    forms = "|".join(map(re.escape, {noun, plural(noun)}))
    places = list(re.finditer(rf"(?i)(?<![\w-])(?:{forms})(?![\w-])", sentence))
    if len(places) != 1:  # otherwise the file does not say which of them is the mention
        return None
    return replace_noun(sentence, Span(*places[0].span()), chooser.choice(others)).text


def on_damaged_text(rows: list[Row], documents: list[range], heads: list[dict]) -> None:
    checker = Checker(ignore=set(GERMAN_FRENCH.rules) - {RULE})
    starts = {row: document.start for document in documents for row in document}
    chooser, outcomes = random.Random(0), Counter()
    for head in heads:
        row = head["row"]
        if row in starts and (sentence := damaged(rows[row][2], head, chooser)):
            first = max(starts[row], head["compound_row"] - 4)
            segments = [*(one[1:] for one in rows[first:row]), (rows[row][1], sentence)]
            found = {
                finding.severity
                for finding in checker.check_segments(segments)
                if finding.row == row - first and finding.source.words == head["mention"]
            }
            outcomes[next((s for s in Severity if s in found), None)] += 1
    warned, noted, total = outcomes[Severity.WARNING], outcomes[Severity.NOTE], outcomes.total()
    print(f"{total} mentions replaced: {warned / total:.1%} warnings, {noted / total:.1%} notes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out", "all"), default="held-out")
    parser.add_argument("--repairs", action="store_true", help="print the sure repairs")
    arguments = parser.parse_args()
    with (arguments.folder / "dev.de-fr.tsv").open(encoding="utf-8", newline="\n") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    with (arguments.folder / "dev.heads.jsonl").open(encoding="utf-8") as lines:
        heads = list(map(json.loads, lines))
    documents = documents_of(rows, arguments.part)
    on_human_text(rows, documents, arguments.repairs)
    on_damaged_text(rows, documents, heads)


if __name__ == "__main__":
    main()
