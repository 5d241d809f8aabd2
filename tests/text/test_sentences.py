import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.text.sentences import sentence_spans

# A bar marks each boundary.
CASES = [
    "Am 3. August ging es z. B. von St. Niklaus zum 2. Lager.|Dann kam Regen.",
    "Es kostet 3 Mio. Franken (Art. 5 Abs. 2 Bst. B).|Peter zahlt.",
    "Es waren 20.|Die anderen blieben zu Hause.",
    "Die Zahl stieg auf 167.|Sie sinkt wieder.",
    "Er ging weg.|Peter blieb.",
    "Wir lesen z. B. Die Zeit und u. a. Romane.",
    "Sie tagt in Bern (25. Oktober), vom 4.-6. September und vom 27.11. - 01.12.2023.",
    "Das Geld (2. Tranche) kommt von der Eidg. Finanzverwaltung, Tel. +41 58 462 21 11.",
    "Sie sagte: «Es schneit.|Kehren wir um!|Sofort.»|Peter nickte.",
    "„Kommst du?“ fragte er.|„Nein.“|»Schade.«|Niemand lachte.",
    "Die Initiative «Es reicht!» (Klimainitiative) kommt vors Volk.",
    "Hallo %1$s, siehe https://example.org/a.B?x=1.|Peter schreibt an a.B@example.org.",
    'Klicke <a title="Hier. Die Karte">dort</a> oder auf {{ Karte. Die }}.',
    "1. Die Anreise",
    "das paket ist angekommen.|ich danke ihnen!|wann kommt der rest?",
    "Über die Brücke.|Öl floss z. B. über den 2. Hügel.|Ärger folgte.",
    "Wort " * 399 + "Ende.",
]
SPELLINGS = {
    "plain": lambda text: text,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "soft hyphens": lambda text: text.replace("ie", "i\xade").replace("ug", "u\xadg"),
}


def sentences(text, language="de"):
    return [span.of(text) for span in sentence_spans(text, language)]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:24])
def test_boundaries(case, spelling):
    expected = SPELLINGS[spelling](case).split("|")
    assert sentences(" ".join(expected)) == expected


def test_other_languages():
    assert sentences("« Il neige. » M. Dupont rentre.", "fr") == [
        "« Il neige. »",
        "M. Dupont rentre.",
    ]
    assert sentences("Mr. Lee fell. We stopped.", "en") == ["Mr. Lee fell.", "We stopped."]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.lists(st.sampled_from([*'.!?«»"(<{ \n\xad3aZ', ". ", "Die"])).map("".join))
def test_spans_are_trimmed_and_cover_every_visible_character(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_a_single_sentence_does_not_load_the_library():
    program = (
        "import sys; from nordwand.text.sentences import sentence_spans;"
        "sentence_spans('Die Wand war steil.', 'de'); sys.exit('yasbd' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
