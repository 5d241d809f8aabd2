"""Measure English to German: pronouns, BLEU against `--enforce off`, and time.

python benchmarks/english.py pronouns CONTRAPRO.jsonl [--part tuning] [--size 450] [--show]
python benchmarks/english.py bleu DOCUMENTS.tsv [--size 250] [--show]
python benchmarks/english.py time DOCUMENTS.tsv [--size 100]
"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path

import sacrebleu
from english_samples import CLASSES, balanced, contrapro, documents, item_document
from neural import bare_translator

from nordwand import pipeline
from nordwand.discourse.policy import Policy
from nordwand.engines.neural.engine import open_engine
from nordwand.report import PronounRecord, record
from nordwand.text.segmentation import cut

FORMS = {"er": "er", "ihn": "er", "sie": "sie", "es": "es"}


def main():
    measures = {"pronouns": pronouns, "bleu": bleu, "time": timing}
    parser = argparse.ArgumentParser(description="Measure English to German.")
    parser.add_argument("measure", choices=measures)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", default="google-t5/t5-base")
    parser.add_argument("--part", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--size", type=int, default=450, help="items, or rows of whole documents")
    parser.add_argument("--show", action="store_true", help="print each change")
    arguments = parser.parse_args()
    measures[arguments.measure](open_engine(arguments.model, source="en", target="de"), arguments)


def translate(sources, engine, policy):
    settings = pipeline.Settings(source="en", target="de", policy=policy)
    return list(pipeline.translate(sources, engine, settings))


def pronouns(engine, arguments):
    items = balanced(contrapro(arguments.corpus, arguments.part), arguments.size)
    totals = Counter(item["pronoun"] for item in items)
    for policy in (Policy.OFF, Policy.AUTO):
        results = translate(map(item_document, items), engine, policy)
        right = Counter(
            item["pronoun"]
            for item, result in zip(items, results, strict=True)
            if pronoun_in(result) == item["pronoun"]
        )
        shares = {name: right[name] / totals[name] for name in CLASSES}
        each = ", ".join(f"{name} {share:.1%}" for name, share in shares.items())
        print(f"{policy}: {sum(shares.values()) / 3:.1%} of {len(items)} ({each})")
    report_changes(results, arguments.show)


def pronoun_in(translated):
    """The word that is linked to *it* or, failing that, the only pronoun without a source.

    Only er, ihn, sie and es count: *das*, *ihm* and *damit* are wrong, as is a missing pronoun.
    """
    segment = translated.segments[1]
    source = translated.document.segments[1].text
    it = re.search(r"\b[Ii]t\b", source).start()
    others = re.compile(r"(?i)you|he\b|him|she|her|they|them|there")
    linked, free = [], []
    for word in re.finditer(rf"(?i)\b(?:{'|'.join(FORMS)})\b", segment.text):
        origins = [one.source for one in segment.links if one.target.start == word.start()]
        if any(start <= it < end for start, end in origins):
            linked.append(FORMS[word[0].lower()])
        elif not any(others.match(origin.of(source)) for origin in origins):
            free.append(FORMS[word[0].lower()])
    return linked[0] if linked else free[0] if len(free) == 1 else None


def bleu(engine, arguments):
    sources, references = zip(*documents(arguments.corpus, arguments.size), strict=True)
    references = [row for document in references for row in document]
    for policy in (Policy.OFF, Policy.AUTO):
        results = translate(sources, engine, policy)
        rows = [segment.text for result in results for segment in result.segments]
        print(f"{policy}: BLEU {sacrebleu.corpus_bleu(rows, [references]).score:.2f}")
    print(f"{len(sources)} documents, {len(references)} rows")
    report_changes(results, arguments.show)


def timing(engine, arguments):
    """Both sides get all sentences at once. Loading the tables counts for Nordwand."""
    sources = [document for document, _ in documents(arguments.corpus, arguments.size)]
    sentences = [one.text for document in sources for one in cut(document, "en")]
    bare = bare_translator(arguments.model)
    started = time.process_time()
    bare(sentences)
    between = time.process_time()
    list(map(record, translate(sources, engine, Policy.AUTO)))
    own, other = time.process_time() - between, between - started
    print(f"{len(sentences)} sentences: {own:.1f} s, bare {other:.1f} s, ratio {own / other:.2f}")


def report_changes(results, show):
    counts = Counter()
    for document in map(record, results):
        for link in document.links:
            counts["pronoun" if isinstance(link, PronounRecord) else "head", link.outcome] += 1
            if show and link.outcome == "changed":
                row = link.mention.segment
                words = f"{link.compound.text} ({link.compound.translation}) … {link.mention.text}"
                print(f"{words}: {link.draft} → {link.mention.translation}. {link.reason}")
                print(f"  {document.sources[row]}\n  {document.translations[row]}")
    print(", ".join(f"{kind} {how}: {count}" for (kind, how), count in sorted(counts.items())))


if __name__ == "__main__":
    main()
