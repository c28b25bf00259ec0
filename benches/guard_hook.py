"""Times each hook event that needs no model, as a ratio to `jev guard --command ls` in the same run.

The commands in the events are text, and are never run.
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import arguments

Event = dict[str, object]
TRANSCRIPT_BYTES = 50_000_000


def bash(name: str, command: str, **fields: object) -> Event:
    return {"hook_event_name": name, "tool_name": "Bash", "tool_input": {"command": command}, **fields}


def printed(command: str, output: str) -> Event:
    return bash("PostToolUse", command, tool_response={"stdout": output, "stderr": "", "interrupted": False})


EDIT = {"file_path": "src/a.py", "old_string": "a", "new_string": "# The bank rejects more.\nsend(rows[:500])"}
STOP: Event = {"hook_event_name": "Stop", "last_assistant_message": "All done."}
# In the order of a turn. The first stop has seen no call, so it has to look in the transcript.
EVENTS: dict[str, Event] = {
    "a prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "Mend the refund code."},
    "a stop that reads the transcript": STOP,
    "before a read-only command": bash("PreToolUse", "git status && cat src/a.py"),
    "before a command": bash("PreToolUse", "npm run build && git commit -am 'Fix the build'"),
    "before an edit of a committed file": {"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": EDIT},
    "after a command": printed("ls", "a\nb\n"),
    "after 2,000 lines of output": printed("make", "".join(f"compiling unit {n}\n" for n in range(2000))),
    "after a failure": bash("PostToolUseFailure", "tsc", error="Exit code 127\ntsc: command not found"),
    "after an edit": {"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": EDIT},
    "a subagent's stop": {"hook_event_name": "SubagentStop", "last_assistant_message": "I could not build it."},
    "a stop that is sent back": STOP,
}


def write_transcript(path: Path, size: int) -> None:
    """One prompt, then nothing but reading: the worst case, since no edit or test ends the search."""
    call = {"type": "tool_use", "id": "1", "name": "Read", "input": {"file_path": "a.py"}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": "a line of the file\n" * 200}
    pair = "".join(
        json.dumps({"type": role, "message": {"content": [block]}}) + "\n"
        for role, block in [("assistant", call), ("user", result)]
    )
    path.write_text(json.dumps({"type": "user", "message": {"content": "Look."}}) + "\n" + pair * (size // len(pair)))


def make_project(folder: Path, files: int) -> None:
    (folder / "src").mkdir(parents=True)
    (folder / "src/a.py").write_text("a\n")
    for number in range(files):
        (folder / f"src/{number % 300}").mkdir(exist_ok=True)
        (folder / f"src/{number % 300}/{number}.py").write_text(f"{number}\n")
    # Git reads again every file that is as new as its index.
    time.sleep(1)
    git = ["git", "-C", str(folder), "-c", "user.name=jev", "-c", "user.email=jev@example.invalid"]
    for words in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Start"]):
        subprocess.run([*git, *words], check=True)


def run(jev: str, event: Event | None, home: Path) -> float:
    """The milliseconds that one event takes, or with no event, one command."""
    common = {"session_id": "1", "cwd": str(home / "project"), "transcript_path": str(home / "transcript")}
    (home / "event").write_text(json.dumps(common | (event or {})))
    command = [jev, "guard", *(["--hook"] if event else ["--command", "ls"])]
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    with (home / "event").open() as stdin, (home / "reply").open("w") as stdout:
        started = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=stdout, env=environment, cwd=home / "project", check=True)
        wall = time.perf_counter() - started
    if "not checked" in (home / "reply").read_text():
        raise SystemExit(f"{jev} did not check {event}")
    return 1000 * wall


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    for size, files in [(10_000, 0), (TRANSCRIPT_BYTES, 30_000)]:
        times: dict[str, list[float]] = {name: [] for name in ["one command", *EVENTS]}
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            make_project(home / "project", files)
            statuses = []
            write_transcript(home / "transcript", size)
            for _ in range(options.rounds):
                started = time.perf_counter()
                subprocess.run(["git", "status", "-s"], cwd=home / "project", check=True)
                statuses.append(1000 * (time.perf_counter() - started))
                for name, runs in times.items():
                    runs.append(run(options.jev, EVENTS.get(name), home))
        print(f"\nWith {files:,} more files and a transcript of {size:,} bytes, medians of {options.rounds}")
        times["git status"] = statuses
        medians = {name: statistics.median(runs) for name, runs in times.items()}
        for name, wall in medians.items():
            print(f"{name:36} {wall:5.2f} ms ({wall / medians['one command']:.2f}x)")


if __name__ == "__main__":
    main()
