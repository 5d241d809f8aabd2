"""The English pairs: their rules, and what the general ones must know of the languages."""

from nordwand.checks import french_numbers
from nordwand.checks.english import german_numbers, glossary, heads, pronouns
from nordwand.checks.english.cognates import align_sentences
from nordwand.checks.english.linking import Linker
from nordwand.checks.english.measures import equivalents
from nordwand.checks.german_french import GERMAN_FRENCH
from nordwand.checks.protocol import Languages
from nordwand.checks.rules import numbers, omissions, placeholders, untranslated
from nordwand.engines.protocol import Engine
from nordwand.languages.de import vocabulary
from nordwand.languages.de.nouns import fold
from nordwand.languages.en.words import look_up, word_set
from nordwand.languages.fr.lexicon import readings

_FUNCTION_WORDS = word_set("""
    the of and to is are were has have had been be not with from for by at it its he she we you
    they this that these which
""")


def from_english(target: str, engine: Engine) -> Languages:
    linker, is_french = Linker(engine), target == "fr"

    def needs_translation(word: str) -> bool:
        if word.lower() in _FUNCTION_WORDS:
            return True
        is_shared = readings(word) if is_french else vocabulary.look_up(fold(word)).classes
        return len(word) > 2 and not is_shared and look_up(word.lower()) is not None

    return Languages(
        codes=("en", target),
        names=("English", GERMAN_FRENCH.names[is_french]),
        rules={
            "inconsistent-head": heads.check,
            "glossary": glossary.check,
            "pronoun-gender": pronouns.check,
            "number": numbers.check,
            "placeholder": placeholders.check,
            "omission": omissions.check,
            "untranslated": untranslated.check,
        },
        align_sentences=align_sentences,
        word_links=linker.word_links,
        translated_words=linker.translated_words,
        function_words=(_FUNCTION_WORDS, GERMAN_FRENCH.function_words[is_french]),
        needs_translation=needs_translation,
        spelled_numbers=(
            french_numbers.spelled_numbers if is_french else german_numbers.spelled_numbers
        ),
        months=french_numbers.months if is_french else german_numbers.months,
        equivalents=equivalents,
        sample=8,  # each may cost a translation
        least_translated=0.3,
    )
