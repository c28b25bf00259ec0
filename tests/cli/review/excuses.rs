//! Findings that do not block: moved lines, markers and the baseline. None of them may shield a new violation.

use super::*;

#[test]
fn an_indented_or_moved_violation_is_existing() {
    let old = format!("DEBUG(a)\n{}DEBUG(b)\n", filler(1..=20));
    let repo = Repo::new(RULES, &[("a.py", &old), ("b.py", &filler(30..=40))]);
    repo.write(
        "a.py",
        format!("if ready:\n    DEBUG(a)\n{}", filler(1..=20)),
    );
    repo.write("b.py", filler(30..=40) + "DEBUG(b)\n");
    assert_eq!(
        findings(&repo.merge_report(0)),
        ["existing tidy a.py:2", "existing tidy b.py:12"]
    );
}

#[test]
fn an_old_violation_does_not_shield_a_new_one_beside_it() {
    for server in [Server::new(model), Server::new(model_without_choices)] {
        let repo = Repo::served_by(server, RULES, &[("a.py", "DEBUG(old)\n")]);
        let found = findings(
            &repo
                .write("a.py", "  DEBUG(old)\n  DEBUG(new)\n")
                .merge_report(1),
        );
        assert_eq!(found.last().unwrap(), "open tidy a.py:2");
    }
}

#[test]
fn a_second_copy_of_an_old_violation_is_new() {
    let repo = Repo::new(RULES, &[("a.py", "DEBUG(x)\n")]);
    repo.write("a.py", "  DEBUG(x)\n")
        .write("b.py", "DEBUG(x)\n");
    assert_eq!(
        findings(&repo.merge_report(1)),
        ["existing tidy a.py:1", "open tidy b.py:1"]
    );
}

#[test]
fn a_line_from_where_the_rule_did_not_apply_is_new() {
    let rules = format!("{RULES}    paths: [src]\n  - {{id: other, rule: Avoid goto please.}}\n");
    let repo = Repo::new(&rules, &[("tools/a.py", &(filler(1..=9) + "DEBUG(x)\n"))]);
    repo.write("tools/a.py", filler(1..=9))
        .write("src/b.py", "DEBUG(x)\n");
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy src/b.py:1"]);
}

#[test]
fn a_moved_line_that_was_no_violation_before_is_new() {
    let server = Server::new(|seen| {
        let response = model(seen);
        if seen.body.contains("script.py") {
            return response.replace("0.95", "0.05");
        }
        response
    });
    let repo = Repo::served_by(
        server,
        RULES,
        &[("script.py", &(filler(1..=9) + "DEBUG(x)\n"))],
    );
    repo.write("script.py", filler(1..=9))
        .write("library.py", "DEBUG(x)\n");
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy library.py:1"]);
}

#[test]
fn a_test_may_move_to_other_code_but_not_into_a_text() {
    let rules = "version: 1\nrules: [{id: tests, rule: Keep assert lines.}]";
    let old = filler(1..=9) + "assert a\n";
    for (target, code, status) in [("b.py", 0, "existing"), ("notes.txt", 1, "open")] {
        let repo = Repo::new(rules, &[("a.py", &old)]);
        repo.write("a.py", filler(1..=9))
            .write(target, "assert a\n");
        assert_eq!(
            findings(&repo.merge_report(code)),
            [format!("{status} tests a.py:9")]
        );
    }
}

#[test]
fn a_marker_on_or_above_a_line_dismisses_it_and_is_shown() {
    let repo = Repo::new(RULES, &[]);
    repo.write(
        "a.py",
        "DEBUG(a)  # jev:ignore tidy: the tool's real output\n",
    );
    repo.write("b.c", "/* jev:ignore tidy: asked for */\nDEBUG(b);\n");
    let report = repo.merge_report(0);
    assert_eq!(
        findings(&report),
        ["dismissed tidy a.py:1", "dismissed tidy b.c:2"]
    );
    assert_eq!(
        report["findings"][1]["dismissal"],
        json!({"reason": "asked for", "line": 1, "new": true})
    );
    for format in ["table", "github", "sarif", "gitlab"] {
        let output = repo.review(&["--base", "main", "--format", format]);
        output
            .exits(0)
            .prints("the change adds a dismissal of `tidy`: asked for");
    }
}

#[test]
fn a_marker_dismisses_only_its_own_rule_and_line_and_needs_a_reason() {
    let cases = [
        (
            "DEBUG(a)  # jev:ignore tidy: fine\nDEBUG(b)\n",
            "adds a dismissal",
        ),
        ("# jev:ignore tidy\nDEBUG(b)\n", "dismisses nothing"),
        ("<!-- jev:ignore tidy: -->\nDEBUG(b)\n", "dismisses nothing"),
        (
            "# jev:ignore tidi: fine\nDEBUG(b)\n",
            "did you mean `tidy`?",
        ),
    ];
    let repo = Repo::new(RULES, &[]);
    for (text, notice) in cases {
        let report = repo.write("a.py", text).report(&[], 1);
        assert_eq!(findings(&report).last().unwrap(), "open tidy a.py:2");
        assert!(
            report["notices"][0]["message"]
                .as_str()
                .unwrap()
                .contains(notice),
            "{report}"
        );
    }
}

#[test]
fn a_marker_in_place_of_removed_lines_dismisses_their_removal() {
    let rules = "version: 1\nrules: [{id: tests, rule: Keep assert lines.}]";
    let repo = Repo::new(rules, &[("a.py", "run()\nassert a\nassert b\nend()\n")]);
    repo.write(
        "a.py",
        "run()\n# jev:ignore tests: the feature is gone\nend()\n",
    );
    assert_eq!(findings(&repo.merge_report(0)), ["dismissed tests a.py:2"]);
}

#[test]
fn markers_can_be_made_to_wait_until_they_are_merged() {
    let repo = Repo::new(&format!("{RULES}dismissals: merged\n"), &[]);
    let report = repo
        .write("a.py", "DEBUG(a)  # jev:ignore tidy: fine\n")
        .merge_report(1);
    assert!(
        report["notices"][0]["message"]
            .as_str()
            .unwrap()
            .contains("once it is merged")
    );

    repo.git("branch -f main");
    let report = repo
        .write("a.py", "DEBUG( a )  # jev:ignore tidy: fine\n")
        .merge_report(0);
    assert_eq!(findings(&report), ["dismissed tidy a.py:1"]);
    assert_eq!(report["notices"], json!([]));
    assert_eq!(
        findings(&repo.report(&["--all"], 0)),
        ["dismissed tidy a.py:1"]
    );
}

#[test]
fn a_baseline_accepts_every_finding_of_today_and_no_other() {
    let old = "DEBUG(a)\nfine()\nDEBUG(b)\n";
    let repo = Repo::new(RULES, &[("a.py", old)]);
    repo.review(&["--all", "--write-baseline"])
        .exits(0)
        .prints("2 accepted");
    let baseline: Value =
        serde_json::from_str(&repo.jev.read(".jev-review.baseline.json")).unwrap();
    assert_eq!(baseline["version"], 1);

    repo.write("a.py", filler(1..=5) + old);
    assert_eq!(
        findings(&repo.report(&["--all"], 0)),
        ["accepted tidy a.py:6", "accepted tidy a.py:8"]
    );

    repo.commit().git("branch -f main");
    for added in ["DEBUG(c)\n", "DEBUG(a)\n"] {
        repo.write("a.py", filler(1..=5) + old + added);
        assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:9"]);
    }
}

#[test]
fn a_patch_cannot_pass_off_a_new_copy_as_the_accepted_line() {
    let old = format!("DEBUG(a)\n{}", filler(1..=20));
    let repo = Repo::new(RULES, &[("a.py", &old)]);
    repo.review(&["--all", "--write-baseline"]).exits(0);
    repo.commit();
    repo.write("a.py", old + "DEBUG(a)\n");
    repo.git("diff > ../copy.patch");

    let patch = ["--diff", "../copy.patch"];
    assert_eq!(findings(&repo.report(&patch, 1)), ["open tidy a.py:22"]);
    repo.git("checkout -q a.py");
    assert_eq!(findings(&repo.report(&patch, 1)), ["open tidy a.py:22"]);

    repo.review(&["--diff", "../copy.patch", "--write-baseline"])
        .exits(0);
    assert_eq!(findings(&repo.report(&patch, 0)), ["accepted tidy a.py:22"]);
    repo.git("apply ../copy.patch");
    assert_eq!(findings(&repo.report(&patch, 0)), ["accepted tidy a.py:22"]);
}

#[test]
fn a_partial_review_adds_to_the_baseline_and_a_whole_one_prunes_it() {
    let repo = Repo::new(RULES, &[("a.py", "DEBUG(a)\n")]);
    let written = |flags: &[&str]| {
        repo.review(&[flags, &["--write-baseline"]].concat())
            .exits(0);
        let text = repo.jev.read(".jev-review.baseline.json");
        (text.contains("a.py"), text.contains("b.py"))
    };
    assert_eq!(written(&["--all"]), (true, false));
    repo.write("b.py", "DEBUG(b)\n");
    assert_eq!(written(&[]), (true, true));
    repo.write("a.py", "fixed()\n");
    assert_eq!(written(&["--all"]), (false, true));
}

#[test]
fn a_damaged_or_newer_baseline_is_an_error_and_is_kept() {
    let repo = Repo::new(RULES, &[]);
    for (text, problem) in [
        ("<<<<<<< HEAD", "is damaged"),
        (r#"{"version": 2}"#, "another version"),
    ] {
        repo.write(".jev-review.baseline.json", text);
        repo.review(&["--all", "--write-baseline"])
            .fails(2, problem);
        assert_eq!(repo.jev.read(".jev-review.baseline.json"), text);
    }
}

#[test]
fn a_line_cannot_take_over_a_merged_marker() {
    let rules = format!("{RULES}dismissals: merged\n");
    let marker = "# jev:ignore tidy: fine\n";
    let old = format!("{marker}DEBUG(a)\nend()\n");
    let repo = Repo::new(
        &rules,
        &[("a.py", &old), ("b.py", &format!("{marker}\nend()\n"))],
    );
    for text in [
        format!("{marker}DEBUG(new)\nDEBUG(a)\nend()\n"),
        format!("{marker}DEBUG(new)\n  DEBUG(a)\nend()\n"),
        format!("DEBUG(a)\nend()\n{marker}DEBUG(new)\n"),
    ] {
        let report = repo.write("a.py", text).report(&[], 1);
        assert_eq!(report["notices"][0]["kind"], "stale_marker");
    }
    repo.write("a.py", format!("  {marker}  DEBUG( a )\nend()\n"));
    repo.write("b.py", format!("{marker}DEBUG(b)\n\nend()\n"));
    let report = repo.report(&[], 0);
    assert_eq!(
        findings(&report),
        ["dismissed tidy a.py:2", "dismissed tidy b.py:2"]
    );
    assert_eq!(report["notices"], json!([]));
}

#[test]
fn a_line_that_leaves_a_docstring_is_new() {
    // To this model the line breaks the rule, whichever lines changed, unless a docstring closes after it.
    let server = Server::new(|seen| {
        let request = seen.json();
        let lines = request["state"]["hunk"].as_str().unwrap().lines();
        let kept = lines.filter(|line| !line.starts_with('-'));
        let mut rest = kept.skip_while(|line| !line.contains("DEBUG"));
        let is_code = rest.next().is_some() && !rest.any(|line| line.contains("'''"));
        let (from, to) = if is_code {
            ("0.05", "0.95")
        } else {
            ("0.95", "0.05")
        };
        model(seen).replace(from, to)
    });
    let files = [
        ("a.py", "'''\nDEBUG()\n'''\n"),
        ("b.py", "DEBUG(b)\none()\ntwo()\n"),
    ];
    let repo = Repo::served_by(server, RULES, &files);
    repo.write("b.py", "one()\ntwo()\nDEBUG(b)\n");
    assert_eq!(findings(&repo.merge_report(0)), ["existing tidy b.py:3"]);
    repo.write("a.py", "'''\n'''\nDEBUG()\n").merge_report(1);
}
