"""Third-person verbs from one number to the other."""

from nordwand.languages.fr.lexicon import Number, Pos, reading_as, readings

# Singular and plural endings, the more specific first. The lexicon picks among those that fit.
_ENDINGS = """
    est:sont fait:font ra:ront va:vont a:ont ait:aient ait:avent aît:aissent ient:iennent
    eut:euvent eut:eulent aut:alent oit:oivent oit:oient it:issent it:isent it:ivent int:ignent
    end:ennent et:ettent ert:ervent ut:urent a:èrent t:ent :ent e:ent
"""


def conjugate(verb: str, number: Number) -> str:
    """*est* and *sont*, *prenait* and *prenaient*. A form that cannot be read stays as it is."""
    reading = reading_as(verb, Pos.VERB)
    if reading is None or reading.number is number:
        return verb
    for pair in _ENDINGS.split():
        old, new = pair.split(":")[:: 1 if number is Number.PLURAL else -1]
        form = verb.removesuffix(old) + new
        wanted = (reading.lemma, Pos.VERB, number)
        if verb.endswith(old) and any((r.lemma, r.pos, r.number) == wanted for r in readings(form)):
            return form
    return verb
