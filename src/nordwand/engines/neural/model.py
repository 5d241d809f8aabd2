"""The calls to CTranslate2: beam search from a given start, and scores for given text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import ctranslate2
import numpy as np

from nordwand.engines.hypotheses import Hypothesis, Pieces
from nordwand.engines.neural.drafting import drafter
from nordwand.engines.neural.families import Prompt
from nordwand.engines.neural.pieces import END, Cutter, join
from nordwand.engines.neural.store import Converted, damaged
from nordwand.engines.neural.unknowns import spell_unknowns
from nordwand.errors import ModelError
from nordwand.languages.wording import wording_of

BEAM = 4
BATCH_PIECES = {"cpu": 512, "cuda": 4096}
_SPARE_PIECES = 20  # beyond twice the source's, before the search is stopped
LONGEST = 500  # Marian has 512 positions


class Start(NamedTuple):
    """A source, and the beginning that its translation must have, with its log probability."""

    source: Pieces
    prefix: Pieces = Pieces("", (), ())
    score: float = 0.0


class Model:
    """Several threads may call it at once: CTranslate2 queues their batches."""

    def __init__(
        self, converted: Converted, prompt: Prompt, target: str, *, threads: int, device: str
    ) -> None:
        folder, family = converted.folder, converted.family
        try:
            self.reader = Cutter(folder / family.source_pieces)
            self.writer = Cutter(folder / family.target_pieces)
            self._translator = ctranslate2.Translator(
                str(folder),
                device=device,
                compute_type="auto",
                inter_threads=threads if device == "cpu" else 1,
                intra_threads=1,
            )
            if device == "cuda":  # cuBLAS is looked for only at the first computation
                self._translator.translate_batch([[END]], max_decoding_length=1)
        except (OSError, RuntimeError, ValueError) as error:
            if re.search(r"(?i)cuda|cublas|cudnn", str(error)):
                raise _no_gpu(str(error)) from error
            raise damaged(folder) from error
        self._prompt, self._lag, self._target = prompt, converted.lag, wording_of(target)
        self.is_fluent = self.reader.has_marks  # the built-in model, or one trained from it
        self.may_recite = family.may_recite and not self.is_fluent
        self._drafted = drafter(self.reader)
        # A draft doubles what is read, and the memory with it.
        self._batch_pieces = BATCH_PIECES[device] // (2 if self.is_fluent else 1)

    def translate(self, starts: Sequence[Start], beam: int = BEAM) -> list[list[Hypothesis]]:
        """The translations in the last beam of each, best first."""
        pending: dict[int, Any] = {}
        for batch in self._batches([len(start.source.pieces) for start in starts]):
            chosen = [starts[index] for index in batch]
            limit = max(len(start.prefix.pieces) + 2 * len(start.source.pieces) for start in chosen)
            results = self._translator.translate_batch(
                [self._input(start.source) for start in chosen],
                [[*self._prompt.target, *start.prefix.pieces] for start in chosen],
                asynchronous=True,
                max_input_length=LONGEST,
                beam_size=beam,
                num_hypotheses=beam,
                # With a penalty, the search stops once four translations have ended, even if its
                # best one has not. So it runs without, and `_drafts` allows for length.
                length_penalty=0,
                max_decoding_length=min(limit + _SPARE_PIECES, LONGEST),
                return_scores=True,
                return_attention=True,
                return_end_token=True,
            )
            pending.update(zip(batch, results, strict=True))
        return [self._drafts(start, pending.pop(at).result()) for at, start in enumerate(starts)]

    def score(self, pairs: Sequence[tuple[Pieces, Pieces]]) -> list[list[float]]:
        """The log probability of each piece of each target, and last that of its end."""
        results = self._translator.score_batch(
            [self._input(source) for source, _ in pairs],
            [[*self._prompt.target, *target.pieces] for _, target in pairs],
            max_batch_size=self._batch_pieces,
            batch_type="tokens",
            max_input_length=LONGEST,
        )
        return [result.log_probs[len(self._prompt.target) :] for result in results]

    def as_read(self, source: Pieces) -> str:
        return join("", list(self._drafted(source.pieces).pieces))[0]

    def _batches(self, lengths: list[int]) -> Iterator[list[int]]:
        """Sentences of like length go together, so each batch can have a tight length limit."""
        batch: list[int] = []
        for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
            batch.append(index)
            if len(batch) * (lengths[batch[0]] + len(self._prompt.source)) >= self._batch_pieces:
                yield batch
                batch = []
        if batch:
            yield batch

    def _input(self, source: Pieces) -> list[str]:
        return [*self._prompt.source, *self._drafted(source.pieces).pieces, END]

    def _drafts(self, start: Start, result: Any) -> list[Hypothesis]:
        hypotheses = zip(result.hypotheses, result.attention, result.scores, strict=True)
        ranked = sorted(hypotheses, key=lambda one: -one[2] / len(one[0]))
        return [self._draft(start, *hypothesis) for hypothesis in ranked]

    def _draft(
        self, start: Start, written: list[str], steps: list[list[float]], score: float
    ) -> Hypothesis:
        is_finished = written[-1] == END
        first, last = len(self._prompt.target), len(written) - is_finished
        text, new_spans = join(start.prefix.text, written[first + len(start.prefix.pieces) : last])
        spans = (*start.prefix.spans, *new_spans)
        visible = [place for place, span in enumerate(spans) if span.start < span.end]
        rows = [min(first + place + self._lag, len(steps) - 1) for place in visible]
        attention = np.array(steps, dtype=np.float32)[rows, len(self._prompt.source) : -1]
        attention = self._drafted(start.source.pieces).on_source(attention)
        draft = Hypothesis(
            start.source,
            text.rstrip(),
            tuple(spans[place] for place in visible),
            attention,
            start.score + score,  # CTranslate2 leaves the prefix out
            is_finished,
        )
        return spell_unknowns(draft, self.writer, self._target)


def check_device(device: str) -> None:
    if device not in BATCH_PIECES:
        raise ModelError(f"There is no device {device}. Use cpu or cuda.")
    if device == "cuda" and not ctranslate2.get_cuda_device_count():
        raise _no_gpu("none was found")


def _no_gpu(cause: str) -> ModelError:
    return ModelError(
        f"No CUDA GPU can be used: {cause}. "
        "Check its driver and CUDA 12's cuBLAS, or use --device cpu."
    )
