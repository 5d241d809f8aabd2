"""Reading, through the word links, which noun translates a word."""

from nordwand.discourse.drafts import Draft, Wish, linked
from nordwand.discourse.german_french import listed_noun, noun_for
from nordwand.engines.protocol import Constraint
from nordwand.languages.protocol import GERMAN_FRENCH, Noun, Pair, Proform
from nordwand.text.spans import Span

__all__ = ["cached_noun", "head_of", "noun_for", "proform_for", "wish_for"]


def cached_noun(draft: Draft, word: Span, pair: Pair = GERMAN_FRENCH) -> Noun | None:
    """The noun for a word or, if that is a compound, for its head."""
    sentence, translation = draft.sentence.text, draft.translation
    head = head_of(sentence, word, pair)
    if pair == GERMAN_FRENCH:
        return listed_noun(sentence, translation, word, head)
    return pair.target.head_noun(translation.text, linked(head, translation))


def proform_for(draft: Draft, word: Span, pair: Pair) -> Proform | None:
    return pair.target.proform(draft.translation.text, linked(word, draft.translation))


def head_of(sentence: str, word: Span, pair: Pair = GERMAN_FRENCH) -> Span:
    """A mention can be a compound too, and then only its head is asked for: Nord[wand]."""
    return Span(word.end - len(pair.source.split_compound(word.of(sentence))[-1]), word.end)


def wish_for(noun: Noun, span: Span, pair: Pair, *, is_plural: bool) -> Wish:
    return Wish(Constraint(span, pair.target.forms(noun, is_plural=is_plural)), noun.gender, pair)
