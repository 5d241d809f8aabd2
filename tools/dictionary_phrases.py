"""A dictionary's entries as phrase pairs, in the inflections that running text has them in."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from nordwand.engines.phrase.arrays import Ragged
from nordwand.engines.phrase.phrase_table import MAX_PHRASE, PhrasePairs, to_costs
from nordwand.engines.phrase.symbols import signature, symbols_of
from nordwand.engines.phrase.units import source_symbols
from nordwand.engines.phrase.vocabulary import Vocabulary
from nordwand.languages.de import nouns
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.verbs import principal_parts
from nordwand.languages.fr import tables
from nordwand.languages.fr.conjugation import conjugate
from nordwand.languages.fr.inflection import inflect_adjective, plural
from nordwand.languages.fr.lexicon import Gender, Number, Pos, reading_as
from nordwand.text.tokens import tokenize

Entry = tuple[str, str]

PHRASEBOOK = Path(__file__).with_name("phrasebook.tsv")
TRANSLATIONS_KEPT = 3
ORIENTATIONS = (0.6, 0.15, 0.25) * 2


def phrase_pairs(entries: Iterable[Entry]) -> tuple[Vocabulary, Vocabulary, PhrasePairs]:
    """A word's translations are listed best first, which is all that is known of their odds."""
    ranks: Counter[str] = Counter()
    odds: dict[tuple[tuple[str, ...], tuple[str, ...]], float] = {}
    for german, french in entries:
        ranks[german] += 1
        if ranks[german] <= TRANSLATIONS_KEPT:
            for pair in filter(is_usable, map(as_symbols, inflected(german, french))):
                odds.setdefault(pair, 1 / ranks[german] ** 1.5)
    for pair in map(as_symbols, phrasebook()):
        odds[pair] = 1.0
    of_source: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for (source, _), value in odds.items():
        of_source[source] += value
    partners = Counter(target for _, target in odds)
    rows = [
        (*ORIENTATIONS, *[0.5 / partners[target]] * 2, *[value / of_source[source]] * 2, 1, 1, 1)
        for (source, target), value in odds.items()
    ]
    source_words, target_words = Vocabulary(), Vocabulary()
    pairs = PhrasePairs(
        Ragged.of([[source_words.add(word) for word in source] for source, _ in odds]),
        Ragged.of([[target_words.add(word) for word in target] for _, target in odds]),
        np.array([(1 << len(source)) - 1 for source, target in odds for _ in target], np.uint8),
        to_costs(np.array(rows)),
    )
    return source_words, target_words, pairs


def phrasebook() -> Iterator[Entry]:
    for line in PHRASEBOOK.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            germans, frenches = (cell.split(" | ") for cell in line.split("\t"))
            yield from product(germans, frenches)


def as_symbols(entry: Entry) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(source_symbols(tokenize(entry[0]))), tuple(symbols_of(tokenize(entry[1])))


def is_usable(pair: tuple[tuple[str, ...], tuple[str, ...]]) -> bool:
    fits = all(0 < len(side) <= MAX_PHRASE for side in pair) and len(" ".join(pair[0])) > 2
    return fits and not any(signature(symbol) for side in pair for symbol in side)


def inflected(german: str, french: str) -> Iterator[Entry]:
    """Forms that translate alike are left to the engine, which falls back from one on another."""
    yield german, french
    if not german.isalpha():
        return
    if german[0].isupper():
        if french[0].islower():
            yield from ((form, plural(french)) for form in plurals(german))
    elif german.endswith("n") and french in regular_verbs():
        yield from verb_forms(german, french)
    elif reading_as(french, Pos.ADJECTIVE, Pos.PARTICIPLE):
        yield from product([german, german.removesuffix("e") + "e"], adjective_forms(french))


def plurals(noun: str) -> Iterator[str]:
    *modifiers, head = (noun,) if nouns.forms(noun) else split_compound(noun)
    for form in nouns.forms(head):
        if any(r.number == "pl" and "nom" in r.cases for r in nouns.readings(form)):
            yield ("".join(modifiers) + form).capitalize()


def adjective_forms(adjective: str) -> list[str]:
    return [inflect_adjective(adjective, *features) for features in product(Gender, Number)]


def verb_forms(german: str, french: str) -> Iterator[Entry]:
    verb = principal_parts(german)
    if verb is None:
        return
    present, imperfect, participle = regular_verbs()[french]
    particle, plain = verb.particle, german.removeprefix(verb.particle)
    finite = [
        (verb.present, present),
        (plain, conjugate(present, Number.PLURAL)),
        (verb.past, f"a {participle}"),
        (verb.past, imperfect),
        (verb.past.removesuffix("e") + "en", f"ont {participle}"),
    ]
    if french.endswith("er"):
        finite.append((plain.removesuffix("n").removesuffix("e") + "e", present))
    for form, translation in finite:
        yield particle + form, translation
        yield f"{form} {particle}", translation
    if particle:
        yield f"{particle}zu{plain}", french
    yield from product([verb.participle, verb.participle + "e"], adjective_forms(participle))


@cache
def regular_verbs() -> dict[str, tuple[str, str, str]]:
    """The present, imperfect and participle of the verbs that go like livrer or finir."""
    singulars = defaultdict(list)
    for line in gzip.decompress((tables.FOLDER / "lefff.tsv.gz").read_bytes()).decode().split("\n"):
        if "\tverb\t" in line and (row := tables.Row(*line.split("\t"))).number == "s":
            singulars[row.lemma].append(row.form)
    found = {}
    for lemma, forms in singulars.items():
        stem = lemma[:-2]
        presents = [form for form in forms if form.endswith("e")]
        imperfects = [form for form in forms if form.endswith("ait")]
        if lemma.endswith("er") and presents and imperfects:
            found[lemma] = (min(presents, key=len), min(imperfects, key=len), stem + "é")
        elif lemma.endswith("ir") and stem + "issait" in forms:
            found[lemma] = (stem + "it", stem + "issait", stem + "i")
    return found
