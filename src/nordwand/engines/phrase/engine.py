"""The phrase-based engine: read, decode, write."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Semaphore

from nordwand.engines.phrase.builtin import load_builtin
from nordwand.engines.phrase.decoder import Decoder, Derivation, SearchSettings, is_compiled
from nordwand.engines.phrase.model import Model, load
from nordwand.engines.phrase.reader import Reader, Sentence
from nordwand.engines.phrase.singulars import Singulars
from nordwand.engines.phrase.writer import Writer
from nordwand.engines.protocol import Request, Traits, Translation
from nordwand.engines.rewording import Rewording
from nordwand.languages.protocol import language
from nordwand.text.spans import WordLink
from nordwand.text.tokens import Kind

_log = logging.getLogger(__name__)

_SENTENCES_AT_ONCE = 32


class PhraseEngine:
    """However many threads call it, at most `threads` of them search at a time."""

    traits = Traits(covers_source=True, needs_numbers=True)

    def __init__(
        self, model: Model, name: str, *, threads: int = 1, settings: SearchSettings | None = None
    ) -> None:
        self.name = name
        self._model, self._threads = model, threads
        self._settings = settings or SearchSettings()
        self._reader, self._writer = Reader(model), Writer(model)
        self._singulars = Singulars(model)
        description = model.description
        self._languages = (
            language(description.source_language),
            language(description.target_language),
        )
        self._turns = Semaphore(threads)
        self._idle_decoders: defaultdict[int, list[Decoder]] = defaultdict(list)

    def translate(self, requests: Sequence[Request]) -> list[Translation]:
        starts = range(0, len(requests), _SENTENCES_AT_ONCE)
        batches = [requests[start : start + _SENTENCES_AT_ONCE] for start in starts]
        if self._threads == 1 or len(batches) < 2:
            return [one for batch in batches for one in self._translate(batch)]
        with ThreadPoolExecutor(self._threads) as executor:
            return [one for batch in executor.map(self._translate, batches) for one in batch]

    def n_best(self, request: Request, count: int) -> list[Translation]:
        """Up to `count` translations with different words, best first."""
        rewording = Rewording.of(request, *self._languages)
        sentence = self._reader.read(rewording.request)
        if not _has_words(sentence):
            return [rewording.restored(_copied(sentence))]
        with self._decoder(self._model.register_of(sentence.problem.words)) as decoder:
            derivations = decoder.n_best(sentence.problem, count).derivations
        return [rewording.restored(self._writer.write(sentence, one)) for one in derivations]

    def on_threads(self, threads: int) -> "PhraseEngine":
        """It shares this one's model, decoders and remembered words."""
        other = copy(self)
        other._threads, other._turns = threads, Semaphore(threads)
        return other

    def on_one_thread(self) -> "PhraseEngine":
        single = self.on_threads(1)
        single.translate([Request("Test")])  # compiles once, and not in each process
        return single

    def _translate(self, requests: Sequence[Request]) -> list[Translation]:
        rewordings = [Rewording.of(request, *self._languages) for request in requests]
        reworded = [rewording.request for rewording in rewordings]
        found = self._search(reworded)
        held = {
            index: replace(request, constraints=(*request.constraints, *singulars))
            for index, request in enumerate(reworded)
            if (singulars := self._singulars.wanted(request, found[index]))
        }
        for index, again in zip(held, self._search(list(held.values())), strict=True):
            found[index] = again
        return [rewording.restored(one) for rewording, one in zip(rewordings, found, strict=True)]

    def _search(self, requests: Sequence[Request]) -> list[Translation]:
        sentences = [self._reader.read(request) for request in requests]
        by_register: defaultdict[int, list[int]] = defaultdict(list)
        for index, sentence in enumerate(sentences):
            if _has_words(sentence):
                by_register[self._model.register_of(sentence.problem.words)].append(index)
        best: dict[int, Derivation] = {}
        for register, chosen in by_register.items():
            with self._decoder(register) as decoder:
                found = decoder.best([sentences[index].problem for index in chosen])
            best.update(zip(chosen, found, strict=True))
        return [
            self._writer.write(sentence, best[index]) if index in best else _copied(sentence)
            for index, sentence in enumerate(sentences)
        ]

    @contextmanager
    def _decoder(self, register: int) -> Iterator[Decoder]:
        with self._turns:
            idle = self._idle_decoders[register]
            try:
                decoder = idle.pop()
            except IndexError:
                model = self._model.in_register(register)
                weights = list(model.description.weights.values())
                decoder = Decoder(model.table, model.ngrams, weights, self._settings)
            yield decoder
            idle.append(decoder)


def _has_words(sentence: Sentence) -> bool:
    return any(token.kind is Kind.WORD for token in sentence.tokens)


def _copied(sentence: Sentence) -> Translation:
    links = tuple(WordLink(token.span, token.span) for token in sentence.tokens)
    return Translation(sentence.text, links, 0.0)


def open_engine(model: str | Path, *, threads: int = 1) -> PhraseEngine:
    """`model` is "builtin" or a folder."""
    engine = _builtin() if model == "builtin" else PhraseEngine(load(Path(model)), str(model))
    if not is_compiled():
        _log.info("Compiling the decoder for this machine. This happens once, if it can be kept.")
    return engine.on_threads(threads)


@cache
def _builtin() -> PhraseEngine:
    """One for the process, since it also drafts for `fluent` and gives it a second opinion."""
    return PhraseEngine(load_builtin(), "builtin")
