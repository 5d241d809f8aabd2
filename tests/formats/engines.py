"""Stand-ins for an engine: each takes a segment and returns a rendition."""

import random
import re

from nordwand.formats import parse
from nordwand.text.documents import Rendition
from nordwand.text.edits import Edit
from nordwand.text.spans import Span, WordLink

HOSTILE = """
    <script> </p> <b> &amp; & ]]> <!-- --> " ' \\ \\n * ** _ ` [x](y) ! # - 1. > | ~~ {\\an8} <i>
    \n \n\n \r \t \0 \u2028 \ud800 = + : ( [^1] <a@b.ch> &#60;
""".strip().split(" ")


def words(segment):
    """Protected spans are one word each."""
    found, done = [], 0
    for span in [*segment.protected, Span(len(segment.text), len(segment.text))]:
        matches = re.compile(r"\w+|\S").finditer(segment.text, done, span.start)
        found += [*(Span(*match.span()) for match in matches), span]
        done = span.end
    return found[:-1]


def spaced(pairs):
    """A rendition from words, each with its source or None."""
    text, links = "", []
    for word, source in pairs:
        start = len(text) + bool(text)
        text = text.ljust(start) + word
        if source:
            links.append(WordLink(source, Span(start, len(text))))
    return Rendition(text, tuple(links))


def same(segment):
    return Rendition(segment.text, tuple(WordLink(word, word) for word in words(segment)))


def shouting(segment):
    """The same words in the same places, but not the same text: the file must be rewritten."""
    kept = {place for span in segment.protected for place in range(*span)}
    letters = (
        c.upper() if c.isascii() and i not in kept else c for i, c in enumerate(segment.text)
    )
    return Rendition("".join(letters), same(segment).links)


def backwards(segment):
    return spaced((word.of(segment.text), word) for word in reversed(words(segment)))


def erratic(seed):
    """Drops, shuffles and mislinks words, and adds text that looks like markup."""
    chance = random.Random(seed)

    def translate(segment):
        spans = words(segment)
        pairs = [(span.of(segment.text), span) for span in segment.protected]
        for span in spans:
            if span not in segment.protected and chance.random() < 0.8:
                source = chance.choice([span, span, None, chance.choice(spans)])
                pairs.append((chance.choice(["mot", "mot", chance.choice(HOSTILE)]), source))
        chance.shuffle(pairs)
        return spaced([*pairs, ("fin", None)] if chance.random() < 0.5 else [("mot", None), *pairs])

    return translate


def saying(*translations):
    """Gives these in turn. In "la corde=Seil rouge=rote", = links a word to its source."""
    rest = iter(translations)

    def translate(segment):
        pairs = []
        for written in next(rest).split():
            word, _, source = written.partition("=")
            start = segment.text.index(source)
            pairs.append((word, Span(start, start + len(source)) if source else None))
        return spaced(pairs)

    return translate


def render(file, engine):
    return file.render([[engine(s) for s in document.segments] for document in file.documents])


def translated(text, name, engine, **options):
    return render(parse(text.encode(), name, **options), engine).decode()


def segments(content, name, **options):
    file = parse(content.encode() if isinstance(content, str) else content, name, **options)
    return [segment for document in file.documents for segment in document.segments]


def texts(content, name, **options):
    return [segment.text for segment in segments(content, name, **options)]


def revised(data, name, *changes, **options):
    """Make each change, an old text and a new one, wherever the old text is."""
    file = parse(data, name, bilingual=True, **options)

    def edits(segment):
        text = segment.text if segment.translation is None else segment.translation
        found = ((match, new) for old, new in changes for match in re.finditer(old, text))
        return sorted(Edit(Span(*match.span()), new) for match, new in found)

    return file.revise([[edits(s) for s in document.segments] for document in file.documents])
