"""Runs `--provider chat` against a real Ollama. Its model is tiny, so this proves the plumbing and nothing else.

Run .ci/setup-chat first.
"""

import json
import os
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JEV = Path(os.environ.get("JEV", ROOT / "target/debug/jev")).resolve()
OLLAMA = ROOT / "target/ci/ollama/bin/ollama"
CONTEXT_TOKENS = 320


class ThroughOllama(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        with socket.create_server(("127.0.0.1", 0)) as free:
            host = f"127.0.0.1:{free.getsockname()[1]}"
        cls.environment = {
            "HOME": str(cls.home),
            "PATH": os.environ["PATH"],
            "OLLAMA_HOST": host,
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_CONTEXT_LENGTH": str(CONTEXT_TOKENS),
            "JEV_PROVIDER": "chat",
            "JEV_BASE_URL": f"http://{host}/v1",
            "JEV_MODEL": "tiny",
        }
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = cls.enterClassContext(subprocess.Popen([OLLAMA, "serve"], env=cls.environment, **quiet))
        cls.addClassCleanup(server.terminate)
        deadline = time.monotonic() + 60
        while cls.run_program(OLLAMA, "list").returncode != 0 and time.monotonic() < deadline:
            time.sleep(0.2)
        (cls.home / "Modelfile").write_text(f"FROM {ROOT / 'target/ci/tiny'}\n")
        cls.run_program(OLLAMA, "create", "tiny").check_returncode()

    @classmethod
    def run_program(cls, *words):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        return subprocess.run(words, cwd=cls.home, env=cls.environment, check=False, **options)

    def test_a_choice_has_the_models_own_probabilities(self):
        done = self.run_program(
            JEV, "choice", "Which animal?", "--option", "cat", "--option", "dog", "--state", "It barks."
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        reply = json.loads(done.stdout)
        self.assertAlmostEqual(sum(reply["probabilities"].values()), 1, places=3)
        self.assertTrue(0 < reply["probabilities"]["dog"] < 1)
        self.assertGreater(reply["usage"]["input_tokens"], 100)

    def test_a_review_reaches_a_verdict(self):
        (self.home / ".jev-review.yaml").write_text("version: 1\nrules:\n  - {id: tidy, rule: Print nothing.}\n")
        (self.home / "a.py").write_text("print(1)\n")
        self.run_program("git", "init").check_returncode()
        done = self.run_program(JEV, "review", "a.py")
        self.assertIn(done.returncode, (0, 1, 3), done.stdout + done.stderr)
        self.assertIn("1 hunk in 1 file", done.stdout + done.stderr)

    def test_a_state_past_the_context_is_an_error(self):
        done = self.run_program(JEV, "noul", "Is it long?", "--state", "one more word " * CONTEXT_TOKENS)
        self.assertGreater(done.returncode, 3)
        self.assertIn("cut the rest", done.stderr)

    def test_the_models_are_listed(self):
        self.assertIn("tiny:latest", self.run_program(JEV, "models").stdout)
