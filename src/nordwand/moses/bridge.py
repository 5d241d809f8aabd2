"""Our reader and writer around Moses's decoder, for an exported model."""

import re

from nordwand.engines.phrase.decoder import Derivation, Phrase
from nordwand.engines.phrase.model import Model
from nordwand.engines.phrase.options import FREE
from nordwand.engines.phrase.phrase_table import pairs_of
from nordwand.engines.phrase.reader import Reader, Sentence
from nordwand.engines.phrase.writer import Writer
from nordwand.engines.protocol import Request
from nordwand.moses.text_files import escape, unescape, words_of
from nordwand.text.tokens import Kind, tokenize

_PHRASE = re.compile(r"([^|]*)\|(\d+)-(\d+)\|")  # cet office |0-1|


class Bridge:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._reader, self._writer = Reader(model), Writer(model)

    def decoder_input(self, text: str) -> str:
        """The symbols of one sentence, with our walls and copied words as Moses's XML."""
        if not _has_words(text):
            return ""
        sentence = self._reader.read(Request(text))
        tokens = [escape(unit.symbol) for unit in sentence.units]
        for start, _, ((number,),) in sentence.problem.demands:
            copy = escape(self._model.target_words.word(number)) if number else tokens[start]
            tokens[start] = f'<n translation="{copy}">{tokens[start]}</n>'
        for place in sentence.problem.walls:
            tokens[place] = f"<wall /> {tokens[place]}"
        return " ".join(tokens)

    def text(self, source: str, output: str) -> str:
        """The translation of `source`, from the line that Moses wrote with its segmentation."""
        if not _has_words(source):
            return source
        if not output.strip():
            return ""  # the search found no way through
        sentence = self._reader.read(Request(source))
        steps = [
            (words_of(unescape(words)), int(first), int(last) + 1)
            for words, first, last in _PHRASE.findall(output)
        ]
        if not steps:
            raise ValueError("it has no segmentation such as |0-1|. Run Moses with -t")
        spans = sorted(step[1:] for step in steps)
        if [0, *(end for _, end in spans)] != [*(start for start, _ in spans), len(sentence.units)]:
            raise ValueError("its phrases do not cover the source. Check that the files match")
        phrases = [self._phrase(sentence, *step) for step in steps]
        return self._writer.write(sentence, Derivation(phrases, 0.0)).text

    def _phrase(self, sentence: Sentence, words: list[str], start: int, end: int) -> Phrase:
        table = self._model.table
        for form, demand in enumerate(sentence.problem.demands):
            if (demand.start, demand.end) == (start, end):  # it is copied
                return Phrase(start, end, len(table.costs) - 1, form)
        wanted = list(map(self._model.target_words.number, words))
        for pair in pairs_of(table, sentence.problem.words[start:end]):
            first, last = table.target_starts[pair : pair + 2]
            if table.target_words[first:last].tolist() == wanted:
                return Phrase(start, end, pair, FREE)
        raise ValueError(f"the model has no phrase {' '.join(words)!r} there. Check --model")


def _has_words(text: str) -> bool:
    return any(token.kind is Kind.WORD for token in tokenize(text))
