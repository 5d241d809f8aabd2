"""The reader of a letter is not *they*: *Sie erhalten die Rechnung*."""

from collections.abc import Sequence

from nordwand.discourse.drafts import Draft, Origin, Wish, linked, with_wishes
from nordwand.engines.protocol import Constraint, Engine, traits_of
from nordwand.languages.protocol import Pair


def with_reader_addressed(drafts: Sequence[Draft], engine: Engine, pair: Pair) -> list[Draft]:
    """An engine that reads the sentences before has seen for itself who is meant."""
    final, (source, target) = list(drafts), pair.languages
    if not source.source or traits_of(engine).context:
        return final
    for index, span in source.source.find_polite_subjects([one.sentence.text for one in drafts]):
        old = drafts[index]
        words = {one.of(old.translation.text).lower() for one in linked(span, old.translation)}
        if old.origin is Origin.ENGINE and words & target.word_list("they"):
            (you,) = target.word_list("polite_you")
            wish = Wish(Constraint(span, (you,), lemma=you), None, pair)
            final[index] = with_wishes(engine, old, [wish], pair)
    return final
