"""What stands next to a word, looking through adverbs and quotation marks."""

from nordwand.languages.fr.tagging import Word
from nordwand.languages.fr.word_classes import Tag
from nordwand.text.spans import Span

_EDGE = Word(".", ".", Span(0, 0), Tag.STOP)


def place_before(words: list[Word], place: int, *ignored: Tag) -> int:
    """The place of the last word that is no adverb and has none of these tags, or -1."""
    place -= 1
    while place >= 0 and (words[place].tag is Tag.ADVERB or words[place].tag in ignored):
        place -= 1
    return place


def word_at(words: list[Word], place: int) -> Word:
    """A full stop stands in for what lies outside the sentence."""
    return words[place] if 0 <= place < len(words) else _EDGE


def word_before(words: list[Word], place: int, *ignored: Tag) -> Word:
    return word_at(words, place_before(words, place, *ignored))


def word_after(words: list[Word], place: int) -> Word:
    place += 1
    while word_at(words, place).tag is Tag.ADVERB:
        place += 1
    return word_at(words, place)


def is_abbreviation(words: list[Word], place: int) -> bool:
    """As in *art. 5* and *M. Berset*, whose full stop ends nothing."""
    word = word_at(words, place)
    is_short = len(word.text) <= 3 and word.tag in (Tag.NOUN, Tag.NAME)
    return is_short and place + 2 < len(words) and words[place + 1].text == "."
