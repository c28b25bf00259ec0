"""Times `jev review` beside `jev batch`, and checks it on a real history."""

import argparse
import asyncio
import json
import multiprocessing
import os
import resource
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from service import Behaviour, Connection, Service, counts, response

FILES, HUNKS_A_FILE, RULES = 50, 10, 10
FAULT = "LEFT_OVER"


class Reviewer(Service):
    """Says that the first rule is broken wherever `FAULT` is, and that no other ever is."""

    def reply(self, body: bytes) -> tuple[float, bytes]:
        if not body:
            return super().reply(body)
        self.counts["answered"] += 1
        request = json.loads(body)
        is_broken = FAULT in request["state"]["hunk"]
        answers: dict[str, object] = {}
        for name, question in request["questions"].items():
            if question["type"] == "noul":
                answers[name] = {"type": "noul", "noul": 0.95 if is_broken and name == "rule0" else 0.05}
            else:
                options = question["criteria"]
                chosen = max(options, key=lambda option: FAULT in options[option])
                shares = {option: int(option == chosen) for option in options}
                answers[name] = {"type": "choice", "choice": chosen, "probabilities": shares, "confidence": 1}
        return self.behaviour.latency, response(200, {"model": "jev-1.14.0", "answers": answers, "usage": {}})


def listen(listener: socket.socket, latency: float) -> None:
    service, loop = Reviewer(Behaviour(latency)), asyncio.new_event_loop()
    loop.run_until_complete(loop.create_server(lambda: Connection(service), sock=listener, backlog=1024))
    loop.run_forever()


@contextmanager
def serving(latency: float) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        process = multiprocessing.Process(target=listen, args=(listener, latency), daemon=True)
        process.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Bench:
    def __init__(self, jev: Path, home: Path, url: str) -> None:
        self.jev, self.home, self.url = str(jev.resolve()), home, url
        self.work = home / "work"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "TYPESAFE_API_KEY": "benchmark-key"}
        self.env["TYPESAFE_BASE_URL"] = url
        (home / ".gitconfig").write_text("[user]\nname = Benchmark\nemail = benchmark@example.com\n")
        rules = [{"id": f"rule{number}", "rule": f"Follow convention number {number}."} for number in range(RULES)]
        self.rules = home / "rules.yaml"
        self.rules.write_text(json.dumps({"version": 1, "rules": rules}))

    def run(self, *command: str, codes: tuple[int, ...] = (0,)) -> str:
        done = subprocess.run(command, cwd=self.work, env=self.env, capture_output=True, text=True, check=False)
        if done.returncode not in codes:
            raise SystemExit(f"{command} exited with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def commit_files(self, changed: bool, faults: int) -> None:
        """Each hunk replaces one line with two, and `faults` of them break a rule."""
        for file in range(FILES):
            lines = [f"value_{file}_{line} = compute({line}, options)" for line in range(20 * HUNKS_A_FILE)]
            for hunk in range(HUNKS_A_FILE if changed else 0):
                call = FAULT if hunk == 0 and file < faults else "record"
                lines[20 * hunk + 10] = f"total = add({file}, {hunk})\n{call}(total)"
            (self.work / f"module_{file}.py").write_text("\n".join(lines) + "\n")
        self.run("git", "add", "-A")
        self.run("git", "commit", "-q", "-m", "change")

    def measure(self, *arguments: str) -> tuple[float, float, int]:
        """Seconds, CPU seconds with git's, and requests."""
        sent, cpu, started = counts(self.url)["answered"], cpu_seconds(), time.perf_counter()
        self.run(self.jev, *arguments, codes=(0, 1))
        return time.perf_counter() - started, cpu_seconds() - cpu, counts(self.url)["answered"] - sent

    def speed(self, runs: int) -> None:
        self.work.mkdir()
        self.run("git", "init", "-q", "-b", "main")
        (self.work / ".jev-review.yaml").write_text(self.rules.read_text())
        self.commit_files(changed=False, faults=0)
        self.run("git", "checkout", "-q", "-b", "work")
        review = ["review", "--base", "main"]
        batch = ["batch", "../questions.json", "../change.diff"]

        for faults in (0, 25):
            self.commit_files(changed=True, faults=faults)
            (self.home / "change.diff").write_text(self.run("git", "diff", "main"))
            request = json.loads(self.run(self.jev, *review, "--no-cache", "--dry-run", "--json"))["first_request"]
            state = {slot: {"$bind": slot} for slot in ("path", "hunk")}
            (self.home / "questions.json").write_text(json.dumps({"questions": request["questions"], "state": state}))

            costs: dict[str, list[tuple[float, float, int]]] = {"batch": [], "review": [], "review again": []}
            for _ in range(runs):
                self.run(self.jev, "cache", "clear")
                for name, arguments in zip(costs, (batch, review, review), strict=True):
                    costs[name].append(self.measure(*arguments))
            print(f"{FILES * HUNKS_A_FILE} hunks, {RULES} rules, {faults} findings; medians of {runs}")
            peer = statistics.median(cost[0] for cost in costs["batch"])
            for name, measured in costs.items():
                seconds, cpu, requests = (statistics.median(column) for column in zip(*measured, strict=True))
                print(f"  {name:13} {seconds:.2f} s  {seconds / peer:.2f}x  {cpu:.2f} s CPU  {requests:.0f} requests")

    def history(self, repository: Path, count: int) -> None:
        """Compares the files of each commit's report with the ones that git lists."""
        self.work = repository
        arguments = ["review", "--history", str(count), "--rules", str(self.rules), "--json"]
        commits = json.loads(self.run(self.jev, *arguments))["commits"]
        reasons: dict[str, int] = {}
        for commit in commits:
            show = ["git", "show", "--format=", "--first-parent", "--name-only", "-z", "-M", commit["commit"]]
            changed = set(self.run(*show).split("\0")) - {""}
            missing = changed - set(commit["files"]) - {file["path"] for file in commit["left_out"]}
            if missing:
                raise SystemExit(f"{commit['commit']}: not accounted for: {missing}")
            for file in commit["left_out"]:
                reasons[file["reason"]] = reasons.get(file["reason"], 0) + 1
        hunks, files = sum(commit["hunks"] for commit in commits), sum(len(commit["files"]) for commit in commits)
        print(f"{len(commits)} commits: {hunks} hunks in {files} files, all answered; left out: {reasons}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--repository", type=Path, default=Path.cwd(), help="whose history is reviewed")
    parser.add_argument("--commits", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, serving(latency=0.1) as url:
        bench = Bench(options.jev, Path(home), url)
        bench.speed(options.runs)
        bench.history(options.repository, options.commits)


if __name__ == "__main__":
    main()
