"""The seeded samples of English text that benchmarks/english.py measures on."""

import json
import random
import re
from itertools import groupby

from nordwand.text.documents import Document, Segment

CLASSES = ("er", "sie", "es")
LONGEST_ITEM = 30  # words in both sentences


def contrapro(path, part):
    """The items with one *it*. Blocks of 50 alternate between the parts, to keep films apart."""
    items = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        item
        for item in items
        if len(re.findall(r"\b[Ii]t\b", item["en"])) == 1
        and ("tuning", "held-out")[item["id"] // 50 % 2] == part
    ]


def balanced(items, size):
    """Short items, as many of each class."""
    short = [i for i in items if len(f"{i['en_context']} {i['en']}".split()) <= LONGEST_ITEM]
    random.Random(0).shuffle(short)
    return [i for name in CLASSES for i in [i for i in short if i["pronoun"] == name][: size // 3]]


def item_document(item):
    return Document(str(item["id"]), (Segment(item["en_context"]), Segment(item["en"])))


def documents(path, size):
    """Whole documents until there are `size` rows, each with its reference translations."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n") if line]
    groups = [list(group) for _, group in groupby(rows, key=lambda row: row[0])]
    random.Random(0).shuffle(groups)
    for group in groups:
        if size <= 0:
            break
        size -= len(group)
        segments = tuple(Segment(source) for _, source, _ in group)
        yield Document(group[0][0], segments), [reference for *_, reference in group]
