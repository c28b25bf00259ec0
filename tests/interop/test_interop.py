"""Checks jev against software that was written elsewhere: a mock service, the MCP SDK and a schema validator."""

import asyncio
import http.server
import json
import os
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from contextlib import contextmanager
from pathlib import Path

import jsonschema
import yaml

from mcp import Client, StdioServerParameters

ROOT = Path(__file__).resolve().parents[2]
JEV = os.environ.get("JEV", str(ROOT / "target/debug/jev"))
KEY = "interop-key-0123456789"
CALL = {
    "state": {"ticket": "I was charged twice, and I am furious."},
    "questions": {
        "urgent": {"type": "noul", "instructions": "Is this urgent?"},
        "team": {"type": "choice", "instructions": "Which team?", "options": ["Billing", "Café", "Other"]},
        "mood": {"type": "score", "instructions": "How upset?", "levels": ["Calm", "Annoyed", "Furious"]},
    },
}
# The exit code for each of the mock's faults that this call can meet.
FAULTS = {
    0: "plain-content-type no-usage float-usage unprefixed-extra score-no-legend legend-1-based confidence-margin",
    4: "auth-x-api-key",
    5: "wrong-route xssi-200 reject-jev-latest first-question-only nfd-keys extra-answer boolean-type nan noul-range "
    "choice-no-confidence choice-key-case choice-sum choice-second score-keys-1-based score-sum score-argmax "
    "confidence-over",
    6: "no-null-description",
}


@contextmanager
def mock(*flags):
    """Gives the environment in which jev talks to the mock."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("jevcompat"), "mock", "--port", str(port), "--key", KEY, *flags]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            while server.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield {"JEV_HOME": home, "TYPESAFE_API_KEY": KEY, "TYPESAFE_BASE_URL": f"http://127.0.0.1:{port}"}
        finally:
            server.kill()


def jev(env, *arguments, stdin=""):
    return subprocess.run(
        [JEV, *arguments], input=stdin, env=env, capture_output=True, text=True, timeout=60, check=False
    )


class Interop(unittest.TestCase):
    def test_a_sound_service_is_understood(self):
        with mock() as env:
            self.assertEqual(
                list(json.loads(jev(env, "evaluate", stdin=json.dumps(CALL)).stdout)["answers"]),
                list(CALL["questions"]),
            )
            self.assertIn("jev-latest", jev(env, "models").stdout)
            self.assertEqual(jev(env | {"TYPESAFE_API_KEY": "wrong"}, "models").returncode, 4)

    def test_each_fault_is_refused_or_harmless(self):
        for code, faults in FAULTS.items():
            for fault in faults.split():
                with self.subTest(fault), mock("--fault", fault) as env:
                    result = jev(env, "evaluate", stdin=json.dumps(CALL))
                    self.assertEqual((result.returncode, bool(result.stdout)), (code, code == 0), result.stderr)

    def test_the_official_mcp_client_can_use_every_tool(self):
        calls = {question["type"]: {"state": "s", **question} for question in CALL["questions"].values()} | {
            "evaluate": {
                "state": "I was charged twice.",
                "questions": [{"id": name, **question} for name, question in CALL["questions"].items()],
            },
            "ask": {"questionFile": "questions/commit_message.yaml", "bind": {"message": "fix"}},
            "rank": {"query": "route a ticket", "paths": ["questions"]},
            "list_models": {},
        }

        async def use(env, mode):
            async with Client(StdioServerParameters(command=JEV, args=["mcp"], env=env, cwd=ROOT), mode=mode) as client:
                # The mock cannot answer a box.
                tools = [tool for tool in (await client.list_tools()).tools if tool.name != "box"]
                self.assertEqual([tool.name for tool in tools], list(calls))
                for tool in tools:
                    arguments = {name: value for name, value in calls[tool.name].items() if name != "type"}
                    jsonschema.validate(arguments, tool.input_schema)
                    result = await client.call_tool(tool.name, arguments)
                    self.assertFalse(result.is_error, result)
                    jsonschema.validate(result.structured_content, tool.output_schema)
                self.assertTrue((await client.call_tool("noul", {})).is_error)
                return client.protocol_version

        with mock() as env:
            self.assertEqual([asyncio.run(use(env, mode))[:4] for mode in ("legacy", "auto")], ["2025", "2026"])

    def test_an_unknown_certificate_authority_names_its_cure(self):
        with tempfile.TemporaryDirectory() as home:
            make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout key -out cert"
            leaf = ["-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=critical,CA:FALSE"]
            subprocess.run(make.split() + leaf, cwd=home, check=True, capture_output=True)
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(f"{home}/cert", f"{home}/key")
            with http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as server:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
                threading.Thread(target=server.serve_forever, daemon=True).start()
                url = f"https://localhost:{server.server_port}"
                models = ["models", "--provider", "custom", "--base-url", url, "--retries", "0"]
                self.assertIn("SSL_CERT_FILE", jev({"JEV_HOME": home}, *models).stderr)
                self.assertIn("HTTP 501", jev({"JEV_HOME": home, "SSL_CERT_FILE": f"{home}/cert"}, *models).stderr)
                server.shutdown()

    def test_the_schema_accepts_the_library_and_refuses_mistakes(self):
        validator = jsonschema.Draft202012Validator(json.loads(jev({}, "schema").stdout))
        validator.check_schema(validator.schema)
        for path in (ROOT / "questions").glob("*.yaml"):
            validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))))
        noul = {"type": "noul", "instructions": "Q?", "state": "s"}
        for mistake in ({"critera": {}}, {"type": "choice"}, {"levels": ["a", "b"]}, {"unsure": "noul > 0.3"}):
            self.assertFalse(validator.is_valid(noul | mistake), mistake)


if __name__ == "__main__":
    unittest.main()
