import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.text.tokens import Kind, tokenize

INVISIBLE = "\xad\u200b\u2060\ufeff"
PIECES = [*"aZä1 .,-'’%{}<>@#:/\n\xa0\xad\u0308🙂\u200d", "www.", "https://", ".ch", "%1$s", " 000"]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def visible(text):
    return [c for c in text if not c.isspace() and c not in INVISIBLE]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(texts)
def test_every_visible_character_is_in_exactly_one_token(text):
    pieces = [token.span.of(text) for token in tokenize(text)]
    assert visible("".join(pieces)) == visible(text)
    assert all(piece and piece == piece.strip() for piece in pieces)


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        (
            "Rechnung 5550008881 beträgt CHF 2'200'112.50, Massstab 1:20000.",
            Kind.NUMBER,
            ["5550008881", "2'200'112.50", "1:20000"],
        ),
        (
            "Hallo %1$s, du hast {count} neue Touren auf https://example.org/a_b?x=1.",
            Kind.CODE,
            ["%1$s", "{count}", "https://example.org/a_b?x=1"],
        ),
        ("Nord- und Südwand, EU-Projekt", Kind.WORD, ["Nord-", "und", "Südwand", "EU-Projekt"]),
    ],
)
def test_what_belongs_together_is_one_token(text, kind, expected):
    assert [token.text for token in tokenize(text) if token.kind is kind] == expected


def test_soft_hyphens_no_break_spaces_and_decomposed_umlauts_read_as_plain_text():
    written = unicodedata.normalize("NFD", "Über\xa0die Süd\xadwand, 3-fach.")
    assert [t.text for t in tokenize(written)] == ["Über", "die", "Südwand", ",", "3-fach", "."]


@pytest.mark.parametrize(
    "code",
    ["/text/a.xhp", "~/.bashrc", "C:\\Temp\\a.txt", "invoke-rc.d", "main.py", "dpkg(1)", "--force"],
)
def test_paths_and_commands_are_one_token(code):
    assert [(token.text, token.kind) for token in tokenize(f"Siehe {code}.")][1] == (
        code,
        Kind.CODE,
    )
