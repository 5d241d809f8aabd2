"""The few words that tell where a sentence can begin or end, by language."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Cues(NamedTuple):
    """The words are all in lower case."""

    # Articles, prepositions and conjunctions: a line that ends in one goes on.
    binders: frozenset[str] = frozenset()
    # Words that have a capital only at the start of a sentence.
    openers: frozenset[str] = frozenset()
    # Pronouns that may have a capital anywhere, but follow no ordinal or abbreviation.
    polite_pronouns: frozenset[str] = frozenset()
    # Abbreviations, without stops and spaces, that lead up to something and so end no sentence.
    leaders: frozenset[str] = frozenset()
    # Other abbreviations that the sentence library lacks.
    abbreviations: frozenset[str] = frozenset()
    # Whole words that the sentence library takes for abbreviations.
    full_words: frozenset[str] = frozenset()
    # They follow a hyphen that stands for a shared head: Nord- und Südwand.
    coordinators: frozenset[str] = frozenset()
    # They make a date of a number with a full stop: 3. August.
    months: frozenset[str] = frozenset()
    # A pattern for two words that keep the hyphen between them: deutsch-französisch.
    hyphenated: str = "(?!)"
    # A pattern for spellings that tell the language's terms from those of its neighbours.
    spelling: str = "(?!)"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GERMAN_BINDERS = _words("""
    der die das den dem des eine einer eines einem einen am im ins beim vom zum zur in bei für
    gegen ohne von zwischen seit wegen und oder sowie als dass weil wenn ob
""")

_COLOUR = "(?:schwarz|weiss|weiß|rot|grün|blau|gelb)"
_ADJECTIVE = r"(?:\w{3,}(?:isch|lich)|deutsch)"

_CUES = {
    "de": Cues(
        binders=_GERMAN_BINDERS,
        openers=_GERMAN_BINDERS
        | _words("""
            ein ich du er es wir man dies diese dieser dieses diesem diesen alle viele kein keine
            an auf aus bis durch mit nach neben trotz über um unter vor während zu gemäss gemäß
            aber auch da dabei dadurch dafür daher damit danach dann daran darauf darin darum davon
            dazu denn dennoch deshalb doch dort hier jedoch jetzt nun nur so somit zudem ausserdem
            außerdem allerdings insgesamt bitte wer was wann warum wie wo
        """),
        polite_pronouns=_words("sie ihr ihre"),
        leaders=_words("zb dh va bzw bspw vgl sog dr prof inkl incl exkl zzgl resp insb"),
        abbreviations=_words("""
            al allg anh aufl betr bst bzgl chr dt ehem eidg einschl em engl entspr etc ff frz gem gr
            hl ital jh kant kath kt lic lt mia mill mind mo nat od oec phil pkt po pol publ rd rer
            rp sen stv tel tsd urspr usw verf ziff zit zw
        """),
        full_words=_words("weg ring ufer damm pen mag"),
        coordinators=_words(
            "und oder bis sowie bzw beziehungsweise resp respektive als wie noch u"
        ),
        months=_words("""
            januar jänner februar märz april mai juni juli august september oktober november
            dezember jan feb aug sept okt nov dez
        """),
        hyphenated=f"(?:{_ADJECTIVE}-{_ADJECTIVE}|{_COLOUR}-{_COLOUR})(?:e[mnrs]?)?",
        spelling=r"^[A-ZÄÖÜ][a-zäöü]|[äöüß]|sch|cht|tz|pf|ung\b|[hk]eit\b",
    ),
    "fr": Cues(
        binders=_words("le la les un une du de des au aux à dans pour par sur avec et ou que qui"),
        hyphenated=r"\w+-(?:ci|là|même|mêmes|être|t|ils?|elles?|nous|vous)|(?:franco|vice|ex)-\w+",
        spelling=r"[àâçéèêîôûœ]|\b(?:d[eu]s?|l[ae])\b|\b[dl]['’]|eau|eu[rx]\b|oi|que\b",
    ),
    "en": Cues(
        binders=_words("the a an of to for with from by at and or that"),
        spelling=r"\b(?:of|the)\b|\bth|\bsh|\bwh|ing\b|y\b",
    ),
}


def cues_for(language: str) -> Cues:
    return _CUES.get(language, Cues())


def are_swapped(pairs: Iterable[tuple[str, str]], source: str, target: str) -> bool:
    """Whether the spelling of nearly all the pairs that show one puts the target language first."""

    def leaning(text: str) -> int:
        own, other = (re.findall(cues_for(code).spelling, text) for code in (source, target))
        return len(own) - len(other)

    votes = [leaning(first) - leaning(second) for first, second in pairs]
    return sum(vote < 0 for vote in votes) > 3 * sum(vote > 0 for vote in votes) and sum(votes) < -1
