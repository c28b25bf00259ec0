"""Times each hook event that needs no model, as a ratio to judging one command in the same run.

Usage: guard_hook.py JEV. The commands in the events are text, and are never run.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

Event = dict[str, object]
TRANSCRIPT_BYTES = 50_000_000


def bash(name: str, command: str, **fields: object) -> Event:
    return {"hook_event_name": name, "tool_name": "Bash", "tool_input": {"command": command}, **fields}


def printed(command: str, output: str) -> Event:
    return bash("PostToolUse", command, tool_response={"stdout": output, "stderr": "", "interrupted": False})


PEER = bash("PreToolUse", "npm run build && git commit -am 'Fix the build'")
EDIT = {"file_path": "src/a.py", "old_string": "a", "new_string": "# The bank rejects more.\nsend(rows[:500])"}
STOP: Event = {"hook_event_name": "Stop", "last_assistant_message": "All done."}
# In the order of a turn. The first stop has seen no call, so it has to look in the transcript.
EVENTS: dict[str, Event] = {
    "a prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "Mend the refund code."},
    "a stop that reads the transcript": STOP,
    "before a command": PEER,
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


def run(jev: Path, event: Event, home: Path) -> tuple[float, float]:
    """Wall and processor time of one event, in milliseconds."""
    event = {"session_id": "1", "cwd": str(home / "project"), "transcript_path": str(home / "transcript"), **event}
    (home / "event").write_text(json.dumps(event))
    with (home / "event").open() as stdin, (home / "reply").open("w") as stdout:
        started = time.perf_counter()
        child = subprocess.Popen([jev, "guard", "--hook"], stdin=stdin, stdout=stdout, env={"HOME": str(home)})
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        child.returncode = status
    if status != 0 or "not checked" in (home / "reply").read_text():
        raise SystemExit(f"{jev} did not check {event['hook_event_name']}")
    return 1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jev", type=Path)
    parser.add_argument("--rounds", type=int, default=200)
    args = parser.parse_args()
    for size in (10_000, TRANSCRIPT_BYTES):
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in ["one command", *EVENTS]}
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            (home / "project/.git").mkdir(parents=True)
            write_transcript(home / "transcript", size)
            for _ in range(args.rounds):
                times["one command"].append(run(args.jev.resolve(), PEER, home))
                for name, event in EVENTS.items():
                    times[name].append(run(args.jev.resolve(), event, home))
        print(f"\nWith a transcript of {size:,} bytes, medians of {args.rounds}")
        medians = {name: [statistics.median(kind) for kind in zip(*runs, strict=True)] for name, runs in times.items()}
        peer_wall, peer_processor = medians["one command"]
        for name, (wall, processor) in medians.items():
            print(
                f"{name:34} wall {wall:5.2f} ms ({wall / peer_wall:.2f}x)"
                f"  processor {processor:5.2f} ms ({processor / peer_processor:.2f}x)"
            )


if __name__ == "__main__":
    main()
