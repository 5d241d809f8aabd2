"""sentences → recall → draft, with word links → link → decide → verify → segments"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise

from nordwand.checks.findings import Finding
from nordwand.checks.verification import Verifier
from nordwand.discourse.address import with_reader_addressed
from nordwand.discourse.drafts import Draft, Origin, with_links
from nordwand.discourse.enforcement import Decision, enforce
from nordwand.discourse.glossary import Glossary, Term
from nordwand.discourse.glossary.applying import draft_with_terms, terms_of
from nordwand.discourse.policy import Policy
from nordwand.discourse.pronouns import enforce_pronouns
from nordwand.engines.protocol import Engine, traits_of
from nordwand.languages.protocol import Pair
from nordwand.memory import Memory
from nordwand.memory.recall import recall
from nordwand.text.documents import Document, Rendition
from nordwand.text.messages import with_whole_branches
from nordwand.text.segmentation import cut, join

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
    verifies: bool = field(default=True, repr=False)  # see `Job.recipe`
    glossary: Glossary | None = None
    memory: Memory | None = field(default=None, repr=False)

    @property
    def pair(self) -> Pair:
        return Pair(self.source, self.target)


@dataclass(frozen=True, slots=True)
class Translated:
    """`starts` says where each sentence's final translation begins in its segment's.

    `terms` are each sentence's glossary matches, and `findings` what the rules still doubt.
    `drafts` are the sentences as they were before any link was decided.
    """

    document: Document
    segments: list[Rendition]
    sentences: list[Draft]
    starts: list[int]
    decisions: list[Decision]
    terms: list[list[Term]]
    pair: Pair
    findings: list[Finding]
    drafts: list[Draft]


def translate(
    documents: Iterable[Document], engine: Engine, settings: Settings, *, overlaps: bool = False
) -> Iterator[Translated]:
    """With `overlaps`, the engine drafts one batch of documents while another is decided."""
    if not overlaps:
        for batch in batches(documents):
            yield from _translate(batch, engine, settings)
        return
    with ThreadPoolExecutor(2) as executor:
        running: deque[Future[list[Translated]]] = deque()
        for batch in batches(documents):
            running.append(executor.submit(_translate, batch, engine, settings))
            if len(running) > 2:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()


def _translate(batch: Sequence[Document], engine: Engine, settings: Settings) -> list[Translated]:
    """All documents are drafted at once, and each is decided on its own."""
    context = traits_of(engine).context
    batch = [with_whole_branches(document, settings.target) for document in batch]
    cuts = [cut(document, settings.source, context=context) for document in batch]
    if memory := settings.memory:
        cuts = [recall(document, own, memory) for document, own in zip(batch, cuts, strict=True)]
    sentences = list(chain(*cuts))
    terms = [terms_of(sentence, settings.glossary) for sentence in sentences]
    drafts = draft_with_terms(engine, sentences, terms, settings.pair)
    ends = pairwise(accumulate(map(len, cuts), initial=0))
    return [
        _finish(document, drafts[start:end], terms[start:end], engine, settings)
        for document, (start, end) in zip(batch, ends, strict=True)
    ]


def _finish(
    document: Document,
    drafts: list[Draft],
    terms: list[list[Term]],
    engine: Engine,
    settings: Settings,
) -> Translated:
    drafts = [_linked(one, document, settings.pair) for one in drafts]
    first = with_reader_addressed(drafts, engine, settings.pair)
    drafts, decisions = _decide(first, engine, settings)
    findings: list[Finding] = []
    if settings.verifies:
        drafts, findings = Verifier(document, engine, settings.pair).verify(drafts, decisions)
    sentences, renditions = [one.sentence for one in drafts], [one.rendition for one in drafts]
    segments, starts = join(document, sentences, renditions)
    return Translated(
        document, segments, drafts, starts, decisions, terms, settings.pair, findings, first
    )


def _linked(draft: Draft, document: Document, pair: Pair) -> Draft:
    """Word links put this document's markup into a memory's sentence, and find its terms."""
    needs_links = draft.wishes or document.segments[draft.sentence.segment].has_markup
    return with_links(draft, pair) if draft.origin is Origin.MEMORY and needs_links else draft


def _decide(
    drafts: list[Draft], engine: Engine, settings: Settings
) -> tuple[list[Draft], list[Decision]]:
    """Heads come first, since a pronoun takes the gender of the final noun."""
    pair, policy, window = settings.pair, settings.policy, settings.window
    if not pair.has_grammar or (policy is Policy.OFF and not settings.explains):
        return drafts, []
    texts = [one.sentence.text for one in drafts]
    links = pair.source.find_links(texts, window=window)
    drafts, heads = enforce(links, drafts, engine, policy, pair)
    pronouns = pair.source.find_pronouns(texts, window=window)
    drafts, more = enforce_pronouns(pronouns, drafts, heads, engine, policy, pair)
    return drafts, sorted(heads + more, key=lambda one: one.link.mention.place)


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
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
