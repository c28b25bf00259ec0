//! Versions of files, tasks and messages.

use super::*;

fn versions(jev: &Sandbox) -> Vec<String> {
    let listed = jev.run(&["guard", "versions"]).exits(0).json();
    let name = |version: &Value| {
        format!(
            "{} {}",
            version["path"].as_str().unwrap(),
            version["version"]
        )
    };
    listed["versions"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect()
}

fn repository() -> Sandbox {
    let jev = Sandbox::new().with("PATH", &std::env::var("PATH").unwrap());
    jev.write("clean.py", "a")
        .write("src/changed.py", "b")
        .write(".gitignore", ".env\nbuild\n");
    jev.shell(
        "git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a",
    )
    .exits(0);
    jev.write("src/changed.py", "c")
        .write("src/[id].py", "d")
        .write(".env", "e")
        .write("build/a.o", "f");
    jev
}

#[test]
fn what_differs_from_head_is_kept_before_any_write_and_an_ignored_file_if_it_is_named() {
    let changed = ["src/[id].py 1", "src/changed.py 1"];
    let with_ignored = [".env 1", changed[0], changed[1]];
    for (command, kept) in [
        ("cat .env; git status", &[][..]),
        ("rm -r src; git push --force", &[]),
        ("./format.sh", &changed),
        ("sed -i s/a/b/ clean.py; rm -r build; cat .env", &changed),
        ("git clean -fd", &changed),
        ("git clean -fdx", &with_ignored),
        ("python fix.py .env", &with_ignored),
    ] {
        let jev = repository();
        before(&jev, command);
        before(&jev, command);
        assert_eq!(versions(&jev), kept, "{command}");
    }
}

#[test]
fn a_restore_keeps_what_it_replaces() {
    let jev = repository();
    jev.shell("chmod 750 'src/[id].py'").exits(0);
    for text in ["second", "third"] {
        let mut event = edit(&jev, "src/[id].py", "a", "b");
        event["model"] = json!(text);
        assert_eq!(send(&jev, "PreToolUse", event), Value::Null);
        jev.write("src/[id].py", text);
    }
    let listed = jev.run(&["guard", "versions", "src"]).json();
    let latest = &listed["versions"][1];
    assert_eq!(
        [
            &latest["by"],
            &latest["agent"],
            &latest["model"],
            &latest["run"]
        ],
        ["guard", "claude-code", "third", "run-1"]
    );

    jev.shell("cd src && jev guard restore '[id].py'")
        .exits(0)
        .prints("now version 3");
    assert_eq!(jev.read("src/[id].py"), "second");
    jev.run(&["guard", "restore", "src/[id].py", "--version", "3"])
        .exits(0);
    assert_eq!(jev.read("src/[id].py"), "third");
    jev.run(&["guard", "restore", "src/[id].py", "--version", "9"])
        .fails(2, "no such version");
    jev.run(&["guard", "save", "../home/a"])
        .fails(2, "outside the project");

    before(&jev, "rm -r src");
    std::fs::remove_dir_all(jev.path("src")).unwrap();
    jev.run(&["guard", "restore", "src"]).exits(0);
    assert_eq!(
        [jev.read("src/[id].py"), jev.read("src/changed.py")],
        ["third", "c"]
    );
    jev.shell("test -x 'src/[id].py' && ls -ld ../home/jev/guard-notebook-v1")
        .exits(0)
        .prints("drwx------");
}

#[test]
fn a_removal_too_large_to_copy_is_put_to_the_person() {
    let jev = repository();
    jev.write("src/film.mov", vec![0; 11 << 20]);
    let reply = before(&jev, "rm -r src");
    assert!(
        decision(&reply) == "ask"
            && reply.to_string().contains("it loses `src/film.mov`")
            && versions(&jev).len() == 2,
        "{reply}"
    );
}

#[test]
fn the_oldest_versions_go_past_the_age_or_the_size() {
    let jev = repository();
    for path in [".env", "clean.py", "src/changed.py", "src/[id].py"] {
        jev.run(&["guard", "save", path]).exits(0);
    }
    let files = std::fs::read_dir(jev.path("../home/jev/guard-notebook-v1")).unwrap();
    let file = files
        .map(|entry| entry.unwrap().path())
        .find(|path| path.extension().unwrap() == "sqlite");
    let notebook = rusqlite::Connection::open(file.unwrap()).unwrap();
    notebook
        .execute(
            "UPDATE authors SET time = time - 31 * 86400 WHERE id = 4",
            [],
        )
        .unwrap();
    notebook
        .execute("UPDATE versions SET size = 90 << 20", [])
        .unwrap();
    assert_eq!(versions(&jev), ["clean.py 1", "src/changed.py 1"]);
    assert_eq!(
        notebook.query_row("SELECT count(*) FROM contents", [], |row| row.get(0)),
        Ok(2)
    );
}

#[test]
fn fifty_events_at_once_and_kills_among_them_lose_nothing() {
    let jev = Sandbox::new();
    jev.run(&["guard", "tell", "Mind the gap."]).exits(0);
    let start = |number: usize| {
        jev.write(&format!("{number}.py"), number.to_string().repeat(20_000));
        let mut event = edit(&jev, &format!("{number}.py"), "a", "b");
        event["session_id"] = json!("run-1");
        let mut child = jev.command(&["guard", "--hook"]).spawn().unwrap();
        std::io::Write::write_all(
            &mut child.stdin.take().unwrap(),
            event.to_string().as_bytes(),
        )
        .unwrap();
        child
    };
    let children: Vec<_> = (0..50).map(start).collect();
    let replies: Vec<_> = children
        .into_iter()
        .map(|child| Output::of(child).exits(0).stdout)
        .collect();
    assert_eq!(
        replies.concat().matches("Mind the gap.").count(),
        1,
        "{replies:?}"
    );
    assert_eq!(versions(&jev).len(), 50);

    for number in 50..90 {
        let mut child = start(number);
        std::thread::sleep(std::time::Duration::from_micros(500 * (number as u64 - 50)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let kept = versions(&jev);
    jev.shell("rm *.py && jev guard restore .").exits(0);
    for number in kept.iter().map(|name| name.split('.').next().unwrap()) {
        assert_eq!(jev.read(&format!("{number}.py")), number.repeat(20_000));
    }
    assert!(kept.len() >= 50);
}

#[test]
fn tasks_outlast_a_run_and_a_run_answers_for_its_own() {
    let jev = Sandbox::new();
    jev.shell("jev guard task add Theirs && jev guard issue add Noticed")
        .exits(0);
    assert!(context(&prompt(&jev, "Go.")).contains(r#"1 "Theirs""#));
    assert_eq!(prompt(&jev, "Go on."), Value::Null);
    assert_eq!(stop(&jev, "Done."), Value::Null);

    let command = "jev guard task add 'My own'";
    jev.shell(command).exits(0).prints("3");
    ran(&jev, command, "3");
    let tasks = jev.run(&["guard", "task", "list"]).json();
    assert_eq!(
        [
            &tasks["tasks"][0]["added"]["by"],
            &tasks["tasks"][1]["added"]["run"]
        ],
        ["person", "run-1"]
    );
    let reason = stop(&jev, "Done.")["reason"].to_string();
    assert!(
        reason.contains("My own") && !reason.contains("Theirs"),
        "{reason}"
    );
    assert_eq!(stop(&jev, "Done."), Value::Null);

    jev.run(&["guard", "task", "done", "2"])
        .fails(2, "no open task 2");
    jev.run(&["guard", "task", "done", "3"]).exits(0);
    prompt(&jev, "More.");
    assert_eq!(stop(&jev, "Done."), Value::Null);
}

#[test]
fn with_consent_only_evidence_closes_an_agents_task() {
    let server = Server::new(|seen| match seen.body.contains("outage") {
        true => Response::new(503, "").header("retry-after", "0"),
        false => answer(seen),
    });
    let jev = consenting(&server).with("CODEX_THREAD_ID", "run-2");
    jev.run(&["guard", "task", "add", "Export"]).exits(0);
    let close = |evidence| jev.run(&["guard", "task", "done", "1", "--evidence", evidence]);
    jev.run(&["guard", "task", "done", "1"])
        .fails(2, "needs evidence");
    assert!(close("outage").says("stays open").code > Some(3));
    close("p=0.3").exits(1);
    close("password=HIDDEN p=0.9").exits(0);
    assert!(!server.sent().contains("HIDDEN"));
    assert_eq!(
        jev.run(&["guard", "task", "list", "--all"]).json()["tasks"][0]["closed"]["agent"],
        "codex"
    );
}

#[test]
fn a_message_waits_for_an_event_that_the_main_agent_reads() {
    let jev = Sandbox::new();
    jev.run(&["guard", "tell", "Use the new schema."]).exits(0);
    let mut by_subagent = bash("ls");
    by_subagent["agent_id"] = json!("a1");
    assert_eq!(send(&jev, "PreToolUse", by_subagent), Value::Null);
    assert!(!before(&jev, "git push -f").to_string().contains("schema"));
    assert!(
        stop(&jev, "Done.")["reason"]
            .to_string()
            .contains("from the person: Use the new schema.")
    );
    assert_eq!(before(&jev, "ls"), Value::Null);
}
