import pytest

from nordwand import Translator
from nordwand.engines import counts
from nordwand.engines.counts import Counted
from nordwand.engines.protocol import Constraint, Request, Traits, Translation
from nordwand.languages.protocol import language
from nordwand.text.spans import Span, WordLink

GERMAN = language("de")


def test_counts_travel_as_numbers_that_the_text_lacks():
    text = "# von 23 und {count} Wege, %d mal %s Seile, %dh, Seite %d."
    counted = Counted.of(Request(text, (Constraint(Span(0, 1), ("#",)),)), GERMAN)
    assert counted.request == Request("24 von 23 und 25 Wege, 26 mal %s Seile, %dh, Seite %d.")
    restored = counted.restored(Translation("26 fois 25, 24 sur 23"))
    assert restored.text == "%d fois {count}, # sur 23"


def test_links_and_constraints_follow_a_placeholder_of_another_length():
    request = Request("{count} Wege", (Constraint(Span(8, 12), ("voies",)),))
    counted = Counted.of(request, GERMAN)
    assert counted.request == Request("23 Wege", (Constraint(Span(3, 7), ("voies",)),))
    links = WordLink(Span(0, 2), Span(0, 2)), WordLink(Span(3, 7), Span(3, 8))
    restored = counted.restored(Translation("23 voies", links))
    assert [(one.of(request.text), two.of(restored.text)) for one, two in restored.links] == [
        ("{count}", "{count}"),
        ("Wege", "voies"),
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("%d neue Sprachnachricht", "1 neue Sprachnachricht"),
        ("%d neue Sprachnachrichten", "23 neue Sprachnachrichten"),
        ("%d Fehler", "23 Fehler"),
        ("%d Stück", "23 Stück"),
        ("%d Datei von 1 Server", "23 Datei von 1 Server"),
    ],
)
def test_a_singular_is_counted_by_one(text, shown):
    assert Counted.of(Request(text), GERMAN).request.text == shown


def test_a_number_that_comes_back_as_a_word_is_not_used():
    class Spelling:
        name, traits = "spelling", Traits(needs_numbers=True)

        def translate(self, requests):
            return [Translation(one.text.replace("1 ", "une ")) for one in requests]

    found = counts.translate(Spelling(), [Request("%d Datei"), Request("%d Dateien")], GERMAN)
    assert [one.text for one in found] == ["%d Datei", "%d Dateien"]


def test_the_noun_after_a_count_is_translated_as_after_a_number():
    texts = ["%d Berichte", "{{count}} Dateien wurden gelöscht."]
    translator = Translator("builtin")
    numbered = translator.translate_segments(["23 Berichte", "23 Dateien wurden gelöscht."])
    assert list(translator.translate_segments(texts).translations) == [
        translation.replace("23", text.split()[0])
        for text, translation in zip(texts, numbered.translations, strict=True)
    ]
