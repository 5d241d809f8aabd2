"""Fill the holes in Wiktionary's list of nouns, by analogy with the nouns that it has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from wiktionary_nouns import Noun, Slot

from nordwand.languages.de.spelling import fold

# Suffixes that settle a noun's gender and plural.
FEMININE_PLURALS = {
    **dict.fromkeys(("ung", "heit", "keit", "schaft", "tät", "tion", "sion"), "en"),
    "erin": "nen",
}


def missing_heads(nouns: list[Noun], zipf: Mapping[str, float]) -> Iterator[Noun]:
    """Wagen is not listed, but Lastwagen, Kinderwagen and Güterwagen show how it inflects."""
    lemmas = {fold(noun.lemma) for noun in nouns}
    listed = {fold(slot.form) for noun in nouns for slot in noun.slots}
    common = {form for form in listed if len(form) > 3 and zipf.get(form, 0) >= 3}
    votes: dict[str, Counter[Noun]] = defaultdict(Counter)
    for noun in nouns:
        for cut in range(4, len(noun.lemma) - 3):
            modifier, head = noun.lemma[:cut], fold(noun.lemma[cut:])
            if head in lemmas or zipf.get(head, 0) < 2.5:
                continue
            if fold(modifier) not in common and fold(modifier).removesuffix("s") not in common:
                continue
            if _has_listed_head(fold(noun.lemma), cut, common, lemmas):
                continue
            slots = tuple(
                slot._replace(form=slot.form[cut:].capitalize())
                for slot in noun.slots
                if slot.form.startswith(modifier)
            )
            votes[head][Noun(noun.lemma[cut:].capitalize(), noun.gender, slots)] += 1
    for head, paradigms in votes.items():
        best = paradigms.most_common(1)[0][0]
        is_plural_of_listed = best.gender == "p" and head in listed
        if paradigms.total() >= 4 and not is_plural_of_listed and not _is_suffix(head):
            yield best


def _has_listed_head(word: str, cut: int, common: set[str], lemmas: set[str]) -> bool:
    """Arbeits+teilung explains itself, and is no evidence for a noun Steilung."""
    return any(
        word[other:] in lemmas and (word[:other] in common or word[: other - 1] in common)
        for other in range(3, min(cut + 3, len(word) - 2))
    )


def _is_suffix(head: str) -> bool:
    return head in FEMININE_PLURALS or head in ("chen", "lein", "ling", "ismus", "ierung")


def missing_derivations(nouns: list[Noun], zipf: Mapping[str, float]) -> Iterator[Noun]:
    """Unlisted words such as Vernetzung, whose suffix tells all."""
    lemmas = {fold(noun.lemma) for noun in nouns}
    for word, frequency in zipf.items():
        if frequency < 1.7 or word in lemmas or not word.endswith(tuple(FEMININE_PLURALS)):
            continue
        suffix = next(suffix for suffix in FEMININE_PLURALS if word.endswith(suffix))
        is_compound = any(word[cut:] in lemmas for cut in range(5, len(word) - len(suffix) - 1))
        # der Sprung and der Schwung only look derived
        if len(word) < len(suffix) + 3 or is_compound or word.endswith(("sprung", "schwung")):
            continue
        lemma = word.capitalize()
        numbers = {"S": lemma, "P": lemma + FEMININE_PLURALS[suffix]}
        slots = (Slot(form, number, case) for number, form in numbers.items() for case in "ngda")
        yield Noun(lemma, "f", tuple(slots))


def by_analogy(
    words: Iterable[str], nouns: list[Noun], zipf: Mapping[str, float]
) -> Iterator[Noun]:
    """Inflect each unlisted noun like those that end as it does.

    Its forms in real text outweigh the ending: Kontingents and Kontingente make Kontingent go
    with Patent, not with Agent.
    """
    listed = {fold(slot.form) for noun in nouns for slot in noun.slots}
    patterns: dict[str, Counter[Noun]] = defaultdict(Counter)  # nouns with the lemma cut away
    for noun in nouns:
        if noun.gender != "p" and all(slot.form.startswith(noun.lemma) for slot in noun.slots):
            endings = (slot._replace(form=slot.form[len(noun.lemma) :]) for slot in noun.slots)
            pattern = Noun("", noun.gender, tuple(endings))
            for length in range(2, min(len(noun.lemma), 8) + 1):
                patterns[fold(noun.lemma)[-length:]][pattern] += 1
    for word in sorted(words, key=lambda word: (len(word), word)):
        if word in listed:
            continue
        scores: dict[Noun, float] = defaultdict(float)
        for length in range(2, min(len(word), 8) + 1):
            similar = patterns[word[-length:]]
            for pattern, count in similar.most_common(8):
                scores[pattern] += length * count / (similar.total() + 1)
        for pattern in scores:
            inflected = {word + slot.form for slot in pattern.slots} - {word}
            scores[pattern] += sum(2 if form in zipf else -0.5 for form in inflected)
        if scores:
            best, lemma = max(scores, key=scores.__getitem__), word.capitalize()
            slots = tuple(slot._replace(form=lemma + slot.form) for slot in best.slots)
            listed.update(fold(slot.form) for slot in slots)
            yield Noun(lemma, best.gender, slots)
