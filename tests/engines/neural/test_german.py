import pytest

from nordwand.engines.neural.german import declensions, preposition_in
from nordwand.text.edits import Rewrite
from nordwand.text.spans import Span


@pytest.mark.parametrize(
    ("before", "old", "forms", "expected"),
    [
        ("vom ", "Gesicht", "Wand/Wände/Wänden", {"von der Wand"}),
        ("Zur ", "Schule", "Gipfel", {"Zum Gipfel"}),
        ("an der ", "Wand", "Fels", {"an des Fels", "an dem Fels", "am Fels"}),
        ("eines kleinen ", "Hauses", "Hütte", {"einer kleinen Hütte"}),
        ("Ein sehr altes, schönes ", "Haus", "Hütte", {"Eine sehr alte, schöne Hütte"}),
        ("Diese neue ", "Lampe", "Tisch", {"Dieser neue Tisch", "Diesen neuen Tisch"}),
        ("mit den ", "Gesichtern", "Wand/Wände/Wänden", {"mit den Wänden"}),
        ("mit eurem ", "Wagen", "Kutsche", {"mit eurer Kutsche"}),
        ("in demselben ", "Haus", "Berghütte", {"in derselben Berghütte"}),
        ("eine von der Stadt geführte ", "Schule", "Team", {"ein von der Stadt geführtes Team"}),
        ("im Berner ", "Haus", "Hütte", {"in der Berner Hütte"}),
        ("mit kaltem ", "Wasser", "Milch", {"mit kaltem Milch", "mit kalter Milch"}),
        ("Der Mann trinkt ", "Wasser", "Milch", {"Der Mann trinkt Milch"}),
        ("dem ", "Büro", "Amt für Umwelt", {"dem Amt für Umwelt"}),
        ("vom ", "Gesicht", "Xqz", {"vom Xqz", "von der Xqz"}),
    ],
)
def test_declensions_to_choose_from(before, old, forms, expected):
    choices = declensions(before, old, forms.split("/"))
    phrases = {Rewrite.of(before, Span(0, 0), edits).text + form for form, edits in choices}
    assert phrases == expected


@pytest.mark.parametrize(
    ("word", "preposition"), [("damit", "mit"), ("Darauf", "auf"), ("das", ""), ("dann", "")]
)
def test_pronominal_adverbs(word, preposition):
    assert preposition_in(word) == preposition
