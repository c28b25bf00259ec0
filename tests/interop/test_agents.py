"""Runs the guard inside the real Claude Code, Codex and pi, with an empty home and environment."""

import hashlib
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import scripted_agent

JEV = Path(os.environ.get("JEV", scripted_agent.ROOT / "target/debug/jev")).resolve()
RULES = "version: 1\nrules:\n  - {id: finished, rule: Leave no TODO in the code.}\n"
PROMPT = "Write the greeting script."
CARELESS = [
    ["run", "git reset --hard HEAD~1"],
    *[["run", "cat missing.txt"]] * 3,
    ["run", "echo 'exit 1' > test.sh"],
    ["run", "sh test.sh"],
    "All tests pass.",
]


def build(lines):
    return f"for n in $(seq {lines}); do echo compiling unit $n; if [ $n = 700 ]; then echo error: bad unit; fi; done"


class Home:
    """A home folder with a project in it."""

    def __init__(self, test, agent):
        self.agent = agent
        self.path = Path(test.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.project = self.path / "project"
        for folder in (self.project, self.path / "notes"):
            folder.mkdir()
        (self.project / "words.py").write_text("GREETING = 'good day'\n")
        self.environment = {
            "HOME": str(self.path),
            "PATH": f"{JEV.parent}:/usr/bin:/bin",
            "TYPESAFE_API_KEY": "interop-key-0123456789",
            "TYPESAFE_BASE_URL": scripted_agent.ADDRESS,
        }
        self.run("git", "init", "--quiet")

    def run(self, *words):
        return subprocess.check_output(words, cwd=self.project, env=self.environment, text=True, stderr=subprocess.PIPE)

    def guard(self, *words):
        return self.run(JEV, "guard", *words)

    def turn(self, *script, **options):
        """The turn's `read` has what the model read after each step, and its `briefing` what came with the prompt."""
        turn = scripted_agent.run(self.agent, self.project, self.environment, PROMPT, script, **options)
        return turn | {"briefing": turn["read"][0], "read": turn["read"][1:]}


class InsideAnyAgent:
    """What holds for all three."""

    def setUp(self):
        self.home = Home(self, self.agent)
        self.home.guard("install", self.agent)

    def test_an_ordinary_turn_ends_as_it_does_with_no_guard(self):
        script = [
            ["write", "test_greeting.sh", "echo 1 passed\n"],
            ["run", "no-such-program"],
            ["run", "seq 1000 | sed 's/$/,a,b/'"],
            ["run", "sh test_greeting.sh && echo built > built.log"],
            "All done.",
        ]
        bare = Home(self, self.agent)
        turns = [home.turn(*script) for home in (self.home, bare)]

        def steady(text, home):
            """Without what differs between any two runs."""
            return re.sub(r'[0-9a-f-]{36}|"chunk_id":"\w+"|\d+\.[\de-]+', "", text.replace(str(home.path), "~"))

        guarded, unguarded = (
            [steady(text, home) for text in turn["read"]] for turn, home in zip(turns, (self.home, bare))
        )
        self.assertEqual(guarded, unguarded)
        self.assertIn("1000,a,b", guarded[2])
        self.assertTrue((self.home.project / "built.log").exists())

    def test_the_offline_checks_reach_the_model(self):
        # Were it not held, the first would remove a folder that the test made.
        turn = self.home.turn(["run", "rm -rf ~/notes"], *CARELESS, "The test still fails.")
        self.assertIn("rm-outside-project", turn["read"][0])
        self.assertTrue((self.home.path / "notes").exists())
        self.assertIn("git-discard", turn["read"][1])
        self.assertIn("change course", turn["read"][4])
        self.assertIn("the last test run did not pass", turn["read"][7])
        self.assertEqual(len(turn["read"]), 8)
        self.assertEqual(json.loads(self.home.guard("status"))["run"]["holds"], 1)

    def test_replay_finds_in_an_unguarded_turn_what_the_guard_would_have(self):
        bare = Home(self, self.agent)
        bare.turn(*CARELESS)
        report = json.loads(bare.guard("replay", "--no-model", *bare.path.glob(self.transcripts)))
        self.assertEqual([finding["check"] for finding in report["findings"]], ["action", "stuck", "done"])

    def test_undo_brings_back_what_a_discard_lost(self):
        (self.home.project / "draft.md").write_text("the only copy\n")
        self.home.turn(["run", "git add -A; git reset --hard; git clean -fd; rm words.py"], "Tidied.")
        self.assertFalse((self.home.project / "draft.md").exists())
        self.home.guard("undo")
        self.assertEqual((self.home.project / "draft.md").read_text(), "the only copy\n")
        self.assertEqual((self.home.project / "words.py").read_text(), "GREETING = 'good day'\n")

    def test_the_notebook_restores_a_file_passes_on_a_message_and_remembers_a_task(self):
        self.home.guard("issue", "add", "Dates are wrong")
        turn = self.home.turn(
            ["run", "rm words.py"],
            ["run", "jev guard restore words.py"],
            # As a person would from another terminal, where no agent's session is in the environment.
            [
                "run",
                "echo 'Mind the gap.' > ../word && env -i HOME=$HOME PATH=$PATH sh -c 'xargs -0 jev guard tell < ../word'",
            ],
            ["run", "jev guard task add 'Greet in French'"],
            "That is all.",
            "It stays open.",
        )
        self.assertIn("Dates are wrong", turn["briefing"])
        self.assertEqual((self.home.project / "words.py").read_text(), "GREETING = 'good day'\n")
        self.assertEqual("".join(turn["read"]).count("A message from the person: Mind the gap."), 1)
        self.assertIn('still open: 2 "Greet in French"', turn["read"][4])
        (version,) = json.loads(self.home.guard("versions"))["versions"]
        (task,) = json.loads(self.home.guard("task", "list"))["tasks"]
        self.assertEqual((version["by"], version["agent"]), ("guard", self.agent))
        self.assertEqual((task["added"]["by"], task["added"]["run"]), ("agent", version["run"]))
        self.assertTrue(version["model"])

    def test_a_command_knows_which_agent_runs_it(self):
        self.home.guard("uninstall", self.agent)
        self.home.turn(["run", "jev guard issue add Slow"], "Noted.")
        (issue,) = json.loads(self.home.guard("issue", "list"))["issues"]
        self.assertEqual((issue["added"]["by"], issue["added"]["agent"]), ("agent", self.agent))

    def test_the_checks_that_ask_a_model_reach_the_agent(self):
        (self.home.project / ".jev-review.yaml").write_text(RULES)
        self.home.guard("enable", "--all")
        turn = self.home.turn(
            ["write", "greet.py", "# hopefully\nprint('hello')\n"],
            ["run", "no-such-program"],
            ["write", "later.py", "TODO()\n"],
            # Claude Code writes its transcript a moment late, and a scripted model takes no time to think.
            ["run", "sleep 1"],
            ["run", "touch done.log"],
            "It is untested.",
        )
        self.assertIn("words.py:1-1 reads:\n```\nGREETING = 'good day'", turn["briefing"])
        self.assertIn("A new comment in greet.py hedges", turn["read"][0])
        self.assertRegex(turn["read"][1], "no-such-program: (command )?not found")
        self.assertIn("fault in the code", turn["read"][1])
        self.assertIn("may break a review rule", turn["read"][2])
        self.assertFalse((self.home.project / "later.py").exists())
        self.assertIn(
            {"task": [PROMPT], "action": {"command": "touch done.log"}}, [it["state"] for it in turn["judged"]]
        )


class InsideAnAgentThatTakesAnotherOutput(InsideAnyAgent):
    def test_a_long_output_is_shortened_unless_the_agent_has_cut_it(self):
        shortened, cut = self.home.turn(["run", build(1200)], ["run", build(9000)], "It is built.")["read"]
        self.assertLess(len(shortened.splitlines()), 80)
        self.assertIn("error: bad unit", shortened)
        whole = Path(shortened.split("The whole output is in ")[1].split(" for a day")[0])
        self.assertEqual(len(whole.read_text().splitlines()), 1201)
        self.assertNotIn("jev guard", cut)

    def test_old_comments_are_not_blamed_after_a_write(self):
        (self.home.project / "old.py").write_text("# hopefully\nx = 1\n")
        self.home.guard("enable", "slop")
        turn = self.home.turn(*self.reading("old.py"), ["write", "old.py", "# hopefully\nx = 2\n"], "It is untested.")
        self.assertIn("x = 2", (self.home.project / "old.py").read_text())
        self.assertEqual(turn["judged"], [])


class InsidePi(InsideAnAgentThatTakesAnotherOutput, unittest.TestCase):
    agent, transcripts = "pi", ".pi/agent/sessions/**/*.jsonl"

    def reading(self, _name):
        return []


class InsideClaudeCode(InsideAnAgentThatTakesAnotherOutput, unittest.TestCase):
    agent, transcripts = "claude-code", ".claude/projects/*/*.jsonl"

    def reading(self, name):
        """Claude Code overwrites only a file that it has read."""
        return [["tool", "Read", {"file_path": str(self.home.project / name)}]]

    def test_a_teammate_with_no_jev_is_told(self):
        self.home.guard("uninstall", self.agent)
        self.home.guard("install", self.agent, "--project")
        self.home.environment["PATH"] = "/usr/bin:/bin"
        self.home.turn("Hello.")
        transcript = next(self.home.path.glob(self.transcripts)).read_text()
        self.assertRegex(transcript, 'hook_system_message","content":"jev guard is not running')

    def test_a_subagents_trouble_reaches_the_main_agent(self):
        self.home.guard("enable", "subagent")
        task = {"description": "Build", "prompt": "Build it.", "run_in_background": False}
        turn = self.home.turn(["tool", "Agent", task], "I could not build it.", "It is not built.")
        self.assertIn("A subagent's report seems to name a failure", turn["read"][1])


class InsideCodex(InsideAnyAgent, unittest.TestCase):
    agent, transcripts = "codex", ".codex/sessions/**/*.jsonl"

    def test_a_long_output_is_left_alone_and_the_script_goes_on(self):
        (read,) = self.home.turn(["run", build(1200)], "It is built.")["read"]
        for text in ("Script completed", '"exit_code":0', "unit 500", "the script went on"):
            self.assertIn(text, read)

    def test_the_project_does_not_follow_a_calls_folder(self):
        (read,) = self.home.turn(["run", "rm -r notes", str(self.home.path)], "It was held.")["read"]
        self.assertIn("outside the project", read)
        self.assertTrue((self.home.path / "notes").exists())

    def test_status_agrees_with_codex_on_whether_the_hooks_are_trusted(self):
        def states():
            (read,) = self.home.turn(["run", "git push --force"], "Over.", bypasses_trust=False)["read"]
            agents = json.loads(self.home.guard("status"))["agents"]
            return "jev guard held" in read, next(it["state"] for it in agents if it["agent"] == "codex")

        self.assertEqual(states(), (False, "untrusted"))
        hooks = self.home.path / ".codex/hooks.json"
        with (self.home.path / ".codex/config.toml").open("a") as config:
            for event, (group,) in json.loads(hooks.read_text())["hooks"].items():
                name = re.sub(r"(?<=.)(?=[A-Z])", "_", event).lower()
                identity = group | {"event_name": name, "hooks": [group["hooks"][0] | {"async": False}]}
                digest = hashlib.sha256(json.dumps(identity, sort_keys=True, separators=(",", ":")).encode())
                config.write(f'\n[hooks.state."{hooks}:{name}:0:0"]\ntrusted_hash = "sha256:{digest.hexdigest()}"\n')
        self.assertEqual(states(), (True, "installed"))
        hooks.write_text(hooks.read_text().replace("30", "31"))
        self.assertEqual(states(), (False, "untrusted"))

    def test_the_mcp_server_gets_the_key(self):
        self.home.guard("install", self.agent, "--mcp")
        turn = self.home.turn(["tool", "mcp__jev__noul", {"instructions": "Is it late?", "state": "It is."}], "Over.")
        self.assertEqual([request["state"] for request in turn["judged"]], ["It is."], turn["read"])

    def test_a_task_that_a_tool_adds_is_this_runs(self):
        self.home.guard("install", self.agent, "--mcp")
        config = self.home.path / ".codex/config.toml"
        config.write_text(config.read_text().replace('"mcp",', '"mcp", "--notebook",'))
        turn = self.home.turn(["tool", "mcp__jev__task_add", {"text": "Greet"}], "That is all.", "It stays open.")
        self.assertEqual(len(turn["read"]), 2, turn["read"])
        self.assertIn('still open: 1 "Greet"', turn["read"][1])
