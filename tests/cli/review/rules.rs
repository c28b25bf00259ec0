//! The rules file, and `jev lint` and `jev test` on it.

use super::*;

#[test]
fn the_starter_is_clean_and_is_never_overwritten() {
    let repo = Repo::empty(Server::new(model));
    repo.jev
        .shell("mkdir deep && cd deep && jev review --init")
        .exits(0);
    repo.jev
        .run(&["lint", "--strict", ".jev-review.yaml"])
        .exits(0);
    repo.write("a.py", "fine\n").review(&[]).exits(0);

    repo.write(".jev-review.yaml", RULES)
        .review(&["--init"])
        .fails(2, "exists already");
    assert_eq!(repo.jev.read(".jev-review.yaml"), RULES);
}

#[test]
fn a_mistake_in_the_rules_is_an_error_at_its_place() {
    let with = |line: &str| format!("{RULES}    {line}\n");
    let pinned = |file: &str| format!("version: 1\nrules: [{{id: a, file: {file}}}]");
    let cases = [
        (with("path: [src]"), "5:5: unknown key `path`"),
        (with("paths: []"), "would never apply"),
        (with("paths:"), "would never apply"),
        (with("paths: ['src/[a']"), "not a path pattern"),
        (with("severity: fatal"), "cannot be `fatal`"),
        (with("thresholds: {broken: 70}"), "must be a probability"),
        (
            with("thresholds: {broken: 0.4, unsure: 0.6}"),
            "is above `broken`",
        ),
        (with("file: q.yaml"), "either `rule` or `file`"),
        (
            format!("{RULES}  - {{id: tidy, rule: Again.}}"),
            "two rules have the id",
        ),
        (RULES.replace("tidy", "no debug"), "could not be written"),
        (RULES.replace("version: 1", "version: 2"), "another version"),
        (RULES.replace("version: 1", ""), "`version` is missing"),
        (
            "version: 1\nrules: []".to_owned(),
            "every change would pass",
        ),
        (pinned("gone.yaml"), "gone.yaml was not found"),
        (pinned("../q.yaml"), "leads out of the repository"),
        (pinned("urgent.yaml"), "does not judge a hunk"),
        (pinned("ungated.yaml"), "has no gate"),
    ];
    let repo = Repo::new(
        RULES,
        &[
            ("urgent.yaml", URGENT),
            ("ungated.yaml", &URGENT.replace("text", "hunk")),
        ],
    );
    for (rules, problem) in cases {
        repo.write(".jev-review.yaml", rules)
            .review(&[])
            .fails(2, problem);
        repo.jev
            .run(&["lint", ".jev-review.yaml"])
            .exits(1)
            .prints(problem);
    }
}

#[test]
fn a_question_file_shares_the_request_of_rules_in_words() {
    let repo = Repo::served_by(
        Server::answering(),
        &format!("{RULES}  - {{id: standard, file: diff_rules.yaml}}\n"),
        &[],
    );
    repo.jev.run(&["new", "diff_rules"]).exits(0);
    let report = repo
        .write("a.py", "p=0.1 weakened_test=0.9 secret=0.4\n")
        .report(&[], 1);
    assert_eq!(repo.server.count(), 1);
    assert_eq!(findings(&report), ["open standard a.py:1"]);
    assert_eq!(
        report["findings"][0]["message"],
        "Does `hunk` skip, delete or loosen a test? Yes."
    );
}

#[test]
fn lint_warns_of_rules_that_would_not_work() {
    let rules = "version: 1
rules:
  - {id: a, rule: Write no function longer than 50 lines., paths: [scr]}
  - {id: b, rule: Commit no password., paths: [src]}
";
    let repo = Repo::new(rules, &[("src/a.py", "fine\n")]);
    let report = repo
        .jev
        .run(&["lint", ".jev-review.yaml", "--json", "--strict"])
        .exits(1)
        .json();
    let describe =
        |finding: &Value| format!("{} {}", finding["line"], finding["rule"].as_str().unwrap());
    let warnings: Vec<_> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect();
    assert_eq!(
        warnings,
        ["3 arithmetic", "3 no-such-path", "4 masked-secrets"]
    );
}

#[test]
fn test_runs_the_examples_as_a_review_would_send_them() {
    let examples = "    paths: [src/*.py]\n    examples: {breaks: ['DEBUG(password=\"plum-71\")'], keeps: [fine()]}\n";
    let repo = Repo::new(&format!("{RULES}{examples}"), &[]);
    repo.jev
        .run(&["test", ".jev-review.yaml"])
        .exits(0)
        .prints("breaks: DEBUG");
    let tested = repo.server.sent();

    repo.write("src/example.py", "DEBUG(password=\"plum-71\")\n")
        .review(&[])
        .exits(1);
    assert!(
        tested.contains(&repo.server.last().body) && !tested.contains("plum"),
        "{tested}"
    );

    repo.write(
        "other.yaml",
        format!("{RULES}    examples: {{keeps: [DEBUG()]}}\n"),
    );
    repo.jev
        .run(&["test", "other.yaml"])
        .exits(1)
        .prints("keeps: DEBUG()");
}
