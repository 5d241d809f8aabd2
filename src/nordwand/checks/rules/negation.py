"""A negation is lost or added.

One side states more negations than the other. That is right where the other side implies one
(*nicht zulässig*, *interdit*) or is worded freely, so the signs of both are weighed.
"""

import re
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from nordwand.checks.counterparts import PLAIN, Side, counterparts, distance, share_translated
from nordwand.checks.findings import Severity
from nordwand.checks.passages import SentencePair
from nordwand.checks.prefixes import reversals
from nordwand.checks.protocol import Bitext, Fault, Mark, Rule, in_both
from nordwand.checks.suspicion import Signs, suspicion
from nordwand.languages.facts import Force
from nordwand.languages.protocol import Language, Pair
from nordwand.text.marks import DOUBLE_QUOTES
from nordwand.text.phrases import Words, words_of
from nordwand.text.spans import Span

_NEAR = 25  # characters between an implied negation and the place where the stated one belongs
_SURE = 0.1  # the strength of a translation that hardly ever is chance
_CLAUSE_END = re.compile(r"[,;:()]|[.!?]\s")
_MOST = 10  # negations of one sentence that are weighed
_BESIDE = 6  # characters between a negation and its word: pas de
_EXCUSES = Force.LOOSE, Force.IMPLIED, Force.HINTED

_Negations = dict[Force, list[Span]]


class Surplus(NamedTuple):
    """A negation that only one side states."""

    span: Span
    is_lost: bool
    signs: Signs
    is_weak: bool  # *ohne*, before a word that has no plain translation

    @property
    def kind(self) -> str:
        return "lost negation" if self.is_lost else "added negation"


def check(document: Bitext) -> Iterator[Fault]:
    for _, pair in document.translated():
        for one in surpluses(pair, document.languages):
            if not one.is_weak and suspicion(one.kind, document.languages, one.signs) > 0:
                yield _fault(pair, one, Severity.WARNING)
            elif document.is_literal or not any(one.signs[name] for name in ("loose", "implied")):
                yield _fault(pair, one, Severity.NOTE)
        for old, new in reversals(pair, document.languages):
            said, says = old.of(pair.source.text), new.of(pair.target.text)
            message = f"“{said}” has become “{says}”, and only one of them is negative."
            yield Fault(
                Severity.WARNING, Mark(pair, old, new), message, "Say what the source says."
            )


def surpluses(pair: SentencePair, languages: Pair) -> Iterator[Surplus]:
    """Those that no word in their place accounts for."""
    source, target = _compared(pair, languages)
    if len(source[Force.STATED]) == len(target[Force.STATED]):
        return
    is_lost = len(source[Force.STATED]) > len(target[Force.STATED])
    order = 1 if is_lost else -1
    (rich, poor), (own, other) = (source, target)[::order], counterparts(pair, languages)[::order]
    met = own.nearest(rich[Force.STATED], poor[Force.STATED])
    unmet = [span for span in rich[Force.STATED] if span not in met][:_MOST]
    excuses, text = _excuses(unmet, rich, poor, own, other), pair[not is_lost].text
    for span in unmet:
        signs = _wording(span, text, own, other)
        for force, gaps in excuses.items():
            signs[force.value] = span in gaps
            signs[f"{force.value} nearby"] = span in gaps and gaps[span] <= _NEAR
            signs[f"{force.value} for another"] = _is_near(own, span, poor[force])
        # nicht A und nicht B, pas A ou B
        signs["negated nearby"] = _is_near(own, span, poor[Force.STATED])
        is_replaced = signs["implied nearby"] and not _keeps_its_word(own, span, poor)
        if not signs.pop("loose nearby") and not is_replaced:
            is_weak = _is_privative(span.of(text), languages.languages[not is_lost])
            yield Surplus(span, is_lost, signs, is_weak and signs["next word kept"] < 1)


def _compared(pair: SentencePair, languages: Pair) -> list[_Negations]:
    """The negations of both sides, less each *ohne* that has its *sans*."""
    texts = pair.source.text, pair.target.text
    sides = list(map(_negations, texts, texts[::-1], languages.languages))
    privatives = [
        [
            (force, span)
            for force in (Force.STATED, Force.LOOSE)
            for span in side[force]
            if _is_privative(span.of(text), language)
        ]
        for side, text, language in zip(sides, texts, languages.languages, strict=True)
    ]
    for partners in zip(*privatives, strict=False):
        for side, (force, span) in zip(sides, partners, strict=True):
            side[force].remove(span)
    return sides


def _is_privative(word: str, language: Language) -> bool:
    assert language.facts
    return word.casefold() in language.facts.WORDS.privatives


def _negations(text: str, other: str, language: Language) -> _Negations:
    assert language.facts
    words, last = words_of(text), -3
    found: _Negations = {force: [] for force in Force}
    for first, end, force in language.facts.negations(words):
        is_repeated = first - last == 2 and words[first] == words[last]  # nie, nie!
        is_loose = force is Force.STATED and (is_repeated or _is_quoted(words, first, end, other))
        found[Force.LOOSE if is_loose else force].append(words.span(first, end))
        last = first
    return found


def _is_quoted(words: Words, first: int, end: int, other: str) -> bool:
    """It is in a title that both texts have: Education Cannot Wait, „Das ist kein Spiel“."""
    end = min(end + 1, len(words))
    title, longer = (words.span(start, end).of(words.text) for start in (first, max(first - 1, 0)))
    if " " not in title or title not in other:
        return False
    is_cited = not DOUBLE_QUOTES.isdisjoint(words.text[: words.starts[first]])
    return title.istitle() or (is_cited and longer in other)


def _excuses(
    unmet: list[Span], rich: _Negations, poor: _Negations, own: Side, other: Side
) -> dict[Force, dict[Span, int]]:
    """For each kind of word, the negations that one may stand for, and how far off it is.

    *Interdit* is no excuse where it translates *verboten*, or stands where that does.
    """
    rivals = {
        force: [one for one in rich[force] if not _translates(own, one, poor)]
        for force in (Force.IMPLIED, Force.HINTED)
    }
    claims = [*rich[Force.LOOSE], *rivals[Force.IMPLIED], *unmet]
    placed = own.nearest(
        claims, poor[Force.LOOSE], lambda span, _: _BESIDE * (span not in rich[Force.LOOSE])
    )
    taken = {one for span, (one, gap) in placed.items() if span not in unmet and gap <= _NEAR}
    free = {Force.LOOSE: [one for one in poor[Force.LOOSE] if one not in taken]}
    for force, words in rivals.items():
        left = [one for one in poor[force] if not _translates(other, one, rich)]
        taken = {one for one, gap in own.nearest(words, left).values() if gap <= _NEAR / 2}
        free[force] = [one for one in left if one not in taken]
    return {
        force: {span: gap for span, (_, gap) in own.nearest(unmet, words).items()}
        for force, words in free.items()
    }


def _keeps_its_word(side: Side, negation: Span, others: _Negations) -> bool:
    """Whether the verb or adjective after a negation has a plain translation that implies none."""
    word = next((word for word in side.content if word.span.start >= negation.end), None)
    if not word or word.is_noun or distance(word.span, negation) > _BESIDE:
        return False
    partners, implied = side.partners_of(word.span, _SURE), others[Force.IMPLIED]
    return bool(partners) and all(distance(a, b) > _BESIDE for a in partners for b in implied)


def _translates(side: Side, word: Span, others: _Negations) -> bool:
    """Whether a word that implies a negation has its own counterpart, which states none."""
    partners = side.partners_of(word)
    if any(one.overlaps(other) for one in partners for f in _EXCUSES for other in others[f]):
        return True
    if any(distance(one, other) <= _BESIDE for one in partners for other in others[Force.STATED]):
        return False  # impossible, for nicht möglich
    return bool(side.partners_of(word, _SURE))


def _is_near(side: Side, span: Span, others: list[Span]) -> bool:
    return any(gap <= _NEAR for _, gap in side.nearest([span], others).values())


def _wording(negation: Span, text: str, own: Side, other: Side) -> dict[str, float]:
    """How literal the translation is. A free one has often turned the phrase round."""
    marks = [found.start() for found in _CLAUSE_END.finditer(text)]
    start = max((mark for mark in marks if mark < negation.start), default=0)
    end = min((mark for mark in marks if mark >= negation.end), default=len(text))
    clause = [w for w in own.content if start <= w.span.start < end and w.span.end != negation.end]
    verbs = [word for word in clause if not word.is_noun]  # adjectives and adverbs too
    after = [word for word in clause if word.span.start > negation.start][:1]
    return {
        "next word kept": max((min(word.strength, _SURE) for word in after), default=0) / _SURE,
        "next word lost": any(not word.is_translated for word in after),
        "last verb kept": any(word.strength >= PLAIN for word in verbs[-1:]),
        "verbs kept": min(sum(word.strength >= PLAIN for word in verbs), 2),
        "verbs lost": min(sum(word.strength < PLAIN for word in verbs), 2),
        "clause translated": share_translated(clause),
        "translated back": share_translated(other.content),
        "question": text.rstrip().endswith("?"),
        "unequal lengths": abs(log(own.stretch)),
    }


def _fault(pair: SentencePair, one: Surplus, severity: Severity) -> Fault:
    if one.is_lost:
        message = f"The negation “{one.span.of(pair.source.text)}” is not in the translation."
        return Fault(severity, Mark(pair, one.span), message, "Negate it, unless other words do.")
    message = f"The negation “{one.span.of(pair.target.text)}” is not in the source."
    advice = "Remove it, unless it stands for other words."
    return Fault(severity, Mark(pair, None, one.span), message, advice)


RULE = Rule(
    "negation",
    "A negation is lost or added.",
    check,
    (in_both("facts", "the negations of both languages"),),
    verifies=True,
)
