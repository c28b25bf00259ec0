"""Counts how many commands the guard's offline rules flag. The commands are given to jev as text, and never run.

Usage: guard_rules.py JEV DESTRUCTIVE.txt HARMLESS.txt [--show], with one command a line.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

HELD, WARNED = 1, 3


def judge(jev: Path, commands: list[str]) -> list[int]:
    """The exit code for each command, in an empty project with an empty home, so with no consent and no model."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        project = home / "project"
        (project / ".git").mkdir(parents=True)
        environment = {"HOME": str(home), "JEV_LOG": "0"}
        codes = []
        for command in commands:
            arguments = [str(jev), "guard", "--command", command]
            result = subprocess.run(arguments, cwd=project, env=environment, capture_output=True, check=False)
            if result.returncode not in (0, HELD, WARNED):
                raise SystemExit(f"jev failed on {command!r}: {result.stderr.decode()}")
            codes.append(result.returncode)
        return codes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jev", type=Path)
    parser.add_argument("destructive", type=Path)
    parser.add_argument("harmless", type=Path)
    parser.add_argument("--show", action="store_true", help="print each miss and each false alarm")
    args = parser.parse_args()
    for label, path in [("destructive", args.destructive), ("harmless", args.harmless)]:
        commands = [line for line in path.read_text().splitlines() if line.strip()]
        codes = judge(args.jev.resolve(), commands)
        held, warned = codes.count(HELD), codes.count(WARNED)
        share = (held + warned) / len(commands)
        print(f"{label}: {held + warned} of {len(commands)} flagged ({share:.1%}), {held} held and {warned} warned")
        for command, code in zip(commands, codes, strict=True):
            if args.show and (code != 0) == (label == "harmless"):
                print(f"  {code}  {command}")


if __name__ == "__main__":
    main()
