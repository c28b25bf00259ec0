"""Checks `jev review` with the software around it: pre-commit, a SARIF schema and validator, and the CI set-ups.

Run .ci/setup-review first.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import tomllib
import unittest
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
JEV = Path(os.environ.get("JEV", ROOT / "target/debug/jev"))
SARIF_TOOLS = ROOT / "target/ci/sarif"
RULES = "version: 1\nrules:\n  - {id: tidy, rule: 'Leave no [debugging] output, such as {0}.'}\n"


class Model(BaseHTTPRequestHandler):
    """Finds fault with `DEBUG` in a hunk and `stuff` in a message, and refuses `REFUSE` and every choice."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.states.append(request["state"])
        state = json.dumps(request["state"])
        yes = {"tidy": "DEBUG" in state, "specific": "stuff" not in state}
        answers = {name: {"type": "noul", "noul": 0.95 if yes.get(name) else 0.05} for name in request["questions"]}
        body = json.dumps({"model": "jev-1.14.0", "answers": answers, "usage": {}}).encode()
        self.send_response(400 if "REFUSE" in state or "line" in answers else 200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def yaml_blocks(page):
    blocks = (ROOT / "docs" / page).read_text().split("```yaml\n")[1:]
    return [block.partition("```")[0] for block in blocks]


class InRepository(unittest.TestCase):
    """A clone whose origin has the rules on `main`."""

    def setUp(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
        self.server.states = []
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)

        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        self.env = {
            "PATH": os.pathsep.join([str(JEV.resolve().parent), str(Path(sys.executable).parent), os.environ["PATH"]]),
            "HOME": str(self.home),
            "TYPESAFE_API_KEY": "interop-key-0123456789",
            "TYPESAFE_BASE_URL": f"http://127.0.0.1:{self.server.server_port}",
        }
        self.work = self.home / "origin"
        self.work.mkdir()
        self.shell("git init -q -b main")
        self.commit({".jev-review.yaml": RULES})
        self.shell("git clone -q . ../work")
        self.work = self.home / "work"

    def shell(self, script, code=0, **variables):
        command = ["bash", "-eo", "pipefail", "-c", script]
        done = subprocess.run(
            command, cwd=self.work, env=self.env | variables, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done

    def write(self, files):
        for name, text in files.items():
            (self.work / name).write_text(text)

    def commit(self, files):
        self.write(files)
        self.shell("git add -A && git commit -q -m change")


class PreCommit(InRepository):
    def test_both_hooks_stop_a_commit_and_let_a_good_one_through(self):
        hooks = self.home / "hooks"
        hooks.mkdir()
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
        script = "cd ../hooks && git init -q && git add -A && git commit -q -m hooks && git rev-parse HEAD"
        revision = self.shell(script).stdout.strip()
        config = yaml.safe_load(yaml_blocks("review-in-ci.md")[0])
        config["repos"][0] |= {"repo": str(hooks), "rev": revision}
        self.commit({".pre-commit-config.yaml": yaml.safe_dump(config)})
        self.shell("pre-commit install")

        self.write({"a.py": "DEBUG()\n"})
        self.assertIn("a.py:1", self.shell("git add a.py && git commit -m 'Add the export'", code=1).stderr)

        self.write({"a.py": "export()\n"})
        self.assertRegex(self.shell("git commit -a -m 'fix stuff'", code=1).stderr, r"commit message\.+Failed")

        self.shell("git commit -a -v -e -m 'Add the export'", GIT_EDITOR="true")
        self.assertEqual(self.server.states[-1], {"message": "Add the export"})


class Sarif(InRepository):
    def problems(self, log):
        """The validator exits 0 on errors and misses some, so its words are read and the schema is checked too."""
        schema = json.loads((SARIF_TOOLS / "schema/lib/schemas/sarif-2.1.0-rtm.5.json").read_text())
        found = [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(log)]
        self.write({"../log.sarif": json.dumps(log)})
        validate = f"'{SARIF_TOOLS}/multitool/Sarif.Multitool' validate ../log.sarif --rule-kind 'Sarif;Gh'"
        printed = self.shell(validate, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1").stdout
        return found + [line for line in printed.splitlines() if ": error " in line]

    def test_every_kind_of_result_is_valid_and_the_check_can_fail(self):
        self.commit(
            {
                "é #1.py": "DEBUG()\nand_more()\n",
                "b.py": "DEBUG() # jev:ignore tidy: {1} [a](b)\n",
                "c.py": "REFUSE\n",
                ".jev-review.yaml": RULES + "exclude: [c.py]\n",
            }
        )
        log = json.loads(self.shell("jev review --base origin/main --format sarif", code=7).stdout)
        results = log["runs"][0]["results"]
        kinds = {result["ruleId"] for result in results}
        self.assertEqual(kinds, {"tidy", "jev/unjudged", "jev/new_marker", "jev/gate_changed"})
        self.assertEqual(self.problems(log), [])

        locations = results[0].pop("locations")
        self.assertIn(": error GH", "".join(self.problems(log)))
        results[0] |= {"locations": locations, "level": "fatal"}
        self.assertIn("fatal", "".join(self.problems(log)))


class GitHub(SimpleHTTPRequestHandler):
    """Serves a folder of releases, and the comments of one pull request."""

    def do_GET(self):
        if "/comments" not in self.path:
            return super().do_GET()
        page = int(self.path.rpartition("=")[2])
        return self.reply(self.server.comments[100 * (page - 1) :][:100])

    def do_POST(self):
        self.server.comments.append({"id": len(self.server.comments), "user": {"type": "Bot"}} | self.body())
        self.reply({})

    def do_PATCH(self):
        self.server.comments[int(self.path.rpartition("/")[2])] |= self.body()
        self.reply({})

    def body(self):
        assert self.headers["authorization"] == "Bearer bot-token"
        return json.loads(self.rfile.read(int(self.headers["content-length"])))

    def reply(self, value):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_):
        pass


class Action(InRepository):
    def setUp(self):
        super().setUp()
        self.github = ThreadingHTTPServer(("127.0.0.1", 0), partial(GitHub, directory=self.home))
        threading.Thread(target=self.github.serve_forever, daemon=True).start()
        self.addCleanup(self.github.server_close)
        self.addCleanup(self.github.shutdown)
        self.address = f"http://127.0.0.1:{self.github.server_port}"
        self.head = ""

    def step(self, code, name="review", ref="", **inputs):
        """Runs a step with the variables that the runner would make of its `env`, and keeps its `outputs`."""
        action = yaml.safe_load((ROOT / "action.yml").read_text())
        step = next(step for step in action["runs"]["steps"] if step.get("id") == name)
        values = {f"inputs.{name}": spec["default"] for name, spec in action["inputs"].items()}
        values |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        values |= {
            "inputs.jev": str(JEV.resolve()),
            "inputs.github-token": "bot-token",
            "runner.temp": str(self.home),
            "github.server_url": self.address,
            "github.action_repository": "team/jev",
            "github.action_ref": ref,
            "github.event.pull_request.head.sha": self.head,
            "github.event.pull_request.number": "7",
            "github.event.merge_group.base_sha": "",
            "steps.review.outputs.report": str(self.home / "jev-review.md"),
        }

        def value(match):
            return next((values[name] for name in match[1].split(" || ") if values[name]), "")

        variables = {name: re.sub(r"\$\{\{ (.+?) \}\}", value, text) for name, text in step["env"].items()}
        outputs = self.home / "outputs"
        outputs.write_text("")
        runner = {
            "GITHUB_API_URL": self.address,
            "GITHUB_BASE_REF": "main",
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_REPOSITORY": "team/shop",
            "GITHUB_STEP_SUMMARY": str(self.home / "summary"),
            "RUNNER_TEMP": str(self.home),
        }
        start = f"cd '{ROOT}'\n" if "working-directory" in step else ""
        done = self.shell(start + step["run"], code, **variables, **runner, TYPESAFE_API_KEY="")
        self.outputs = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        return done

    def test_a_release_is_downloaded_and_checked_and_any_other_ref_is_built(self):
        tag = "v" + tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
        place, target = f"team/jev/releases/download/{tag}", f"{platform.machine()}-unknown-linux-gnu"
        (self.home / place).mkdir(parents=True)
        self.shell(f"""cd ../{place}
            '{ROOT}/release/pack.sh' '{JEV.resolve()}' {tag} {target}
            '{ROOT}/release/finish.sh' {self.address}/{place} {tag} abc123""")
        self.shell(f"curl -fsS {self.address}/{place}/install.sh | sh && ~/.local/bin/jev noul Q? --state a")

        installed = self.home / "jev-install/bin/jev"
        for ref, is_released in {tag: True, "abc123": True, "def456": False, "v99.0.0": False}.items():
            self.step(0, "release", ref)
            self.assertEqual((installed.exists(), "source" in self.outputs), (is_released, not is_released), ref)
            installed.unlink(missing_ok=True)

        with (self.home / place / f"jev-{tag}-{target}.tar.gz").open("ab") as archive:
            archive.write(b"\0")
        self.assertIn("checksum", self.step(1, "release", tag).stderr)
        self.assertFalse(installed.exists())

    def test_one_comment_is_kept_up_to_date(self):
        forged = {"user": {"type": "User"}, "body": "<!-- jev review -->"}
        self.github.comments = [forged | {"id": number} for number in range(120)]
        self.commit({"a.py": "DEBUG('$(id) \"quoted\"')\n"})
        for code, key, words in [(1, "interop-key-0123456789", "$(id)"), (2, "", "did not finish")]:
            self.step(code, api_key=key, base="" if key else "no-such-branch")
            self.step(0, "comment")
            self.assertEqual(len(self.github.comments), 121)
            self.assertIn(words, self.github.comments[-1]["body"])

    def test_the_review_step(self):
        self.commit({"a.py": "DEBUG()\n"})
        self.head = self.shell("git rev-parse HEAD").stdout.strip()
        key = "interop-key-0123456789"

        self.assertEqual(self.step(4).stdout.count("::error"), 0)
        self.assertEqual(self.outputs["verdict"], "error")
        self.assertIn("::error file=a.py,line=1,", self.step(1, api_key=key).stdout)
        self.assertIn("a.py:1", (self.home / "summary").read_text())
        self.step(0, api_key=key, observe="true", args="--max-requests 5")
        self.assertEqual(self.outputs["verdict"], "fail")
        self.step(2, api_key=key, observe="yes")
        self.assertEqual(len(self.server.states), 1)

        self.shell("git checkout -q origin/main")
        self.assertIn("does not hold the pull request", self.step(2, api_key=key).stdout)

    def test_the_files_fit_their_schemas_and_the_scripts_pass_shellcheck(self):
        _, workflow, gitlab = yaml_blocks("review-in-ci.md")
        self.write({"workflow.yml": workflow, "gitlab.yml": gitlab})
        files = {"github-actions": ROOT / "action.yml", "github-workflows": "workflow.yml", "gitlab-ci": "gitlab.yml"}
        for schema, file in files.items():
            self.shell(f"check-jsonschema --builtin-schema vendor.{schema} '{file}'")
        for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]:
            if "run" in step:
                self.write({"step.sh": step["run"]})
                self.shell("shellcheck --shell bash step.sh")


class GitLab(InRepository):
    def test_the_jobs_script(self):
        job = yaml.safe_load(yaml_blocks("review-in-ci.md")[2])["review"]
        self.commit({"a.py": "DEBUG()\n"})
        self.shell("\n".join(job["script"]), code=1, CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main")
        issues = json.loads((self.work / job["artifacts"]["reports"]["codequality"]).read_text())
        self.assertEqual([issue["location"]["path"] for issue in issues], ["a.py"])
