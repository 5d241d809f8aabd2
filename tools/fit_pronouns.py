"""Fit the weights that rank what *it* stands for. No translation model is needed.

    python tools/fit_pronouns.py CONTRAPRO.jsonl PARCORFULL.en.jsonl

It reads the tuning half of ContraPro, and every second document of ParCorFull. The other
documents are measured.
"""

import argparse
import json
import re
import sys
from collections import Counter
from itertools import takewhile
from pathlib import Path

import numpy as np

from nordwand.languages.de.target import head_readings
from nordwand.languages.en.pronouns import WEIGHTS, choices

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from english_samples import contrapro

PENALTY = 1.5
RAREST = 5  # the pronouns that a cue must be seen with
GENDERS = {"er": "m", "sie": "f", "es": "n"}
STRAY = 0.02  # the chance of a label that has nothing to do with the choice


def main():
    parser = argparse.ArgumentParser(description="Fit the weights for it and its.")
    parser.add_argument("contrapro", type=Path)
    parser.add_argument("parcorfull", type=Path)
    arguments = parser.parse_args()
    documents = list(map(json.loads, arguments.parcorfull.read_text("utf-8").splitlines()))
    examples = [one for item in contrapro(arguments.contrapro, "tuning") for one in of_item(item)]
    examples += [one for document in documents[::2] for one in of_document(document)]
    weights = fit(examples)
    WEIGHTS.write_text(json.dumps(weights, indent=1, ensure_ascii=False) + "\n", "utf-8")
    measure(weights, [one for document in documents[1::2] for one in of_document(document)])


def of_item(item):
    """Each option's cues, and the chance of the item's label if that option is the right one."""
    sentences = [item["en_context"], item["en"]]
    for mention, options in choices(sentences, 1):
        if mention.sentence != 1 or mention.lemma != "it":
            continue
        words = [one and one.span.of(sentences[one.sentence]).lower() for one, _ in options]
        named = item.get("en_antecedent", "").lower()
        if named in words:
            chances = [1 if word == named else 0.5 * (word == "it") for word in words]
        else:
            special = {None: item["pronoun"] == "es", "it": 0.5}
            chances = [special.get(word, share_of_gender(item)) for word in words]
        yield [option.cues for option in options], np.array(chances) + STRAY


def share_of_gender(item):
    """How many of the singular nouns before the reference's pronoun have its gender."""
    pairs = zip(item["de"].split(), item["contrastive"][0].split(), strict=False)
    before = " ".join(word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    words = re.findall(r"(?<=[\w,] )[A-ZÄÖÜ][\w-]+", f"{item['de_context']} {before}")
    nouns = [found[0] for word in words if (found := head_readings(word)[1])]
    genders = [noun.gender for noun in nouns if noun.number == "sg"]
    return (genders.count(GENDERS[item["pronoun"]]) + 0.1) / (len(genders) + 0.3)


def of_document(document):
    """An option is right if it heads a noun phrase of the pronoun's chain."""
    sentences, places = [], {}
    for index, (start, end) in enumerate(document["sentences"]):
        text = ""
        for place in range(start, end):
            token = re.sub("``|''", '"', document["tokens"][place])
            text += "" if re.fullmatch(r"n't|'\w+", token) else " "
            places[index, len(text)] = place
            text += token
        sentences.append(text)
    chains = {}
    for one in document["mentions"]:
        start, end = one["spans"][0]
        if one.get("antetype") == "event" or one["coref_class"] == "empty":
            chains.setdefault(start, set())
        elif one.get("mention") in ("np", "pronoun"):
            ends = (at for at in range(start + 1, end) if ends_head(document["tokens"][at]))
            for place in range(start, next(ends, end)):
                chains.setdefault(place, set()).add(one["coref_class"])
    for mention, options in choices(sentences, 2):
        own = chains.get(places.get((mention.sentence, mention.span.start)))
        if own is not None:
            found = (places.get((one.sentence, one.span.start)) for one, _ in options[1:])
            right = [bool(own & chains.get(place, set())) for place in found]
            chances = [not any(right), *right]
            yield [option.cues for option in options], np.array(chances) + STRAY


def ends_head(token):
    return token in ("of", "in", "for", "on", "that", "which", "with", "to", "from", "at", ",")


def fit(examples):
    """Gradient ascent on the likelihood of the labels, summed over the options."""
    counts = Counter(cue for options, _ in examples for cue in set().union(*options))
    names = sorted(cue for cue, count in counts.items() if count >= RAREST)
    rows = np.array(
        [[name in cues for name in names] for one, _ in examples for cues in one], float
    )
    chances = np.concatenate([own for _, own in examples])
    owners = np.repeat(range(len(examples)), [len(own) for _, own in examples])
    weights, squares = np.zeros(len(names)), np.ones(len(names))
    for _ in range(400):
        prior = np.exp(rows @ weights)
        posterior = prior * chances
        prior, posterior = (one / np.bincount(owners, one)[owners] for one in (prior, posterior))
        gradient = (posterior - prior) @ rows - PENALTY * weights
        squares += gradient**2
        weights += 0.7 * gradient / np.sqrt(squares)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def measure(weights, examples):
    right = sum(
        chances[np.argmax([sum(weights.get(cue, 0) for cue in cues) for cues in options])] > 0.5
        for options, chances in examples
    )
    print(f"ParCorFull, held out: the first choice is right for {right} of {len(examples)}")


if __name__ == "__main__":
    main()
