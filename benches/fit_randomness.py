"""Fits src/data/secrets/pairs.txt: how surprising each character is after another, in names and words.

Give it folders of source code. The published table is from Python 3.11's standard library and jev's own dependencies.
"""

import argparse
import math
import re
import string
from collections import Counter
from itertools import pairwise
from pathlib import Path

# `0` stands for any digit, and `_` for any separator.
SYMBOLS = string.ascii_lowercase + string.ascii_uppercase + "0_"
COSTS = string.digits + string.ascii_lowercase
NAME = re.compile(r"[A-Za-z0-9_+/-]{4,}")
# Test vectors and keys would teach the table that noise is normal.
NOISE = re.compile(r"\d[A-Za-z]+\d+[A-Za-z]+\d|^0[xX]|^[0-9a-fA-F_-]+$")


def names(folders: list[Path]) -> set[str]:
    files = [path for folder in folders for ending in ("py", "rs", "md") for path in folder.rglob(f"*.{ending}")]
    found = {name for path in files for name in NAME.findall(path.read_text(errors="replace")[:100_000])}
    return {name for name in found if len(name) < 48 and not NOISE.search(name)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    pairs: Counter[tuple[str, str]] = Counter()
    for name in names(parser.parse_args().folders):
        symbols = "_" + re.sub(r"\d", "0", re.sub(r"[+/-]", "_", name))
        pairs.update(pairwise(symbols))
    for first in SYMBOLS:
        total = sum(pairs[first, second] + 1 for second in SYMBOLS)
        # A digit is one of ten.
        chances = [(pairs[first, second] + 1) / total / (10 if second == "0" else 1) for second in SYMBOLS]
        print("".join(COSTS[min(round(-2 * math.log2(chance)), 24)] for chance in chances))


if __name__ == "__main__":
    main()
