"""Counts the tokens that jev masks, and the ordinary lines that it changes, by what a loopback server receives."""

import json
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from common import arguments


def items_sent(jev: str, lines: list[str]) -> set[str]:
    """What `jev grep` sends of the lines."""
    sent: set[str] = set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            questions = json.loads(self.rfile.read(int(self.headers["content-length"])))["questions"]
            sent.update(question["instructions"]["item"] for question in questions.values())
            answers = {name: {"type": "noul", "noul": 0} for name in questions}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"model": "jev-1", "answers": answers}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        command = [jev, "grep", "Safe?", "--provider=custom", f"--base-url={address}", "--pack=300", "--jobs=4"]
        text = "\n".join(lines).encode()
        ended = subprocess.run(command, input=text, env={"JEV_HOME": home}, capture_output=True, check=False)
        assert ended.returncode in (1, 7), ended.stderr
    return sent


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tokens", type=Path, default=Path(__file__).parent / "data/tokens.jsonl")
    parser.add_argument("ordinary", type=Path, nargs="*", help="files of ordinary lines")
    options = parser.parse_args()

    # Each token is stored in parts, so that no scanner takes the file for a leak.
    cases = [json.loads(line) for line in options.tokens.read_text().splitlines()]
    tokens = ["".join(case["token"]) for case in cases]
    lines = [case["line"].replace("{}", token) for case, token in zip(cases, tokens, strict=True)]
    for name, texts in [("in context", lines), ("in prose", [f"We sent them {token} in May." for token in tokens])]:
        sent = "\n".join(items_sent(options.jev, texts))
        print(f"{name}: {sum(token[-12:] not in sent for token in tokens)} of {len(tokens)} tokens masked")

    for path in options.ordinary:
        lines = [
            line.rstrip() for line in path.read_text(errors="replace").replace("\0", "").split("\n") if line.strip()
        ]
        unchanged = items_sent(options.jev, lines)
        changed = sum(line not in unchanged for line in lines)
        print(f"{path.name}: {changed} of {len(lines)} lines changed")


if __name__ == "__main__":
    main()
