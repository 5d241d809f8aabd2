"""From a request to the problem that the decoder solves."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nordwand.engines.phrase.decoder import Demand, Problem
from nordwand.engines.phrase.focus import opening_restriction
from nordwand.engines.phrase.model import Model
from nordwand.engines.phrase.phrase_table import (
    MAX_PHRASE,
    one_word_translations,
    pairs_of,
    translatable_words,
)
from nordwand.engines.phrase.symbols import MASKS, STOP, symbols_of
from nordwand.engines.phrase.units import OF, Analyser, Unit, source_symbols, truecased
from nordwand.engines.phrase.vocabulary import UNKNOWN
from nordwand.engines.protocol import Constraint, Request
from nordwand.languages.de.names import DEGREES, TITLES, can_be_surname, is_address
from nordwand.languages.de.phrase_order import NEGATIONS, with_french_phrases
from nordwand.languages.de.related_forms import rival_singular
from nordwand.languages.de.verbs import PARTICLES, principal_parts
from nordwand.languages.de.word_classes import AUXILIARY, VERB, VERB_OR_ADJECTIVE, VERBS, class_of
from nordwand.languages.de.word_order import french_order
from nordwand.languages.fr.concord import is_finite_form
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, plain_spelling, tokenize

_WALLS = frozenset([*"()[]«»:;?!", STOP])
_ADDRESSES = {"Frau": "Madame", "Herr": "Monsieur", "Herrn": "Monsieur"}
_CLAUSE_END = re.compile(r"\s*(?:[,.;:!?]|(?:und|oder)\b|$)")
_DIGITS = re.compile(r"[+−-]?\d[\d.,\s/-]*")


class Form(NamedTuple):
    """What the decoder writes for a demand. A literal is copied from the source."""

    text: str
    is_literal: bool


class Sentence(NamedTuple):
    """`forms` runs through the forms of all the problem's demands.

    `plurals` are the units that stand in the singular for a plural of the text.
    """

    text: str
    tokens: list[Token]
    units: list[Unit]
    problem: Problem
    forms: list[Form]
    plurals: list[int]


class Reader:
    def __init__(self, model: Model) -> None:
        self._model = model
        words = model.source_words.words
        self._known = {words[number] for number in translatable_words(model.table).tolist()}
        self._name_cues = TITLES | model.name_cues
        splits = model.description.splits_compounds
        self._analyser = Analyser(self._known, splits=splits, count=self._count)

    def read(self, request: Request) -> Sentence:
        text = request.text
        protected = [c.span for c in request.constraints if c.protects(text)]
        constraints = [c for c in request.constraints if c.span not in protected]
        tokens = _tokenize_around(text, protected)
        symbols = truecased(source_symbols(tokens), self._count)
        names = self._names(tokens)
        if not constraints and _ends_in_lone_verb(symbols):
            forms = self._finite_translation(symbols[-2])
            constraints = [Constraint(tokens[-2].span, forms)] if forms else []
        for first, last, forms in opening_restriction(symbols):
            span = Span(tokens[first].start, tokens[last].end)
            if not any(span.overlaps(one.span) for one in request.constraints):
                constraints.append(Constraint(span, forms))
        runs = [
            [index for index, token in enumerate(tokens) if constraint.span.overlaps(token.span)]
            for constraint in constraints
        ]
        order = self._order(symbols, runs)
        units = self._analyser.units(text, tokens, symbols, order, names.union(*runs))
        for constraint in constraints:
            units = self._isolate(text, units, constraint.span)
        copied = {tokens[index].start: "" for index in names}
        for index in range(len(tokens) - 1) if names else ():
            if _is_form_of_address(tokens, index, names):
                copied[tokens[index].start] = _ADDRESSES[tokens[index].text]
        plurals = [] if constraints else self._settle_heads(units)
        return Sentence(text, tokens, units, *self._pose(text, units, constraints, copied), plurals)

    def _finite_translation(self, verb: str) -> tuple[str, ...]:
        """The likeliest that is one finite verb, if the table has one."""
        model = self._model
        costs = one_word_translations(model.table, model.source_words.number(verb))
        for number in sorted(costs, key=costs.__getitem__):
            if is_finite_form(word := model.target_words.word(number)):
                return (word,)
        return ()

    def _settle_heads(self, units: list[Unit]) -> list[int]:
        """A head that can be two nouns is the one that the table has with this modifier.

        Hüttenwarte are no Warte, since there is a Hüttenwart. Gives the units that changed.
        """
        model, changed = self._model, []
        for index in [i for i, unit in enumerate(units[1:-1]) if unit.symbol == OF]:
            head, *rest = (unit.symbol for unit in units[index : index + 3])
            if (rival := rival_singular(head)) and rival in self._known:
                own, other = (
                    pairs_of(model.table, [*map(model.source_words.number, (noun, *rest))])
                    for noun in (head, rival)
                )
                if other and not own:
                    units[index] = units[index]._replace(symbol=rival)
                    changed.append(index)
        return changed

    def _order(self, symbols: Sequence[str], runs: Sequence[list[int]]) -> Sequence[int]:
        """Words move, unless that would tear one of the runs of constrained tokens apart."""
        description = self._model.description
        orders = [french_order(symbols)] if description.moves_verbs else []
        if description.moves_phrases:
            fixed = {place for run in runs if len(run) > 1 for place in run}
            fixed |= {  # a first name may look like an adjective
                place
                for place, (word, after) in enumerate(pairwise(symbols))
                if after not in self._known and word.istitle() and can_be_surname(after)
            }
            orders.insert(0, with_french_phrases(symbols, orders[0], fixed))
        for order in orders:
            if all(order[order.index(run[0]) :][: len(run)] == run for run in runs if run):
                return order
        return range(len(symbols))

    def _count(self, word: str) -> int:
        return int(self._model.source_counts[self._model.source_words.number(word)])

    def _names(self, tokens: Sequence[Token]) -> set[int]:
        names = set()
        previous = ""
        for index, token in enumerate(tokens):
            if token.kind is Kind.NUMBER:
                following = "".join(other.text for other in tokens[index + 1 : index + 2])
                if index and is_address(tokens[index - 1].text, token.text, following):
                    names.add(index - 1)
            elif previous in self._name_cues and can_be_surname(token.text, after=previous):
                names.add(index)
            if token.text != "." or previous not in DEGREES:
                previous = token.text
        return names

    def _isolate(self, text: str, units: list[Unit], span: Span) -> list[Unit]:
        """Make the span a run of whole units. What it leaves of a word is a head or a modifier."""
        inside = [i for i, unit in enumerate(units) if span.overlaps(Span(unit.start, unit.end))]
        if not inside:
            raise ValueError(f"the constraint at {span} covers no word of {text!r}")
        core = units[inside[0] : inside[-1] + 1]
        # The parts of a compound that an earlier span has split stand head first.
        low, high = min(units[i].start for i in inside), max(units[i].end for i in inside)
        start, end = max(span.start, low), min(span.end, high)
        others = [u for u in core if u.start < u.end and not span.overlaps(Span(u.start, u.end))]
        if others or len(core) > MAX_PHRASE or (start, end) != (low, high):
            word = plain_spelling(text[start:end])
            core = [Unit(word[:1].upper() + word[1:], start, end)]
        if low < start:
            core += [Unit(OF, start, start), *self._rest(text, low, start, modifies=True)]
        if others:
            core += [Unit(OF, start, start), *others]
        if end < high:
            core[:0] = [*self._rest(text, end, high, modifies=False), Unit(OF, end, end)]
        return [*units[: inside[0]], *core, *units[inside[-1] + 1 :]]

    def _rest(self, text: str, start: int, end: int, *, modifies: bool) -> list[Unit]:
        start += text[start] == "-"
        word = plain_spelling(text[start:end])
        if not word:
            return []
        analyser = self._analyser
        parts = analyser.modifier_parts(word) if modifies else analyser.parts(word, word.title())
        return analyser.placed(text, Token(word, start, end, Kind.WORD), parts)

    def _pose(
        self,
        text: str,
        units: list[Unit],
        constraints: Sequence[Constraint],
        copied: dict[int, str],
    ) -> tuple[Problem, list[Form]]:
        """A word that the model cannot or must not translate is one demand more.

        `copied` has the French for the words that start at some offsets, or "" for a copy.
        """
        demands: list[Demand] = []
        forms: list[Form] = []
        runs = {}
        for constraint in constraints:
            inside = [i for i, u in enumerate(units) if constraint.span.overlaps(Span(*u[1:]))]
            runs[inside[0]] = (inside[-1] + 1, constraint.forms)
        target = self._model.target_words
        done = 0
        for index, (symbol, start, end) in enumerate(units):
            if index in runs:
                done, allowed = runs[index]
                demands.append(Demand(index, done, [self._numbered(form) for form in allowed]))
                forms += [Form(form, False) for form in allowed]
            elif index >= done and (word := copied.get(start, "")):
                demands.append(Demand(index, index + 1, [[target.number(word)]]))
                forms.append(Form(word, False))
            elif index >= done and (symbol not in self._known or start in copied):
                word = "de" if symbol == OF else text[start:end]
                if symbol not in MASKS:
                    word = symbol if symbol in "«»" else plain_spelling(word)
                number = target.number(symbol if symbol in MASKS else word)
                demands.append(Demand(index, index + 1, [[number]]))
                forms.append(Form(word, symbol != OF))
        words = list(map(self._model.source_words.number, [unit.symbol for unit in units]))
        demanded = {place for start, end, _ in demands for place in range(start, end)}
        ties = [
            place
            for place in _particles(text, units)
            if demanded.isdisjoint((place - 1, place))
            if pairs_of(self._model.table, words[place - 1 : place + 1])
        ]
        return Problem(words, demands, self._walls(units), ties), forms

    def _walls(self, units: Sequence[Unit]) -> list[int]:
        """A negation that stands behind its verb is in its French place, and must stay there."""
        symbols = [unit.symbol for unit in units]
        walls = [0] if opening_restriction(symbols) else []
        for index, symbol in enumerate(symbols):
            if symbol in _WALLS:
                walls.append(index)
            elif symbol in NEGATIONS and self._model.description.moves_phrases:
                before = symbols[max(index - 3, 0) : index]
                if "zu" not in before and any(class_of(word) in VERBS for word in before):
                    walls.append(index)
        return walls

    def _numbered(self, form: str) -> list[int]:
        """A mask would be filled from the source, so no phrase of the table may match on it."""
        target = self._model.target_words
        symbols = symbols_of(tokenize(form))
        return [UNKNOWN if symbol in MASKS else target.number(symbol) for symbol in symbols]


def _particles(text: str, units: Sequence[Unit]) -> Iterator[int]:
    """Those that close a clause, and have been moved to their verb: *fällt aus* is no *fällt*."""
    for place, (verb, (symbol, _, end)) in enumerate(pairwise(units), 1):
        is_particle = symbol in PARTICLES and _CLAUSE_END.match(text, end)
        if is_particle and class_of(verb.symbol) in (VERB, VERB_OR_ADJECTIVE):
            yield place


def _ends_in_lone_verb(symbols: Sequence[str]) -> bool:
    """*Die Gemeinde informiert.* The verb looks like its participle, but there is no other."""
    if len(symbols) < 4 or symbols[-1] != STOP or class_of(symbols[-2]) != VERB:
        return False
    verb = principal_parts(symbols[-2][:-1].removesuffix("e") + "en")
    is_ambiguous = verb is not None and verb.participle == verb.present == symbols[-2]
    return is_ambiguous and not any(class_of(word) in (VERB, AUXILIARY) for word in symbols[:-2])


def _is_form_of_address(tokens: Sequence[Token], index: int, names: set[int]) -> bool:
    """Before a name, *Frau* is no woman."""
    if tokens[index].text not in _ADDRESSES:
        return False
    return index + 1 in names or tokens[index + 1].text in DEGREES


def _tokenize_around(text: str, protected: Sequence[Span]) -> list[Token]:
    """Protected text is one token, which the model treats as it does an address or a number."""
    if not protected:
        return tokenize(text)
    tokens, done = [], 0
    for start, end in [*sorted(protected), Span(len(text), len(text))]:
        for token in tokenize(text[done:start]):
            tokens.append(token._replace(start=done + token.start, end=done + token.end))
        if start < end:
            kind = Kind.NUMBER if _DIGITS.fullmatch(text, start, end) else Kind.CODE
            tokens.append(Token(text[start:end], start, end, kind))
        done = end
    return tokens
