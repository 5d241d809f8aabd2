import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.formats import parse_text
from nordwand.text.documents import Rendition

PROSE = (
    "Am 3. August stiegen wir z. B. von St. Niklaus über die Nordostwand zum 2. Lager. "
    "Die Wand war vereist – wie fast immer im Sommer – und der Bergführer Peter Imboden "
    "sicherte jeden Schritt. Zwischen Nord- und Südwand lag Nebel. Dann kam Regen, und wir "
    "erreichten die Hütte erst am späten Abend."
)
texts = st.text() | st.lists(
    st.sampled_from([*"\n\n\n \t-.:\xad#ä", "Die", "und", "Wand ", "1. ", "2. ", "- ", "x" * 30])
).map("".join)


def segments(text, **options):
    return [segment.text for segment in parse_text(text, **options).documents[0].segments]


def translated(text, translate, **options):
    file = parse_text(text, **options)
    return file.render(
        [[Rendition(translate(s.text)) for s in file.documents[0].segments]]
    ).decode()


@pytest.mark.parametrize("width", range(34, 101, 2))
def test_wrapped_prose_reads_as_the_unwrapped_text(width):
    assert segments(textwrap.fill(PROSE, width)) == [PROSE]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("über die Nordost-\nwand.", "über die Nordostwand."),
        ("über die Nordost\xad\nwand.", "über die Nordostwand."),
        ("die Nord-\nund Südwand", "die Nord- und Südwand"),
        ("ein deutsch-\nfranzösischer Vertrag", "ein deutsch-französischer Vertrag"),
        ("die rot-\ngrüne Mehrheit", "die rot-grüne Mehrheit"),
        ("ein deutsch-\nsprachiges Land", "ein deutschsprachiges Land"),
        ("das EU-\nProjekt", "das EU-Projekt"),
        ("ein EU-\nweites, 3-\nfaches Verbot", "ein EU-weites, 3-faches Verbot"),
        ("auf www.alpen-\nclub.ch", "auf www.alpen-club.ch"),
        ("Wir sind\n  erst am Abend\n  oben.", "Wir sind erst am Abend oben."),
    ],
)
def test_lines_are_joined(written, expected):
    assert segments(written) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Sie stiegen über die Nordostwand.\nDie Wand war vereist.\nPeter fror.",
        "Eine lange Tour durch die Nordwand des Eigers\nDie Wand war vereist.",
        "Tourenbericht\nPeter und Anna stiegen früh am Morgen in die Wand ein.",
        "Schweizer Alpen-Club, Sektion Bern\nMonbijoustrasse 61\n3000 Bern",
        "Vielen Dank für die schnelle Antwort auf meine Frage.\nViele Grüsse,\nAnna",
        "3. August: Aufstieg\n4. August: Gipfel",
    ],
)
def test_headings_and_whole_lines_keep_their_breaks(text):
    assert segments(text) == text.split("\n")


def test_layout_survives():
    text = (
        "\n# Titel\n\n\n  Mitnehmen:  \n  - ein Seil\n    und Haken\n  - Brot\n\n1. los\n2. heim\n"
    )
    assert translated(text, lambda segment: f"<{segment}>") == (
        "\n# <Titel>\n\n\n  <Mitnehmen:>  \n  - <ein Seil und Haken>\n  - <Brot>\n\n"
        "1. <los>\n2. <heim>\n"
    )


def test_lines_without_words_are_unchanged():
    assert translated("Titel\n \n-\n* * *\n🙂\n", lambda _: "x") == "x\n \n-\n* * *\n🙂\n"


def test_with_lines_every_line_is_a_segment():
    assert segments("die Nord-\r\n\rwand\u2028x\n", lines=True) == ["die Nord-", "", "wand\u2028x"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(texts, st.text())
def test_with_lines_as_many_lines_come_back(text, translation):
    text = text.replace("\r", "")
    assert translated(text, lambda _: translation, lines=True).count("\n") == text.count("\n")


@settings(derandomize=True, deadline=None, max_examples=400)
@given(texts, st.booleans())
def test_only_spaces_and_hyphens_can_be_lost(text, lines):
    def kept(text):
        return [c for c in text if not c.isspace() and c not in "-\u2010\xad\ufeff"]

    assert kept(translated(text, str, lines=lines)) == kept(text)
