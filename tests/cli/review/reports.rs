//! The formats. tests/interop checks the SARIF against its schema.

use super::*;

#[test]
fn the_table_shows_the_lines_as_a_compiler_does() {
    let repo = Repo::new(RULES, &[("a.py", &filler(1..=11))]);
    repo.write("a.py", filler(1..=10) + "DEBUG(\u{1b}[2J)\n")
        .write("Cargo.lock", "x\n");
    let expected = r"error[tidy]: Avoid DEBUG in code.
  --> a.py:11  (probability 0.95)
   | -step_11()
11 | +DEBUG(\u{1b}[2J)

to dismiss a false alarm, comment `jev:ignore tidy: reason` on or above its line
left out: 1 lock file (Cargo.lock)
1 hunk in 1 file: 1 error
";
    assert_eq!(repo.review(&[]).exits(1).stdout, expected);
}

#[test]
fn github_gets_every_finding_in_the_summary_with_text_kept_as_text() {
    let mut repo = Repo::new(RULES, &[]);
    repo.write("../summary.md", "earlier\n");
    let summary = repo.jev.path("../summary.md");
    repo.jev = repo
        .jev
        .with("GITHUB_STEP_SUMMARY", summary.to_str().unwrap());
    for number in 1..=12 {
        repo.write(&format!("{number}.py"), "DEBUG(</code><img src=x>)\n");
    }
    repo.write("a,b\n::error::c.py", "DEBUG()\n");

    let output = repo.review(&["--format", "github"]).exits(1);
    let output = output.prints(
        "::error file=1.py,line=1,endLine=1,title=jev review%3A tidy::Avoid DEBUG in code.\n",
    );
    assert_eq!(
        output
            .prints("file=a%2Cb%0A%3A%3Aerror%3A%3Ac.py,")
            .stdout
            .lines()
            .count(),
        13
    );
    let summary = repo.jev.read("../summary.md");
    assert!(
        summary.starts_with("earlier\n") && !summary.contains("<img"),
        "{summary}"
    );
    assert_eq!(summary.matches("<td>error</td>").count(), 13);
}

#[test]
fn gitlab_keeps_identical_findings_apart() {
    let repo = Repo::new(RULES, &[("a.py", &filler(1..=20))]);
    repo.write("a.py", format!("DEBUG()\n{}DEBUG()\n", filler(1..=20)));
    let issues = repo.review(&["--format", "gitlab"]).exits(1).json();
    assert_ne!(issues[0]["fingerprint"], issues[1]["fingerprint"]);
    assert_eq!(
        issues[1]["location"],
        json!({"path": "a.py", "lines": {"begin": 22, "end": 22}})
    );
    assert_eq!(
        (&issues[1]["check_name"], &issues[1]["severity"]),
        (&json!("tidy"), &json!("major"))
    );
}

#[test]
fn sarif_has_the_place_and_the_suppression() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a b.py", "DEBUG()\n")
        .write("c.py", "DEBUG() # jev:ignore tidy: [see](x)\n");
    let log = repo.review(&["--format", "sarif"]).exits(1).json();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": {"uri": "a%20b.py"},
            "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 8},
        })
    );
    let rules: Vec<_> = results.iter().map(|result| &result["ruleId"]).collect();
    assert_eq!(rules, ["tidy", "jev/new_marker"]);
    assert!(
        results[1]["message"]["text"]
            .as_str()
            .unwrap()
            .ends_with(r"\[see\](x)")
    );
}

#[test]
fn markdown_keeps_the_changes_text_as_text() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", "DEBUG('</code><img src=x> @team')\n");
    let report = repo.review(&["--format", "markdown"]).exits(1);
    report
        .prints("DEBUG(")
        .prints("&#60;/code&#62;&#60;img src=x&#62; @team");
}

#[test]
fn one_rule_can_be_tried_on_some_files() {
    let rules = format!("{RULES}  - id: calm\n    rule: Avoid PANIC in code.\n");
    let repo = Repo::new(
        &rules,
        &[
            ("src/a.py", "DEBUG()\nPANIC()\n"),
            ("src2/b.py", "PANIC()\n"),
        ],
    );
    let report = repo
        .review(&["src", "--rule", "calm", "--json"])
        .exits(1)
        .json();
    let findings = report["findings"].as_array().unwrap();
    assert!(
        findings.len() == 1 && findings[0]["rule"] == "calm" && findings[0]["path"] == "src/a.py"
    );
    assert!(!repo.server.sent().contains("Avoid DEBUG") && !repo.server.sent().contains("src2"));
    repo.review(&["src", "--base", "main"]).exits(0);
    repo.review(&["--rule", "clam"]).fails(2, "calm");
    repo.review(&["scr"]).fails(2, "scr");
    repo.review(&["src", "--write-baseline"]).exits(2);
}

#[test]
fn jevs_own_key_is_neither_sent_nor_shown() {
    let heading = format!("client = connect({}'{KEY}')\n", " ".repeat(50));
    let old = heading + &"  pass\n".repeat(5);
    let repo = Repo::new(RULES, &[("a.py", &old)]);
    repo.write("a.py", format!("{old}  DEBUG('{KEY}')\n"));
    repo.review(&[]).exits(1).prints("DEBUG('[redacted]')");
    repo.jev
        .shell("GITHUB_STEP_SUMMARY=../summary.md jev review --format github")
        .exits(1);
    assert!(!repo.jev.read("../summary.md").contains(KEY));
    assert!(!repo.server.sent().contains(&KEY[..8]));
}
