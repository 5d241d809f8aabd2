"""Measure the compound splitter.

    python benchmarks/compounds.py [--cdec FILE] [--errors SET]

The two lists beside this file are model-labelled. `+` marks the last cut that must be made,
and `?` one that may be made or not (Kraft+fahr?zeug); cuts inside the modifier are not marked.
"""

import argparse
import re
import time
from pathlib import Path
from typing import NamedTuple

from nordwand.languages.de.compounds import split_compound


class Item(NamedTuple):
    word: str
    heads: frozenset[str]  # the accepted last pieces; the word itself where it may stay whole


def read_labelled(path: Path) -> list[Item]:
    items = []
    for label in path.read_text(encoding="utf-8").split():
        parts = label.rpartition("+")[2].split("?")
        heads = frozenset("".join(parts[start:]) for start in range(len(parts)))
        items.append(Item(re.sub("[+?]", "", label), heads))
    return items


def read_cdec(path: Path) -> list[Item]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [
        Item(word, frozenset(option.split()[-1] for option in options.split("|")))
        for word, options in rows
    ]


def report(name: str, items: list[Item], *, errors: bool) -> None:
    compounds = [item for item in items if item.word not in item.heads]
    simple = [item for item in items if item.heads == {item.word}]
    wrong = {item for item in items if split_compound(item.word)[-1] not in item.heads}
    right = sum(item not in wrong for item in compounds) / len(compounds)
    split = sum(item in wrong for item in simple) / len(simple)
    print(
        f"{name}: head right in {right:.1%} of {len(compounds)} compounds; "
        f"{split:.1%} of {len(simple)} simple words split; "
        f"{len(items) - len(compounds) - len(simple)} words may go either way"
    )
    if errors:
        for group in (compounds, simple):
            print(*("+".join(split_compound(item.word)) for item in group if item in wrong))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the compound splitter.")
    parser.add_argument("--cdec", type=Path, help="word, tab, segmentations separated by |")
    parser.add_argument("--errors", action="append", default=[], choices=["tuning", "cdec"])
    arguments = parser.parse_args()
    sets = {
        name: read_labelled(Path(__file__).with_name(f"compounds.{name}.txt"))
        for name in ("tuning", "held_out")
    }
    if arguments.cdec:
        sets["cdec"] = read_cdec(arguments.cdec)

    started = time.process_time()
    split_compound("Nordostwand")
    loaded = time.process_time()
    words = {item.word for items in sets.values() for item in items}
    for word in words:
        split_compound(word)
    rate = len(words) / (time.process_time() - loaded)
    print(f"{1000 * (loaded - started):.0f} ms to load; {rate:,.0f} new words/s")
    for name, items in sets.items():
        report(name, items, errors=name in arguments.errors)


if __name__ == "__main__":
    main()
