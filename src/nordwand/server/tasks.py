"""The page's two tasks: translating a file, and checking a translation."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from nordwand import formats, pipeline
from nordwand.checker import File, Reading
from nordwand.discourse.glossary import Glossary
from nordwand.errors import InputError
from nordwand.memory import Memory
from nordwand.pipeline import Settings
from nordwand.review.check import Check
from nordwand.review.session import Review, sheet_of
from nordwand.review.sheet import Sheet
from nordwand.server.answers import labelled
from nordwand.server.jobs import Job
from nordwand.server.service import Service
from nordwand.server.uploads import abridged, heard, sentences_in, terms_in
from nordwand.server.workspace import Saved


class Done(NamedTuple):
    """`name` is the upload's, and `output` the download's."""

    name: str
    output: str
    result: Review | Check
    notices: list[str]


def perform(saved: Saved, service: Service, memory: Memory | None, job: Job) -> Done:
    """What is `saved` already is not done again. An uploaded memory goes before `memory`."""
    source, notices = saved.files["file"], list[str]()
    settings, terms = service.settings(None), service.options.terms or {}
    if upload := saved.files.get("glossary"):
        entries = terms_in(upload, service.pair, notices)
        terms = {entry.source: entry.target for entry in entries}
        glossary = Glossary(entries, source=service.source, target=service.target)
        settings = replace(settings, glossary=glossary if entries else None)
    memory = memory or settings.memory
    if upload := saved.files.get("memory"):
        memory = memory or Memory(source=service.source, target=service.target)
        memory = memory.with_pairs(sentences_in(upload, service.pair, notices), upload.name)
    settings = replace(settings, memory=memory, verifies=True)
    result: Review | Check
    with heard() as warnings:
        if saved.task == "check":
            result = _check(saved, terms, settings, service, job, notices)
            output = labelled((result.files[1] or source).name, "fixed", ".txt")
        else:
            sheet = saved.sheet or _translated(source, settings, job)
            result = Review.of(source, sheet, settings, terms, saved.choices)
            output = labelled(formats.translated_name(source.name), service.target, ".txt")
    return Done(source.name, output, result, abridged(notices + warnings))


def _translated(upload: File, settings: Settings, job: Job) -> Sheet:
    file = formats.parse(upload.data, upload.name, source=settings.source, target=settings.target)
    segments = [segment for document in file.documents for segment in document.segments]
    if not any(segment.text.strip() for segment in segments):
        raise InputError(f"{upload.name} has no text to translate.")
    job.expected_characters = sum(len(one.text) for one in segments if one.translation is None)
    return sheet_of(
        file, list(pipeline.translate(file.documents, job, settings)), job.name, settings
    )


def _check(
    saved: Saved,
    terms: Mapping[str, str],
    settings: Settings,
    service: Service,
    job: Job,
    notices: list[str],
) -> Check:
    checker = service.checker(terms, memory=settings.memory)
    source, translation = saved.files["file"], saved.files.get("translation")
    if translation and checker.is_translated(source, Reading()):
        notices.append(f"{source.name} has its own translations, so only those were checked.")
        translation = None
    with job.stopped.interrupting():
        findings = checker.check_file(source, translation)
    return Check(checker, (source, translation), settings.pair, len(terms), findings, saved.choices)
