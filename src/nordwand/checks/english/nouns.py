"""Which noun translates an English word, and how to put another in its place."""

import re

from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext
from nordwand.discourse.drafts import linked
from nordwand.languages.de import target as german
from nordwand.languages.de.determiners import DETERMINERS
from nordwand.languages.de.nouns import fold, readings
from nordwand.languages.fr.agreement import replace_noun
from nordwand.languages.protocol import Gender, Noun, Target, target_language
from nordwand.text.edits import Edit
from nordwand.text.spans import Span

_SMALL = 3  # letters of an article or a preposition
_ARTICLE = re.compile(r"\b([Dd](?:er|ie|as|e[mns]|iese[mnrs]?)) $")


def target_of(document: Bitext) -> Target:
    return target_language(document.languages.codes[1])


def noun_of(document: Bitext, pair: Pair, word: Span) -> Noun | None:
    """Nothing for a pronoun or an ellipsis, and where the links do not tell."""
    if not pair.target.text:
        return None
    return target_of(document).head_noun(pair.target.text, linked(word, document.aligned(pair)))


def is_word_for_word(document: Bitext, pair: Pair, word: Span, noun: Noun) -> bool:
    """The noun is all of the word's translation, translates no later word, and is no name."""
    source, target = pair.source.text, pair.target.text
    links = document.aligned(pair).links
    own = {to for of, to in links if of.overlaps(word) and len(to.of(target)) > _SMALL}
    others = (of.of(source) for of, to in links if to == noun.span and of.start >= word.end)
    is_shared = any(len(other) > _SMALL for other in others)
    return own <= {noun.span} and not is_shared and noun.span.of(target).islower()


def renamed(
    document: Bitext, pair: Pair, old: Noun, lemma: str, gender: Gender
) -> tuple[Edit, ...]:
    text = pair.target.text
    if document.languages.codes[1] == "fr":
        return replace_noun(text, old.span, lemma, gender=gender).edits
    return _declined(text, old, lemma, gender, is_plural=target_of(document).is_plural(old))


def _declined(
    text: str, old: Noun, lemma: str, gender: Gender, *, is_plural: bool
) -> tuple[Edit, ...]:
    """A German noun with its article, if each case that they can have gives the same words."""
    if not (article := _ARTICLE.search(text, 0, old.span.start)):
        return ()
    own = DETERMINERS[article[1].lower()]
    before, after = ("pl", "pl") if is_plural else (old.gender, gender)
    cases = {cell.split()[1] for cell in own.cells if cell.split()[0] == before}
    wanted = {f"{after} {case}" for case in cases}
    articles = (w for w, one in DETERMINERS.items() if one.kind is own.kind and wanted <= one.cells)
    forms = (
        form
        for form in german.inflected(lemma, gender, is_plural=is_plural)
        if any(
            cases <= one.cases and (one.number == "pl") == is_plural
            for one in readings(form)
            if fold(one.lemma) == fold(lemma)
        )
    )
    new, form = next(articles, None), next(forms, None)
    if not (cases and new and form):
        return ()
    return Edit(Span(*article.span(1)), cased(new, article[1])), Edit(old.span, form)


def cased(word: str, model: str) -> str:
    return word.capitalize() if model[0].isupper() else word
