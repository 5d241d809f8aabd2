import random

import pytest

from nordwand.engines.phrase.vocabulary import RESERVED, UNKNOWN, StoredVocabulary


@pytest.mark.parametrize("seed", range(5))
def test_a_stored_word_has_its_number_and_no_other_word_has_one(seed):
    dice = random.Random(seed)
    found = {"".join(dice.choices("aäb’\r東", k=dice.randint(1, 5))) for _ in range(600)}
    words = [*RESERVED, *dice.sample(sorted(found), len(found) // 2)]
    stored = StoredVocabulary("".join(f"{word}\n" for word in words).encode())
    assert stored.words == [stored.word(number) for number in range(len(stored))] == words
    assert list(map(stored.number, words)) == list(range(len(words)))
    assert {stored.number(word) for word in (found | {"", "\ud800"}) - set(words)} == {UNKNOWN}
