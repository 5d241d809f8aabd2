"""Whether a word starts with a vowel for the word before it: l'homme, but le hangar."""

import re
from functools import lru_cache

from nordwand.languages.fr.tables import key

# An h is mute in Latin and Greek stems, a closed set. Germanic words and loans keep it aspirated.
_MUTE_H = re.compile(
    r"""h(?:
        ab(?:i|sb) | ac?ienda | adr | agio | al(?:ei|ieu|lu|og|t[èé]r) | ameç | armoni
      | e(?:bd|ct|ll[éè]|lv|nri|pt|rb|rc|rm|rp|ure|x)
      | [éè](?:b|ca|d|g|l[iè]|m|pa|ra(?!ut)|r[éè]|rit|roï|s|t)
      | i(?:at|b(?:er|is)|er$|la|ma|nd|ppo|pp?iq|r|sp|st|v)
      | o(?:lo|m(?:[béimo]|e?l)|nn[eê]|no|r(?!de|s|mis|ion)|s|t[ei]l) | ô
      | u(?:il|is|[iî]tr|m(?!er$)|rlub) | y
    )""",
    re.VERBOSE,
)
_NO_ELISION = re.compile(r"onz|oui$|ouistiti|ouï-dire|uhlan|y(?!eu|v|pr|tt|$)[aeiouéè]")
_VOWELS = frozenset("aàâäeéèêëiîïoôöuùûüyæ")
# Spelled out, the names of these letters start with a vowel, but usage has le FMI and la SSR.
_ACRONYM_VOWELS = frozenset("AEÉIOU")


@lru_cache(maxsize=1 << 14)
def elides(word: str) -> bool:
    """Whether *le*, *la* and *de* lose their vowel before a word, or before a term's first word.

    True for *arête*, *hôtel*, *yeux* and *OFEV*; false for *hangar*, *onze*, *yaourt* and *HES*.
    """
    first = next(iter(word.split()), "")
    if first.isupper() and 1 < len(first) <= 4:
        return first[0] in _ACRONYM_VOWELS
    form = key(first)
    if form.startswith("h"):
        return bool(_MUTE_H.match(form))
    return form[:1] in _VOWELS and not _NO_ELISION.match(form)
