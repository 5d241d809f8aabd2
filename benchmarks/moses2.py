"""Speed, BLEU and peak memory of Nordwand and Moses2 on one model. Linux only.

    python benchmarks/moses2.py MODEL TEST.tsv --work FOLDER --moses2 PATH \
        --create-probing-pt PATH --build-binary PATH

docs/moses.md gives the method.
"""

import argparse
import gc
import gzip
import hashlib
import math
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from nordwand import formats, pipeline
from nordwand.cli import GC_THRESHOLD
from nordwand.engines.phrase.decoder import SearchSettings
from nordwand.engines.phrase.engine import PhraseEngine
from nordwand.engines.phrase.model import MANIFEST, load
from nordwand.engines.phrase.phrase_table import SCORES
from nordwand.text.documents import Document, Rendition, Segment
from nordwand.text.marks import plain
from nordwand.text.segmentation import cut, join

REFERENCE_POP_LIMIT = 200
LEEWAY = 0.05  # of BLEU
# Makes Nordwand load the tables that it opens only on demand.
WARM_UP = Document("", (Segment("Das Bundesamt prüft die Gletscherzunge. Dieses Amt ist alt."),))


class Run(NamedTuple):
    translations: list[str]
    seconds: float
    megabytes: float


class Point(NamedTuple):
    decoder: str
    width: int
    speed: float
    bleu: float
    megabytes: float


def main():
    arguments = parse_arguments()
    rows = read_rows(arguments.test, arguments.sentences)
    sources, references = [row[1] for row in rows], [plain(row[2]) for row in rows]
    words = sum(len(source.split()) for source in sources)
    model = load(arguments.model)
    ini = prepare(model, arguments)

    from sacrebleu import corpus_bleu

    def point(decoder, width, run):
        bleu = corpus_bleu(list(map(plain, run.translations)), [references], force=True).score
        found = Point(decoder, width, words / run.seconds, bleu, run.megabytes)
        print(f"| {decoder} | {width} | {found.speed:,.0f} | {bleu:.2f} | {run.megabytes:,.0f} |")
        return found

    print(f"{len(rows):,} segments, {words:,} source words\n")
    print(
        "| Decoder | Pop limit or beam | Source words/s | BLEU | Peak MB |\n|---|---|---|---|---|"
    )
    points = []
    for limit, beam in zip_longest(arguments.pop_limits, arguments.beams):
        if limit:
            run = run_moses2(arguments.moses2, ini, model, sources, limit, arguments.markup)
            points.append(point("Moses2", limit, run))
        if beam:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                run = process.submit(run_nordwand, arguments.model, rows, beam).result()
            points.append(point("Nordwand", beam, run))
    print(f"\n{verdict(points)}")
    draw(points, arguments.svg or arguments.work / "speed.svg")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("model", type=Path)
    add("test", type=Path, help="document, source, translation")
    add("--work", type=Path, required=True, help="keeps the binarised model for the next run")
    for program in ("moses2", "create-probing-pt", "build-binary"):
        add(f"--{program}", type=lambda path: Path(path).resolve(), required=True, metavar="PATH")
    add("--pop-limits", type=int, nargs="*", default=[20, 50, 100, 200, 400])
    add("--beams", type=int, nargs="*", default=[5, 10, 16, 20, 24, 32, 50])
    add("--sentences", type=int, help="only the first so many")
    add(
        "--markup",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="give Moses2 our reordering walls and copied names",
    )
    add("--svg", type=Path, help="default: speed.svg in the work folder")
    sys.stdout.reconfigure(line_buffering=True)
    return parser.parse_args()


def read_rows(path, count):
    rows = (
        (document.name, segment.text, segment.translation)
        for document in formats.read_tsv(path).documents
        for segment in document.segments
    )
    return list(islice(rows, count))


def prepare(model, arguments):
    """The moses.ini of the binarised model. Only new weights need no new tables."""
    from nordwand.moses import exporting
    from nordwand.moses.configuration import Configuration, as_ini

    checksums = (arguments.model / MANIFEST).read_bytes().partition(b'"crc32"')[2]
    folder = arguments.work.resolve() / hashlib.sha256(checksums).hexdigest()[:12]
    table, ngrams, done = folder / "probing", folder / "lm.binary", folder / "done"
    if not done.exists():
        shutil.rmtree(folder, ignore_errors=True)
        arpa, joined = folder / exporting.LANGUAGE_MODEL, folder / "joined"
        tables = (folder / exporting.PHRASE_TABLE, folder / exporting.REORDERING_TABLE)
        scores = model.table.costs.shape[1] - SCORES
        step("Export", exporting.export_model, model, folder)
        step("Joining the tables", join_tables, *tables, joined)
        options = f"--num-scores {scores} --num-lex-scores {SCORES} --log-prob".split()
        paths = ("--input-pt", joined, "--output-dir", table)
        step("CreateProbingPT", call, arguments.create_probing_pt, *options, *paths)
        joined.unlink()
        step("build_binary", call, arguments.build_binary, arpa, ngrams)
        done.touch()
    with gzip.open(folder / exporting.LANGUAGE_MODEL, "rt", encoding="utf-8") as stream:
        order = stream.read(500).count("\nngram ")
    weights = list(model.description.weights.values())
    text = as_ini(Configuration(Path(table.name), Path("-"), Path(ngrams.name), weights), order)
    text = text.replace("PhraseDictionaryMemory", "ProbingPT").replace("path=-", "property-index=0")
    (folder / "binarised.ini").write_text(text)
    return folder / "binarised.ini"


def step(name, function, *arguments):
    before = sum(os.times()[:4])
    function(*arguments)
    print(f"{name}: {sum(os.times()[:4]) - before:.0f} CPU seconds", file=sys.stderr)


def call(*command):
    finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        sys.exit(f"{command[0]} failed:\n{finished.stderr[-2000:]}")


def join_tables(phrases, reorderings, joined):
    """Put the reordering scores into the phrase table, where Moses2 reads them fastest.

    Moses2 keeps the commonest source phrases ready in a cache, for which it needs their counts.
    Our model stores none, but a phrase's least p(t|s) falls as its count grows.
    """
    with gzip.open(phrases) as left, gzip.open(reorderings) as right, joined.open("wb") as out:
        rows = (
            (phrase[:-1].split(b" |||"), reordering[:-1].rpartition(b"|||")[2])
            for phrase, reordering in zip(left, right, strict=True)
        )
        for _, group in groupby(rows, lambda row: row[0][0]):
            group = list(group)
            count = math.ceil(1 / min(float(fields[2].split()[2]) for fields, _ in group))
            for fields, orientations in group:
                line = b" |||".join(fields)
                out.write(b"%b ||| 1 %d 1 ||| ||| {{LexRO%b}}\n" % (line, count, orientations))


def run_moses2(program, ini, model, sources, limit, markup):
    """Only decoding is timed: not loading, nor reading and writing the text."""
    from nordwand.moses.bridge import Bridge

    bridge = Bridge(model)
    document = Document("", tuple(map(Segment, sources)))
    sentences = cut(document, "de")
    lines = [bridge.decoder_input(sentence.text) for sentence in sentences]
    command = [program, "-f", ini.name, "-threads", "1", "-cube-pruning-pop-limit", str(limit)]
    if not markup:
        lines = [re.sub("<[^>]*>", "", line) for line in lines]
        command += ["-xml-input", "pass-through"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ini.parent, encoding="utf-8", **pipes) as moses:
        log = []
        for line in moses.stderr:
            if line.startswith("RUN BATCH"):
                break
            log.append(line)
        else:
            sys.exit(f"Moses2 failed:\n{''.join(log[-20:])}")
        loading = cpu_seconds(moses.pid)
        text = "".join(f"{line}\n" for line in lines)
        threading.Thread(target=moses.stderr.read, daemon=True).start()
        threading.Thread(target=lambda: print(text, end="", file=moses.stdin, flush=True)).start()
        outputs = list(islice(moses.stdout, len(lines)))
        seconds, megabytes = cpu_seconds(moses.pid) - loading, peak_megabytes(moses.pid)
        moses.kill()
    texts = [bridge.text(one.text, output) for one, output in zip(sentences, outputs, strict=True)]
    if failures := texts.count(""):
        print(f"Moses2 found no translation for {failures} sentences.", file=sys.stderr)
    segments, _ = join(document, sentences, list(map(Rendition, texts)))
    return Run([segment.text for segment in segments], seconds, megabytes)


def run_nordwand(folder, rows, beam):
    """From raw text to raw text, with the default enforcement and without verification."""
    documents = [
        Document(name, tuple(Segment(source) for _, source, _ in group))
        for name, group in groupby(rows, lambda row: row[0])
    ]
    gc.set_threshold(GC_THRESHOLD)  # as the command line does
    engine = PhraseEngine(load(folder), "", settings=SearchSettings(beam=beam))
    settings = pipeline.Settings(explains=False, verifies=False)
    list(pipeline.translate([WARM_UP], engine, settings))
    before = time.process_time()
    translated = pipeline.translate(documents, engine, settings)
    translations = [segment.text for document in translated for segment in document.segments]
    return Run(translations, time.process_time() - before, peak_megabytes(os.getpid()))


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    """Mapped files count, as far as they have been touched."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def verdict(points):
    theirs = next((p for p in points if p[:2] == ("Moses2", REFERENCE_POP_LIMIT)), None)
    if theirs is None:
        return f"No ratio without pop limit {REFERENCE_POP_LIMIT}."
    as_good = [p for p in points if p.decoder == "Nordwand" and p.bleu >= theirs.bleu - LEEWAY]
    reference = f"Moses2's {theirs.bleu:.2f} BLEU at pop limit {REFERENCE_POP_LIMIT}, less {LEEWAY}"
    if not as_good:
        return f"No beam reaches {reference}."
    ours = min(as_good, key=lambda point: point.width)
    return (
        f"Beam {ours.width} is the narrowest to reach {reference}: {ours.speed / theirs.speed:.2f} "
        f"times the speed, {ours.megabytes / theirs.megabytes:.2f} times the memory."
    )


def draw(points, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for decoder, width in (("Moses2", "pop limit"), ("Nordwand", "beam")):
        own = sorted(point for point in points if point.decoder == decoder)
        axes.plot([p.speed for p in own], [p.bleu for p in own], "o-", label=f"{decoder} ({width})")
        for point in own:
            place = (point.speed, point.bleu)
            axes.annotate(point.width, place, (4, 4), textcoords="offset points", size=8)
    axes.set(xlabel="Source words per CPU second, one thread", ylabel="BLEU", xlim=0)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    main()
