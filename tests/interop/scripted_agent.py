"""Runs one turn of a real coding agent against a scripted model, in a network namespace that has only loopback.

A step of the script is the agent's words, or a call: `["run", COMMAND]`, `["run", COMMAND, FOLDER]`,
`["write", PATH, TEXT]` or `["tool", NAME, ARGUMENTS]`. `.ci/setup-agents` installs the agents.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = Path(os.environ.get("AGENT_TOOLS", ROOT / "target/ci"))
PACKAGES = TOOLS / "agents/node_modules"
# The namespace is new, so every port is free.
PORT = 8701
ADDRESS = f"http://127.0.0.1:{PORT}"
BYPASS = "--dangerously-bypass-hook-trust"


def events(*items):
    return "".join(f"event: {item['type']}\ndata: {json.dumps(item)}\n\n" for item in items)


class ClaudeCode:
    route = "/v1/messages"
    environment = (
        ("ANTHROPIC_BASE_URL", ADDRESS),
        ("ANTHROPIC_API_KEY", "dummy"),
        ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
        ("DISABLE_AUTOUPDATER", "1"),
    )

    def command(self, _home, prompt):
        program = next(PACKAGES.glob("@anthropic-ai/claude-code-linux-*/claude"))
        return [
            program,
            "-p",
            prompt,
            "--permission-mode",
            "default",
            "--allowedTools",
            "Bash,Edit,Write,Read,Agent,mcp__jev",
        ]

    def reply(self, step, number):
        match step:
            case ["run", command]:
                name, arguments = "Bash", {"command": command}
            case ["write", path, text]:
                name, arguments = "Write", {"file_path": str(Path(path).absolute()), "content": text}
            case ["tool", name, arguments]:
                pass
            case _:
                name = None
        if name:
            block = {"type": "tool_use", "id": f"toolu_{number}", "name": name, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
        else:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{number}", "role": "assistant", "model": "script", "content": [], "usage": usage}
        return events(
            {"type": "message_start", "message": {"type": "message", **message}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": "tool_use" if name else "end_turn"}, "usage": usage},
            {"type": "message_stop"},
        )


class Codex:
    route = "/responses"
    environment = ()

    def command(self, _home, prompt):
        program = next(PACKAGES.glob("@openai/codex-linux-*/vendor/*/bin/codex"))
        provider = f'{{name = "script", base_url = "{ADDRESS}", wire_api = "responses"}}'
        settings = [
            'model_provider="script"',
            f"model_providers.script={provider}",
            "check_for_update_on_startup=false",
            "analytics.enabled=false",
            "features.apps=false",
            "features.plugins=false",
        ]
        flags = [word for setting in settings for word in ("-c", setting)]
        return [program, "exec", *flags, "-s", "danger-full-access", BYPASS, prompt]

    def reply(self, step, number):
        match step:
            case ["run", command, *folder]:
                name, arguments = "exec_command", {"cmd": command, "login": False, **dict(zip(["workdir"], folder))}
            case ["write", path, text]:
                lines = "".join(f"+{line}\n" for line in text.splitlines())
                name, arguments = "apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch"
            case ["tool", name, arguments]:
                pass
            case _:
                name = None
        if name:
            script = f"text(JSON.stringify(await tools.{name}({json.dumps(arguments)}))); text('the script went on');"
            item = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": "exec", "input": script}
        else:
            item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step}]}
        response = {"id": f"response_{number}"}
        return events(
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": response},
        )


class Pi:
    route = "/chat/completions"
    environment = (("PI_OFFLINE", "1"),)

    def command(self, home, prompt):
        provider = {"baseUrl": ADDRESS, "api": "openai-completions", "apiKey": "none", "models": [{"id": "script"}]}
        (home / ".pi/agent").mkdir(parents=True, exist_ok=True)
        (home / ".pi/agent/models.json").write_text(json.dumps({"providers": {"loopback": provider}}))
        return [TOOLS / "node/bin/node", PACKAGES / ".bin/pi", "--model", "loopback/script", "--print", prompt]

    def reply(self, step, number):
        match step:
            case ["run", command]:
                name, arguments = "bash", {"command": command}
            case ["write", path, text]:
                name, arguments = "write", {"path": path, "content": text}
            case _:
                name = None
        if name:
            function = {"name": name, "arguments": json.dumps(arguments)}
            call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
            delta, reason = {"tool_calls": [call]}, "tool_calls"
        else:
            delta, reason = {"content": step}, "stop"
        chunk = {"id": "1", "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}
        return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"


AGENTS = {"claude-code": ClaudeCode(), "codex": Codex(), "pi": Pi()}


def answer(name, question, state):
    """Yes to a file, a hedge, a failure and a TODO; the first option of a choice; and no to the rest."""
    if question["type"] == "choice":
        first, *others = question["criteria"]
        probabilities = {first: 1.0, **dict.fromkeys(others, 0.0)}
        return {"type": "choice", "choice": first, "probabilities": probabilities, "confidence": 1.0}
    is_broken_rule = name == "finished" and "TODO" in json.dumps(state)
    is_yes = "excerpt" in question["instructions"] or name in ("hedges", "failure") or is_broken_rule
    return {"type": "noul", "noul": 0.95 if is_yes else 0.1}


def strings(value):
    """Every text within a request's JSON."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in strings(item)]
    return [value] if isinstance(value, str) else []


class Services(BaseHTTPRequestHandler):
    """The agent's model, which follows the script, and a System One service."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        server, route = self.server, self.path.split("?")[0]
        if route.endswith("/systemone"):
            server.judged.append(body)
            answers = {name: answer(name, question, body["state"]) for name, question in body["questions"].items()}
            self.send("application/json", json.dumps({"model": "jev-1.14.0", "answers": answers}))
        elif route.endswith(server.agent.route):
            messages = body.get("messages") or body["input"]
            is_own = [item.get("role") == "assistant" or item.get("type") == "custom_tool_call" for item in messages]
            start = max((at + 1 for at, own in enumerate(is_own) if own), default=0)
            server.read.append("\n".join(strings(messages[start:])))
            number = len(server.read)
            step = server.script[number - 1] if number <= len(server.script) else "The script has ended."
            self.send("text/event-stream", server.agent.reply(step, number))
        else:
            self.send_error(404)

    def send(self, kind, text):
        self.send_response(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def run(agent, project, environment, prompt, script, bypasses_trust=True):
    """Gives what the model newly `read` before each step, what jev had `judged`, and what the agent `printed`."""
    order = {"agent": agent, "environment": environment, "prompt": prompt, "script": script}
    order["bypasses_trust"] = bypasses_trust
    command = ["unshare", "--net", "--map-root-user", sys.executable, __file__]
    result = subprocess.run(
        command, cwd=project, input=json.dumps(order), stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(result.stdout)


def main():
    order = json.load(sys.stdin)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    agent = AGENTS[order["agent"]]
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Services)
    server.agent, server.script, server.read, server.judged = agent, order["script"], [], []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    environment = {**order["environment"], **dict(agent.environment)}
    command = agent.command(Path(environment["HOME"]), order["prompt"])
    command = [word for word in command if order["bypasses_trust"] or word != BYPASS]
    result = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=180, check=False
    )
    if result.returncode != 0:
        sys.exit(f"{order['agent']} failed: {result.stdout}{result.stderr}")
    json.dump({"read": server.read, "judged": server.judged, "printed": result.stdout + result.stderr}, sys.stdout)


if __name__ == "__main__":
    main()
