"""Measure the neural engine's time against bare CTranslate2, and its constraints.

    python benchmarks/neural.py time NTREX.tsv [--every 5] [--model fluent --from de --to fr]
    python benchmarks/neural.py terms NTREX.tsv [--every 15] [--show]
    python benchmarks/neural.py protected NTREX.tsv [--every 15] [--show]
    python benchmarks/neural.py pronouns CONTRAPRO.jsonl [--every 15] [--show]

Constraints are measured from English to German. `--every N` takes every Nth row.
"""

import argparse
import json
import random
import re
import time
from pathlib import Path

import ctranslate2
import sacrebleu
from sentencepiece import SentencePieceProcessor

from nordwand.engines.loading import load_engine
from nordwand.engines.neural import FLUENT
from nordwand.engines.neural.engine import open_engine
from nordwand.engines.neural.hints import DRAFT
from nordwand.engines.neural.links import word_links
from nordwand.engines.neural.model import BATCH_PIECES, BEAM, Model, Start
from nordwand.engines.neural.pieces import END
from nordwand.engines.neural.store import converted_model
from nordwand.engines.protocol import Constraint, Request
from nordwand.languages.de.nouns import readings
from nordwand.languages.wording import wording_of
from nordwand.text.marks import plain
from nordwand.text.spans import Span

PRONOUNS = {"er": ("er", "ihn", "ihm"), "sie": ("sie", "ihr")}


def main():
    measures = {"time": timing, "terms": terms, "protected": protected, "pronouns": pronouns}
    parser = argparse.ArgumentParser(description="Measure the neural engine.")
    parser.add_argument("measure", choices=measures)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", default="google-t5/t5-base")
    parser.add_argument("--from", dest="source", default="en")
    parser.add_argument("--to", dest="target", default="de")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print each constrained translation")
    arguments = parser.parse_args()
    lines = arguments.corpus.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    engine = open_engine(arguments.model, source=arguments.source, target=arguments.target)
    measures[arguments.measure](engine, lines[:: arguments.every], arguments)


def timing(engine, lines, arguments):
    """The two take turns on blocks of 200 sentences, so that a change of load hits both."""
    sources, references = zip(*(line.split("\t")[1:] for line in lines), strict=True)
    systems = {
        "bare": bare_translator(arguments.model, arguments.source, arguments.target),
        "engine": lambda texts: [one.text for one in engine.translate([*map(Request, texts)])],
    }
    seconds, outputs = dict.fromkeys(systems, 0.0), {name: [] for name in systems}
    for start in range(0, len(sources), 200):
        for name, translate in systems.items():
            started = time.process_time()
            outputs[name] += translate(sources[start : start + 200])
            seconds[name] += time.process_time() - started
    words = sum(len(source.split()) for source in sources)
    print(f"{len(sources)} sentences, {words} words")
    for name in systems:
        print(
            f"{name}: {words / seconds[name]:.0f} words/s, BLEU {bleu(outputs[name], references)}"
        )
    print(f"time ratio: {seconds['engine'] / seconds['bare']:.2f}")


def bare_translator(name, *pair):
    converted = converted_model(name, *pair)
    prompt = converted.family.prompt(name, *pair)
    reader, writer = (
        SentencePieceProcessor(model_file=str(converted.folder / file))
        for file in (converted.family.source_pieces, converted.family.target_pieces)
    )
    translator = ctranslate2.Translator(str(converted.folder), compute_type="auto", intra_threads=1)
    phrase_based = name == FLUENT and load_engine("builtin", source="de", target="fr")

    def translate(texts):
        if phrase_based:
            drafts = phrase_based.translate([*map(Request, texts)])
            texts = [f"{text} {DRAFT} {one.text}" for text, one in zip(texts, drafts, strict=True)]
        results = translator.translate_batch(
            [[*prompt.source, *reader.encode(text, out_type=str), END] for text in texts],
            [list(prompt.target)] * len(texts),
            beam_size=BEAM,
            max_batch_size=BATCH_PIECES["cpu"],
            batch_type="tokens",
        )
        kept = (result.hypotheses[0][len(prompt.target) :] for result in results)
        return [writer.decode([piece for piece in pieces if piece != "<unk>"]) for pieces in kept]

    return translate


def terms(engine, lines, arguments):
    """Up to two nouns a sentence that the reference has and the draft lacks."""
    sources, references = zip(*(line.split("\t")[1:] for line in lines), strict=True)
    drafts = engine.translate([*map(Request, sources)])
    model = open_model(arguments.model)
    starts = [
        Start(model.reader.cut(source), model.writer.cut(reference))
        for source, reference in zip(sources, references, strict=True)
    ]
    requests = []
    for draft, (aligned, *_) in zip(drafts, model.translate(starts), strict=True):
        links = word_links(aligned, wording_of("en"))
        nouns = {
            source: noun
            for source, target in links
            if (noun := target.of(aligned.text)).istitle() and target.start and readings(noun)
            if noun.lower() not in draft.text.lower() and source.end - source.start > 3
            if sum(link.target == target for link in links) == 1
        }
        constraints = [Constraint(span, (noun,)) for span, noun in nouns.items()]
        requests.append(Request(aligned.source.text, tuple(constraints[:2])))
    report(engine, requests, references, arguments.show)


def protected(engine, lines, arguments):
    """One to three words of each sentence, at random, must be copied."""
    chance = random.Random(0)
    sources, references = zip(*(line.split("\t")[1:] for line in lines), strict=True)
    requests = []
    for source in sources:
        words = list(re.finditer(r"\w+(?:['’.,-]\w+)*", source))
        chosen = words[chance.randrange(len(words)) :][: chance.randint(1, 3)]
        span = Span(chosen[0].start(), chosen[-1].end())
        requests.append(Request(source, (Constraint(span, (span.of(source),)),)))
    report(engine, requests, references, arguments.show)


def pronouns(engine, lines, arguments):
    """The only *it* must take the reference's gender. The model chooses the case."""
    requests, references = [], []
    for item in map(json.loads, lines):
        found = list(re.finditer(r"\b[Ii]t\b", item["en"]))
        if len(found) == 1 and item["pronoun"] in PRONOUNS:
            constraint = Constraint(Span(*found[0].span()), PRONOUNS[item["pronoun"]])
            requests.append(Request(item["en"], (constraint,)))
            references.append(item["de"])
    report(engine, requests, references, arguments.show)


def report(engine, requests, references, show):
    drafts = engine.translate([Request(request.text) for request in requests])
    started = time.process_time()
    translations = engine.translate(requests)
    seconds = time.process_time() - started
    met = [
        is_met(constraint, translation)
        for request, translation in zip(requests, translations, strict=True)
        for constraint in request.constraints
    ]
    for request, draft, translation in zip(requests, drafts, translations, strict=True):
        if show and draft.text != translation.text:
            asked = [f"{one.span.of(request.text)}={one.forms[0]}" for one in request.constraints]
            print(*asked, f"\n  {draft.text}\n  {translation.text}")
    before, after = (bleu([one.text for one in run], references) for run in (drafts, translations))
    print(f"{sum(met)} of {len(met)} constraints met in {len(requests)} sentences, {seconds:.0f} s")
    print(f"BLEU {before} free, {after} constrained")


def is_met(constraint, translation):
    """A form is linked to the span, and the word does not go on after it."""
    forms = {form.lower() for form in constraint.forms}
    return any(
        source == constraint.span
        and target.of(translation.text).lower() in forms
        and not translation.text[target.end : target.end + 1].isalpha()
        for source, target in translation.links
    )


def open_model(name):
    converted = converted_model(name, "en", "de")
    prompt = converted.family.prompt(name, "en", "de")
    return Model(converted, prompt, "de", threads=1, device="cpu")


def bleu(outputs, references):
    outputs, references = (list(map(plain, side)) for side in (outputs, references))
    return round(sacrebleu.corpus_bleu(outputs, [references]).score, 1)


if __name__ == "__main__":
    main()
