"""The findings on human translations from English, for reading one by one.

    python benchmarks/check_english.py DATA/ntrex/ntrex.en-de.tsv --model google-t5/t5-small

Whole documents are taken, from the first that `--skip` leaves, until there are enough pairs.
"""

import argparse
from collections import Counter
from itertools import groupby, islice
from pathlib import Path

from nordwand.checker import Checker
from nordwand.checks.display import display


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="document, source and translation")
    parser.add_argument("--model", required=True)
    parser.add_argument("--to", default="de")
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--skip", type=int, default=0, help="documents")
    arguments = parser.parse_args()
    checker = Checker(source="en", target=arguments.to, model=arguments.model)
    rows = (line.split("\t") for line in arguments.file.read_text("utf-8").splitlines())
    pairs = documents = 0
    counts = Counter()
    for _, group in islice(groupby(rows, key=lambda row: row[0]), arguments.skip, None):
        segments = [row[1:] for row in group]
        for finding in checker.check_segments(segments):
            counts[f"{finding.severity}[{finding.rule}]"] += 1
            print(display(finding, width=400, colour=False), end="\n\n")
        pairs, documents = pairs + len(segments), documents + 1
        if pairs >= arguments.pairs:
            break
    print(f"{pairs} pairs in {documents} documents: {dict(counts)}")


if __name__ == "__main__":
    main()
