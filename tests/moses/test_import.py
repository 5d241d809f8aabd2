"""A model as Moses's own tokeniser, truecaser and compound splitter leave it."""

import gzip
from itertools import pairwise
from pathlib import Path

import pytest

from nordwand import Translator
from nordwand.engines.phrase.engine import open_engine
from nordwand.engines.phrase.model import load
from nordwand.engines.protocol import Request
from nordwand.errors import ModelError
from nordwand.moses.importing import import_model

PAIRS = """\
das Amt ||| l&apos; office ||| 0-0 1-1
Amt ||| office ||| 0-0
Amt ||| poste ||| 0-0
dieses ||| ce ||| 0-0
dieses Amt ||| ce poste ||| 0-0 1-1
das ||| le ||| 0-0
die ||| la ||| 0-0
Bund ||| fédéral ||| 0-0
Bund Amt ||| office fédéral ||| 0-1 1-0
Gesetz ||| loi ||| 0-0
Vorlage ||| modèle ||| 0-0
die Gesetz Vorlage ||| le projet de loi ||| 0-0 2-1 1-3
Hütte ||| cabane ||| 0-0
Straße ||| route ||| 0-0
öffnet ||| ouvre ||| 0-0
heute ||| aujourd ’ hui ||| 0-0 0-1 0-2
am 3. Mai ||| le 3 mai ||| 0-0 1-1 2-2
am 1. Mai ||| le 1er mai ||| 0-0 1-1 2-2
seit 1999 ||| depuis 1999 ||| 0-0 1-1
seit 2010 ||| depuis 2010 ||| 0-0 1-1
seit 2011 ||| depuis ||| 0-0
bis 2011 ||| avant 2012 ||| 0-0 1-1
bis ||| jusqu&apos; en ||| 0-0 0-1
z.B. ||| par exemple ||| 0-0 0-1
E @-@ Mail ||| courriel ||| 0-0 2-0
Mail ||| message ||| 0-0
selbst ||| lui @-@ même ||| 0-0 0-1 0-2
&quot; ||| &quot; ||| 0-0
&amp; ||| et ||| 0-0
. ||| . ||| 0-0
a b c d e f g h ||| trop long ||| 7-0
"""
FRENCH = "<s> l&apos; office fédéral ouvre &quot; la cabane &quot; depuis 1999 . </s>"
INI = """\
# MERT optimized configuration
[input-factors]
0
[mapping]
0 T 0
[distortion-limit]
6
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=4 path=model/phrase-table input-factor=0
LexicalReordering num-features=6 type=wbe-msd-bidirectional-fe-allff path=/moved/reordering.gz
Distortion
KENLM lazyken=0 name=LM0 factor=0 path=FOLDER/fr.arpa order=2

[weight]
LexicalReordering0= 0.31 0.32 0.33 0.34 0.35 0.36
Distortion0= 0.9
LM0= 0.5
WordPenalty0= -1
PhrasePenalty0= -0.2
TranslationModel0= 0.21 0.22 0.23 0.24
UnknownWordPenalty0= 1
"""
SCORES = "0.5 0.5 0.5 0.5"
PHRASES, REORDERING = "model/phrase-table.gz", "reordering.gz"


def imported(folder, name="", *changes):
    """`changes` are replacements in the file of that name."""
    rows = [line.split(" ||| ") for line in PAIRS.splitlines()]
    words = sorted({*FRENCH.split(), *(word for row in rows for word in row[1].split()), "<unk>"})
    bigrams = [f"-0.2\t{left} {right}" for left, right in pairwise(FRENCH.split())]
    arpa = ["\\data\\", f"ngram 1={len(words)}", f"ngram 2={len(bigrams)}", "\\1-grams:"]
    arpa += [*(f"-1.5\t{word}\t-0.1" for word in words), "\\2-grams:", *bigrams, "\\end\\"]
    files = {
        "moses.ini": INI.replace("FOLDER", str(folder)),
        "fr.arpa": "\n".join(arpa),
        PHRASES: "".join(
            f"{de} ||| {fr} ||| {SCORES} ||| {links} ||| 4 4 2 ||| |||\n" for de, fr, links in rows
        ),
        REORDERING: "".join(
            f"{de} ||| {fr} ||| 0.8 0.1 0.1 0.7 0.1 0.2\n" for de, fr, _ in reversed(rows)
        ),
    }
    for old, new in changes:
        assert old in files[name]
        files[name] = files[name].replace(old, new)
    (folder / "model").mkdir()
    for file, text in files.items():
        data = text.encode()
        (folder / file).write_bytes(gzip.compress(data) if file.endswith(".gz") else data)
    import_model(folder / "moses.ini", folder / "ours")
    return folder / "ours"


def translate(model, text):
    return open_engine(model).translate([Request(text)])[0].text.replace("\xa0", " ")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("stock"))


@pytest.mark.parametrize(
    ("german", "french"),
    [
        ("Das Amt öffnet heute.", "L’office ouvre aujourd’hui."),
        ("Die Straße & die Strasse", "La route et la route"),
        ("Das Amt öffnet am 17. Mai.", "L’office ouvre le 17 mai."),
        ("am 1. Mai", "le 1er mai"),
        ("seit 1957", "depuis 1957"),
        ("bis 2011", "jusqu’en 2011"),
        ("Das Amt öffnet „die Hütte“.", "L’office ouvre « la cabane »."),
        ("Die Gesetzesvorlage", "Le projet de loi"),
        ("Das Bundesamt", "L’office fédéral"),
        ("Die Hüttenstraße", "La route de cabane"),
        ("z. B. das E-Mail selbst", "par exemple le courriel lui-même"),
    ],
)
def test_raw_text(model, german, french):
    assert translate(model, german) == french


def test_heads_are_enforced(model):
    text = "Das Bundesamt öffnet. Dieses Amt öffnet heute."
    for enforce, mention in (("off", "Ce poste"), ("always", "Cet office")):
        translation = Translator(model, enforce=enforce).translate(text).text
        assert translation == f"L’office fédéral ouvre. {mention} ouvre aujourd’hui."


def test_weights_and_costs(model):
    weights = list(load(model).description.weights.values())
    assert weights == [
        0.5,
        1,
        -0.2,
        0.9,
        0.31,
        0.32,
        0.33,
        0.34,
        0.35,
        0.36,
        0.21,
        0.22,
        0.23,
        0.24,
    ]
    assert load(model).table.costs[0].tolist() == [2, 23, 23, 4, 23, 16, 7, 7, 7, 7]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("moses.ini", [("LexicalReordering num", "# ")]),
        ("moses.ini", [("\n", "\r\n"), ("KENLM", "SRILM")]),
        (PHRASES, [(" ||| 4 4 2 ||| |||", ""), (" ||| 0-0\n", "\n\n")]),
    ],
)
def test_other_ways_to_write_a_model(tmp_path, name, changes):
    assert translate(imported(tmp_path, name, *changes), "Die Hütte öffnet.") == "La cabane ouvre."


def test_scores_above_one_count_in_full(model, tmp_path):
    raised = imported(tmp_path, PHRASES, (SCORES, "0.5 0.5 0.5 2.718"))
    first, second = (open_engine(m).translate([Request("heute")])[0].score for m in (model, raised))
    assert second - first == pytest.approx(0.24 * 1.7, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "moses.ini",
            "PhraseDictionaryMemory",
            "ProbingPT",
            "line 12: this ProbingPT is binarised",
        ),
        ("moses.ini", "Distortion\n", "OpSequenceModel\n", "line 14: .*no feature OpSequenceModel"),
        ("moses.ini", "Distortion\n", "KENLM\n", "line 15: .*only one language model"),
        ("moses.ini", "input-factor=0", "input-factor=0,1", "line 12: factored"),
        ("moses.ini", "wbe-msd", "hier-mslr", "line 13: the reordering type"),
        ("moses.ini", "fr.arpa", "en.arpa", "line 15: .*en.arpa does not exist"),
        ("moses.ini", "LM0= 0.5", "", r"line 15: LM0 has no line under \[weight\]"),
        ("moses.ini", "0.9", "viel", "line 19: Distortion0 needs 1 weight"),
        ("moses.ini", " 0.36", "", "line 18: LexicalReordering0 needs 6 weight"),
        ("moses.ini", "KENLM", "#", "names no language model"),
        ("moses.ini", "[feature]", "[ttable-file]", "old format"),
        (PHRASES, "poste ||| 0.5", "poste |||", "line 3: there are 3 scores"),
        (PHRASES, "poste ||| 0.5", "poste ||| 0,5", "line 3: the scores .* are not all numbers"),
        (PHRASES, "poste ||| 0.5", "poste ||| -0.7", "line 3: .*not logarithms"),
        (PHRASES, "poste ||| 0.5", "poste ||| nan", "line 3: .*plain probabilities"),
        (PHRASES, "||| poste", "||| ", "line 3: a phrase is empty"),
        (PHRASES, "Amt ||| poste", "Amt\n", "line 3: expected 'source"),
        (PHRASES, "0-1 1-0", "0-2 1-0", "line 9: the word link 0-2 points outside"),
        (PHRASES, "0-1 1-0", "(1) (0)", r"line 9: '\(1\)' is not a word link"),
        (REORDERING, " 0.2\n", "\n", "line 1: there are 5 scores"),
    ],
)
def test_errors_name_file_and_line(tmp_path, name, old, new, message):
    with pytest.raises(ModelError, match=f"{Path(name).name}.*{message}"):
        imported(tmp_path, name, (old, new))
    assert {path.name for path in tmp_path.iterdir()} == {
        "moses.ini",
        "fr.arpa",
        "model",
        REORDERING,
    }
