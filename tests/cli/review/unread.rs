//! What a review must not send, and whose work it must not blame.

use super::*;
use crate::file_kinds::{CREDENTIALS, DOCUMENTS};

#[test]
fn documents_are_judged_and_credentials_are_masked() {
    let repo = Repo::new(RULES, &[]);
    for name in DOCUMENTS {
        repo.write(name, "DEBUG\n");
    }
    for (name, text) in CREDENTIALS {
        repo.write(name, text);
    }
    assert_eq!(findings(&repo.merge_report(1)).len(), DOCUMENTS.len());
    assert!(
        !repo.server.sent().contains("plum"),
        "{}",
        repo.server.sent()
    );
}

#[test]
fn a_file_that_git_stores_encrypted_is_not_sent() {
    let repo = Repo::new(RULES, &[(".gitattributes", "pay.txt filter=crypt\n")]);
    repo.git("config filter.crypt.clean 'gzip -n'")
        .git("config filter.crypt.smudge 'gzip -d'");
    repo.write("pay.txt", "plum 1\n").commit();
    repo.write("pay.txt", "plum 1\nplum 2\n");
    repo.review(&[]).exits(7).prints("encrypted");
    repo.review(&["--all"]).exits(7);
    assert!(!repo.server.sent().contains("plum"));
}

#[test]
fn a_notebooks_code_is_judged_without_its_pictures() {
    let repo = Repo::new(RULES, &[]);
    let picture = "plum".repeat(500);
    let cell = json!({"source": ["DEBUG"], "outputs": [{"data": {"image/png": picture}}]});
    repo.write("a.ipynb", format!("{:#}\n", json!({"cells": [cell]})));
    let report = repo.merge_report(1);
    assert_eq!(report["notices"][0]["kind"], "pictures");
    assert!(!repo.server.sent().contains("plum"));
}

#[test]
fn a_marker_in_a_string_dismisses_nothing() {
    for text in [
        "log(DEBUG, \"jev:ignore tidy: fine\")\n",
        "note = '''\njev:ignore tidy: fine\n''' + DEBUG\n",
    ] {
        Repo::new(RULES, &[]).write("a.py", text).merge_report(1);
    }
}

#[test]
fn a_line_that_is_rewritten_loses_its_marker() {
    let marker = "# jev:ignore tidy: needed\n";
    let repo = Repo::new(RULES, &[("a.py", &format!("{marker}log(DEBUG)\n"))]);
    repo.write("a.py", format!("{marker}upload(DEBUG, keys)\n"));
    let report = repo.merge_report(1);
    assert_eq!(findings(&report), ["open tidy a.py:2"]);
    assert_eq!(report["notices"][0]["kind"], "stale_marker");
}

#[test]
fn a_name_does_not_make_a_file_minified() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.min.js", "log(DEBUG);\n").merge_report(1);
}

#[test]
fn a_rule_that_can_never_apply_is_an_error() {
    let repo = Repo::new(&format!("{RULES}    paths: [\"scr/**\"]\n"), &[]);
    repo.write("src/a.py", "DEBUG\n").commit();
    repo.review(&["--base", "main"])
        .fails(2, "`tidy` match no file");
}

#[test]
fn a_merge_answers_only_for_its_own_lines() {
    let repo = Repo::new(RULES, &[("a.py", "limit = 1\n")]);
    repo.write("a.py", "limit = 2\n").commit();
    repo.git("checkout -q main");
    repo.write("theirs.py", "DEBUG\n").commit();
    repo.git("checkout -q work")
        .git("merge -q --no-commit main");
    repo.report(&["--staged"], 0);
    repo.write("theirs.py", "DEBUG\nlog(DEBUG)\n").git("add -A");
    let report = repo.report(&["--staged"], 1);
    assert_eq!(findings(&report), ["open tidy theirs.py:2"]);
}

#[test]
fn an_accepted_finding_follows_its_file() {
    let text = format!("{}log(DEBUG)\n", filler(1..=20));
    let repo = Repo::new(RULES, &[("a.py", &text)]);
    repo.review(&["--all", "--write-baseline"]).exits(0);
    repo.commit().git("mv a.py b.py");
    let report = repo.commit().report(&["--all"], 0);
    assert_eq!(findings(&report), ["accepted tidy b.py:21"]);
}

#[test]
fn the_baseline_takes_only_the_lines_at_fault() {
    let text = format!("{}log(DEBUG)\n{}", filler(1..=9), filler(10..=20));
    let server = Server::new(model_without_choices);
    let repo = Repo::served_by(server, RULES, &[("a.py", &text)]);
    repo.review(&["--all", "--write-baseline"]).exits(0);
    let baseline = repo.jev.read(".jev-review.baseline.json");
    assert_eq!(baseline.matches("\"a.py\"").count(), 1, "{baseline}");
}

#[test]
fn gits_own_messages_are_not_the_authors() {
    let repo = Repo::new(RULES, &[]);
    for message in [
        "Reapply \"Add the cart\"",
        "Merge branches 'a' and 'b'",
        "Squashed commit of the following:\n\ncommit 1",
    ] {
        repo.write("message", message);
        repo.review(&["--message", "message"]).exits(0);
    }
    assert_eq!(repo.server.count(), 0);
}

#[test]
fn a_history_that_was_not_judged_claims_nothing() {
    let server = Server::always(Response::new(400, "{}"));
    let repo = Repo::served_by(server, RULES, &[("a.py", "DEBUG\n")]);
    let output = repo.review(&["--history", "1"]).exits(7);
    assert!(
        !output.stdout.contains("0 would have failed"),
        "{output:#?}"
    );
}

#[test]
fn the_config_can_turn_the_cache_off() {
    let repo = Repo::new(RULES, &[]);
    repo.write("../home/jev/config.toml", "version = 1\ncache = false\n");
    repo.write("a.py", "fine()\n");
    repo.report(&[], 0);
    repo.report(&[], 0);
    assert_eq!(repo.server.count(), 2);
}

#[test]
fn a_marker_outside_a_comment_dismisses_nothing() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.rb", "DEBUG %q(jev:ignore tidy: ok)\n")
        .write("b.sh", "DEBUG jev:ignore tidy: ok\n");
    assert_eq!(
        findings(&repo.merge_report(1)),
        ["open tidy a.rb:1", "open tidy b.sh:1"]
    );
}
