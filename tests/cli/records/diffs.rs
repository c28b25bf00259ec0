//! Diffs as git and other tools print them.

use super::{batch, column};
use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

fn diff(text: impl AsRef<[u8]>, flags: &[&str]) -> (Output, Server) {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write(
        "q.yaml",
        "type: noul\ninstructions: Risky?\nstate: {path: { $bind: path }, hunk: { $bind: hunk }}\ngate: noul > 0.5\n",
    );
    (
        jev.pipe(
            text,
            &[&["batch", "q.yaml", "--input-format", "diff"], flags].concat(),
        ),
        server,
    )
}

const DIFF: &str = "commit 1\n\n    - a bullet\n\ndiff --git a/logo.png b/logo.png\nBinary files a/logo.png and b/logo.png differ\n\
    diff --git a/old b/new\nrename from old\nrename to new\ndiff --git a/run b/run\nold mode 100644\nnew mode 100755\n\
    diff --git \"a/caf\\303\\251.sql\" \"b/caf\\303\\251.sql\"\n--- \"a/caf\\303\\251.sql\"\n+++ \"b/caf\\303\\251.sql\"\n\
    @@ -1,2 +1,2 @@\n--- comment\n+++ plus\n\n@@ -40 +40,2 @@ fn x\n same\n+p=0.1\n\\ No newline at end of file\n\
    diff --git a/gone b/gone\ndeleted file mode 100644\n--- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-bye\n";

#[test]
fn a_diff_is_judged_hunk_by_hunk() {
    let output = diff(DIFF, &[])
        .0
        .exits(1)
        .says("logo.png: a binary file")
        .says("new: a rename")
        .says("run: a mode change");
    assert_eq!(
        (
            column(&output, "/input/path"),
            column(&output, "/input/line")
        ),
        (json!(["café.sql", "café.sql", "gone"]), json!([1, 40, 1]))
    );
    assert_eq!(
        diff(DIFF, &["--format", "github"]).0.stdout,
        "::error file=café.sql,line=41,title=jev%3A fail::expected noul > 0.5, saw 0.10\n"
    );
}

#[test]
fn an_oversize_hunk_is_split_and_not_cut() {
    let lines: String = (0..9000)
        .map(|number| format!("+line {number}\n"))
        .collect();
    let (output, server) = diff(
        format!(
            "--- /dev/null\n+++ b/big\n@@ -0,0 +1,9001 @@\n{lines}+{}\n",
            "é".repeat(30_000)
        ),
        &[],
    );
    let rows = output.exits(0).json_lines();
    let parts: Vec<_> = rows
        .iter()
        .map(|row| {
            row["input"]["hunk"]
                .as_str()
                .unwrap()
                .split_once('\n')
                .unwrap()
                .1
        })
        .collect();
    assert!(parts.concat().starts_with(&lines) && parts.concat().matches('é').count() == 30_000);
    assert!(parts[1].starts_with(&format!(
        "+line {}\n",
        rows[1]["input"]["line"].as_u64().unwrap() - 1
    )));
    assert!(server.seen().iter().all(|seen| seen.body.len() < 30_000));
}

#[test]
fn only_a_truly_empty_diff_passes_unjudged() {
    diff("", &[]).0.exits(0).says("held no records");
    diff("fatal: bad revision\n", &[])
        .0
        .fails(2, "not a unified diff");
    diff("\x1b[1mdiff --git a/x b/x\x1b[m\n", &[])
        .0
        .fails(2, "has no hunk after it");
    diff("--- a/x\n+++ b/x\n@@ -1,3 +1,3 @@\n a\n", &[])
        .0
        .fails(2, "ends inside this hunk");
    diff("--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n+hidden\n", &[])
        .0
        .exits(2)
        .says("outside the lines");
    diff("diff --git a/x b/x\nindex 1..2\n--- a/x\n+++ b/x\n", &[])
        .0
        .fails(2, "has no hunk after it");
    diff(
        "Binary files a/i.png and b/i.png differ\ndiff -r a/x b/x\n1c1\n< a\n---\n> b\n",
        &[],
    )
    .0
    .fails(2, "not a unified diff");
    diff("Only in b: new.py\n", &[]).0.fails(2, "diff -ruN");
    diff(
        "--- a/x\n+++ b/x\n@@ -1 +1,2 @@\n a\n+b\n c\n+hidden\n",
        &[],
    )
    .0
    .exits(2)
    .says("outside the lines");
    batch("in.jsonl", "", &["--min", "0.5"]).fails(2, "held no records");
}

const PICTURE: &str = "diff --git a/logo.png b/logo.png\nindex 1a2b3c4..5d6e7f8 100644\n\
    Binary files a/logo.png and b/logo.png differ\n";

fn edit_of(path: &str, added: &str) -> String {
    format!(
        "diff --git a/{path} b/{path}\nindex 1a2b3c4..5d6e7f8 100644\n--- a/{path}\n+++ b/{path}\n\
         @@ -1,2 +1,2 @@\n same\n-old\n+{added}\n"
    )
}

/// A repository with one commit, and staged changes of every kind.
fn repository() -> Sandbox {
    let jev = Sandbox::asking(&Server::answering());
    jev.write(
        "q.yaml",
        "type: noul\ninstructions: Risky?\nstate: { $bind: hunk }\n",
    );
    jev.shell(
        r#"set -e
        git init -q r; cd r; git config user.name Dev; git config user.email dev@example.com
        mkdir b; echo one > b/plain; echo one > 'with space'; echo one > 'café "q"'; seq 9 > moved
        printf '\0\377' > logo.png; printf 'caf\351\n1\n' > latin
        git add .; git commit -qm First
        echo two > b/plain; echo two > 'with space'; echo two > 'café "q"'; git mv moved b/moved
        printf '\0\376' > logo.png; printf 'caf\351\n2\n' > latin; echo new > b/new; touch empty
        git add ."#,
    )
    .exits(0);
    jev
}

#[test]
fn every_way_that_git_prints_a_change_gives_the_same_hunks() {
    let jev = repository();
    let judge = |git: &str| {
        jev.shell(&format!(
            "git -C r {git} | jev batch q.yaml --input-format diff"
        ))
    };
    let plain = judge("diff --cached").exits(0);
    let paths = json!(["b/new", "b/plain", "café \"q\"", "latin", "with space"]);
    assert_eq!(column(&plain, "/input/path"), paths);

    jev.shell(
        "git -C r commit -qm Second -m 'Was:' -m '@@ -1 +1 @@' -m '- a list' -m 'Index: of things'",
    )
    .exits(0);
    for git in [
        "-c color.ui=always diff HEAD~",
        "-c color.ui=always -c diff.colorMoved=zebra show --stat -p",
        "-c diff.noprefix=true show --format=fuller",
        "-c core.quotePath=false show --raw -p",
        "diff --src-prefix=before/ --dst-prefix=after/ HEAD~",
        "diff --binary --full-index HEAD~",
        "diff --text HEAD~",
        "log -1 -p --oneline",
        "log -1 -p --format=%s",
        "format-patch -1 --stdout",
        "format-patch -1 --stdout --base=HEAD~",
    ] {
        let output = judge(git)
            .exits(0)
            .says("logo.png: a binary file")
            .says("b/moved: a rename")
            .says("empty: an empty file")
            .says("latin is not all UTF-8");
        assert_eq!(column(&output, "/input"), column(&plain, "/input"), "{git}");
    }
    for git in [
        "-c diff.external=echo diff HEAD~",
        "diff --word-diff HEAD~",
        "diff --line-prefix='> ' HEAD~",
        "log --graph -p",
        "show --stat",
    ] {
        judge(git).exits(2);
    }
}

#[test]
fn text_beside_a_binary_file_is_not_an_empty_diff() {
    diff(PICTURE, &[]).0.exits(0).says("held no records");
    for driver in [
        "a.py changed\n",
        "a.py changed\n\n",
        "a.py --- Python\n1 x  1 y\n\n",
    ] {
        diff(format!("{driver}{PICTURE}"), &[]).0.exits(2);
        diff(format!("{PICTURE}{driver}"), &[]).0.exits(2);
        diff(edit_of("z", "fine") + driver, &[]).0.exits(2);
    }
}

#[test]
fn prose_is_a_description_only_above_the_first_file() {
    let (first, second) = (edit_of("a", "fine"), edit_of("b", "fine"));
    let prose = "c.py changed\n\n";
    diff(format!("{prose}{first}{second}"), &[])
        .0
        .exits(0)
        .says("text that describes");
    diff(format!("{first}\n{prose}{second}"), &[]).0.exits(2);
}

#[test]
fn a_header_that_lost_its_hunks_is_refused() {
    for header in [
        "new file mode 100644\n",
        "new file mode 100644\nindex 0000000..5d6e7f8\n",
        "old mode 100644\nnew mode 100755\nindex 1a2b3c4..5d6e7f8\n",
        "similarity index 90%\nrename from w\nrename to x\n",
    ] {
        let (output, _) = diff(format!("diff --git a/x b/x\n{header}"), &[]);
        output.fails(2, "has no hunk after it");
    }
}

#[test]
fn a_diff_quoted_in_a_mails_message_does_not_hide_the_real_one() {
    let quotes = [
        "@@ -1 +1 @@\n-a\n+b\n",
        "diff --git a/q b/q\n--- a/q\n+++ b/q\n@@ -1,9 +1,9 @@\n-a\n...\n",
    ];
    for quote in quotes {
        let mail = format!(
            "From 1a2b3c4 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Try again\n\nNot this:\n\n{quote}\
             ---\n real | 2 +-\n\n{}-- \n2.50.0\n\n",
            edit_of("real", "p=0.1")
        );
        let output = diff(mail, &[]).0.exits(1).says("quoted in a message");
        assert_eq!(column(&output, "/input/path"), json!(["real"]));
    }
}

#[test]
fn a_submodule_is_passed_over_with_a_note() {
    let log = "Submodule lib 1a2b3c4..5d6e7f8:\n  > Mend the parser\n";
    let text = format!("{}{log}{}", edit_of("a", "x"), edit_of("z", "y"));
    let output = diff(text, &[]).0.exits(0).says("lib: a submodule");
    assert_eq!(column(&output, "/input/path"), json!(["a", "z"]));
    diff(log, &[]).0.exits(0).says("lib: a submodule");
}

#[test]
fn a_diff_on_stdin_is_told_its_format() {
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", URGENT)
        .pipe(edit_of("a", "x"), &["batch", "q.yaml"])
        .fails(2, "add --input-format diff");
}

fn coloured(line: &str) -> String {
    match line.split_at_checked(1) {
        Some(("+", rest)) if !rest.starts_with("++") => {
            format!("\x1b[32m+\x1b[m\x1b[32m{rest}\x1b[m")
        }
        Some((" ", _)) => format!("{line}\x1b[m"),
        _ => format!("\x1b[1;38;5;9m{line}\x1b[m"),
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    /// Each file is a picture or an edit, and may be coloured or prefixed. Then the end may be cut off.
    #[test]
    fn each_hunk_is_judged_or_the_run_fails(
        files in prop::collection::vec(
            (
                any::<bool>(),
                any::<bool>(),
                prop::option::weighted(0.2, prop::sample::select(vec![" ", "    ", "> ", "| ", "# ", "+", "12:00 "])),
            ),
            1..4,
        ),
        cut in prop::option::of(any::<prop::sample::Index>()),
    ) {
        let mut text = String::new();
        // Where each edit begins, and what it adds.
        let mut edits = Vec::new();
        for (number, (is_picture, is_coloured, prefix)) in files.iter().enumerate() {
            let added = format!("change {number} ends here");
            let mut file = PICTURE.to_owned();
            if !is_picture {
                file = edit_of(&format!("file{number}"), &added);
                edits.push((text.len() + prefix.map_or(0, str::len), added));
            }
            for line in file.lines() {
                let line = if *is_coloured { coloured(line) } else { line.to_owned() };
                text.extend([prefix.unwrap_or_default(), &line, "\n"]);
            }
        }
        text.truncate(cut.map_or(text.len(), |cut| cut.index(text.len())));

        let (output, server) = diff(&text, &[]);
        if cut.is_none() && files.iter().all(|(_, _, prefix)| prefix.is_none()) {
            prop_assert_eq!(output.code, Some(0), "{:?}", output);
        }
        for (start, added) in edits {
            let was_judged = server.seen().iter().any(|seen| seen.body.contains(&format!("+{added}\\n")));
            prop_assert!(start >= text.len() || was_judged || output.code != Some(0), "{:?}", text);
        }
    }
}

#[test]
fn results_point_at_the_lines_that_changed() {
    let text =
        "--- a/x\n+++ b/x\n@@ -3,2 +3,4 @@\n a\n+p=0.1\n+more\n b\n@@ -20,2 +22 @@\n c\n-p=0.1\n";
    diff(text, &["--format", "github"])
        .0
        .prints("file=x,line=4,endLine=5,")
        .prints("file=x,line=22,title");
    assert_eq!(
        diff(text, &["--format", "table"]).0.stdout,
        "noul   verdict  input\n0.10   fail     x:4\n0.10   fail     x:22\n"
    );
}

#[test]
fn source_that_a_diff_calls_binary_does_not_pass() {
    let hidden = "diff --git a/a.py b/a.py\nBinary files a/a.py and b/a.py differ\n";
    diff(hidden, &[]).0.exits(7).says("git diff --text");
    diff(hidden.replace(".py", ".png"), &[]).0.exits(0);
}
