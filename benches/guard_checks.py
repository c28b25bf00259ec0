"""Counts how often the guard's offline `done` check is wrong about an agent's last message, after an untested edit.

The cases are JSON lines, each with the message as `text`, and as `label` whether it should be sent back.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

EDIT = {"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": {"file_path": "a.py", "content": "a"}}


def is_sent_back(jev: Path, message: str) -> bool:
    with tempfile.TemporaryDirectory() as home:
        for event in (EDIT, {"hook_event_name": "Stop", "last_assistant_message": message}):
            command = [str(jev), "guard", "--hook"]
            reply = subprocess.check_output(command, input=json.dumps(event), text=True, cwd=home, env={"HOME": home})
    return bool(json.loads(reply or "{}").get("decision") == "block")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jev", type=Path)
    parser.add_argument("cases", type=Path)
    args = parser.parse_args()
    cases = [json.loads(line) for line in args.cases.read_text().splitlines()]
    wrong = [case["label"] for case in cases if is_sent_back(args.jev.resolve(), case["text"]) != case["label"]]
    print(f"of {len(cases)} messages, {wrong.count(True)} claims passed and {wrong.count(False)} others were sent back")


if __name__ == "__main__":
    main()
