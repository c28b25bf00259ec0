//! What is judged, what is sent, and where a finding lands.

use super::*;

#[test]
fn each_scope_sees_its_own_part_of_the_work() {
    let repo = Repo::new(RULES, &[("merged.py", "DEBUG(0)\n")]);
    repo.write("committed.py", "DEBUG(1)\n").commit();
    repo.write("staged.py", "DEBUG(2)\n").git("add staged.py");
    repo.write("untracked.py", "DEBUG(3)\n");
    let paths = |arguments: &[&str]| repo.report(arguments, 1)["files"].clone();

    assert_eq!(paths(&["--base", "main"]), json!(["committed.py"]));
    assert_eq!(paths(&["--staged"]), json!(["staged.py"]));
    assert_eq!(paths(&[]), json!(["staged.py", "untracked.py"]));
    assert_eq!(
        paths(&["--all"]),
        json!(["committed.py", "merged.py", "staged.py", "untracked.py"])
    );
    repo.jev
        .shell("git show | jev review --diff -")
        .exits(1)
        .prints("committed.py:1");
    repo.jev
        .shell("mkdir deep && cd deep && jev review")
        .exits(1)
        .prints(" staged.py:1");
    repo.review(&["--staged", "--all"])
        .fails(2, "cannot be used with");
}

#[test]
fn the_first_commit_of_a_repository_is_reviewed() {
    let repo = Repo::empty(Server::new(model));
    repo.write(".jev-review.yaml", RULES)
        .write("a.py", "DEBUG()\n")
        .git("add -A");
    assert_eq!(
        findings(&repo.report(&["--staged"], 1)),
        ["open tidy a.py:1"]
    );
}

#[test]
fn a_finding_lands_on_its_line_in_the_rules_own_words() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", filler(1..=150) + "DEBUG(x)\n" + &filler(152..=200));
    let report = repo.merge_report(1);
    assert_eq!(findings(&report), ["open tidy a.py:151"]);
    assert_eq!(report["findings"][0]["message"], "Avoid DEBUG in code.");
    assert_eq!(repo.server.count(), 2);
}

#[test]
fn more_lines_than_a_choice_has_options_are_narrowed_twice() {
    let repo = Repo::new(RULES, &[]);
    repo.write(
        "a.py",
        filler(1..=3000) + "DEBUG(x)\n" + &filler(3002..=3500),
    );
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:3001"]);
}

#[test]
fn one_changed_line_needs_no_second_question() {
    let repo = Repo::new(RULES, &[("a.py", "one\ntwo\nthree\n")]);
    repo.write("a.py", "one\nDEBUG(two)\nthree\n");
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:2"]);
    assert_eq!(repo.server.count(), 1);
}

#[test]
fn a_finding_that_cannot_be_narrowed_stands_and_spans_the_change() {
    let repo = Repo::served_by(
        Server::new(model_without_choices),
        RULES,
        &[("a.py", &filler(1..=9))],
    );
    repo.write("a.py", filler(1..=5) + "a\nDEBUG()\nb\n" + &filler(6..=9));
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:6-8"]);
}

#[test]
fn deletions_are_judged() {
    let rules = "version: 1\nrules: [{id: tests, rule: Keep assert lines.}]";
    let repo = Repo::new(
        rules,
        &[("a.py", "run()\nassert a\n"), ("b.py", "assert b\n")],
    );
    repo.write("a.py", "run()\n").git("rm -q b.py");
    assert_eq!(
        findings(&repo.merge_report(1)),
        ["open tests a.py:1", "open tests b.py:1"]
    );
}

#[test]
fn the_rules_that_apply_to_a_hunk_share_a_request() {
    let rules = r#"
version: 1
exclude: ["src/generated/**"]
rules:
  - {id: tidy, rule: Avoid DEBUG please., paths: ["src/**"]}
  - {id: python, rule: Avoid eval please., paths: "*.py", exclude: [src/old.py]}
"#;
    let repo = Repo::new(rules, &[]);
    for path in [
        "src/a.py",
        "src/old.py",
        "tools/deep/b.py",
        "src/generated/c.py",
        "notes.md",
    ] {
        repo.write(path, "fine\n");
    }
    let report = repo.merge_report(0);
    assert_eq!(
        left_out(&report),
        ["excluded src/generated/c.py", "no_rule notes.md"]
    );

    let describe = |seen: &Seen| {
        let request = seen.json();
        let ids: Vec<_> = request["questions"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect();
        format!(
            "{} {}",
            request["state"]["path"].as_str().unwrap(),
            ids.join(",")
        )
    };
    let mut asked: Vec<_> = repo.server.seen().iter().map(describe).collect();
    asked.sort();
    assert_eq!(
        asked,
        [
            "src/a.py tidy,python",
            "src/old.py tidy",
            "tools/deep/b.py python"
        ]
    );
}

#[test]
fn lock_files_minified_files_and_binaries_are_counted_and_not_sent() {
    let repo = Repo::new(
        &format!("{RULES}include: [web/yarn.lock]\n"),
        &[("old.py", &filler(1..=9))],
    );
    repo.write("Cargo.lock", "DEBUG\n")
        .write("web/yarn.lock", "fine\n")
        .write("web/app.min.js", "DEBUG();".repeat(100))
        .write("logo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01DEBUG")
        .git("mv old.py new.py");
    let report = repo.merge_report(0);
    assert_eq!(
        left_out(&report),
        [
            "binary logo.png",
            "lock_file Cargo.lock",
            "minified web/app.min.js",
            "no_changed_lines new.py"
        ]
    );
    assert_eq!(report["files"], json!(["web/yarn.lock"]));
}

#[test]
fn warnings_doubts_and_thresholds_decide_the_exit_code() {
    let code_with = |setting: &str, line: &str, flags: &[&str]| {
        let repo = Repo::new(&format!("{RULES}    {setting}\n"), &[]);
        repo.write("a.py", line)
            .review(flags)
            .prints("a.py:1")
            .code
            .unwrap()
    };
    assert_eq!(code_with("severity: warning", "DEBUG", &[]), 0);
    assert_eq!(code_with("", "DEBUG", &["--observe"]), 0);
    assert_eq!(code_with("", "DEBUG", &["--allow-unsure"]), 1);
    assert_eq!(code_with("", "DEBUG perhaps", &[]), 3);
    assert_eq!(code_with("", "DEBUG perhaps", &["--allow-unsure"]), 0);
    assert_eq!(
        code_with("thresholds: {broken: 0.5}", "DEBUG perhaps", &[]),
        1
    );
    assert_eq!(code_with("thresholds: {broken: 0.99}", "DEBUG", &[]), 3);
}

#[test]
fn an_unjudged_hunk_is_never_a_pass() {
    let server = Server::new(|seen| {
        if seen.body.contains("refused.py") {
            return Response::new(400, r#"{"detail": "no"}"#);
        }
        model(seen)
    });
    let repo = Repo::served_by(server, RULES, &[]);
    repo.write("refused.py", "fine\n").write("a.py", "fine\n");
    let report = repo.report(&["--observe"], 7);
    assert_eq!(report["verdict"], Value::Null);
    assert_eq!(report["unjudged"][0]["path"], "refused.py");
    repo.review(&["--write-baseline"])
        .exits(7)
        .says("baseline was not written");
    assert!(!repo.jev.path(".jev-review.baseline.json").exists());

    repo.write("refused.py", "")
        .write("b.py", "b\n")
        .write("c.py", "c\n");
    let report = repo.report(&["--max-requests", "1"], 7);
    assert_eq!(report["unjudged"][0]["error"]["kind"], "budget");
}

#[test]
fn a_second_push_pays_only_for_new_hunks_even_when_lines_shift() {
    let repo = Repo::new(RULES, &[("a.py", &filler(1..=40))]);
    let rest = filler(1..=30) + "DEBUG()\nmore()\n" + &filler(31..=40);
    let first = repo.write("a.py", &rest).merge_report(1);
    repo.merge_report(1);
    assert_eq!(repo.server.count(), 2);

    let second = repo
        .write("a.py", format!("import os\n{rest}"))
        .merge_report(1);
    assert_eq!(repo.server.count(), 3);
    assert_eq!(findings(&second), ["open tidy a.py:32"]);
    assert_eq!(
        first["findings"][0]["fingerprint"],
        second["findings"][0]["fingerprint"]
    );
}

#[test]
fn a_dry_run_needs_no_key_and_sends_nothing() {
    let mut repo = Repo::new(RULES, &[]);
    repo.jev = repo.jev.with("TYPESAFE_API_KEY", "");
    repo.write("a.py", "DEBUG()\n");
    assert_eq!(repo.report(&["--dry-run"], 0)["requests"], 1);
    let output = repo.review(&[]).exits(4);
    assert!(!output.stderr.contains("--local"), "{output:?}");
    assert_eq!(repo.server.count(), 0);
}

#[test]
#[cfg(feature = "local")]
fn the_embedded_judge_is_refused() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", "DEBUG()\n")
        .review(&["--local"])
        .fails(2, "cannot read code");
}

const SECRETS: &str = "DEBUG(password=\"plum-Harbour-71\")\n-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----\n";

#[test]
fn secrets_are_masked_in_every_request_and_report() {
    let repo = Repo::new(RULES, &[]);
    let output = repo.write("a.py", SECRETS).review(&[]).exits(1);
    assert_eq!(repo.server.count(), 2);
    let everything = repo.server.sent() + &output.stdout;
    assert!(
        !everything.contains("plum") && !everything.contains("MIIE"),
        "{everything}"
    );
}

#[test]
fn only_a_rule_that_asks_for_secrets_sees_them() {
    let repo = Repo::new(
        &format!("{RULES}  - {{id: keys, rule: Avoid plum values., redact: false}}\n"),
        &[],
    );
    let output = repo
        .write("a.py", SECRETS)
        .review(&[])
        .exits(1)
        .prints("error[keys]");
    assert!(!output.stdout.contains("Harbour"), "{output:?}");
    for seen in repo.server.seen() {
        assert_eq!(
            seen.body.contains("Harbour"),
            seen.body.contains("Avoid plum"),
            "{seen:?}"
        );
    }
    repo.review(&["--redact"]).fails(2, "must see secrets");
}

#[test]
fn history_counts_the_commits_that_each_rule_would_have_stopped() {
    let repo = Repo::new(
        &format!("{RULES}  - {{id: quiet, rule: Avoid goto please.}}\n"),
        &[],
    );
    repo.write("a.py", "DEBUG()\n").commit();
    repo.write("b.py", "fine\n").commit();
    repo.write("c.py", "DEBUG(perhaps)\n").commit();
    let history = repo.report(&["--history", "50"], 0);
    assert_eq!(history["commits"].as_array().unwrap().len(), 4);
    assert_eq!(
        history["rules"],
        json!([
            {"id": "tidy", "broken": 1, "unsure": 1, "findings": 2},
            {"id": "quiet", "broken": 0, "unsure": 0, "findings": 0},
        ])
    );
    repo.review(&["--history", "3"]).exits(0).prints("1 of 3");
    repo.review(&["--history", "3", "--format", "sarif"])
        .fails(2, "--history");
}

#[test]
fn a_commit_message_is_judged_without_its_comments_and_diff() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let below = "\n\n# Please enter\n# ------------------------ >8 ------------------------\ndiff --git a/a b/a\n";
    let check = |message: &str| {
        jev.write("MESSAGE", format!("{message}{below}"))
            .run(&["review", "--message", "MESSAGE"])
    };

    check("specific=0.9 unfinished=0.1").exits(0);
    assert_eq!(
        server.last().json()["state"]["message"],
        "specific=0.9 unfinished=0.1"
    );
    check("specific=0.1 unfinished=0.1").exits(1);
    check("fixup! anything").exits(0);
    check("").fails(2, "empty");
    assert_eq!(server.count(), 2);
}
