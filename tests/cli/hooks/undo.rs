//! `jev guard undo`, after real discards in scratch repositories.

use super::*;

/// Lists each file with its checksum, whether it can be run, and where a link leads.
const TREE: &str = r#"find . -name .git -prune -o -name build -prune -o ! -type d -print | sort | while read -r f; do
    if [ -h "$f" ]; then echo "$f -> $(readlink "$f")"; else echo "$f $(cksum < "$f") $(test -x "$f" && echo x)"; fi; done"#;

fn working_repository() -> Sandbox {
    let mut jev = Sandbox::new().with("PATH", &std::env::var("PATH").unwrap());
    for name in [
        "GIT_AUTHOR_NAME",
        "GIT_AUTHOR_EMAIL",
        "GIT_COMMITTER_NAME",
        "GIT_COMMITTER_EMAIL",
    ] {
        jev = jev.with(name, "a");
    }
    let setup = "mkdir src inner build && echo 1 | tee src/a.py src/b.py src/gone.py AGENTS.md inner/f inner/g run.sh && chmod +x run.sh
        ln -s AGENTS.md CLAUDE.md && printf '.env\nbuild\n' > .gitignore
        (cd inner && git init -q && git add -A && git commit -qm a)
        git init -qb main && git add -A && git commit -qm a && echo 2 > src/b.py && git commit -qam b
        echo 3 | tee src/a.py staged.py notes.md AGENTS.md inner/f .env build/a.o && git add staged.py && rm src/gone.py && ln -s notes.md link";
    jev.shell(setup).exits(0);
    prompt(&jev, "Go.");
    jev
}

fn discard(jev: &Sandbox, command: &str) {
    assert!(decision(&before(jev, command)).is_null(), "{command}");
    jev.shell(command).exits(0);
}

#[test]
fn each_discard_is_wholly_undone() {
    for command in [
        "git add -A; git reset --hard",
        "git reset --hard HEAD~1",
        "git checkout -f",
        "git clean -fdx",
        "git stash -u",
        "rm -r src run.sh CLAUDE.md link .env",
        "echo x > CLAUDE.md; echo x > .env; chmod -x run.sh",
        "sed -i s/[0-9]/x/ src/*.py; git commit -qam c",
        "sh -c 'cd inner && git checkout . && rm g'",
    ] {
        let jev = working_repository();
        let earlier = jev.shell(TREE).stdout;
        discard(&jev, command);
        let (damaged, refs) = (jev.shell(TREE).stdout, jev.shell("git show-ref").stdout);
        jev.run(&["guard", "undo", "--dry-run"]).exits(0);
        assert!(
            damaged != earlier && jev.shell(TREE).stdout == damaged,
            "{command}"
        );
        jev.run(&["guard", "undo"]).exits(0);
        // A discard brings the deleted file back, and `undo` removes none.
        assert_eq!(
            jev.shell(&format!("rm -f src/gone.py; {TREE}")).stdout,
            earlier,
            "{command}"
        );
        assert_eq!(jev.shell("git show-ref").stdout, refs);
    }
}

#[test]
fn undo_goes_to_the_last_prompt_or_the_runs_start_and_keeps_what_it_replaces() {
    let jev = working_repository();
    discard(&jev, "echo first > notes.md");
    prompt(&jev, "Again.");
    discard(&jev, "echo second > notes.md; echo new > new.md");
    jev.run(&["guard", "diff", "notes.md"])
        .exits(0)
        .prints("-first\n+second");
    let undone = jev.run(&["guard", "undo"]).exits(0).json();
    assert_eq!(
        undone["files"],
        json!([{"path": "notes.md", "was_missing": false, "kept": 3, "error": null}])
    );
    assert_eq!(
        [jev.read("notes.md"), jev.read("new.md")],
        ["first\n", "new\n"]
    );
    jev.run(&["guard", "undo", "--run"]).exits(0);
    assert!(jev.read("notes.md") == "3\n" && !jev.path("src/gone.py").exists());
    Sandbox::new()
        .run(&["guard", "undo"])
        .fails(2, "nothing to undo");
}

#[test]
fn restore_walks_back_and_writes_through_no_link() {
    let jev = working_repository();
    for text in ["4", "5"] {
        discard(&jev, &format!("echo {text} > CLAUDE.md"));
    }
    for text in ["4\n", "3\n"] {
        jev.run(&["guard", "restore", "CLAUDE.md"]).exits(0);
        assert!(jev.read("AGENTS.md") == text && jev.path("CLAUDE.md").is_symlink());
    }
    discard(
        &jev,
        "rm -r src notes.md; mkdir ../elsewhere; ln -s ../elsewhere src",
    );
    jev.run(&["guard", "undo"])
        .exits(7)
        .prints("src is now a link");
    assert!(jev.path("notes.md").exists() && !jev.path("../elsewhere/a.py").exists());
}

#[test]
fn forget_leaves_no_byte_behind() {
    let jev = working_repository();
    jev.write(".env", "TOKEN=a-secret-to-erase\n".repeat(500));
    before(&jev, "rm .env");
    let search = "grep -rq a-secret-to-erase ../home";
    jev.shell(search).exits(0);
    jev.run(&["guard", "forget", ".env"])
        .exits(0)
        .says("1 version");
    jev.shell(search).exits(1);
}

#[test]
fn what_cannot_be_brought_back_is_stopped() {
    let jev = working_repository();
    let setup = "git branch merged && git branch unmerged $(git commit-tree -m a HEAD^{tree}) && git init -q shop
        git -C inner branch only-here $(git -C inner commit-tree -m b HEAD^{tree})
        git worktree add -q ../clean && git worktree add -q ../dirty && echo 1 | tee ../dirty/new ../home/notes.txt";
    jev.shell(setup).exits(0);
    for (command, code) in [
        ("git branch -D merged", 0),
        ("git branch -D unmerged", 1),
        ("git branch -D no-such-branch", 0),
        ("git -C inner branch -D only-here", 1),
        ("cp -- -tx ~/notes.txt", 1),
        ("cp -n -t ~ src/notes.txt", 0),
        ("cp -t ~ src/notes.txt AGENTS.md", 1),
        ("git worktree remove --force ../clean", 0),
        ("rm -rf ../dirty/build ../dirty/new", 0),
        ("git worktree remove --force ../dirty", 1),
        ("rm -rf shop", 1),
        ("cd build; rm -rf *", 0),
        ("cd missing; rm -rf *", 1),
        ("rm ~/notes.txt", 1),
        ("echo > ~/notes.txt", 1),
        ("echo >> ~/notes.txt; echo > ~/new.txt", 0),
    ] {
        assert_eq!(
            jev.run(&["guard", "--command", command]).code,
            Some(code),
            "{command}"
        );
    }
}

#[test]
fn a_message_reaches_a_worktree_unless_it_is_withdrawn() {
    let jev = working_repository();
    jev.shell("git worktree add -q ../other && jev guard tell One && jev guard tell --withdraw && jev guard tell Two").exits(0);
    let mut event = bash("ls");
    event["cwd"] = json!(jev.path("../other").canonicalize().unwrap());
    assert!(context(&send(&jev, "PreToolUse", event)).ends_with("Two"));
}

#[test]
fn a_notebook_of_ec4b636_opens_whole() {
    let jev = Sandbox::new();
    jev.run(&["guard", "task", "add", "To name the file"])
        .exits(0);
    let mut files = std::fs::read_dir(jev.path("../home/jev/guard-notebook-v1")).unwrap();
    std::fs::write(
        files.next().unwrap().unwrap().path(),
        include_bytes!("../released/ec4b636/notebook.sqlite"),
    )
    .unwrap();
    jev.run(&["guard", "task", "list"])
        .prints("Test the export");
    jev.run(&["guard", "restore", "plan.md"]).exits(0);
    assert_eq!(jev.read("plan.md"), "first draft\n");
    prompt(&jev, "Go.");
    before(&jev, "rm plan.md");
    jev.shell("rm plan.md && jev guard undo && jev guard forget plan.md")
        .exits(0);
    assert!(jev.path("plan.md").exists());
}

#[test]
fn work_that_was_lost_before_the_last_prompt_is_named() {
    let jev = working_repository();
    discard(&jev, "git checkout src/a.py");
    prompt(&jev, "Where is my work?");
    let undone = jev.run(&["guard", "undo", "--json"]).exits(0).json();
    assert_eq!(undone["restorable"], json!(["src/a.py"]));
    jev.run(&["guard", "restore", "src/a.py"]).exits(0);
    assert_eq!(jev.read("src/a.py"), "3\n");
}

#[test]
fn work_that_is_lost_twice_is_restored_twice() {
    let jev = working_repository();
    for work in ["first\n", "second\n"] {
        jev.write("src/b.py", work);
        discard(&jev, "git checkout -- src/b.py");
        jev.run(&["guard", "restore", "src/b.py"]).exits(0);
        assert_eq!(jev.read("src/b.py"), work);
        jev.shell("git commit -qm kept src/b.py").exits(0);
    }
}

#[test]
fn undo_names_work_that_was_made_and_lost_since_the_prompt() {
    let jev = working_repository();
    jev.write("src/b.py", "new work\n");
    discard(&jev, "git checkout -- src");
    let undone = jev.run(&["guard", "undo"]).exits(0).json();
    assert_eq!(undone["files"][0]["path"], "src/a.py");
    assert_eq!(undone["restorable"], json!(["src/b.py"]));
}
