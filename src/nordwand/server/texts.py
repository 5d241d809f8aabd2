"""The texts of one request, translated as one document."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from nordwand import formats, pipeline
from nordwand.discourse.drafts import draft
from nordwand.engines.protocol import Engine, Request, Translation
from nordwand.report import record
from nordwand.server import answers
from nordwand.server.bodies import TranslateBody
from nordwand.server.jobs import Job
from nordwand.server.service import AUTO, Service
from nordwand.text.documents import Document, Rendition
from nordwand.text.segmentation import join


def translate_texts(body: TranslateBody, service: Service, job: Job) -> answers.Translation:
    settings = service.settings(body.glossary)
    settings = replace(
        settings, explains=body.links, verifies=settings.verifies or bool(body.findings)
    )
    context, texts = listed(body.context), listed(body.q)
    files = [_parsed(text, body.format, settings) for text in (*context, *texts)]
    document = Document("q", tuple(one for file in files for one in file.documents[0].segments))
    found = service.source_of(body.source, body.target, (one.text for one in document.segments))
    answer = answers.Translation(translated_text=texts)
    others: list[list[str]] = []
    if found.language == settings.source:
        (translated,) = pipeline.translate([document], job, settings)
        answer.translated_text = _rendered(files, translated.segments)[len(context) :]
        for segments in _runners_up(translated, service.engine, body.alternatives):
            others.append(_rendered(files, segments)[len(context) :])
        if body.links:
            own = record(translated)
            answer.links, answer.terms = own.links, own.terms
        if body.links or body.findings:
            answer.segments = _pairs(files, len(context), [one.text for one in translated.segments])
        if body.findings:
            first = sum(len(file.documents[0].segments) for file in files[: len(context)])
            answer.findings = [one for one in translated.findings if one.row >= first]
    else:
        if body.links:
            answer.links, answer.terms, answer.segments = (), (), []
        if body.findings:
            answer.findings, answer.segments = [], []
    alternatives = [
        [text for text in dict.fromkeys(rivals) if text != best]
        for best, *rivals in zip(answer.translated_text, *others, strict=True)
    ]
    is_list = isinstance(body.q, list)
    if not is_list:
        answer.translated_text = answer.translated_text[0]
    if body.alternatives:
        answer.alternatives = alternatives if is_list else alternatives[0]
    if body.source == AUTO:
        answer.detected_language = [found] * len(texts) if is_list else found
    return answer


def listed(texts: str | list[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else texts


def _parsed(text: str, format: str, settings: pipeline.Settings) -> formats.SourceFile:
    """Clients count on getting their line breaks back, so no lines are joined."""
    if format == "text":
        return formats.parse_text(text, lines=True, name="q", language=settings.source)
    data = text.encode("utf-8-sig")  # the mark overrules whatever encoding the markup names
    return formats.parse(data, "q", format="html", source=settings.source, target=settings.target)


def _rendered(files: Sequence[formats.SourceFile], segments: Sequence[Rendition]) -> list[str]:
    rest = iter(segments)
    return [
        file.render([list(islice(rest, len(file.documents[0].segments)))]).decode("utf-8-sig")
        for file in files
    ]


def _pairs(
    files: Sequence[formats.SourceFile], context: int, translations: Sequence[str]
) -> list[answers.SegmentPair]:
    sources = [
        (item if item >= 0 else None, segment.text)
        for item, file in enumerate(files, start=-context)
        for segment in file.documents[0].segments
    ]
    return [
        answers.SegmentPair(item=item, source=source, translation=translation)
        for (item, source), translation in zip(sources, translations, strict=True)
    ]


class _RunnerUp(NamedTuple):
    """An engine that gives each sentence's translation of this rank, or the last that it has."""

    name: str
    n_best: Callable[[Request], list[Translation]]
    rank: int

    def translate(self, requests: Sequence[Request]) -> list[Translation]:
        return [self.n_best(request)[: self.rank + 1][-1] for request in requests]


def _runners_up(
    translated: pipeline.Translated, engine: Engine, count: int
) -> Iterator[list[Rendition]]:
    """Under the same constraints as the best translation, so they keep its terms and changes."""
    if not (count and (search := getattr(engine, "n_best", None))):
        return
    n_best = cache(lambda request: search(request, count + 1) or engine.translate([request]))
    sentences = [one.sentence for one in translated.sentences]
    wishes = [one.wishes for one in translated.sentences]
    for rank in range(1, count + 1):
        drafts = draft(_RunnerUp(engine.name, n_best, rank), sentences, wishes, translated.pair)
        renditions = [Rendition(one.translation.text, one.translation.links) for one in drafts]
        yield join(translated.document, sentences, renditions)[0]
