import pytest
from formats import samples
from formats.engines import saying, shouting, texts, translated

from nordwand.errors import InputError


def cues(*lines, pause=0):
    return "\n".join(
        f"{n}\n00:00:{n * (1 + pause):02},000 --> 00:00:{n * (1 + pause):02},900\n{text}\n"
        for n, text in enumerate(lines, 1)
    )


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (samples.SRT, ["Wir brechen morgen um vier Uhr früh zur Hütte auf.", "Schön?", "Ja."]),
        (samples.VTT, ["Brot & Käse für die grosse Tour."]),
        (cues("Wir gehen am 3.", "August los.", "Gut."), ["Wir gehen am 3. August los.", "Gut."]),
        (cues("[Wind]", "Es ist kalt", "Wir gehen"), ["[Wind]", "Es ist kalt", "Wir gehen"]),
        (cues("Wir gehen", "los.", pause=9), ["Wir gehen", "los."]),
        (cues("Es waren", "12", "Leute."), ["Es waren 12 Leute."]),
        (cues("Ja.", "Nein.").replace("\n\n", "\n"), ["Ja.", "Nein."]),
        (cues("Ja.", "Nein.").replace("\n", "\n\n"), ["Ja.", "Nein."]),
        (cues("Ja <00:01.500>und", "nein."), ["Ja und", "nein."]),
    ],
)
def test_sentences(file, expected):
    assert texts(file, "a.srt") == expected


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        (
            ("Wir gehen,", "weil es kalt ist."),
            "Nous partons vite, car il gèle.",
            ("Nous partons vite,", "car il gèle."),
        ),
        (("<i>Auf</i>", "<i>geht's!</i>"), "Allez!", ("<i>Allez!</i>", "<i>Allez!</i>")),
        (("<b>Sehr gut</b> ist", "es."), "très=Sehr bien=gut", ("<b>très</b>", "<b>bien</b>")),
        (("Ja",), "<i> -->", ("‹i> →",)),
    ],
)
def test_the_translation_is_dealt_out_to_the_cues(source, translation, expected):
    assert translated(cues(*source), "a.srt", saying(translation)) == cues(*expected)


def test_webvtt_keeps_its_notes_settings_and_voices():
    expected = samples.VTT.replace("Language: de", "Language: fr")
    for word in ("Brot", "Käse für", "die", "grosse", "Tour"):
        expected = expected.replace(word, "".join(c.upper() if c.isascii() else c for c in word))
    assert translated(samples.VTT, "a.vtt", shouting) == expected


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("Nur Text.", "no time codes"),
        (cues("Ja") + "\n2\n00:00:xx --> 1\n", "line 6: .* not a time"),
    ],
)
def test_other_files_are_refused(file, message):
    with pytest.raises(InputError, match=message):
        texts(file, "a.srt")
