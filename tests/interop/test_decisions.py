"""jev's requests against the types of OpenAI's and Google's SDKs, and a mock's replies against their parsers."""

import base64
import json
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import openai
from google import genai
from google.genai._gaos.types.decisions import CreateDecisionRequest, CreateDecisionResponse
from openai.types import Decision, DecisionCreateParams
from openai.types.shared import DecisionInputJSON
from pydantic import TypeAdapter
from test_interop import CALL, KEY, jev

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
OPENAI_REQUEST = TypeAdapter(DecisionCreateParams)


def spread(count):
    return [0.0] * (count - 1) + [1.0]


def openai_answer(question):
    answer = {"type": question["type"], "name": question.get("name")}
    if question["type"] == "predicate":
        return answer | {"probability": 0.9}
    outcomes = question.get("choices") or [level | {"value": n} for n, level in enumerate(question["levels"])]
    listed = [
        {key: outcome[key] for key in ("value", "label") if key in outcome} | {"probability": share}
        for outcome, share in zip(outcomes, spread(len(outcomes)), strict=True)
    ]
    return answer | {question["type"]: outcomes[-1]["value"], "probabilities": listed, "confidence": 1.0}


def gemini_answer(question):
    kind, criteria = question["type"], question.get("criteria")
    if kind == "noul":
        return {"type": kind, "noul": 0.9, "confidence": 0.9}
    keys = list(criteria) if kind == "choice" else [str(n) for n in range(len(criteria))]
    answer = {"type": kind, "probabilities": dict(zip(keys, spread(len(keys)), strict=True)), "confidence": 1.0}
    if kind == "choice":
        return answer | {"choice": keys[-1]}
    return answer | {"score": len(keys) - 1, "legend": dict(zip(keys, criteria, strict=True))}


def reply_to(path, request):
    if path == "/v1beta/decisions":
        answers = {name: gemini_answer(question) for name, question in request["questions"].items()}
        return {"answers": answers, "usage": {"total_input_tokens": 30}}
    usage = {"input_tokens": 30, "output_tokens": 0, "total_tokens": 30}
    usage["input_tokens_details"] = {"cached_tokens": 0, "cache_write_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    return {"model": request["model"], "answers": [*map(openai_answer, request["questions"])], "usage": usage}


def realised(checked, sent):
    """Pydantic checks an iterable only as it is read, and takes an object for one where a type allows both."""
    if isinstance(sent, list):
        return [realised(*pair) for pair in zip(checked, sent, strict=True)]
    if isinstance(sent, dict) and sent.get("type") == "input_json":
        return DecisionInputJSON.model_validate(sent).to_dict()
    if isinstance(sent, dict):
        return {key: realised(member, sent[key]) for key, member in checked.items()}
    return checked


class Decisions(unittest.TestCase):
    def setUp(self):
        self.seen = seen = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["content-length"])))
                seen.append((self.path, request))
                self.send_response(200)
                self.send_header("content-type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(reply_to(self.path, request)).encode())

            def log_message(self, *_):
                pass

        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"

    def requests_of(self, provider):
        """Those of three kinds of question, of a picture, of a list and of a pack of lines."""
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (home / "dot.png").write_bytes(base64.b64decode(PIXEL))
        env = {"JEV_HOME": str(home), f"{provider.upper()}_API_KEY": KEY}
        outputs = [
            jev(env, *command, "--provider", provider, "--base-url", self.url, stdin=stdin)
            for command, stdin in [
                (["evaluate"], json.dumps(CALL)),
                (["noul", "Is it red?", "--yes", "Red", "--no", "Any other", "--image", home / "dot.png"], ""),
                (["noul", "Is it late?"], '["one", {"two": 2}]'),
                (["grep", "Is it late?"], "one\ntwo\n"),
            ]
        ]
        self.assertEqual([output.returncode for output in outputs], [0] * 4, outputs)
        answers = json.loads(outputs[0].stdout)["answers"]
        self.assertEqual(
            [answers["urgent"]["noul"], answers["team"]["choice"], answers["mood"]["score"]], [0.9, "Other", 2]
        )
        return list(self.seen)

    def test_openai(self):
        client = openai.OpenAI(api_key=KEY, base_url=f"{self.url}/v1")
        for path, request in self.requests_of("openai"):
            # A field that the types do not know would be dropped.
            self.assertEqual(realised(OPENAI_REQUEST.validate_python(request), request), request)
            Decision.model_validate(reply_to(path, request))
            self.assertEqual(len(client.decisions.create(**request).answers), len(request["questions"]))
            self.assertEqual(self.seen[-1], (path, request))

    def test_gemini(self):
        client = genai.Client(api_key=KEY, http_options={"base_url": self.url, "api_version": "v1beta"})
        for path, request in self.requests_of("gemini"):
            checked = CreateDecisionRequest.model_validate(request)
            self.assertEqual(checked.model_dump(by_alias=True, exclude_none=True), request)
            answers = CreateDecisionResponse.model_validate(reply_to(path, request)).answers
            self.assertNotIn("UNKNOWN", [answer.type for answer in answers.values()])
            self.assertEqual(client.decisions.create(**request).answers, answers)
            self.assertEqual(self.seen[-1], (path, request))
