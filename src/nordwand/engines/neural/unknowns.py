"""Put back the characters that a vocabulary lacks: T5 writes *c<unk>ur* and *<unk>ra*."""

import re

from nordwand.engines.neural.drafts import Draft
from nordwand.engines.neural.pieces import UNKNOWN, Cutter
from nordwand.text.edits import Edit
from nordwand.text.spans import Span

LOST = "\ufffd"
_LETTERS = {"de": "äöüßé", "fr": "àœçëïéèêâîôùûüæÿ"}  # likeliest first
_WORD_SO_FAR = re.compile(r"[^\W\d]*$")
_REST_OF_WORD = re.compile(r"[^\W\d]*")


def spell_unknowns(draft: Draft, writer: Cutter, language: str) -> Draft:
    """From a name in the source, else from the lexicon, else from the mark that it looks at."""
    if UNKNOWN not in draft.text:
        return draft
    for row in range(len(draft.spans)):
        span = draft.spans[row]
        if span.of(draft.text) == UNKNOWN:
            before, after = draft.text[: span.start], draft.text[span.end :]
            seen = draft.source.spans[int(draft.attention[row].argmax())].of(draft.source.text)
            letters = (
                _from_source(draft, before, after, writer)
                or (seen if not writer.knows(seen) and not seen.isalpha() else "")
                or _from_lexicon(before, after, writer, language)
                or (LOST if seen.isalnum() and writer.knows(seen) else seen)
            )
            draft = draft.edited([Edit(span, letters or LOST)])
    return draft


def _from_source(draft: Draft, before: str, after: str, writer: Cutter) -> str:
    """*Mu<unk>oz* has the same neighbours as the unknown letter of *Muñoz*."""
    left, right = _word_around(before, after)
    if not left and not right:
        return ""
    pattern = rf"{re.escape(left[-2:])}(\w+?){re.escape(right[:2])}"
    text = draft.source.text
    for start in range(len(text)):
        found = re.compile(pattern).match(text, start)
        if found and not any(writer.knows(char) for char in found[1]):
            return _whole_run(text, Span(*found.span(1)), writer)
    return ""


def _whole_run(text: str, span: Span, writer: Cutter) -> str:
    """One <unk> stands for all the unknown letters in a row."""
    end = span.end
    while end < len(text) and text[end].isalpha() and not writer.knows(text[end]):
        end += 1
    return text[span.start : end]


def _from_lexicon(before: str, after: str, writer: Cutter, language: str) -> str:
    """The letter that makes the longest known word, so that compounds are served too."""
    left, right = _word_around(before, after)
    opens = not any(char.isalnum() for char in before) or before.rstrip().endswith((".", "!", "?"))
    is_capital = (opens and not left) or (len(left + right) > 1 and (left + right).isupper())
    missing = [
        spellings[0]
        for letter in _LETTERS[language]
        for cases in [(letter.upper(), letter) if is_capital else (letter, letter.upper())]
        if (spellings := [case for case in cases if len(case) == 1 and not writer.knows(case)])
    ]
    for length in range(len(right), 0 if right else -1, -1):
        for letter in missing:
            if _is_word(left + letter + right[:length], language):
                return letter
    return ""


def _word_around(before: str, after: str) -> tuple[str, str]:
    return _WORD_SO_FAR.findall(before[-60:])[0], _REST_OF_WORD.findall(after[:60])[0]


def _is_word(word: str, language: str) -> bool:
    if language == "fr":
        from nordwand.languages.fr.lexicon import readings

        return bool(readings(word))

    from nordwand.languages.de.vocabulary import look_up

    return len(word) > 1 and bool(look_up(word.casefold()).classes)
