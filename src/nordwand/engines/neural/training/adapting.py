"""A Marian or T5 model adapted to someone's own translations, from start to finish."""

import hashlib
import logging
import math
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from sacrebleu import corpus_bleu
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from nordwand.engines.neural.drafting import drafter
from nordwand.engines.neural.engine import NeuralEngine
from nordwand.engines.neural.families import Family, read_family
from nordwand.engines.neural.model import Model, check_device
from nordwand.engines.neural.pieces import END, Cutter
from nordwand.engines.neural.store import DESCRIPTION, write_converted
from nordwand.engines.neural.training.bases import TRAINABLE, copy_base, copy_settings
from nordwand.engines.neural.training.batches import Batches
from nordwand.engines.neural.training.lessons import Teacher
from nordwand.engines.neural.training.loop import Schedule, fit
from nordwand.engines.protocol import Request
from nordwand.engines.workplace import WORK, Example, check_free, usable
from nordwand.errors import InputError, ModelError
from nordwand.languages.protocol import Pair
from nordwand.text.marks import plain

_log = logging.getLogger(__name__)

_FEWEST_PAIRS = 20
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 300
_LONGEST = 200  # pieces; memory grows with their square
_BATCH_PIECES = {"cpu": 600, "cuda": 4000}
# A model that knows the pair must not forget it, and one that does not has all to learn.
_RATE, _RATE_FOR_NEW_PAIR = 1e-3, 5e-3
_EPOCHS = 4
_LESSON_SHARE, _MOST_LESSONS = 0.1, 5000


class Outcome(NamedTuple):
    """BLEU on the pairs that were held out."""

    held_out: int
    before: float
    after: float


def adapt(
    examples: Iterable[Example],
    base: str,
    folder: Path,
    pair: Pair,
    *,
    minutes: float = math.inf,
    device: str = "cpu",
    threads: int = 1,
) -> Outcome:
    """Write a converted model to `folder`. Called again with the same input, it resumes."""
    check_free(folder, DESCRIPTION)
    check_device(device)
    learned, held_out = _held_out(usable(examples, "corpus"))
    work = folder / WORK / hashlib.sha256(repr((base, pair, learned)).encode()).hexdigest()[:16]
    torch.set_num_threads(threads)

    def converted_bleu(original: Path, into: Path) -> float:
        converted = write_converted(base, original, family, into)
        model = Model(converted, prompt, pair.target_code, threads=threads, device=device)
        return _bleu(NeuralEngine(model, base, *pair), held_out)

    try:
        knows_pair = copy_base(base, pair, start := work / "start")
        family = read_family(start, base)
        prompt = family.prompt(base, *pair)
        before = converted_bleu(start, work / "converted")
        _log.info("Before training: BLEU %.1f on %d held-out pairs.", before, len(held_out))
        if Cutter(start / family.source_pieces).has_marks:
            learned += _lessons(learned, pair)
        model = _trainable(start).to(device)
        batches = (_batches(one, start, family, pair, device) for one in (learned, held_out))
        seconds, rate = 60 * minutes, _RATE if knows_pair else _RATE_FOR_NEW_PAIR
        schedule = Schedule(seconds=seconds, epochs=_EPOCHS, rate=rate)
        progress = fit(
            model, next(batches), next(batches), schedule, work / "checkpoint.safetensors"
        )
        _log.info(
            "Trained on %s pairs in %.1f minutes.", f"{progress.pairs:,}", progress.seconds / 60
        )
        copy_settings(start, folder / TRAINABLE)
        model.save_pretrained(folder / TRAINABLE)
        after = converted_bleu(folder / TRAINABLE, work / "converted")
        for file in sorted((work / "converted").iterdir(), key=lambda one: one.name == DESCRIPTION):
            file.replace(folder / file.name)
    except OSError as error:
        raise InputError(
            f"{folder} cannot be written: {error.strerror or error}. Mend that, and run the same "
            "command again to resume."
        ) from None
    shutil.rmtree(folder / WORK)
    return Outcome(len(held_out), before, after)


def _held_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """A source is on one side alone, however often the memory has it."""
    distinct = dict(examples)
    if len(distinct) < _FEWEST_PAIRS:
        raise InputError(
            f"The corpus has {len(distinct)} different sentences, and training needs at least "
            f"{_FEWEST_PAIRS}. Add more, or use it with `translate --memory`."
        )
    count = min(int(_HELD_OUT_SHARE * len(distinct)), _MOST_HELD_OUT)
    unseen = dict(Random(0).sample(list(distinct.items()), count))
    return [one for one in dict.fromkeys(examples) if one[0] not in unseen], list(unseen.items())


def _lessons(examples: Sequence[Example], pair: Pair) -> list[Example]:
    """So that the model keeps what it has learned of masks and hints."""
    teacher, count = Teacher(pair), min(int(_LESSON_SHARE * len(examples)), _MOST_LESSONS)
    chosen = Random(0).sample(examples, count)
    return [lesson(*one) for one in chosen for lesson in (teacher.with_hints, teacher.with_masks)]


def _trainable(folder: Path) -> Any:
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype="float32", weights_only=True)
    if model.config.model_type == "marian":  # CTranslate2 takes its padding's vector for zero
        padding = torch.tensor([model.config.pad_token_id])
        embeddings = model.get_input_embeddings().weight
        embeddings.register_hook(lambda slope: slope.index_fill(0, padding.to(slope.device), 0))
    return model


def _batches(
    examples: Sequence[Example], folder: Path, family: Family, pair: Pair, device: str
) -> Batches:
    numbers = AutoTokenizer.from_pretrained(folder).convert_tokens_to_ids
    prompt = family.prompt("", *pair)
    reader, writer = Cutter(folder / family.source_pieces), Cutter(folder / family.target_pieces)
    read = drafter(reader)
    cut = ((reader.cut(source).pieces, writer.cut(target).pieces) for source, target in examples)
    rows = [
        (
            numbers([*prompt.source, *read(source).pieces, END]),
            numbers([*prompt.target, *target, END]),
        )
        for source, target in cut
        if max(len(source), len(target)) <= _LONGEST
    ]
    if not rows:
        raise ModelError(
            "The pairs are too long for a neural model. Cut them with `nordwand align`."
        )
    sources, targets = zip(*rows, strict=True)
    return Batches(sources, targets, _BATCH_PIECES[device])


def _bleu(engine: NeuralEngine, examples: Sequence[Example]) -> float:
    found = engine.translate([Request(source) for source, _ in examples])
    references = [plain(target) for _, target in examples]
    written = [plain(one.text) for one in found]
    return corpus_bleu(written, [references], force=True).score
