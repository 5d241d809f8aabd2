"""The neural engine: reword, mask, draft, guard, hint, force, unmask, link."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nordwand.engines import masks
from nordwand.engines.amounts import localised
from nordwand.engines.guards import Fault, Kind, find_faults, weight, without_loops
from nordwand.engines.hypotheses import Hypothesis, Pieces
from nordwand.engines.masks import Note, Source
from nordwand.engines.neural import FLUENT
from nordwand.engines.neural.forcing import force
from nordwand.engines.neural.frames import FRAMES, framed, unframed, with_capital
from nordwand.engines.neural.hints import OPEN, around
from nordwand.engines.neural.links import word_links
from nordwand.engines.neural.model import Model, Start, check_device
from nordwand.engines.neural.proof import prove
from nordwand.engines.neural.splitting import LONGEST_SENTENCE, halves, joined, part_of, short_parts
from nordwand.engines.neural.store import Converted, converted_model
from nordwand.engines.neural.support import by_support
from nordwand.engines.protocol import Request, Traits, Translation
from nordwand.engines.rewording import Rewording
from nordwand.engines.splicing import pin_while_met
from nordwand.languages.protocol import Pair
from nordwand.languages.wording import Wording, wording_of
from nordwand.text.spans import Span

_REMEMBERED_DRAFTS = 2048
_WINDOW = 1024  # sentences in work at once, which bounds the memory for their attention
_RETRIES = 2  # how often a faulty sentence, and then a faulty part of it, is cut in two


class _Part(NamedTuple):
    """A sentence, or a stretch of one, with its draft."""

    start: int
    request: Request
    source: Source
    draft: Hypothesis
    faults: list[Fault]

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.source.text))

    def shifted(self, by: int) -> "_Part":
        return self._replace(start=self.start + by)


_Sentence = list[_Part]


def open_engine(
    model: str | Path, *, source: str, target: str, threads: int = 1, device: str = "cpu"
) -> "NeuralEngine":
    check_device(device)
    name = str(model)

    def loaded(converted: Converted) -> Model:
        prompt = converted.family.prompt(name, source, target)
        return Model(converted, prompt, target, threads=threads, device=device)

    def proof(converted: Converted) -> None:
        prove(loaded(converted), name, source, target, is_general=not Path(model).is_dir())

    return NeuralEngine(loaded(converted_model(model, source, target, proof)), name, source, target)


class NeuralEngine:
    def __init__(self, model: Model, name: str, source: str, target: str) -> None:
        self.name = name
        kin = FLUENT if model.is_fluent else ""
        # A network is so much surer of its words that the same change costs three times as much.
        self.traits = Traits(scale=3.0, kin=kin, is_slow=True, paraphrases=True, needs_numbers=True)
        self._pair = Pair(source, target)
        self._model, self._source, self._target = model, wording_of(source), wording_of(target)
        self._drafts: dict[Pieces, Hypothesis] = {}  # oldest first
        self._lock = threading.Lock()

    def translate(self, requests: Sequence[Request]) -> list[Translation]:
        translations: list[Translation] = []
        for at in range(0, len(requests), _WINDOW):
            rewordings = list(map(self._reworded, requests[at : at + _WINDOW]))
            found = self._translate([one.request for one in rewordings])
            translations += map(self._restored, rewordings, found)
        return translations

    def n_best(self, request: Request, count: int) -> list[Translation]:
        """Empty for a sentence that is too long to be translated whole."""
        rewording, reader = self._reworded(request), self._model.reader
        request = rewording.request
        source = self._with_hints(masks.read(request, reader))
        if not source.words or len(source.pieces.pieces) > LONGEST_SENTENCE:
            return []
        (beam,) = self._model.translate([Start(source.pieces)], beam=count)
        ranked = self._ranked(source, beam)
        parts = [_Part(0, request, source, one, self._faults(source, one)) for one in ranked]
        return [self._restored(rewording, one) for one in self._completed(parts)]

    def _reworded(self, request: Request) -> Rewording:
        languages = self._source.language, self._target.language
        return Rewording.of(with_capital(request, self._source), *languages)

    def _restored(self, rewording: Rewording, translation: Translation) -> Translation:
        """`fluent` has a plain typography, and may miss a capital. Protected text keeps its own."""
        translation, request = rewording.restored(translation), rewording.original
        if not self._model.is_fluent:
            return translation
        letters = list(self._target.typeset(translation.text))
        if request.text[:1].isupper() and translation.text.partition(" ")[0].islower():
            letters[0] = letters[0].upper()[0]
        kept = {one.span for one in request.constraints if one.protects(request.text)}
        for source, target in translation.links:
            if source in kept or source.of(request.text) == target.of(translation.text):
                letters[target.start : target.end] = target.of(translation.text)
        return replace(translation, text="".join(letters))

    def _translate(self, requests: list[Request]) -> list[Translation]:
        """A sentence that makes the model recite another is tried in each frame."""
        sentences, frames = self._sentences(requests), [""] * len(requests)
        for frame in FRAMES:
            astray = [at for at, sentence in enumerate(sentences) if _is_unrelated(sentence)]
            retried = self._sentences([framed(requests[at], frame) for at in astray])
            for at, sentence in zip(astray, retried, strict=True):
                if not _is_unrelated(sentence):
                    sentences[at], frames[at] = sentence, frame
        parts = [part for sentence in sentences for part in sentence]
        finished, translations = self._completed(self._hinted(parts)), []
        for request, sentence, frame in zip(requests, sentences, frames, strict=True):
            own = [(part.span, next(finished)) for part in sentence]
            whole = joined(framed(request, frame).text, own, self._target)
            translations.append(unframed(whole, request, frame) if frame else whole)
        return translations

    def _hinted(self, parts: list[_Part]) -> list[_Part]:
        """A draft that lacks a term is made again, with the term written into its source."""
        again = {
            at: hinted
            for at, part in enumerate(parts)
            if (hinted := self._with_hints(part.source)) is not part.source
            and pin_while_met(part.draft, part.source.constraints, self._target)[1]
        }
        retried = self._parts([parts[at].request for at in again], list(again.values()))
        for at, part in zip(again, retried, strict=True):
            if weight(part.faults) <= weight(parts[at].faults):
                parts[at] = part
        return parts

    def _with_hints(self, source: Source) -> Source:
        notes = [
            Note(one.span, *around(one.lemma or one.forms[0]))
            for one in source.constraints
            if self._model.is_fluent
            if one.lemma or not self._target.is_function_word(one.forms[0])
        ]
        return masks.with_notes(source, self._model.reader, notes) if notes else source

    def _completed(self, parts: list[_Part]) -> Iterator[Translation]:
        drafts = [_last_resort(part) for part in parts]
        drafts = force(self._model, [part.source for part in parts], drafts, self._target)
        return map(self._finished, parts, drafts)

    def _sentences(self, requests: Sequence[Request]) -> list[_Sentence]:
        cuts = [short_parts(one, self._model.reader, self._source) for one in requests]
        return self._in_parts(requests, cuts, _RETRIES)

    def _in_parts(
        self, requests: Sequence[Request], cuts: list[list[Span]], retries: int
    ) -> list[_Sentence]:
        """A faulty part is cut again, and stays so if it comes out better."""
        own = zip(requests, cuts, strict=True)
        wholes = self._drafted([part_of(request, span) for request, cut in own for span in cut])
        results: list[_Sentence] = [[whole] for whole in wholes]
        if retries and any(again := [_cut(whole, self._source) for whole in wholes]):
            retried = self._in_parts([whole.request for whole in wholes], again, retries - 1)
            for at, parts in enumerate(retried):
                if parts and sum(weight(part.faults) for part in parts) < weight(wholes[at].faults):
                    results[at] = parts
        rest = iter(results)
        return [[one.shifted(span.start) for span in cut for one in next(rest)] for cut in cuts]

    def _drafted(self, requests: Sequence[Request]) -> list[_Part]:
        """A sentence that loses an amount is translated again with that amount masked."""
        reader, languages = self._model.reader, (self._source.language, self._target.language)
        parts = self._parts(requests, [masks.read(request, reader) for request in requests])
        again = {}
        for at, (_, request, _, _, faults) in enumerate(parts):
            if lost := [span for kind, span in faults if kind is Kind.AMOUNT]:
                amounts = [localised(request.text, span, *languages) for span in lost]
                again[at] = masks.read(request, reader, amounts)
        retried = self._parts([requests[at] for at in again], list(again.values()))
        for at, part in zip(again, retried, strict=True):
            parts[at] = part
        return parts

    def _parts(self, requests: Sequence[Request], sources: list[Source]) -> list[_Part]:
        needed = {one.pieces: one for one in sources if one.words}
        with self._lock:
            drafts = {pieces: self._drafts[pieces] for pieces in needed if pieces in self._drafts}
        missing = [source for pieces, source in needed.items() if pieces not in drafts]
        beams = self._model.translate([Start(source.pieces) for source in missing])
        for source, beam in zip(missing, beams, strict=True):
            drafts[source.pieces] = self._soundest(source, beam)
        with self._lock:
            self._drafts.update(drafts)
            for old in list(islice(self._drafts, max(0, len(self._drafts) - _REMEMBERED_DRAFTS))):
                del self._drafts[old]
        return [
            _Part(0, request, source, draft, self._faults(source, draft))
            if (draft := drafts.get(source.pieces))
            else _Part(0, request, source, masks.copied(source), [])
            for request, source in zip(requests, sources, strict=True)
        ]

    def _soundest(self, source: Source, beam: list[Hypothesis]) -> Hypothesis:
        """The search has found the runners-up anyway, and one of them often lacks the fault."""
        beam = self._ranked(source, beam)
        if not self._faults(source, beam[0]):
            return beam[0]
        return min(beam, key=lambda draft: weight(self._faults(source, draft)))

    def _ranked(self, source: Source, beam: list[Hypothesis]) -> list[Hypothesis]:
        if not self._model.is_fluent:
            return beam
        return by_support(source.text, self._model.as_read(source.pieces), beam, self._pair)

    def _faults(self, source: Source, draft: Hypothesis) -> list[Fault]:
        return find_faults(source, draft, may_recite=self._model.may_recite)

    def _finished(self, part: _Part, draft: Hypothesis) -> Translation:
        score, reader = draft.score, self._model.reader
        if OPEN in part.source.pieces.pieces:  # what the model thinks of it without the hint
            pair = masks.read(part.request, reader).pieces, self._model.writer.cut(draft.text)
            score = sum(self._model.score([pair])[0])
        draft = masks.unmask(draft, part.source.masks)
        if part.request.constraints and part.source.masks and part.source.words:
            free = masks.read(Request(part.source.text), reader)
            copied = {one.span for one in part.request.constraints} - free.masked
            if copied & part.source.masked:  # a label costs less than what it hides
                pair = reader.cut(part.source.text), self._model.writer.cut(draft.text)
                score = sum(self._model.score([pair])[0])
        doubts = tuple(fault.message(part.source.text) for fault in part.faults)
        return Translation(draft.text, word_links(draft, self._source), score, doubts)


def _is_unrelated(sentence: _Sentence) -> bool:
    return all(Kind.UNRELATED in dict(part.faults) for part in sentence)


def _cut(whole: _Part, wording: Wording) -> list[Span]:
    """Cut next to the first fault, or in the middle if it spoils the whole."""
    spans = [span for kind, span in whole.faults if kind is not Kind.CHARACTER]
    if not spans:
        return []
    (start, end), length = spans[0], len(whole.source.text)
    near = start if start > 3 else end if end < length else length // 2
    return halves(whole.request, whole.source, near, wording, anywhere=False)


def _last_resort(part: _Part) -> Hypothesis:
    """Untranslated text is better than none, and a loop is cut to one turn."""
    if part.source.words and not any(char.isalnum() for char in part.draft.text):
        return replace(masks.copied(part.source), score=part.draft.score)
    return without_loops(part.draft) if Kind.LOOP in dict(part.faults) else part.draft
