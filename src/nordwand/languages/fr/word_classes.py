"""The tags of a shallow French grammar, and the closed classes that no lexicon gets right."""

from enum import IntEnum, auto

from nordwand.languages.fr.lexicon import word_set


class Tag(IntEnum):
    DETERMINER = auto()  # du and au too
    EPITHET = auto()  # an adjective before its noun
    NOUN = auto()
    NAME = auto()
    NUMERAL = auto()
    ADJECTIVE = auto()
    PARTICIPLE = auto()
    VERB = auto()
    INFINITIVE = auto()
    GERUND = auto()
    AUXILIARY = auto()  # never a word's tag: the context that être, avoir and the copulas make
    ADVERB = auto()  # quotation marks too: the grammar looks through both
    CLITIC = auto()
    PRONOUN = auto()
    RELATIVE = auto()
    PREPOSITION = auto()
    SUBORDINATOR = auto()
    COORDINATOR = auto()
    COMMA = auto()
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()


ATTRIBUTES = (Tag.ADJECTIVE, Tag.PARTICIPLE)
QUOTES = word_set("« » \" “ ” „ ‹ › ‘ ’ ' * _")
ARTICLES = word_set("le la les")
DEGREES = word_set("plus moins mieux")
ELISIONS = word_set("c d j l m n s t qu jusqu lorsqu puisqu")
CONTRACTIONS = word_set("du des au aux dudit desdits desdites auxdits auxdites")
LEQUEL = word_set("""
    lequel laquelle lesquels lesquelles duquel desquels desquelles auquel auxquels auxquelles
""")
NUMERALS = word_set("""
    deux trois quatre cinq six sept huit dix onze douze treize quatorze quinze seize vingt trente
    quarante cinquante soixante cent mille
""")
COPULAS = word_set("être devenir redevenir rester demeurer sembler paraître apparaître avérer")
COPULA_PARTICIPLES = {
    "été": "être",
    "devenu": "devenir",
    "redevenu": "redevenir",
    "resté": "rester",
    "demeuré": "demeurer",
    "semblé": "sembler",
    "avéré": "avérer",
}

_CLASSES = {
    Tag.DETERMINER: """
        le la l' les un une du des au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre
        nos votre vos leur leurs tout toute tous toutes quel quelle quels quelles aucun aucune
        chaque plusieurs quelques certains certaines ledit ladite lesdits lesdites dudit desdits
        desdites auxdits auxdites
    """,
    Tag.CLITIC: "le la l' les lui leur y en se s' me m' te t' nous vous",
    Tag.PRONOUN: """
        je j' tu il elle on nous vous ils elles ce c' cela ceci ça lui eux moi toi celui celle ceux
        celles celui-ci celle-ci ceux-ci celles-ci celui-là celle-là chacun chacune un une aucun
        aucune certains certaines tout tous toutes rien quelqu'un quiconque
    """,
    Tag.RELATIVE: f"qui que qu' dont où quoi {' '.join(LEQUEL)}",
    Tag.SUBORDINATOR: "si s' quand lorsque lorsqu' puisque puisqu' quoique car pourquoi comment",
    Tag.COORDINATOR: "et ou mais ni puis voire & /",
    Tag.PREPOSITION: "à de d' en comme jusqu' selon via dès depuis après avant quant",
    Tag.ADVERB: f"ne n' pas plus non aussi ainsi donc alors même bien {' '.join(QUOTES)}",
    Tag.NUMERAL: " ".join(NUMERALS),
    Tag.COMMA: ", – — -",
    Tag.OPEN: "( [",
    Tag.CLOSE: ") ]",
    Tag.STOP: ". ; : ! ? ... … •",
    Tag.NOUN: "% son ton pas bien",
    Tag.EPITHET: "même",
}
CLOSED_CLASSES = {
    word: tuple(tag for tag, its_words in _CLASSES.items() if word in its_words.split())
    for words in _CLASSES.values()
    for word in words.split()
}

# Phrases that act as one word, and hold no noun that anything could agree with.
_PHRASES = {
    Tag.ADVERB: """
        en outre, en effet, en revanche, en principe, en particulier, en général, en partie,
        en fait, en même temps, en premier lieu, en règle générale, en conséquence, par ailleurs,
        par exemple, par conséquent, par contre, par la suite, d' ailleurs, d' abord, d' autre part,
        d' une part, d' ores et déjà, d' autant, de plus en plus, de moins en moins, de nouveau,
        de ce fait, à nouveau, à présent, à peine, à la fois, à ce jour, à l' avenir, à cet égard,
        au moins, au plus tard, au total, au contraire, au préalable, du reste, avant tout,
        tout à fait, tout d' abord, tout de même, tout particulièrement, sans doute, sans cesse,
        un peu, entre autres, pour l' instant, pour l' heure, pour sa part, dès lors, bien sûr,
        plus ou moins, quant à lui, quant à elle, quant à eux, quant à elles, le cas échéant,
        en bonne et due forme, à court terme, à moyen terme, à long terme, d' emblée,
        petit à petit, peu à peu
    """,
    Tag.PREPOSITION: """
        y compris, compte tenu, étant donné, en tant que, en tant qu', il y a, grâce à, suite à,
        d' ici, à travers, à partir
    """,
    Tag.COORDINATOR: "ainsi que, ainsi qu', de même que, de même qu'",
    Tag.SUBORDINATOR: """
        alors que, alors qu', tandis que, tandis qu', parce que, parce qu', bien que, bien qu',
        même si, même s', le fait que, le fait qu', du fait que, du fait qu', une fois que,
        une fois qu', chaque fois que, chaque fois qu', dès que, dès qu', afin que, afin qu',
        de sorte que, de sorte qu', à condition que, à condition qu'
    """,
}
PHRASES = {
    tuple(phrase.split()): tag for tag, phrases in _PHRASES.items() for phrase in phrases.split(",")
}
