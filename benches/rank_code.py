"""`jev rank --local` beside `--lexical` on a git repository: each commit's subject should find a file that it changed."""

import argparse
import json
import random
import statistics
import subprocess
from pathlib import Path

# A commit that touches more files than this would be too easy to answer.
MOST_FILES = 8


def commits(repository: Path, folder: str) -> list[tuple[str, set[str]]]:
    """Each subject, with the files under `folder` that its commit changed and that still exist."""
    command = ["git", "log", "--no-merges", "--name-only", "--format=%x00%s", "--", folder]
    log = subprocess.run(command, cwd=repository, check=True, capture_output=True, text=True).stdout
    found = []
    for entry in log.split("\0")[1:]:
        subject, *paths = entry.splitlines()
        changed = {path for path in paths if (repository / path).is_file()}
        if 0 < len(changed) <= MOST_FILES:
            found.append((subject, changed))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--queries", type=int, default=40)
    parser.add_argument("--top", type=int, default=10)
    parser.add_argument("repository", type=Path)
    parser.add_argument("folder", nargs="?", default=".", help="the part of it to rank")
    arguments = parser.parse_args()
    cases = commits(arguments.repository, arguments.folder)
    cases = random.Random(0).sample(cases, min(arguments.queries, len(cases)))

    def reciprocal_rank(subject: str, changed: set[str], flag: str) -> float:
        command = [arguments.jev.resolve(), "rank", flag, "--json", f"--top={arguments.top}"]
        command += ["--", subject, arguments.folder]
        output = subprocess.run(command, cwd=arguments.repository, check=True, capture_output=True).stdout
        paths = [Path(result["path"]).as_posix() for result in json.loads(output)["results"]]
        return next((1 / place for place, path in enumerate(paths, 1) if path in changed), 0.0)

    for flag in ("--lexical", "--local"):
        ranks = [reciprocal_rank(*case, flag) for case in cases]
        first, listed = ranks.count(1.0), sum(rank > 0 for rank in ranks)
        print(
            f"{flag}: of {len(ranks)}, first for {first} and in the top {arguments.top} for {listed}; "
            f"mean reciprocal rank {statistics.mean(ranks):.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
