"""Measure French agreement on real sentences.

    python benchmarks/agreement.py score DATA           replacements, against the labelled cases
    python benchmarks/agreement.py unchanged DATA       `agree` on correct French
    python benchmarks/agreement.py speed DATA           CPU time of each call
    python benchmarks/agreement.py sample DATA --seed N new cases, with the edits to check

DATA is a folder that holds the corpora below, each with French in its third column.
"""

import argparse
import lzma
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from nordwand.languages.fr.agreement import agree, replace_noun
from nordwand.languages.fr.lexicon import Gender, Pos, elides, likelihood, noun_gender, readings
from nordwand.languages.fr.noun_phrases import head_noun
from nordwand.languages.fr.word_classes import CLOSED_CLASSES, Tag
from nordwand.text.spans import Span
from nordwand.text.tokens import tokenize

CORPORA = {
    "press": "swiss-press/dev.de-fr.tsv",
    "law": "swiss-law/swiss-law.de-fr.tsv.xz",
    "wmt22": "wmt22/orig-de.de-fr.tsv",
    "textberg": "textberg/dev1957.de-fr.tsv",
}
CASES = Path(__file__).with_name("agreement_cases.tsv")
TERMS = {
    Gender.MASCULINE: ["office", "hangar", "hôtel", "travail", "projet de loi", "accord cantonal"],
    Gender.FEMININE: ["face", "arête", "halle", "habitation", "garde-robe", "haute école"],
}
SPACED_ELISION = re.compile(r"(?i)\b((?:[cdjlmnst]|\w*qu)') ")  # textberg is tokenised
LONGEST_SENTENCE = 40  # words
DETERMINER_TOKENS = 4  # de la nouvelle « face

Corpora = dict[str, list[str]]


class Case(NamedTuple):
    """`expected` lists the changed words by token number: `3:du mur>de la face|6:haut>haute`."""

    corpus: str
    row: int
    start: int
    end: int
    term: str
    expected: str = ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def read_corpora(data: Path) -> Corpora:
    corpora = {}
    for name, path in CORPORA.items():
        with (lzma.open if path.endswith(".xz") else open)(data / path, "rb") as file:
            french = [line.decode().rstrip("\n").split("\t")[2] for line in file]
        corpora[name] = [SPACED_ELISION.sub(r"\1", sentence) for sentence in french]
    return corpora


def read_cases(path: Path) -> list[Case]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return [Case(c, int(r), int(s), int(e), term, edits) for c, r, s, e, term, edits in rows]


def words(text: str) -> list[str]:
    return [token.text.replace("’", "'") for token in tokenize(text)]


def word_edits(old: str, new: str) -> str:
    before, after = words(old), words(new)
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return "|".join(
        f"{i}:{' '.join(before[i:j])}>{' '.join(after[k:m])}"
        for kind, i, j, k, m in changes
        if kind != "equal"
    )


def apply_edits(sentence: str, edits: str) -> list[str]:
    tokens = words(sentence)
    for edit in reversed(edits.split("|")):
        place, _, change = edit.partition(":")
        old, new = (side.split() for side in change.split(">"))
        tokens[int(place) : int(place) + len(old)] = new
    return tokens


def determined_nouns(sentence: str) -> Iterator[Span]:
    """Words that are nearly always nouns, at most two words after a determiner."""
    tokens = tokenize(sentence)
    for place, token in enumerate(tokens):
        before = (CLOSED_CLASSES.get(t.text.lower(), ()) for t in tokens[max(place - 2, 0) : place])
        if likelihood(token.text, Pos.NOUN) > 0.8 and any(Tag.DETERMINER in t for t in before):
            yield token.span


def is_replaceable(sentence: str, span: Span) -> bool:
    """Neither a name nor an abbreviation, as *art. 5* is."""
    return span.of(sentence).islower() and not re.match(r"\. \d", sentence[span.end :])


def sample(corpora: Corpora, seed: int, size: int) -> Iterator[Case]:
    """Five replacements in six change the gender, and the others the first sound.

    Half take their sentence's first noun: often the subject, which has most to agree.
    """
    chance = random.Random(seed)
    taken = set()
    while len(taken) < size:
        corpus = list(corpora)[len(taken) % len(corpora)]
        row = chance.randrange(len(corpora[corpus]))
        sentence = corpora[corpus][row]
        nouns = [span for span in determined_nouns(sentence) if is_replaceable(sentence, span)]
        if not nouns or len(sentence.split()) > LONGEST_SENTENCE or (corpus, row) in taken:
            continue
        span = nouns[0] if chance.random() < 0.5 else chance.choice(nouns)
        noun = span.of(sentence)
        if chance.random() < 5 / 6:
            terms = next(terms for gender, terms in TERMS.items() if gender != noun_gender(noun))
        else:
            terms = [term for term in TERMS[noun_gender(noun)] if elides(term) != elides(noun)]
        taken.add((corpus, row))
        case = Case(corpus, row, *span, chance.choice(terms))
        rewrite = replace_noun(sentence, span, case.term)
        yield case._replace(expected=word_edits(sentence, rewrite.text))


def score(corpora: Corpora, cases: list[Case]) -> None:
    """Score `replace_noun`, and `agree` after the new noun alone was put in."""
    right, total = Counter(), Counter()
    for case in cases:
        sentence = corpora[case.corpus][case.row]
        expected = apply_edits(sentence, case.expected)
        replaced = replace_noun(sentence, case.span, case.term)
        noun, rest = replaced.span.of(replaced.text), sentence[case.end :]
        forced = Span(case.start, case.start + len(noun))
        mended = agree(sentence[: case.start] + noun + rest, forced)
        # The words before the noun, counted from the end: none after it is added or dropped.
        last = len(expected) - len(words(rest))
        first = max(last - len(words(noun)) - DETERMINER_TOKENS, 0)
        groups = ["sentences", f"sentences, {case.corpus}"]
        if expected[last:] != words(rest):
            groups.append("sentences, with a change after the noun")
        for name, rewrite in (("replace_noun", replaced), ("agree", mended)):
            got = words(rewrite.text)
            results = dict.fromkeys(groups, got == expected)
            results["determiners"] = got[first:last] == expected[first:last]
            for group, is_right in results.items():
                right[name, group] += is_right
                total[name, group] += 1
            if got != expected:
                found = word_edits(sentence, rewrite.text)
                print(f"{name}, {case.corpus} {case.row}: expected {case.expected}, got {found}")
    for key in sorted(total):
        print(*key, share(right[key], total[key]), sep="\t")


def unchanged(corpora: Corpora, seed: int, size: int) -> None:
    for name, sentences in corpora.items():
        nouns = changed = 0
        for sentence in random.Random(seed).sample(sentences, size):
            for span in determined_nouns(sentence):
                nouns += 1
                if edits := word_edits(sentence, agree(sentence, span).text):
                    changed += 1
                    print(f"{name}, around {span.of(sentence)}: {edits}")
        print(f"{name}: unchanged {share(nouns - changed, nouns)}")


def speed(corpora: Corpora) -> None:
    """Each function gets a third of the sentences, so the first pays most for new words."""
    start = time.process_time()
    readings("mur")
    print(f"loading the tables {time.process_time() - start:.3f} s")
    jobs = [
        (text, span)
        for text in corpora["press"][:6000]
        if (span := next(determined_nouns(text), 0))
    ]
    calls = {
        "replace_noun": lambda text, span: replace_noun(text, span, "arête"),
        "agree": agree,
        "head_noun": lambda text, span: head_noun(text, [span]),
    }
    for number, (name, call) in enumerate(calls.items()):
        part = jobs[number :: len(calls)]
        start = time.process_time()
        for text, span in part:
            call(text, span)
        print(f"{name} {(time.process_time() - start) / len(part) * 1000:.2f} ms a sentence")


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {part / whole:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure French agreement on real sentences.")
    parser.add_argument("command", choices=["score", "unchanged", "speed", "sample"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--size", type=int, default=200, help="cases, or sentences a corpus")
    arguments = parser.parse_args()
    corpora = read_corpora(arguments.data)
    if arguments.command == "score":
        score(corpora, read_cases(arguments.cases))
    elif arguments.command == "unchanged":
        unchanged(corpora, arguments.seed, arguments.size)
    elif arguments.command == "speed":
        speed(corpora)
    else:
        print(*Case._fields, sep="\t")
        for case in sample(corpora, arguments.seed, arguments.size):
            print(*case, sep="\t")


if __name__ == "__main__":
    main()
