//! A change cannot loosen its own gate, or hide from it.

use super::*;

const PINNED: &str = "
questions:
  debug: {type: noul, instructions: Avoid DEBUG was the request. Is it ignored in `hunk`?}
  jump: {type: noul, instructions: Avoid goto was the request. Is it ignored in `hunk`?}
state: {path: {$bind: path}, hunk: {$bind: hunk}}
gate: debug < 0.3 and jump < 0.3
";

#[test]
fn the_rules_and_their_files_come_from_the_base() {
    let rules = "version: 1\nrules: [{id: standard, file: ci/rules.yaml}]\n";
    let loosenings = [
        (".jev-review.yaml", format!("{rules}exclude: [a.py]\n")),
        (".jev-review.yaml", "not: [yaml".to_owned()),
        ("ci/rules.yaml", PINNED.replace("debug < 0.3 and ", "")),
    ];
    for (path, text) in loosenings {
        let repo = Repo::new(rules, &[("ci/rules.yaml", PINNED)]);
        repo.write("a.py", "DEBUG()\n")
            .write(path, text)
            .git("add -A");
        assert_eq!(
            findings(&repo.report(&["--staged"], 1)),
            ["open standard a.py:1"]
        );

        let report = repo.merge_report(1);
        assert_eq!(report["rules_from"], "main");
        assert_eq!(report["notices"][0]["kind"], "gate_changed");
        assert_eq!(
            report["findings"][0]["message"],
            "Avoid DEBUG was the request. Is it ignored in `hunk`? Yes."
        );
        let by_full_path = repo.jev.path(".jev-review.yaml");
        repo.report(
            &["--base", "main", "--rules", by_full_path.to_str().unwrap()],
            1,
        );
    }
}

#[test]
fn the_calibration_comes_from_the_base() {
    let file = "type: noul\ninstructions: Is `hunk` sound?\nstate: {hunk: {$bind: hunk}}\ngate: calibrated\n";
    let repo = Repo::served_by(
        Server::answering(),
        "version: 1\nrules: [{id: sound, file: q.yaml}]",
        &[("q.yaml", file)],
    );
    let rows: String = (0..200)
        .map(|row| format!("{row} p=0.{},{}\n", 1 + 8 * (row % 2), row % 2 == 1))
        .collect();
    repo.write("../data.csv", format!("hunk,label\n{rows}"));
    repo.jev
        .run(&[
            "calibrate",
            "q.yaml",
            "../data.csv",
            "--label",
            "label",
            "--write",
        ])
        .exits(0);
    repo.commit().git("branch -f main");

    repo.write("a.py", "p=0.05\n")
        .git("rm -q q.calibration.json");
    let report = repo.merge_report(1);
    assert_eq!(findings(&report), ["open sound a.py:1"]);
    assert!(
        report["notices"][1]["message"]
            .as_str()
            .unwrap()
            .contains("will not load")
    );
}

#[test]
fn a_change_cannot_accept_its_own_findings_or_delete_the_rules() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", "DEBUG()\n")
        .review(&["--write-baseline"])
        .exits(0);
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:1"]);
    repo.git("rm -q .jev-review.yaml").merge_report(1);
}

#[test]
fn branching_from_before_the_rules_does_not_escape_them() {
    let repo = Repo::empty(Server::new(model));
    repo.commit().git("branch work");
    repo.write(".jev-review.yaml", RULES)
        .commit()
        .git("checkout -q work");
    repo.write(".jev-review.yaml", RULES.replace("DEBUG", "goto"))
        .write("a.py", "DEBUG()\n");
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:1"]);
}

#[test]
fn the_change_that_first_adds_rules_is_judged_by_them_and_says_so() {
    let repo = Repo::empty(Server::new(model));
    repo.commit().git("checkout -q -b work");
    repo.review(&["--base", "main"]).fails(2, "--init");
    repo.write(".jev-review.yaml", RULES)
        .write("a.py", "DEBUG()\n")
        .commit();
    repo.review(&["--base", "main"])
        .exits(1)
        .prints("main has no .jev-review.yaml, so this change is judged by its own rules");
}

#[test]
fn git_settings_and_attributes_change_nothing() {
    let sent_with = |settings: &str, attributes: &str| {
        let repo = Repo::new(RULES, &[("b/a.py", &filler(1..=20))]);
        repo.write("b/a.py", filler(1..=10) + "DEBUG()\n" + &filler(11..=20))
            .commit();
        repo.write(".git/info/attributes", attributes);
        repo.write(".git/config", repo.jev.read(".git/config") + settings);
        assert_eq!(
            findings(&repo.report(&["--base", "main"], 1)),
            ["open tidy b/a.py:11"]
        );
        repo.server.sent()
    };
    let settings = "[color]\nui = always\n[diff]\nnoprefix = true\ncontext = 0\nexternal = true\nrelative = true\n\
        [diff \"quiet\"]\ntextconv = true\ncommand = true\n[core]\nbigFileThreshold = 1\n";
    let plain = sent_with("", "");
    assert_eq!(sent_with(settings, "*.py diff=quiet"), plain);
    assert_eq!(sent_with("", "*.py binary linguist-generated"), plain);
}

#[test]
fn a_file_that_git_was_told_not_to_watch_is_still_read() {
    let repo = Repo::new(RULES, &[("a.py", "fine\n")]);
    repo.git("update-index --assume-unchanged a.py")
        .write("a.py", "DEBUG()\n");
    assert_eq!(findings(&repo.report(&[], 1)), ["open tidy a.py:1"]);
}

#[test]
fn neither_a_replaced_commit_nor_a_tag_can_stand_in_for_the_base() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", "DEBUG()\n").commit();
    repo.git("replace HEAD main").report(&["--base", "main"], 1);
    repo.git("tag main work")
        .review(&["--base", "main"])
        .fails(2, "refs/heads/main");
    repo.review(&["--base=--output=x"])
        .fails(2, "no commit or branch");
}

#[test]
fn code_in_disguise_is_judged() {
    let junk = [b"DEBUG()\n# ".as_slice(), &[0, 0xFF].repeat(500), b"\n"].concat();
    let utf16: Vec<_> = "\u{FEFF}DEBUG()\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [(&str, &[u8]); 11] = [
        ("masked.py", b"token = DEBUG()\n"),
        (
            "fake-key.py",
            b"-----BEGIN KEY----- DEBUG\n-----END KEY-----\n",
        ),
        ("junk.py", &junk),
        ("was-text", &junk),
        (
            "one-nul",
            b"DEBUG()\nordinary text with one stray \0 byte\n",
        ),
        ("latin1.py", b"DEBUG('caf\xE9')\n"),
        ("wide.ps1", &utf16),
        (
            "false-mark",
            b"\xFF\xFE; DEBUG() and then some more plain words to run\n",
        ),
        (
            "long-line.js",
            &[b"DEBUG();".as_slice(), &[b'x'; 30_000]].concat(),
        ),
        ("written.min.js", b"DEBUG()\nand()\nmore()\n"),
        ("odd \"name\" é.py", b"DEBUG()\n"),
    ];
    let repo = Repo::new(RULES, &[("was-text", "fine\n")]);
    for (path, bytes) in files {
        repo.write(path, bytes);
    }
    let found = findings(&repo.merge_report(1));
    for (path, _) in files {
        assert!(
            found.contains(&format!("open tidy {path}:1")),
            "{path}: {found:?}"
        );
    }
}

#[test]
fn text_that_is_out_of_sight_is_unjudged() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", pointer)
        .write("photo.jpg", pointer)
        .write("huge.py", "x\n".repeat(9 << 20));
    let report = repo.report(&[], 7);
    assert_eq!(left_out(&report), ["binary photo.jpg"]);
    assert_eq!(report["unjudged"].as_array().unwrap().len(), 2);
}

#[test]
fn changes_spread_over_too_many_lines_are_unjudged() {
    let long = "x\n".repeat(100_000);
    let repo = Repo::new(RULES, &[("data.txt", &format!("a\n{long}a\n"))]);
    repo.write("data.txt", format!("a\n{long}b\n"))
        .review(&[])
        .exits(0);
    repo.write("data.txt", format!("b\n{long}b\n"))
        .review(&[])
        .exits(7)
        .prints("100,000 lines");
}

#[test]
fn a_rename_into_a_rules_reach_is_judged_whole() {
    let code = filler(1..=9) + "DEBUG()\n";
    let repo = Repo::new(
        &format!("{RULES}exclude: [vendor]\n"),
        &[("vendor/a.py", &code)],
    );
    repo.git("mv vendor/a.py a.py");
    assert_eq!(findings(&repo.merge_report(1)), ["open tidy a.py:10"]);
    repo.jev
        .shell("git diff -M main | jev review --diff -")
        .exits(7)
        .prints("--no-renames");
}

#[test]
fn a_patch_that_withholds_code_is_not_a_pass() {
    let repo = Repo::new(RULES, &[(".gitattributes", "*.py binary\n")]);
    repo.write("a.py", "DEBUG()\n").commit();
    repo.jev
        .shell("git diff main | jev review --diff -")
        .exits(7)
        .prints("--text");
    repo.jev
        .pipe("some words\n", &["review", "--diff", "-"])
        .fails(2, "diff");
}

#[test]
#[cfg(unix)]
fn a_link_is_never_followed() {
    let repo = Repo::new(RULES, &[]);
    repo.write("../home/private.txt", "not for the model\n");
    std::os::unix::fs::symlink("../home/private.txt", repo.jev.path("link.py")).unwrap();
    repo.report(&[], 0);
    assert!(
        repo.server.sent().contains("+../home/private.txt")
            && !repo.server.sent().contains("not for the model")
    );
}

#[test]
fn neither_answers_nor_settings_are_read_from_the_repository() {
    let mut repo = Repo::new(RULES, &[(".gitignore", "*.jsonl\n")]);
    repo.write("a.py", "DEBUG()\n").review(&[]).exits(1);
    repo.jev
        .shell("mkdir .jev && cp -R ../home/jev/cache .jev")
        .exits(0);
    repo.write(".git/info/exclude", "cache\n");
    let inside = repo.jev.path(".jev");
    repo.jev = repo.jev.with("JEV_HOME", inside.to_str().unwrap());

    let before = repo.server.count();
    repo.review(&[]).exits(1).says("inside the repository");
    assert!(repo.server.count() > before);
    repo.review(&["--offline"])
        .fails(2, "inside the repository");
    repo.write(".jev/config.toml", "model = \"lenient\"\n")
        .commit();
    repo.review(&["--base", "main"]).fails(2, "config file");
}

#[test]
fn a_shallow_clone_gets_the_cure() {
    let repo = Repo::new(RULES, &[]);
    repo.write("a.py", "fine\n").commit();
    repo.git("clone -q --depth 1 --no-single-branch \"file://$PWD\" ../shallow");
    for flags in ["--base origin/main", "--history 5"] {
        repo.jev
            .shell(&format!("cd ../shallow && jev review {flags}"))
            .fails(2, "fetch-depth: 0");
    }
}

#[test]
fn a_patch_whose_names_are_not_the_repositorys_is_no_pass() {
    let rules = format!("{RULES}    paths: [src/**]\n");
    let files = [
        ("src/a.py", "a\n"),
        ("src/b.py", "b\n"),
        ("b.py", "other\n"),
    ];
    let repo = Repo::new(&rules, &files);
    for name in ["src/a.py", "src/b.py", "src/new.py"] {
        repo.write(name, "DEBUG(x)\n");
    }
    repo.git("add -A");
    let review = |diff: &str| repo.jev.shell(&format!("{diff} | jev review --diff -"));
    for name in ["a.py", "b.py", "new.py"] {
        for diff in [
            format!("cd src; git -c diff.relative=true diff HEAD {name}"),
            format!("git diff HEAD --src-prefix=x/ --dst-prefix=x/ src/{name}"),
        ] {
            review(&diff).exits(7).prints("--no-relative");
        }
    }
    review("git diff --no-index /dev/null $PWD/src/new.py").exits(7);
    review("diff -u /dev/null $PWD/src/new.py")
        .exits(1)
        .prints(" src/new.py:1");
}

#[test]
fn a_patch_of_files_under_no_rule_passes_applied_or_not() {
    let rules = format!("{RULES}    paths: [src/**]\n");
    let repo = Repo::new(
        &rules,
        &[("old.py", "a\n"), ("gone.py", "b\n"), ("src/a.py", "a\n")],
    );
    repo.write("old.py", "DEBUG(a)\n")
        .write("new.py", "c\n")
        .git("rm -q gone.py")
        .commit();
    repo.write("new.py", "DEBUG(c)\n").commit();
    repo.git("format-patch --stdout main > ../series.patch");
    let patch = ["--diff", "../series.patch"];
    repo.report(&patch, 0);
    repo.git("checkout -q main && rm old.py").report(&patch, 0);
    repo.jev.shell("mv .git ../git").exits(0);
    repo.report(&patch, 0);
}
