"""The phrase-based engine: read, decode, write."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nordwand.engines.phrase.decoder import Decoder, SearchSettings, is_compiled
from nordwand.engines.phrase.model import Model, load
from nordwand.engines.phrase.reader import Reader, Sentence
from nordwand.engines.phrase.writer import Writer
from nordwand.engines.protocol import Request, Translation
from nordwand.text.tokens import Kind

_log = logging.getLogger(__name__)


class PhraseEngine:
    def __init__(
        self, model: Model, name: str, *, threads: int = 1, settings: SearchSettings | None = None
    ) -> None:
        self.name = name
        self._model, self._threads = model, threads
        self._settings = settings or SearchSettings()
        self._reader, self._writer = Reader(model), Writer(model)
        self._local = threading.local()

    def translate(self, requests: Sequence[Request]) -> list[Translation]:
        if requests and not is_compiled():
            _log.info("Compiling the decoder for this machine. This happens once.")
        if self._threads == 1 or len(requests) < 2:
            return list(map(self._translate, requests))
        with ThreadPoolExecutor(self._threads) as executor:
            return list(executor.map(self._translate, requests))

    def n_best(self, request: Request, count: int) -> list[Translation]:
        """Up to `count` translations with different words, best first."""
        sentence = self._reader.read(request)
        if not _has_words(sentence):
            return [Translation(request.text, (), 0.0)]
        derivations = self._decoder().n_best(sentence.problem, count).derivations
        return [self._writer.write(sentence, derivation) for derivation in derivations]

    def _translate(self, request: Request) -> Translation:
        sentence = self._reader.read(request)
        if not _has_words(sentence) and not request.constraints:
            return Translation(request.text, (), 0.0)
        return self._writer.write(sentence, self._decoder().best(sentence.problem))

    def _decoder(self) -> Decoder:
        if not hasattr(self._local, "decoder"):
            model = self._model
            weights = list(model.description.weights.values())
            self._local.decoder = Decoder(model.table, model.ngrams, weights, self._settings)
        decoder: Decoder = self._local.decoder
        return decoder


def _has_words(sentence: Sentence) -> bool:
    return any(token.kind is Kind.WORD for token in sentence.tokens)


def open_engine(model: str | Path, *, threads: int = 1) -> PhraseEngine:
    """`model` is "builtin" or a folder."""
    return PhraseEngine(load(Path(model)), str(model), threads=threads)
