"""One thing that the search made several of: *die Karte → les cartes*.

The table learns such pairs from compounds (*Kartenleser → lecteur de cartes*).
"""

import re
from functools import lru_cache

from nordwand.engines.phrase.model import Model
from nordwand.engines.phrase.phrase_table import NATS_PER_COST, one_word_translations
from nordwand.engines.protocol import Constraint, Request, Translation
from nordwand.languages.de.nouns import readings
from nordwand.languages.fr.inflection import singular

_PLURAL = re.compile(r"\b(?:[LlCc]es|[Aa]ux) (\w+[sx])\b")
_LEAD = 2.0  # nats; where the plural is nearly as usual, French counts so: Gepäck, bagages


class Singulars:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._singular = lru_cache(maxsize=1 << 14)(self._look_up)

    def wanted(self, request: Request, translation: Translation) -> list[Constraint]:
        """What a second search must keep in the singular."""
        plurals = {found.span(1): found[1] for found in _PLURAL.finditer(translation.text)}
        text, wanted = request.text, {}
        for source, target in translation.links if plurals else ():
            plural = plurals.get(target)
            if plural and (noun := self._singular(source.of(text), plural)):
                is_whole = not text[source.end : source.end + 1].isalpha()
                if is_whole and not any(one.span.overlaps(source) for one in request.constraints):
                    wanted[source] = Constraint(source, (noun,))
        return list(wanted.values())

    def _look_up(self, german: str, plural: str) -> str:
        if not german.istitle() or {one.number for one in readings(german)} != {"sg"}:
            return ""
        model, french = self._model, self._model.target_words.word
        found = one_word_translations(model.table, model.source_words.number(german))
        costs = {french(number): NATS_PER_COST * cost for number, cost in found.items()}
        noun = singular(plural)
        return noun if noun in costs and costs[noun] + _LEAD < costs.get(plural, 0) else ""
