"""Threads, the cost of enforcement, growth with the input, and start-up. Linux only.

    python benchmarks/speed.py MODEL DOCUMENTS.tsv [--words 40000]

The documents must hold ten times --words. Each run is a fresh process, from file to file, and
loading and the check of the result are left out. The cost of enforcement is from the best of
--repeats runs, which take turns.
"""

import argparse
import gc
import hashlib
import multiprocessing
import re
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nordwand import formats, pipeline
from nordwand.archive import forks
from nordwand.cli import GC_THRESHOLD
from nordwand.discourse.policy import Policy
from nordwand.engines.loading import load_engine
from nordwand.formats.core.files import read_lines

SENTENCE = "Das Bundesamt prüft die Gletscherzunge, und dieses Amt schreibt einen Bericht."


class Setup(NamedTuple):
    times: int = 1
    is_one_document: bool = False
    policy: Policy = Policy.AUTO
    threads: int = 1


class Run(NamedTuple):
    seconds: float
    megabytes: float
    digest: str


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model")
    parser.add_argument("documents", type=Path)
    parser.add_argument("--words", type=int, default=40_000)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    def compare(label, first, second, repeats=arguments.repeats):
        runs = [[in_process(arguments, s) for s in (first, second)] for _ in range(repeats)]
        one, other = map(min, zip(*runs, strict=True))
        print(
            f"{label}: {other.seconds:.2f} s against {one.seconds:.2f} s, "
            f"{other.seconds / one.seconds:.3f} times; {other.megabytes:.0f} MB against "
            f"{one.megabytes:.0f} MB; same output: {one.digest == other.digest}",
            flush=True,
        )

    compare("One core against two, on the large file", Setup(10, threads=2), Setup(10), 1)
    compare("auto against off", Setup(policy=Policy.OFF), Setup())
    compare("Ten times the documents", Setup(), Setup(10), 1)
    compare("One document, ten times as long", Setup(1, True), Setup(10, True), 1)
    print(f"One sentence, whole process: {min(start_up() for _ in range(5)):.2f} s")


def in_process(arguments, setup):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        words = arguments.words * setup.times
        return process.submit(run, arguments.model, arguments.documents, words, setup).result()


def run(model, path, words, setup):
    gc.set_threshold(GC_THRESHOLD)
    engine = load_engine(model, source="de", target="fr", threads=setup.threads)
    settings = pipeline.Settings(policy=setup.policy, explains=False, verifies=False)
    list(
        pipeline.translate(
            formats.parse_text(SENTENCE).documents, engine, replace(settings, policy=Policy.AUTO)
        )
    )
    data = b"".join(first_rows(path, words, setup.is_one_document))

    started = time.perf_counter()
    file = formats.parse(data, "input.tsv")
    results = forks.translate(file.documents, engine, settings, cores=setup.threads)
    output = formats.rendered(file, (result.segments for result in results))
    seconds = time.perf_counter() - started
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    return Run(seconds, int(peak) / 1024, hashlib.sha256(output).hexdigest())


def first_rows(path, words, is_one_document):
    for name, text, *_ in (line.split("\t") for line in read_lines(path)):
        if (words := words - len(text.split())) < 0:
            return
        yield f"{'d' if is_one_document else name}\t{text}\n".encode()


def start_up():
    command = [sys.executable, "-m", "nordwand", "translate", "-", "--model", "builtin"]
    started = time.perf_counter()
    subprocess.run(command, input=SENTENCE.encode(), capture_output=True, check=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
