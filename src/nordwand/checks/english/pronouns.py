"""pronoun-gender: *it* is the lamp, die Lampe, and the translation has *es*."""

import re
from collections.abc import Iterator, Sequence

from nordwand.checks.english.nouns import cased, noun_of, target_of
from nordwand.checks.findings import Severity
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.discourse.drafts import linked
from nordwand.languages.en.source import find_pronouns
from nordwand.languages.links import Candidate
from nordwand.languages.protocol import Gender, Noun, Proform, Target
from nordwand.text.edits import Edit
from nordwand.text.spans import Span
from nordwand.text.tokens import tokenize

_LIKELY = 0.7  # the chance of one gender that makes a finding
_SURE = 0.8  # and a sure repair
_SLIGHT = 0.05  # a candidate with less is not worth the model's time
# Das and cela may stand for anything.
_PERSONAL = re.compile(r"(?i)er|sie|es|ih[mn]|(?:sein|ihr)(?:e[mnrs]?)?|il|elle|le|la")
_CAN_BE_PLURAL = ("sie", "ihr")
# German verbs whose subject is es, whatever the English said: es gibt, hier geht es um.
_IMPERSONAL_VERBS = {
    "gibt|gab|gäbe|hei(?:ss|ß)t|hie(?:ss|ß)": "",
    "geht|ging|handelt|handelte": r"[^,.;:]{0,80}? (?:dar)?um\b",
    "kommt|kam": r"[^,.;:]{0,80}? (?:dar)?auf\b[^,.;:]{0,80}? an\b",
}
_IMPERSONAL = re.compile(
    "|".join(
        rf"\b(?:es (?:{verb})|(?:{verb}) es)\b(?={rest})"
        for verb, rest in _IMPERSONAL_VERBS.items()
    ),
    re.IGNORECASE,
)


def check(document: Bitext) -> Iterator[Fault]:
    pairs, language = [pair for pair in document.pairs if pair.source.text], target_of(document)
    for mention, ranked in find_pronouns([p.source.text for p in pairs], window=document.window):
        pair = pairs[mention.sentence]
        candidates = [one for one in ranked if one.probability >= _SLIGHT and not one.is_pronoun]
        if _chance(candidates) < _LIKELY:
            continue
        before = pairs[min(one.antecedent.sentence for one in candidates) : mention.sentence]
        # The model is asked only if some pronoun of the translation has no noun to stand for.
        orphans = _orphans(language, pair.target.text, [one.target.text for one in before])
        spans = linked(mention.span, document.aligned(pair)) if orphans else ()
        pronoun = next((one for one in orphans if any(map(one.span.overlaps, spans))), None)
        if not pronoun:
            continue
        nouns = {
            one: noun
            for one in candidates
            if (noun := noun_of(document, pairs[one.antecedent.sentence], one.antecedent.span))
            if noun.gender in pronoun.forms and not language.is_plural(noun)
        }
        for likeliest, noun in list(nouns.items())[:1]:
            chance = _chance([one for one in nouns if nouns[one].gender == noun.gender])
            if chance >= _LIKELY and not pronoun.fits(noun.gender):
                own = likeliest.antecedent
                earlier = Mark(pairs[own.sentence], own.span, noun.span)
                mark = Mark(pair, mention.span, pronoun.span)
                yield _fault(document, mark, earlier, pronoun, noun, is_sure=chance >= _SURE)


def _chance(candidates: Sequence[Candidate]) -> float:
    return sum(one.probability for one in candidates)


def _orphans(language: Target, text: str, before: Sequence[str]) -> list[Proform]:
    """The pronouns that fit no noun before them."""
    idioms = [Span(*match.span()) for match in _IMPERSONAL.finditer(text)]
    free = (token.span for token in tokenize(text) if not any(map(token.span.overlaps, idioms)))
    found = (language.proform(text, [span]) for span in free)
    pronouns = [one for one in found if one and one.forms and _PERSONAL.fullmatch(one.lemma)]
    earlier = [noun for one in before for noun in _nouns(language, one)] if pronouns else []
    own = _nouns(language, text) if pronouns else []
    return [
        pronoun
        for pronoun in pronouns
        if not any(
            pronoun.lemma.startswith(_CAN_BE_PLURAL)
            if language.is_plural(noun)
            else pronoun.fits(noun.gender)
            for noun in (*earlier, *(one for one in own if one.span < pronoun.span))
        )
    ]


def _nouns(language: Target, text: str) -> list[Noun]:
    return [noun for token in tokenize(text) if (noun := language.head_noun(text, (token.span,)))]


def _fault(
    document: Bitext, mark: Mark, earlier: Mark, pronoun: Proform, noun: Noun, *, is_sure: bool
) -> Fault:
    text, is_german = mark.pair.target.text, document.languages.codes[1] == "de"
    old, forms = pronoun.span.of(text), pronoun.forms[noun.gender]
    if not is_german or (pronoun.lemma == "es" and old[0].isupper()):
        forms = forms[:1]  # only the subject es can open a sentence
    new = [cased(form, old) for form in forms]
    edits = _edits(document, mark.pair, pronoun.span, new[0], noun.gender) if not new[1:] else ()
    return Fault(
        Severity.WARNING,
        mark,
        f"“{old}” stands for “{noun.span.of(earlier.pair.target.text)}”, and lacks its gender.",
        f"Write “{'” or “'.join(new)}” for “{old}”.",
        edits,
        is_sure and is_german,
        earlier,
    )


def _edits(document: Bitext, pair: Pair, span: Span, new: str, gender: Gender) -> tuple[Edit, ...]:
    """The new pronoun, and the words that agree with it."""
    text, own = pair.target.text, Edit(span, new)
    placed = Span(span.start, span.start + len(new))
    changed = text[: span.start] + new + text[span.end :]
    others = target_of(document).agree(changed, placed, gender=gender).edits
    later = (Edit(s.shifted(-own.growth), word) for s, word in others if s.start >= placed.end)
    return *(edit for edit in others if edit.span.end <= placed.start), own, *later
