"""nordwand links: the head nouns that take up a compound, found without translating."""

import argparse
import json
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nordwand import formats
from nordwand.cli import options
from nordwand.discourse.links import Antecedent, Link, Mention, find_links
from nordwand.languages.de.compounds import split_compound
from nordwand.text.documents import Document
from nordwand.text.segmentation import Sentence, cut
from nordwand.text.spans import Span
from nordwand.text.tokens import Token, tokenize

FORMAT = "nordwand-links"
VERSION = 1

Record = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("input", type=Path, metavar="INPUT", help="a German document, or - for standard input")
    add("--json", action="store_true", help="print JSON, with offsets and grammar")
    options.add_window(parser)
    add("--lines", action="store_true", help="every line of plain text is one segment")
    add("--format", help=f"{', '.join(formats.FORMATS)} (default: by extension)")


def run(arguments: argparse.Namespace) -> int:
    file = formats.read(arguments.input, lines=arguments.lines, format=arguments.format)
    documents = [_document(document, arguments.window) for document in file.documents]
    if arguments.json:
        header = {"format": FORMAT, "version": VERSION, "window": arguments.window}
        print(json.dumps(header | {"documents": documents}, ensure_ascii=False, indent=1))
        return 0
    lines = [_line(one["name"], link) for one in documents for link in one["links"]]
    count = {0: "No links.", 1: "1 link."}.get(len(lines), f"{len(lines)} links.")
    print(*lines, count, sep="\n")
    return 0


def _document(document: Document, window: int) -> Record:
    sentences = cut(document, "de")
    texts = [sentence.text for sentence in sentences]
    tokens = [tokenize(text) for text in texts]
    links = [
        _link(link, document, sentences, tokens[link.mention.sentence])
        for link in find_links(texts, window=window, tokens=tokens)
    ]
    return {"name": document.name, "links": links}


def _link(
    link: Link, document: Document, sentences: Sequence[Sentence], tokens: Sequence[Token]
) -> Record:
    def word(noun: Antecedent | Mention) -> Record:
        sentence = sentences[noun.sentence]
        return {
            "text": noun.span.of(sentence.text),
            "place": document.segments[sentence.segment].place,
            "segment": sentence.segment,
            "sentence": noun.sentence,
            "span": noun.span.shifted(sentence.span.start),
            "number": noun.number,
        }

    mention, compound = link.mention, word(link.compound)
    return {
        "compound": compound,
        "pieces": split_compound(compound["text"]),
        "antecedent": word(link.antecedent),
        "mention": word(mention),
        "phrase": _phrase(mention, tokens).of(sentences[mention.sentence].text),
        "lemma": mention.lemma,
        "determiner": mention.determiner,
        "determiner_kind": mention.determiner_kind,
        "distance": link.distance,
    }


def _phrase(mention: Mention, tokens: Sequence[Token]) -> Span:
    """From the determiner to the noun."""
    noun = bisect_left(tokens, mention.span.start, key=lambda token: token.start)
    return Span(tokens[noun - len(mention.between) - 1].start, mention.span.end)


def _line(name: str, link: Record) -> str:
    where = ", ".join(filter(None, [name, link["mention"]["place"]]))
    is_chain = link["antecedent"] != link["compound"]
    words = [
        "+".join(link["pieces"]),
        *([link["antecedent"]["text"]] if is_chain else []),
        " ".join(link["phrase"].split()),
    ]
    distance = link["distance"]
    when = {0: "same sentence", 1: "next sentence"}.get(distance, f"{distance} sentences later")
    return f"{where}: {' ← '.join(words)} ({when})"
