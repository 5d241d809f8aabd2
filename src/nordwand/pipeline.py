"""sentences → terms → draft → links → decide and redo → segments"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from nordwand.discourse.drafts import Draft
from nordwand.discourse.enforcement import Decision, enforce
from nordwand.discourse.glossary import Glossary, Term
from nordwand.discourse.glossary.applying import draft_with_terms, terms_of
from nordwand.discourse.policy import Policy
from nordwand.discourse.pronouns import enforce_pronouns
from nordwand.engines.protocol import Engine
from nordwand.languages.protocol import GERMAN_FRENCH, Pair
from nordwand.text.documents import Document, Rendition
from nordwand.text.segmentation import Sentence, cut, join

# Short documents share a call to the engine, and memory does not grow with their number.
_SEGMENTS_AT_ONCE = 256


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """With `explains`, links are found and reported even where the policy is off."""

    source: str = "de"
    target: str = "fr"
    policy: Policy = Policy.AUTO
    window: int = 4
    explains: bool = True
    glossary: Glossary | None = None


@dataclass(frozen=True, slots=True)
class Translated:
    """`starts` says where each sentence's final translation begins in its segment's.

    `terms` are each sentence's glossary matches.
    """

    document: Document
    segments: list[Rendition]
    sentences: list[Draft]
    starts: list[int]
    decisions: list[Decision]
    terms: list[list[Term]]
    pair: Pair = GERMAN_FRENCH


def translate(
    documents: Iterable[Document], engine: Engine, settings: Settings, *, overlaps: bool = False
) -> Iterator[Translated]:
    """With `overlaps`, the engine drafts one batch of documents while another is decided."""
    if not overlaps:
        for batch in _batches(documents):
            yield from _translate(batch, engine, settings)
        return
    with ThreadPoolExecutor(2) as executor:
        running: deque[Future[list[Translated]]] = deque()
        for batch in _batches(documents):
            running.append(executor.submit(_translate, batch, engine, settings))
            if len(running) > 2:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()


def _translate(batch: Sequence[Document], engine: Engine, settings: Settings) -> list[Translated]:
    cuts = [cut(document, settings.source) for document in batch]
    sentences = [sentence for document in cuts for sentence in document]
    terms = [terms_of(sentence, settings.glossary) for sentence in sentences]
    drafted = zip(draft_with_terms(engine, sentences, terms), terms, strict=True)
    return [
        _finish(document, own, [next(drafted) for _ in own], engine, settings)
        for document, own in zip(batch, cuts, strict=True)
    ]


def _finish(
    document: Document,
    sentences: Sequence[Sentence],
    drafted: Sequence[tuple[Draft, list[Term]]],
    engine: Engine,
    settings: Settings,
) -> Translated:
    drafts = [one for one, _ in drafted]
    decisions: list[Decision] = []
    pair, policy, window = Pair(settings.source, settings.target), settings.policy, settings.window
    if settings.explains or policy is not Policy.OFF:
        texts = [sentence.text for sentence in sentences]
        links = pair.source.find_links(texts, window=window)
        drafts, decisions = enforce(links, drafts, engine, policy, pair)
        if pronouns := pair.source.find_pronouns(texts, window=window):
            drafts, more = enforce_pronouns(pronouns, drafts, decisions, engine, policy, pair)
            decisions = sorted(decisions + more, key=lambda one: one.link.mention.place)
    renditions = [Rendition(one.translation.text, one.translation.links) for one in drafts]
    segments, starts = join(document, sentences, renditions)
    terms = [own for _, own in drafted]
    return Translated(document, segments, drafts, starts, decisions, terms, pair)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    segments = 0
    for document in documents:
        batch.append(document)
        segments += len(document.segments)
        if segments >= _SEGMENTS_AT_ONCE:
            yield batch
            batch, segments = [], 0
    if batch:
        yield batch
