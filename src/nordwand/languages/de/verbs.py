"""The principal parts of verbs, and whether a word is a form of one."""

import re
from typing import NamedTuple

from nordwand.languages.de.determiners import word_set
from nordwand.languages.de.vocabulary import ADJECTIVE, STEM, VERB, look_up


class Verb(NamedTuple):
    infinitive: str
    present: str  # er gibt
    past: str  # er gab
    participle: str
    particle: str = ""  # an, in anfangen; only the infinitive and the participle hold it


# Strong and irregular verbs, in Swiss spelling. Their prefixed verbs go the same way.
_STRONG_TABLE = """
    beginnen beginnt begann begonnen, beissen beisst biss gebissen, bergen birgt barg geborgen,
    biegen biegt bog gebogen, bieten bietet bot geboten, binden bindet band gebunden,
    bitten bittet bat gebeten, blasen bläst blies geblasen, bleiben bleibt blieb geblieben,
    braten brät briet gebraten, brechen bricht brach gebrochen, brennen brennt brannte gebrannt,
    bringen bringt brachte gebracht, denken denkt dachte gedacht, dringen dringt drang gedrungen,
    empfehlen empfiehlt empfahl empfohlen, essen isst ass gegessen, fahren fährt fuhr gefahren,
    fallen fällt fiel gefallen, fangen fängt fing gefangen, finden findet fand gefunden,
    fliegen fliegt flog geflogen, fliehen flieht floh geflohen, fliessen fliesst floss geflossen,
    fressen frisst frass gefressen, frieren friert fror gefroren, geben gibt gab gegeben,
    gehen geht ging gegangen, gelingen gelingt gelang gelungen, gelten gilt galt gegolten,
    geniessen geniesst genoss genossen, geschehen geschieht geschah geschehen,
    gewinnen gewinnt gewann gewonnen, giessen giesst goss gegossen,
    gleichen gleicht glich geglichen, gleiten gleitet glitt geglitten, graben gräbt grub gegraben,
    greifen greift griff gegriffen, halten hält hielt gehalten, hängen hängt hing gehangen,
    heben hebt hob gehoben, heissen heisst hiess geheissen, helfen hilft half geholfen,
    kennen kennt kannte gekannt, klingen klingt klang geklungen, kommen kommt kam gekommen,
    kriechen kriecht kroch gekrochen, laden lädt lud geladen, lassen lässt liess gelassen,
    laufen läuft lief gelaufen, leiden leidet litt gelitten, leihen leiht lieh geliehen,
    lesen liest las gelesen, liegen liegt lag gelegen, lügen lügt log gelogen,
    meiden meidet mied gemieden, messen misst mass gemessen, nehmen nimmt nahm genommen,
    nennen nennt nannte genannt, raten rät riet geraten, reiben reibt rieb gerieben,
    reissen reisst riss gerissen, reiten reitet ritt geritten, rennen rennt rannte gerannt,
    riechen riecht roch gerochen, ringen ringt rang gerungen, rufen ruft rief gerufen,
    schaffen schafft schuf geschaffen, scheiden scheidet schied geschieden,
    scheinen scheint schien geschienen, schieben schiebt schob geschoben,
    schiessen schiesst schoss geschossen, schlafen schläft schlief geschlafen,
    schlagen schlägt schlug geschlagen, schliessen schliesst schloss geschlossen,
    schmelzen schmilzt schmolz geschmolzen, schneiden schneidet schnitt geschnitten,
    schreiben schreibt schrieb geschrieben, schreien schreit schrie geschrien,
    schreiten schreitet schritt geschritten, schweigen schweigt schwieg geschwiegen,
    schwimmen schwimmt schwamm geschwommen, schwinden schwindet schwand geschwunden,
    sehen sieht sah gesehen, singen singt sang gesungen, sinken sinkt sank gesunken,
    sitzen sitzt sass gesessen, sprechen spricht sprach gesprochen,
    springen springt sprang gesprungen, stechen sticht stach gestochen,
    stehen steht stand gestanden, stehlen stiehlt stahl gestohlen, steigen steigt stieg gestiegen,
    sterben stirbt starb gestorben, stossen stösst stiess gestossen,
    streichen streicht strich gestrichen, streiten streitet stritt gestritten,
    tragen trägt trug getragen, treffen trifft traf getroffen, treiben treibt trieb getrieben,
    treten tritt trat getreten, trinken trinkt trank getrunken, tun tut tat getan,
    vergessen vergisst vergass vergessen, verlieren verliert verlor verloren,
    wachsen wächst wuchs gewachsen, waschen wäscht wusch gewaschen, weichen weicht wich gewichen,
    weisen weist wies gewiesen, werben wirbt warb geworben, werfen wirft warf geworfen,
    wiegen wiegt wog gewogen, wissen weiss wusste gewusst, ziehen zieht zog gezogen,
    zwingen zwingt zwang gezwungen
"""
_STRONG = {verb[0]: Verb(*verb) for verb in map(str.split, _STRONG_TABLE.split(","))}

PARTICLES = word_set(
    """ab an auf aus bei bereit dar durch ein entgegen fest fort frei gut her heraus herunter hervor
    hin hinaus hinzu los mit nach nieder sicher statt teil um vor voran voraus vorbei wahr weg
    weiter zu zurück zusammen"""
)
_PARTICLE = "|".join(sorted(PARTICLES, key=len, reverse=True))
_PREFIX = "be|emp|ent|er|ge|miss|ver|zer|über|unter|wider|hinter|voll"
_PARTS = re.compile(rf"({_PARTICLE})??({_PREFIX})??({'|'.join(_STRONG)})")
_WEAK_PARTS = re.compile(rf"({_PARTICLE})?(({_PREFIX})?\w{{3,}}?)e?n")
ZU_INFINITIVE = re.compile(rf"(?:{_PARTICLE}|\w+er|\w+ht|\w+nt)zu\w{{3,}}n")

_STRONG_FORMS = {
    form
    for verb in _STRONG.values()
    for form in (*verb, verb.past.removesuffix("e") + "en", verb.participle.removeprefix("ge"))
    if form
}
_PREFIXES = re.compile(rf"(?:{_PARTICLE})?(?:{_PREFIX})?")
_WEAK_SHAPE = re.compile(rf"\w*ge\w{{3,}}t|\w+iert|(?:{_PARTICLE})?(?:{_PREFIX})\w{{3,}}t")


def is_verb(word: str) -> bool:
    """Whether a word in lower case can be a verb. The table knows only common weak ones."""
    classes = look_up(word).classes
    if VERB in classes or ZU_INFINITIVE.fullmatch(word):
        return True
    if classes in ("", ADJECTIVE) and _WEAK_SHAPE.fullmatch(word):
        return True
    if not classes and word.endswith(("e", "st")):
        return STEM in look_up(word.removesuffix("st").removesuffix("e")).classes
    cuts = range(min(len(word), 14))
    return any(word[cut:] in _STRONG_FORMS and _PREFIXES.fullmatch(word[:cut]) for cut in cuts)


def principal_parts(infinitive: str) -> Verb | None:
    if strong := _PARTS.fullmatch(infinitive):
        particle, prefix, base = strong[1] or "", strong[2] or "", _STRONG[strong[3]]
        participle = prefix + base.participle.removeprefix("ge") if prefix else base.participle
        return Verb(
            infinitive, prefix + base.present, prefix + base.past, particle + participle, particle
        )
    if not (weak := _WEAK_PARTS.fullmatch(infinitive)):
        return None
    particle, stem = weak[1] or "", weak[2]
    if particle and not is_verb(infinitive.removeprefix(particle)):
        particle, stem = "", particle + stem  # antworten
    present = stem + ("et" if re.search(r"[dt]$|[^aeiouäöülrhmn][mn]$|chn$", stem) else "t")
    augment = "" if weak[3] or stem.endswith("ier") else "ge"
    return Verb(infinitive, present, present + "e", particle + augment + present, particle)
