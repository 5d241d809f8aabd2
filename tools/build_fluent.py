"""Rebuild the built-in neural model, in three steps that may run on different machines.

python tools/build_fluent.py prepare WORK DATA STRINGS BUILTIN_WORK
python tools/build_fluent.py train WORK [--threads 2] [--device cuda]
python tools/build_fluent.py pack WORK

The arguments of `prepare` after WORK are those of `build_model.py`, which comes first. Training
resumes after a kill.
"""

import argparse
import logging
import math
import random
from collections.abc import Iterator
from pathlib import Path

import fluent_corpus
import fluent_drafts
import torch
from fluent_corpus import Example
from fluent_drafts import FOLDS
from fluent_vocabulary import PIECES, with_vocabulary, write_vocabulary
from sentencepiece import SentencePieceProcessor
from transformers import T5ForConditionalGeneration

from nordwand.engines.neural import FLUENT, FLUENT_FOLDER
from nordwand.engines.neural.drafting import plain_request
from nordwand.engines.neural.families import read_family
from nordwand.engines.neural.hints import DRAFT
from nordwand.engines.neural.store import write_converted
from nordwand.engines.neural.training.batches import Batches
from nordwand.engines.neural.training.lessons import Teacher
from nordwand.engines.neural.training.loop import Schedule, fit
from nordwand.engines.neural.training.restoring import add_tokenizer
from nordwand.engines.protocol import Engine
from nordwand.languages.protocol import GERMAN_FRENCH

BASE = "google-t5/t5-small"
HELD_OUT = 300
# The shares of sentences that are shown with hints, with masks, and without their final stop.
HINTED, MASKED, UNFINISHED = 0.09, 0.04, 0.03
LONGEST_LESSON = 170  # characters; short sentences have the surer links
BATCH_PIECES = {"cpu": 3_500, "cuda": 20_000}
RATE = 2e-3


def prepare(work: Path, data: Path, strings: Path, builtin_work: Path) -> None:
    folded, latest, plain = fluent_corpus.examples(data, strings)
    dice = random.Random(0)
    sample = (one for one in (*folded, *latest, *plain) if dice.random() < one.weight)
    write_vocabulary(BASE, (side for one in sample for side in one[1:]), work / "start")
    with_vocabulary(BASE, work / "start").save_pretrained(work / "start")
    engine_without = fluent_drafts.engines(data, strings, builtin_work)
    for fold in range(FOLDS):
        if not (file := work / f"drafted-{fold}.tsv").exists():
            own = [one for one in folded if fluent_drafts.fold_of(one.german) == fold]
            write(file, with_drafts(own, engine_without(fold), seed=fold))
    if not (file := work / "drafted-latest.tsv").exists():
        engine = fluent_drafts.earlier_engine(data, builtin_work, fluent_corpus.LATEST_PRESS)
        write(file, with_drafts(latest, engine, seed=FOLDS))
    examples = [
        Example(float(weight), *sides)
        for file in sorted(work.glob("drafted-*.tsv"))
        for weight, *sides in fluent_corpus.rows(file)
    ]
    dice.shuffle(examples)
    held_out = {one.french: one._replace(weight=1) for one in examples[:HELD_OUT]}
    write(work / "held-out.tsv", list(held_out.values()))
    write(work / "examples.tsv", [e for e in (*examples, *plain) if e.french not in held_out])


def with_drafts(examples: list[Example], engine: Engine, seed: int) -> list[Example]:
    teacher, dice = Teacher(GERMAN_FRENCH, seed), random.Random(seed)
    own = [shown for one in examples for shown in showings(one, teacher, dice)]
    drafts = engine.translate([plain_request(one.german)[0] for one in own])
    return [
        one._replace(german=f"{one.german} {DRAFT} {draft.text}")
        for one, draft in zip(own, drafts, strict=True)
    ]


def showings(one: Example, teacher: Teacher, dice: random.Random) -> Iterator[Example]:
    """A pair that is seen more than once is seen in another guise each time."""
    weight, german, french = one
    for _ in range(count := math.ceil(weight)):
        shown, lot = (german, french), dice.random()
        if "ß" not in french and dice.random() < 0.3:  # as the Swiss spell
            shown = german.replace("ß", "ss"), french
        if len(german) <= LONGEST_LESSON and lot < HINTED + MASKED:
            shown = (teacher.with_hints if lot < HINTED else teacher.with_masks)(*shown)
        elif len(german) < 80 and german[-1] == french[-1] == "." and lot > 1 - UNFINISHED:
            shown = shown[0][:-1], french[:-1]
        yield Example(weight / count, *shown)


def train(work: Path, epochs: float, threads: int, device: str) -> None:
    torch.set_num_threads(threads)
    dropout = 0.1 if epochs > 3 else 0.0  # it pays only where pairs come many times
    model = T5ForConditionalGeneration.from_pretrained(work / "start", dropout_rate=dropout)
    dealt, held_out = (batches(work, name, device) for name in ("examples.tsv", "held-out.tsv"))
    schedule = Schedule(seconds=math.inf, epochs=epochs, rate=RATE, checkpoint_seconds=300)
    done = fit(model.to(device), dealt, held_out, schedule, work / "checkpoint.safetensors")
    logging.info("%s", done)
    model.save_pretrained(work / "trained")


def pack(work: Path) -> None:
    add_tokenizer(work / "start" / PIECES, trained := work / "trained")
    write_converted(FLUENT, trained, read_family(trained, FLUENT), FLUENT_FOLDER)


def batches(work: Path, name: str, device: str) -> Batches:
    cutter = SentencePieceProcessor(model_file=str(work / "start" / PIECES))
    weights, *sides = zip(*fluent_corpus.rows(work / name), strict=True)
    sources, targets = (cutter.encode(list(side), add_eos=True) for side in sides)
    return Batches(sources, targets, BATCH_PIECES[device], list(map(float, weights)))


def write(file: Path, examples: list[Example]) -> None:
    file.write_text("".join(f"{w:.2f}\t{de}\t{fr}\n" for w, de, fr in examples), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    for step, paths in ((prepare, ["data", "strings", "builtin_work"]), (pack, []), (train, [])):
        options = steps.add_parser(step.__name__)
        options.set_defaults(step=step)
        for name in ("work", *paths):
            options.add_argument(name, type=Path)
    options.add_argument("--epochs", type=float, default=1.2)
    options.add_argument("--threads", type=int, default=1)
    options.add_argument("--device", choices=BATCH_PIECES, default="cpu")
    arguments = vars(parser.parse_args())
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    arguments.pop("step")(**arguments)


if __name__ == "__main__":
    main()
