"""Our model as files that Moses and Moses2 run with the same weights."""

from pathlib import Path

from nordwand.engines.phrase.model import Model
from nordwand.moses import configuration, supplement
from nordwand.moses.arpa import write_arpa
from nordwand.moses.folders import new_folder
from nordwand.moses.tables import write_tables

PHRASE_TABLE = Path("phrase-table.gz")
REORDERING_TABLE = Path("reordering-table.gz")
LANGUAGE_MODEL = Path("lm.arpa.gz")


def export_model(model: Model, folder: Path) -> None:
    """Moses has one set of weights, so of several registers it gets the first."""
    model = model.in_register(0)
    weights = list(model.description.weights.values())
    files = configuration.Configuration(PHRASE_TABLE, REORDERING_TABLE, LANGUAGE_MODEL, weights)
    with new_folder(folder) as draft:
        write_tables(model, draft / PHRASE_TABLE, draft / REORDERING_TABLE)
        order = write_arpa(model.ngrams, model.target_words.words, draft / LANGUAGE_MODEL)
        supplement.write_supplement(model, draft / supplement.NAME)
        (draft / configuration.NAME).write_text(configuration.as_ini(files, order), "utf-8")
