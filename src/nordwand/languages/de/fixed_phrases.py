"""Phrases whose noun has a definite determiner and still refers to nothing: im Amt, zum Teil."""

from nordwand.languages.de.spelling import fold

_NOUNS_AFTER = {
    "im": """Amt Anschluss Auftrag Auge Bau Begriff Bereich Betrieb Bilde Detail Dienst Durchschnitt
        Einklang Einsatz Fall Falle Gang Gange Gebrauch Gegensatz Gegenteil Gespräch Griff Grund
        Grunde Hinblick Interesse Jahr Jahre Kern Lauf Laufe Licht Lichte Mittel Moment Monat Namen
        Prinzip Rahmen Recht Schnitt Sinn Sinne Spiel Stande Stich Umlauf Vergleich Verhältnis
        Verlauf Weg Wege Wert Zentrum Zug Zuge Zusammenhang""",
    "am": "Abend Anfang Ende Leben Morgen Platz Rand Rande Schluss Start Tag Tage Werk Zug",
    "ans": "Herz Licht Netz Werk",
    "aufs": "Spiel",
    "ins": "Amt Auge Bett Feld Gewicht Leben Spiel",
    "ums": "Leben",
    "zum": """Ausdruck Beispiel Einsatz Glück Opfer Schluss Teil Tragen Vorschein Zeitpunkt Ziel Zug
        Zuge Zweck Zwecke""",
    "zur": """Anwendung Folge Geltung Hand Hälfte Kenntnis Last Not Sache Schau Seite Sprache Stelle
        Stunde Verfügung Wahl Wehr Welt Zeit""",
    "an der": "Reihe Spitze Tagesordnung Zeit",
    "auf dem": "Laufenden Spiel Weg",
    "auf den": "Grund Punkt Weg",
    "auf der": "Basis Grundlage Hand Stelle Strecke Suche",
    "auf diese": "Art Weise",
    "aus diesem": "Anlass Grund Grunde",
    "in der": "Folge Lage Nähe Praxis Regel Tat Woche",
    "in die": "Hand Lage Tat Wege",
    "in diesem": "Fall Sinn Sinne Zusammenhang",
    "mit der": "Zeit",
    "unter die": "Lupe",
    "zu diesem": "Zeitpunkt Zweck",
}
_PHRASES = frozenset(
    f"{start} {fold(noun)}" for start, nouns in _NOUNS_AFTER.items() for noun in nouns.split()
)


def is_fixed_phrase(before: str, determiner: str, noun: str) -> bool:
    """`before` is the word before the determiner."""
    phrase = fold(f"{determiner} {noun}")
    return phrase in _PHRASES or f"{fold(before)} {phrase}" in _PHRASES
