"""Score `--enforce auto` on listed cases with a model that is too slow for the whole reference.

    python benchmarks/mentions.py REFERENCE.tsv CASES.jsonl [--model fluent]

Only the rows of the cases are translated, with those that are linked to them through a word of
the same head. The other rows keep their place in the document. So BLEU is left out.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from nordwand import pipeline
from nordwand.discourse.policy import Policy
from nordwand.engines.loading import load_engine
from nordwand.evaluation.cases import read_cases
from nordwand.evaluation.rendering import as_text
from nordwand.evaluation.scores import evaluate
from nordwand.evaluation.systems import run_model
from nordwand.evaluation.texts import read_reference
from nordwand.languages.protocol import GERMAN_FRENCH
from nordwand.text.segmentation import cut


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--model", default="fluent")
    arguments = parser.parse_args()
    reference = read_reference(arguments.reference)
    cases = read_cases(arguments.cases, reference)
    rows = {row for case in cases for row in (case.compound_row, case.row)}
    documents, first = [], 0
    for document in reference.documents:
        own = {at for at in range(len(document.segments)) if first + at in rows}
        documents.append(thinned(document, own))
        first += len(document.segments)
    engine = load_engine(arguments.model, source="de", target="fr")
    thin = replace(reference, documents=tuple(documents))
    systems = run_model(thin, engine, [Policy.AUTO], pipeline.Settings(), name=engine.name)
    lines = as_text(evaluate(reference, systems, cases)).splitlines()
    print(*(line for line in lines if "BLEU" not in line and "chrF" not in line), sep="\n")


def thinned(document, rows):
    """A row that has a translation already is not given to the engine."""
    sentences, window = cut(document, "de"), pipeline.Settings().window
    links = [
        (
            link.mention.lemma,
            {sentences[w.sentence].segment for w in (link.antecedent, link.mention)},
        )
        for link in GERMAN_FRENCH.source.find_links([one.text for one in sentences], window=window)
    ]
    heads = {head for head, touched in links if touched & rows}
    needed = rows.union(*(touched for head, touched in links if head in heads))
    segments = (
        segment if at in needed else replace(segment, translation=segment.text)
        for at, segment in enumerate(document.segments)
    )
    return replace(document, segments=tuple(segments))


if __name__ == "__main__":
    main()
