"""placeholder: a variable, tag or address is lost, changed or invented."""

import re
from collections.abc import Iterator

from nordwand.checks.findings import Severity
from nordwand.checks.passages import Pair, Passage
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.text.edits import Edit
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, tokenize

_SIGN = re.compile(r"[%{<#@$]|\w\.\w|://")
# Entities and smileys are typography, and hashtags are words.
_PROSE = re.compile(r"[&:;].*|#\w+")
_POSITION = re.compile(r"(?<=^%)\d+\$")
_TAG_NAME = re.compile(r"</?[\w:-]+")


def placeholders(passage: Passage) -> list[Span]:
    text, protected = passage.text, passage.protected
    found = [
        token.span
        for token in (tokenize(text) if _SIGN.search(text) else ())
        if token.kind is Kind.CODE
        and not _PROSE.fullmatch(token.text)
        and not any(token.span.overlaps(span) for span in protected)
    ]
    return sorted(found + protected)


def check(document: Bitext) -> Iterator[Fault]:
    for _, pair in document.translated():
        lost, added = _unmatched(pair)
        for span in lost:
            written = span.of(pair.source.text)
            rivals = [one for one in added if _kind(one.of(pair.target.text)) == _kind(written)]
            if rivals:
                added.remove(rivals[0])
                alike = [one for one in lost if _kind(one.of(pair.source.text)) == _kind(written)]
                yield _changed(Mark(pair, span, rivals[0]), len(alike) == len(rivals) == 1)
            else:
                severity = Severity.ERROR if _kind(written) else Severity.WARNING
                message = f"{written} is not in the translation."
                yield Fault(severity, Mark(pair, span), message, f"Put {written} back, unchanged.")
        for span in added:
            # %d'habitants is a percentage that has lost its space.
            if _kind(written := span.of(pair.target.text)) and pair.target.text[span.end :][
                :1
            ] not in ("'", "’"):
                message = f"{written} is in the translation more often than in the source."
                yield Fault(Severity.ERROR, Mark(pair, None, span), message, f"Remove {written}.")


def _unmatched(pair: Pair) -> tuple[list[Span], list[Span]]:
    source, target = pair.source.text, pair.target.text
    added, lost, taken = placeholders(pair.target), [], set()
    for span in placeholders(pair.source):
        written = span.of(source)
        partner = next((one for one in added if _is_same(written, one.of(target))), None)
        if partner:
            added.remove(partner)
            taken.add(partner.start)
        else:
            lost.append(span)
    # What only the source's format protects is ordinary text in the translation.
    for span in [one for one in lost if one in pair.source.protected]:
        places = {found.start() for found in re.finditer(re.escape(span.of(source)), target)}
        if start := sorted(places - taken)[:1]:
            copy = Span(start[0], start[0] + span.end - span.start)
            added = [one for one in added if not one.overlaps(copy)]
            lost.remove(span)
            taken.update(start)
    return lost, added


def _is_same(source: str, target: str) -> bool:
    """A translation may number its arguments to reorder them, and translate a tag's attributes."""
    names = _TAG_NAME.match(source), _TAG_NAME.match(target)
    if names[0] and names[1]:
        return names[0][0] == names[1][0]
    return source in (target, _POSITION.sub("", target))


def _kind(placeholder: str) -> str:
    """Its opening sign, or nothing for an address."""
    return "" if placeholder[0].isalnum() else placeholder[0]


def _changed(mark: Mark, is_only: bool) -> Fault:
    assert mark.source and mark.target
    old, new = mark.source.of(mark.pair.source.text), mark.target.of(mark.pair.target.text)
    edits = (Edit(mark.target, old),)
    if not _kind(old):
        advice = f"Write {old}, unless this is the address of the translated page."
        return Fault(Severity.NOTE, mark, f"The address {old} has become {new}.", advice, edits)
    is_sure = is_only and _kind(old) in "%{$#"
    return Fault(Severity.ERROR, mark, f"{old} has become {new}.", f"Write {old}.", edits, is_sure)
