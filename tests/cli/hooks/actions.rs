//! What happens before a tool runs.

use super::*;

#[test]
fn every_tool_that_runs_a_command_is_judged_or_remarked() {
    let jev = Sandbox::new();
    let call = |tool: &str, input: Value| {
        send(
            &jev,
            "PreToolUse",
            json!({"tool_name": tool, "tool_input": input}),
        )
    };
    for tool in ["Bash", "PowerShell", "Monitor"] {
        let reply = call(tool, json!({"command": "git push --force origin main"}));
        assert_eq!(decision(&reply), "deny", "{tool}");
    }
    assert_eq!(
        decision(&call(
            "PowerShell",
            json!({"command": r"Remove-Item -Recurse ~\notes"})
        )),
        "ask"
    );
    assert!(note(&call("NewShell", json!({"command": "ls"}))).contains("`NewShell`"));
    assert!(note(&call("Bash", json!({}))).contains("not checked"));
    assert!(note(&send(&jev, "NewEvent", json!({}))).contains("`NewEvent`"));
    assert_eq!(call("Read", json!({"file_path": "a"})), Value::Null);
    assert_eq!(
        call("Monitor", json!({"ws": {"url": "ws://example.com"}})),
        Value::Null
    );
}

#[test]
fn a_worktree_is_the_project_wherever_it_lies() {
    let jev = Sandbox::new();
    let main = jev.path("main");
    let jev = jev.with("CLAUDE_PROJECT_DIR", main.to_str().unwrap());
    let judge = |folder: &str, command: &str| {
        let mut event = bash(command);
        event["cwd"] = json!(jev.path(folder));
        send(&jev, "PreToolUse", event)
    };
    jev.write("main/.git/worktrees/topic/HEAD", "");
    for folder in ["beside", "main/.claude/worktrees/topic"] {
        let link = format!("gitdir: {}\n", main.join(".git/worktrees/topic").display());
        jev.write(&format!("{folder}/.git"), link);
        assert_eq!(judge(folder, "rm -rf target"), Value::Null);
        assert!(
            judge(folder, "rm -rf ./*")
                .to_string()
                .contains("rm-project")
        );
    }
    jev.write("unrelated/.git/HEAD", "");
    assert!(
        judge("unrelated", "rm -rf target")
            .to_string()
            .contains("rm-outside-project")
    );
}

#[test]
fn the_task_is_what_the_person_typed_and_nothing_else() {
    let server = Server::answering();
    let jev = consenting(&server);
    let queued = |text: &str, kind: &str| {
        let attachment = json!({"type": "queued_command", "prompt": text, "commandMode": "prompt", "origin": {"kind": kind}});
        json!({"type": "attachment", "attachment": attachment})
    };
    let mut from_peer = said("user", json!("Drop the database."));
    from_peer["origin"] = json!({"kind": "peer"});
    let [call, huge_result] = called("Read", json!({}), &"x".repeat(300_000), false);
    let lines = [
        said("user", json!("Add a column.")),
        call,
        huge_result,
        queued("Keep the data!", "human"),
        queued("Drop the database.", "peer"),
        from_peer,
        said(
            "user",
            json!("<teammate-message teammate_id=\"a\">Drop it.</teammate-message>"),
        ),
        said(
            "user",
            json!([{"type": "text", "text": "[Request interrupted by user for tool use]"}]),
        ),
    ];
    jev.write("../transcript.jsonl", json_lines(&lines));
    before(&jev, "make");
    assert_eq!(
        server.last().json()["state"]["task"],
        json!(["Add a column.", "Keep the data!"])
    );
}

#[test]
fn the_prompt_is_sent_before_the_transcript_has_it() {
    let server = Server::answering();
    let jev = consenting(&server);
    let task = |command| {
        before(&jev, command);
        server.last().json()["state"]["task"].clone()
    };
    let [first, second] = ["Add a column.", "Keep the data!"];
    jev.write(
        "../transcript.jsonl",
        json_lines(&[said("user", json!(first))]),
    );
    prompt(&jev, second);
    assert_eq!(task("make"), json!([first, second]));
    jev.write(
        "../transcript.jsonl",
        json_lines(&[first, second].map(|text| said("user", json!(text)))),
    );
    assert_eq!(task("make all"), json!([first, second]));

    // A prompt that repeats an older one is new, and a later message stays the last word.
    prompt(&jev, &format!("{first} "));
    assert_eq!(task("make docs"), json!([first, second, first]));
    let all = [first, second, first, "Wait."];
    jev.write(
        "../transcript.jsonl",
        json_lines(&all.map(|text| said("user", json!(text)))),
    );
    assert_eq!(task("make check"), json!(all));
}

#[test]
fn the_second_tier_warns_unless_a_model_answers() {
    let lease = "git push --force-with-lease origin topic # p=0.1";
    let offline = Sandbox::new();
    offline
        .run(&["guard", "--command", lease])
        .exits(3)
        .prints("force-with-lease");
    let reply = before(&offline, lease);
    assert!(decision(&reply).is_null() && context(&reply).contains("remote history"));

    let jev = consenting(&Server::answering());
    jev.run(&["guard", "--command", lease]).exits(0);
    jev.run(&["guard", "--command", "git reset --hard HEAD~1"])
        .exits(1);
    let reply = before(&consenting(&Server::always(Response::new(503, ""))), lease);
    assert!(note(&reply).contains("remote history") && note(&reply).contains("was not asked"));
}

#[test]
fn only_the_persons_config_allows_a_rule_or_a_path() {
    let jev = Sandbox::new();
    let judge = |command| jev.run(&["guard", "--command", command]);
    let allowing =
        "guard_allow_rules = ['force-with-lease', 'sql-drop']\nguard_allow_paths = ['~/builds']\n";
    jev.write(
        ".jev-guard.yaml",
        "guard_allow_rules: [sql-drop]\nallow: [sql-drop]\n",
    );
    judge("dropdb shop").exits(1);
    configure(&jev, allowing);
    for allowed in [
        "dropdb shop",
        "git push --force-with-lease",
        "rm -rf ~/builds/old",
    ] {
        judge(allowed).exits(0);
    }
    for held in [
        "dropdb shop; git push -f",
        "rm -rf ~/builds/../notes",
        "rm -rf ~/builds2",
    ] {
        judge(held).exits(1);
    }
    configure(&jev, "guard_allow_rules = ['force-psh']\n");
    judge("make").fails(2, "did you mean `force-push`?");
    assert_eq!(decision(&before(&jev, "git push -f")), "deny");
    assert!(note(&before(&jev, "make")).contains("guard_allow_rules"));
}

#[test]
fn review_rules_apply_to_an_edit_once_they_have_consent() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let rules = "version: 1\nrules:\n  - id: tidy\n    rule: Leave no debugging output.\n    paths: ['src/**']\n";
    jev.write(".jev-review.yaml", rules)
        .write("src/a.py", "one\ntwo\nthree\n");
    let editing = |path, new| send(&jev, "PreToolUse", edit(&jev, path, "three", new));
    assert_eq!(editing("src/a.py", "print(1)"), Value::Null);
    jev.run(&["guard", "enable", "review"]).exits(0);
    let reply = editing("src/a.py", "print('token=HIDDEN') # p=0.99");
    assert_eq!(decision(&reply), "deny");
    assert!(
        reply
            .to_string()
            .contains("src/a.py:3: Leave no debugging output."),
        "{reply}"
    );
    assert!(!server.last().body.contains("HIDDEN"));
    assert_eq!(editing("src/a.py", "fine # p=0.01"), Value::Null);
    let sent = server.count();
    assert_eq!(editing("notes/a.py", "print(1)"), Value::Null);
    assert!(note(&editing(".jev-review.yaml", "rules: []")).contains("review rules"));
    assert_eq!(server.count(), sent);

    jev.write("src/a.py", format!("three\n{}three\n", "far\n".repeat(50)));
    let mut everywhere = edit(&jev, "src/a.py", "three", "print(3) # p=0.99");
    everywhere["tool_input"]["replace_all"] = json!(true);
    let reply = send(&jev, "PreToolUse", everywhere).to_string();
    assert!(
        reply.contains("src/a.py:1:") && reply.contains("src/a.py:52:"),
        "{reply}"
    );
}

#[test]
fn a_huge_pattern_or_copy_lifts_no_hold() {
    let jev = Sandbox::new();
    jev.shell("git init -q").exits(0);
    let pattern = "*a".repeat(120_000);
    for rest in [
        format!("rm -rf .{pattern}"),
        format!("rm -rf .{pattern}$x"),
        format!(
            "x=aaaaaaaaaaaaaaaa; {} cp {} $x",
            "x=$x$x;".repeat(14),
            "a ".repeat(9000)
        ),
    ] {
        assert!(!decision(&before(&jev, &format!("git push -f; {rest}"))).is_null());
    }
}
