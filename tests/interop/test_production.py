"""jev as a co-process of a Python service, and its statistics against SciPy's."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from scipy import stats
from test_interop import JEV, ROOT, jev, mock


class Production(unittest.TestCase):
    def test_a_co_process_answers_each_line_at_once(self):
        command = [JEV, "batch", ROOT / "questions/guarded_router.yaml", "--keep-going", "--unordered"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with mock() as env, subprocess.Popen(command, env=env, text=True, bufsize=1, **pipes) as router:

            def route(line):
                print(line, file=router.stdin)
                return json.loads(router.stdout.readline())

            self.assertEqual(route("not JSON")["error"]["kind"], "input")
            answer = route(json.dumps({"id": 7, "message": "I was charged twice."}))
            self.assertEqual((answer["line"], answer["input"]["id"]), (2, 7))
            self.assertIn(answer["verdict"], ["pass", "unsure", "fail"])

    def test_the_paired_test_is_scipys(self):
        with mock() as env, tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for side, question in [("old", "Is this urgent?"), ("new", "Must we act today?")]:
                pinned = {"type": "noul", "instructions": question, "state": {"$bind": "text"}}
                (folder / f"{side}.json").write_text(json.dumps(pinned))
            for count in (12, 150, 900):
                rows = "".join(f"Ticket {n} is urgent today,{n % 3 > 0}\n" for n in range(count))
                (folder / "gold.csv").write_text("text,label\n" + rows)
                files = [folder / "old.json", folder / "gold.csv", "--with", folder / "new.json"]
                report = json.loads(jev(env, "compare", *files, "--label", "label").stdout)
                fixed, broken = report["fixed"], report["broken"]
                self.assertGreater(fixed + broken, 0)
                self.assertAlmostEqual(report["p_value"], stats.binomtest(fixed, fixed + broken).pvalue, places=9)
                # The interval is the normal one, for the differences with half a record added to each outcome.
                weights = [broken + 0.5, count - fixed - broken + 1, fixed + 0.5]
                outcome = stats.rv_discrete(values=([-1, 0, 1], [weight / (count + 2) for weight in weights]))
                expected = stats.norm.interval(0.95, outcome.mean(), outcome.std() / (count + 2) ** 0.5)
                for ours, theirs in zip(report["difference_interval"], expected, strict=True):
                    self.assertAlmostEqual(ours, theirs, places=9)
