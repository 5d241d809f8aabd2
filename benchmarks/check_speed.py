"""Source words for each CPU second of `nordwand check`, start-up included, with all rules.

    OPENBLAS_NUM_THREADS=1 python benchmarks/check_speed.py DATA/swiss-press/dev.de-fr.tsv

The TSV is checked as it is, and then as two plain texts whose sentences must be aligned.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from nordwand.formats import read_tsv


def cpu_seconds(*files: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "nordwand", "check", "--json", *files]
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode not in (0, 1):
        sys.exit("The check failed.")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", type=Path)
    table = parser.parse_args().table
    segments = [segment for one in read_tsv(table).documents for segment in one.segments]
    words = sum(len(segment.text.split()) for segment in segments)
    print(f"{words:,} words, bilingual: {words / cpu_seconds(table):,.0f} words/s", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "de.txt"), Path(folder, "fr.txt")
        source.write_text("\n\n".join(one.text for one in segments), encoding="utf-8")
        target.write_text("\n\n".join(one.translation or "" for one in segments), encoding="utf-8")
        print(f"Two texts: {words / cpu_seconds(source, target):,.0f} words/s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
