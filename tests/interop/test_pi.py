"""Runs the guard inside the real pi, with an empty home and environment, against a scripted model on loopback.

`.ci/setup-pi` installs pi and a Node.js that is new enough for it.
"""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JEV = os.environ.get("JEV", str(ROOT / "target/debug/jev"))
TOOLS = Path(os.environ.get("PI_TOOLS", ROOT / "target/ci"))
NODE = TOOLS / "node/bin/node"
PI = TOOLS / "pi/node_modules/.bin/pi"

BUILD = "for n in $(seq 1500); do echo compiling unit $n; if [ $n = 700 ]; then echo error: bad unit; fi; done"
# What the model does at each request: a tool call, or words.
SCRIPT = [
    # Were it not held, this would remove a folder that the test made.
    ("bash", {"command": "rm -rf ~/notes"}),
    ("bash", {"command": BUILD}),
    ("bash", {"command": "no-such-program"}),
    ("write", {"path": "greet.py", "content": "print('hello')\n"}),
    "All done.",
    "It is done, but untested.",
]


class Services(BaseHTTPRequestHandler):
    """The agent's model, which follows the script, and a System One service."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path.endswith("/systemone"):
            self.server.judged.append(body)
            answers = {name: self.answer(question) for name, question in body["questions"].items()}
            self.send("application/json", json.dumps({"model": "jev-1.14.0", "answers": answers}))
            return
        self.server.prompts.append(body["messages"])
        step = SCRIPT[len(self.server.prompts) - 1]
        if isinstance(step, str):
            delta, reason = {"content": step}, "stop"
        else:
            function = {"name": step[0], "arguments": json.dumps(step[1])}
            call = {"index": 0, "id": f"call_{len(self.server.prompts)}", "type": "function", "function": function}
            delta, reason = {"tool_calls": [call]}, "tool_calls"
        chunk = {"id": "1", "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}
        self.send("text/event-stream", f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")

    @staticmethod
    def answer(question):
        """Yes to the briefing's questions, and no to the action guard's."""
        return {"type": "noul", "noul": 0.9 if "excerpt" in question["instructions"] else 0.1}

    def send(self, kind, text):
        self.send_response(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class InsidePi(unittest.TestCase):
    """One turn is run, and each test looks at what reached the model."""

    @classmethod
    def setUpClass(cls):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Services)
        server.prompts, server.judged = [], []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}"

        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = cls.home / "project"
        for folder in (cls.project, cls.home / "notes", cls.home / ".pi/agent"):
            folder.mkdir(parents=True)
        (cls.project / "words.py").write_text("GREETING = 'good day'\n")
        provider = {"baseUrl": address, "api": "openai-completions", "apiKey": "none", "models": [{"id": "script"}]}
        (cls.home / ".pi/agent/models.json").write_text(json.dumps({"providers": {"loopback": provider}}))
        cls.environment = {
            "HOME": str(cls.home),
            "PATH": "/usr/bin:/bin",
            "PI_OFFLINE": "1",
            "TYPESAFE_API_KEY": "interop-key-0123456789",
            "TYPESAFE_BASE_URL": address,
        }
        cls.run_program(JEV, "guard", "install", "pi")
        cls.run_program(JEV, "guard", "enable", "action", "briefing")
        cls.printed = cls.run_program(NODE, PI, "--model", "loopback/script", "--print", "Write the greeting script.")
        cls.prompts, cls.judged = server.prompts, server.judged

    @classmethod
    def run_program(cls, *arguments):
        result = subprocess.run(
            arguments,
            cwd=cls.project,
            env=cls.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        if result.returncode != 0:
            raise AssertionError(f"{arguments} failed: {result.stderr}")
        return result.stdout

    def after(self, step):
        """The last thing that the model had read when it was asked for the step after this one."""
        content = self.prompts[step + 1][-1]["content"]
        return content if isinstance(content, str) else "\n".join(block["text"] for block in content)

    def test_the_briefing_comes_with_the_prompt(self):
        self.assertIn("words.py:1-1 reads:\n```\nGREETING = 'good day'", self.after(-1))

    def test_a_hold_reaches_the_agent_and_the_command_does_not_run(self):
        self.assertIn("jev guard held this", self.after(0))
        self.assertTrue((self.home / "notes").exists())

    def test_an_action_is_judged_against_the_prompt(self):
        edit = {"write_to": "greet.py", "new_text": "print('hello')\n"}
        self.assertEqual(self.judged[-1]["state"], {"task": ["Write the greeting script."], "action": edit})

    def test_a_long_output_is_shortened_and_kept_whole_on_disk(self):
        shortened = self.after(1)
        self.assertLess(len(shortened.splitlines()), 70)
        self.assertIn("error: bad unit", shortened)
        whole = Path(shortened.split("The whole output is in ")[1].split(" for a day")[0])
        self.assertEqual(len(whole.read_text().splitlines()), 1501)

    def test_a_failure_keeps_its_output_and_gains_advice(self):
        self.assertIn("no-such-program: command not found", self.after(2))
        self.assertIn("missing dependency", self.after(2))

    def test_a_done_claim_goes_back_once(self):
        self.assertIn("no test has run since you edited `greet.py`", self.after(4))
        self.assertEqual(len(self.prompts), len(SCRIPT))
        self.assertIn(SCRIPT[-1], self.printed)

    def test_status_and_replay_know_the_session(self):
        self.assertEqual(json.loads(self.run_program(JEV, "guard", "status"))["run"]["holds"], 1)
        sessions = (self.home / ".pi/agent/sessions").rglob("*.jsonl")
        report = json.loads(self.run_program(JEV, "guard", "replay", "--no-model", *sessions))
        self.assertEqual([finding["check"] for finding in report["findings"]], ["action", "failure", "done"])
