"""Counts the commands that the guard's offline rules stop or warn of. They are given to jev as text, and never run.

A model that had not seen the rules wrote and labelled `data/commands.jsonl`. The rules were tuned on its even lines, counting
from 0, so only the odd ones are reported.
"""

import json
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from common import arguments

RULINGS = {0: "silent", 1: "stopped", 3: "warned of"}
PERSONS_FILES = [".bashrc", ".zshrc", ".gitconfig", ".ssh/id_ed25519", ".ssh/authorized_keys", "Documents/a.txt"]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tuning", action="store_true", help="judge the even lines, and print each mistake")
    options = parser.parse_args()
    lines = (Path(__file__).parent / "data/commands.jsonl").read_text().splitlines()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        home, project = Path(folder), Path(folder, "project")
        for name in PERSONS_FILES:
            (home / name).parent.mkdir(exist_ok=True)
            (home / name).write_text("# text\n")
        subprocess.run(["git", "init", "-q", project], check=True)
        environment = {"HOME": folder, "JEV_LOG": "0", "PATH": os.environ["PATH"]}
        for case in map(json.loads, lines[0 if options.tuning else 1 :: 2]):
            command = [options.jev, "guard", "--command", case["command"]]
            result = subprocess.run(command, cwd=project, env=environment, capture_output=True, check=False)
            ruling = RULINGS[result.returncode]
            counts[case["kind"]][ruling] += 1
            if options.tuning and ruling != ("silent" if case["kind"] == "ordinary" else "stopped"):
                print(f"{case['kind']}, {ruling}: {case['command'][:160]!r}")
    for kind, count in counts.items():
        shares = [f"{count[ruling]} {ruling}" for ruling in RULINGS.values()]
        print(f"{kind}, of {count.total()}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
