"""Measures the memory and time that large inputs take, against a loopback server."""

import argparse
import gzip
import json
import sys
import tempfile
from pathlib import Path

import openpyxl
from hosted import Bench, Cost, text
from service import Behaviour, serving

MIB = 1 << 20
# The same job with nothing judged: read every row, add a cell, and write it.
OPENPYXL_COPY = """
import openpyxl
out = openpyxl.Workbook(write_only=True)
sheet = out.create_sheet()
for row in openpyxl.load_workbook("in.xlsx", read_only=True).active.values:
    sheet.append([*row, 0.5])
out.save("peer.xlsx")
"""


def show(name: str, cost: Cost, remark: str = "") -> None:
    print(f"{name:<34}{cost.megabytes:6.0f} MB{cost.cpu:7.1f} s of CPU  {remark}", flush=True)


def finish(bench: Bench, command: list[str]) -> Cost:
    """Runs a command that may take minutes, and must succeed."""
    cost = bench.run(command, limit=900)
    if cost.code != 0:
        raise SystemExit(f"{command} exited with {cost.code}:\n{(bench.folder / 'stderr').read_text()}")
    return cost


def workbook(bench: Bench, url: str) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["id", "customer", "email", "amount", "plan", "region", "subject", "text"])
    for n in range(100_000):
        sheet.append([n, f"Customer {n}", f"c{n}@example.com", n / 4, "Pro", "EU", f"Export {n}", text(n) * 3])
    book.save(bench.folder / "in.xlsx")
    ours = finish(bench, [bench.jev, "batch", "ours.json", "in.xlsx", "-o", "out.xlsx", "--base-url", url])
    peer = finish(bench, [sys.executable, "-c", OPENPYXL_COPY])
    show("100,000 rows, xlsx in and out", ours, f"{ours.cpu / peer.cpu:.2f} of the CPU of openpyxl")
    show("openpyxl copying the same rows", peer)


def log(bench: Bench, url: str) -> None:
    for lines in (100_000, 1_000_000):
        with gzip.open(bench.folder / "app.log.gz", "wt", compresslevel=1) as packed:
            packed.writelines(f"{text(n)}\n" for n in range(lines))
        command = [bench.jev, "batch", "ours.json", "app.log.gz", "--only", "error", "--base-url", url]
        show(f"{lines:,} lines of .gz", finish(bench, command))


def record(bench: Bench, url: str) -> None:
    """One record just under the limit, in the shapes that cost the most."""
    numbers = json.dumps([1] * (31 * MIB // 2), separators=(",", ":"))
    shapes = {
        "flat.jsonl": f'{{"text":{numbers}}}\n',
        "deep.jsonl": '{"text":' + "[" * 59 + numbers + "]" * 59 + "}\n",
        "commas.csv": "id,text\n1,a" + "," * (30 * MIB) + "\n",
    }
    for name, contents in shapes.items():
        (bench.folder / name).write_text(contents)
        for flags in ([], ["--redact"]):
            cost = bench.run([bench.jev, "batch", "ours.json", name, "--dry-run", "--base-url", url, *flags])
            show(
                " ".join([name, *flags]),
                cost,
                f"{cost.megabytes * MIB / len(contents):.1f} x the input, exit {cost.code}",
            )


def main() -> None:
    cases = {case.__name__: case for case in (workbook, log, record)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", choices=list(cases))
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, serving(Behaviour()) as url:
        bench = Bench(arguments.jev, None, Path(folder))
        for name in arguments.cases or cases:
            cases[name](bench, url)


if __name__ == "__main__":
    main()
