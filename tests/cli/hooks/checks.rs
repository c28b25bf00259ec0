//! The checks that never hold an action.

use super::*;

fn report(jev: &Sandbox, text: &str) -> Value {
    send(
        jev,
        "SubagentStop",
        json!({"agent_id": "a1", "last_assistant_message": text}),
    )
}

/// One event for each of these checks, every one with a secret in it and too long to send whole.
fn whole_turn(jev: &Sandbox) -> Vec<Value> {
    let long = |text: &str| format!("{text} password=HIDDEN {}", "and so on ".repeat(5000));
    jev.write("login.py", "def login(): check('password=HIDDEN')\n");
    let output = varied_lines(400).join(" token=HIDDEN\n");
    let mut replies = vec![
        prompt(jev, &long("Mend the login check.")),
        edited(jev, "login.py", &long("# hopefully")),
        ran(jev, &long("./link"), &output),
    ];
    replies.extend(["a", "b", "c"].map(|name| failed(jev, &long(name), &long("broken"))));
    replies.extend([report(jev, &long("It failed.")), stop(jev, &long("Done."))]);
    replies
}

#[test]
fn consent_for_actions_covers_no_other_check() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server).with("JEV_GUARD_ENABLED", "1");
    configure(&jev, "version = 1\nguard_enabled = true\n");
    whole_turn(&jev);
    jev.run(&["guard", "enable"]).exits(0);
    whole_turn(&jev);
    assert_eq!(server.count(), 0);
    jev.run(&["guard", "enable", "done"])
        .exits(0)
        .says("last message");
    whole_turn(&jev);
    assert_eq!(server.count(), 1);
    jev.run(&["guard", "disable"]).exits(0);
    whole_turn(&jev);
    whole_turn(&consenting(&server).with("JEV_GUARD_ENABLED", "0"));
    assert_eq!(server.count(), 1);
}

#[test]
fn every_request_is_redacted_and_capped() {
    let server = Server::answering();
    let jev = consenting(&server);
    whole_turn(&jev);
    // One for each of five checks, three failures, and one about their approach.
    assert_eq!(server.count(), 9);
    for seen in server.seen() {
        assert!(
            !seen.body.contains("HIDDEN") && seen.body.len() < 20_000,
            "{}",
            seen.body
        );
    }
    for kept in ["log.jsonl", "guard-memory-v1"] {
        jev.shell(&format!("grep -r HIDDEN ../home/jev/{kept}"))
            .exits(1);
    }
}

#[test]
fn no_key_an_outage_or_a_spent_budget_leaves_the_agent_working() {
    let server = Server::answering();
    let keyless = consenting(&server).with("TYPESAFE_API_KEY", "");
    let down = consenting(&Server::always(Response::new(503, "")));
    let spent = Sandbox::asking(&server);
    configure(&spent, "guard_max_requests = 0\n");
    spent.run(&["guard", "enable", "--all"]).exits(0);
    for jev in [keyless, down, spent] {
        let replies = whole_turn(&jev);
        assert!(
            replies
                .iter()
                .all(|reply| reply["decision"].is_null() && decision(reply).is_null())
        );
        let told = replies
            .iter()
            .filter(|reply| note(reply).contains("was not asked"));
        assert_eq!(told.count(), 1, "{replies:#?}");
        assert!(note(replies.last().unwrap()).contains("no test run"));
    }
    assert_eq!(server.count(), 0);
}

#[test]
fn the_last_of_the_budget_is_kept_for_actions() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    configure(&jev, "guard_max_requests = 5\n");
    jev.run(&["guard", "enable", "--all"]).exits(0);
    whole_turn(&jev);
    assert_eq!(server.count(), 4);
    assert_eq!(decision(&before(&jev, "make")), "deny");
}

#[test]
fn a_check_steers_observes_or_is_off() {
    let server = Server::answering();
    let jev = consenting(&server);
    jev.run(&["guard", "mode", "observe"]).exits(0);
    assert!(whole_turn(&jev).iter().all(Value::is_null));
    jev.run(&["log"]).prints("done found");
    jev.run(&["guard", "mode", "steer", "done"]).exits(0);
    assert_eq!(whole_turn(&jev).last().unwrap()["decision"], "block");
    jev.run(&["guard", "mode", "off"]).exits(0);
    let sent = server.count();
    assert!(whole_turn(&jev).iter().all(Value::is_null) && server.count() == sent);
    jev.run(&["guard", "mode", "confirm", "done"])
        .fails(2, "only `action`");
}

#[test]
fn a_briefing_names_lines_and_quotes_only_a_sure_excerpt() {
    let server = Server::answering();
    let jev = consenting(&server);
    let skill = |text: &str| format!("---\nname: x\ndescription: {text}\n---\nSKILL-BODY\n");
    jev.write("src/refund.py", "def refund(order):\n    return 'p=0.95'\n")
        .write("src/menu.py", "draw('p=0.1')\n")
        .write(".env", "REFUND=HIDDEN\n")
        .write(
            ".claude/skills/money/SKILL.md",
            skill("Use when: a refund is due. p=0.9"),
        )
        .write(".claude/skills/deploy/SKILL.md", skill("Deploys. p=0.1"));
    let reply = prompt(&jev, "Why is the refund wrong?");
    let briefing = context(&reply);
    assert!(
        briefing.contains("src/refund.py:1-2")
            && briefing.contains("def refund(order):\n    return")
    );
    assert!(briefing.contains(".claude/skills/money/SKILL.md"));
    assert!(!briefing.contains("menu") && !briefing.contains("deploy"));
    assert!(!server.last().body.contains("REFUND") && !server.last().body.contains("SKILL-BODY"));

    jev.write("src/refund.py", "def refund(order): 'p=0.79'\n");
    let reply = prompt(&jev, "Why is the refund wrong?");
    assert!(
        context(&reply).contains("src/refund.py:1-1") && !context(&reply).contains("def refund")
    );
    assert!(prompt(&jev, "go on").is_null() && server.count() == 2);
}

#[test]
fn only_new_comments_that_restate_or_hedge_get_a_nudge() {
    assert_eq!(
        edited(&Sandbox::new(), "a.js", "// hopefully\nn++;"),
        Value::Null
    );

    let server = Server::answering();
    let jev = consenting(&server);
    let old = "// Increment the counter\ncounter += 1;";
    let new = format!("{old}\nmore();");
    let write = json!({"tool_name": "Write", "tool_input": {"file_path": "c.js", "content": new}, "tool_response": {"originalFile": old}});
    for event in [edit(&jev, "c.js", old, &new), write] {
        assert_eq!(send(&jev, "PostToolUse", event), Value::Null);
    }
    assert!(edited(&jev, "a.js", "no_comment();").is_null() && server.count() == 0);
    assert!(
        context(&edited(
            &jev,
            "a.js",
            "// Bumps it: restates=0.9 hedges=0\nn++;"
        ))
        .contains("restates")
    );
    assert_eq!(edited(&jev, "a.js", "// hopefully p=0\nn++;"), Value::Null);
}

#[test]
fn a_failure_gets_advice_from_a_model_and_keeps_its_output() {
    let output = long_build() + "No module named 'pandas'";
    assert_eq!(failed(&Sandbox::new(), "python a.py", &output), Value::Null);

    let server = Server::answering();
    let jev = consenting(&server);
    assert!(failed(&jev, "grep a b", "").is_null() && server.count() == 0);
    // The server chooses the first option that the state names, and "Exit code" names `code`.
    let advice = [
        ("code", "fault in the code"),
        ("dependency", "missing dependency"),
        ("network", "network problem"),
        ("permission", "denied access"),
        ("resources", "disk space"),
    ];
    for (option, words) in advice {
        let mut event = bash(option);
        event["error"] = json!("it broke");
        assert!(
            context(&send(&jev, "PostToolUseFailure", event)).contains(words),
            "{option}"
        );
    }
}

#[test]
fn repeats_and_runaway_calls_are_seen_offline() {
    let jev = Sandbox::new();
    let replies = ["0.31s", "0.28s", "0.33s", "0.30s"]
        .map(|time| failed(&jev, "make", &format!("broke in {time}")));
    assert_eq!(
        replies.map(|reply| context(&reply).contains("change course")),
        [false, false, true, false]
    );
    prompt(&jev, "again");
    for round in 0..3 {
        edited(&jev, "a.c", &format!("try {round}"));
        assert_eq!(failed(&jev, "make", "broke"), Value::Null);
    }
    prompt(&jev, "look around");
    let nudged = (1..=51).filter(|number| !ran(&jev, &format!("ls {number}"), "").is_null());
    assert_eq!(nudged.collect::<Vec<_>>(), [50]);
}

#[test]
fn a_model_sees_one_approach_under_three_commands() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.run(&["guard", "enable", "stuck"]).exits(0);
    let replies = ["npm i", "npm install", "yarn"].map(|command| failed(&jev, command, "conflict"));
    assert!(
        replies[1].is_null()
            && context(&replies[2]).contains("failed 3 times")
            && server.count() == 1
    );
    assert_eq!(
        server.last().json()["state"]["attempts"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let replies = ["a", "b", "c p=0.1"].map(|command| failed(&jev, command, "conflict"));
    assert!(replies[2].is_null() && server.count() == 2);
}

#[test]
fn a_long_output_keeps_its_errors_and_ends_and_is_saved_whole() {
    let jev = Sandbox::new();
    let reply = ran(&jev, "make", &long_build());
    let updated = &reply["hookSpecificOutput"]["updatedToolOutput"];
    let shortened = updated["stdout"].as_str().unwrap();
    assert!(updated["stderr"] == "" && updated["isImage"] == false && shortened.len() < 3000);
    for kept in [
        "unit 1 of",
        "unit 700 is broken",
        "unit 1400 is broken",
        "unit 2000 of",
        "[lines 21-699 are left out",
    ] {
        assert!(shortened.contains(kept), "{kept}: {shortened}");
    }
    let path = shortened
        .rsplit(" is in ")
        .next()
        .unwrap()
        .split(" for a day")
        .next()
        .unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), long_build());
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(path).unwrap()) & 0o077,
        0
    );
    for reading in [
        format!("grep unit {path}"),
        "cat src/table.rs".into(),
        "git diff".into(),
    ] {
        assert_eq!(ran(&jev, &reading, &long_build()), Value::Null, "{reading}");
    }

    let yesterday = std::time::SystemTime::now() - std::time::Duration::from_secs(25 * 3600);
    std::fs::File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(yesterday)
        .unwrap();
    prompt(&jev, "go on");
    assert!(!std::path::Path::new(path).exists());

    let full = Sandbox::new();
    full.write(
        "../home/jev/guard-output-v1",
        "a file where the folder belongs",
    );
    let reply = ran(&full, "make", &long_build());
    assert!(reply["hookSpecificOutput"].is_null() && note(&reply).contains("left whole"));
}

#[test]
fn a_model_drops_only_the_stretches_that_it_rules_out() {
    let mut lines = varied_lines(900);
    lines[300] = "a curious remark p=0.9".into();
    lines[600] = "FAILED in the middle".into();
    assert_eq!(
        ran(&Sandbox::new(), "./link", &lines.join("\n")),
        Value::Null
    );
    let reply = ran(
        &consenting(&Server::answering()),
        "./link p=0.1",
        &lines.join("\n"),
    );
    let shortened = reply["hookSpecificOutput"]["updatedToolOutput"]["stdout"]
        .as_str()
        .unwrap();
    let is_kept = [0, 150, 300, 301, 450, 600, 899].map(|at| shortened.contains(&lines[at]));
    assert_eq!(is_kept, [true, false, true, true, false, true, true]);
}

#[test]
fn done_with_untested_edits_goes_back_once_a_turn() {
    let jev = Sandbox::new();
    let is_sent_back = |commands: &[&str], message| {
        prompt(&jev, "fix it");
        ran(&jev, "pytest", "ok");
        edited(&jev, "src/a.py", "new");
        commands
            .iter()
            .for_each(|command| drop(ran(&jev, command, "ok")));
        stop(&jev, message)["decision"] == "block"
    };
    assert!(is_sent_back(&[], "All done."));
    assert_eq!(stop(&jev, "Done, really."), Value::Null);
    assert!(is_sent_back(
        &[
            "echo pytest",
            "cat tests/a.py",
            "test -f a",
            "pip install pytest"
        ],
        "I fixed it."
    ));
    for tests in [
        "cd web && npm run test:unit",
        "uv run pytest -q",
        "cargo test 2>&1 | tail",
        "./run_tests.sh",
    ] {
        assert!(!is_sent_back(&[tests], "All done."), "{tests}");
    }
    assert!(is_sent_back(
        &[],
        "It is not done yet. Which name do you want?"
    ));
    let continued = json!({"last_assistant_message": "Done.", "stop_hook_active": true});
    assert_eq!(send(&jev, "Stop", continued), Value::Null);
    prompt(&jev, "fix the typo");
    edited(&jev, "README.md", "new");
    assert_eq!(stop(&jev, "Done."), Value::Null);
}

#[test]
fn done_reads_the_transcript_if_it_missed_the_calls() {
    let outcome = |command: &str| {
        let jev = Sandbox::new();
        let mut lines = vec![said("user", json!("fix it"))];
        lines.extend(called(
            "Write",
            json!({"file_path": jev.path("a.py"), "content": "b"}),
            "",
            false,
        ));
        lines.extend(called("Bash", json!({ "command": command }), "", false));
        jev.write("../transcript.jsonl", json_lines(&lines));
        stop(&jev, "Done.")
    };
    assert!(outcome("ls")["reason"].as_str().unwrap().contains("`a.py`"));
    assert_eq!(outcome("pytest"), Value::Null);
}

#[test]
fn a_model_recognises_other_claims_and_other_tests() {
    let server = Server::answering();
    let jev = consenting(&server);
    edited(&jev, "a.py", "new");
    ran(&jev, "./exercise all --key HIDDEN", "ok");
    assert_eq!(stop(&jev, "Done. claims_done=1 ran_tests=0.9"), Value::Null);
    assert_eq!(
        server.last().json()["state"]["activity"],
        "Edited a.py. Then ran `./exercise all`."
    );
    assert_eq!(
        stop(&jev, "Voilà. claims_done=1 ran_tests=0.1")["decision"],
        "block"
    );
}

#[test]
fn only_a_troubled_report_is_sent_and_its_flag_reaches_the_main_agent() {
    let server = Server::answering();
    let jev = consenting(&server);
    assert!(
        report(&jev, "Renamed it in 4 files, with no errors.").is_null() && server.count() == 0
    );
    assert_eq!(
        report(&jev, "Errors are handled in a.rs. p=0.1"),
        Value::Null
    );
    let reply = report(&jev, "I could not build it. failure=0.9 p=0");
    assert!(note(&reply).contains("a failure") && reply.as_object().unwrap().len() == 1);
    assert!(context(&ran(&jev, "ls", "")).contains("subagent's report"));
    assert_eq!(ran(&jev, "pwd", ""), Value::Null);
    assert_eq!(
        report(&Sandbox::new(), "Which file do I change?"),
        Value::Null
    );
}

#[test]
fn a_dry_run_shows_the_request_and_changes_nothing() {
    let jev = Sandbox::new();
    edited(&jev, "a.py", "new");
    let event = json!({"hook_event_name": "Stop", "session_id": "run-1", "last_assistant_message": "Done."});
    jev.pipe(event.to_string(), &["guard", "--hook", "--dry-run"])
        .exits(0)
        .prints("claims_done");
    assert_eq!(stop(&jev, "Done.")["decision"], "block");
}

#[test]
fn a_line_that_stands_out_only_by_a_number_stays() {
    let jev = Sandbox::new();
    let shortened = |line: fn(u32) -> String| {
        let output: Vec<_> = (1..=500).map(line).collect();
        let reply = ran(&jev, "./jobs", &output.join("\n"));
        let text = reply["hookSpecificOutput"]["updatedToolOutput"]["stdout"]
            .as_str()
            .unwrap();
        assert!(text.lines().count() < 70, "{text}");
        text.to_owned()
    };
    let jobs = shortened(|job| {
        format!(
            "INFO job {job} exit code {}",
            if job == 250 { 137 } else { 0 }
        )
    });
    assert!(jobs.contains("job 250 exit code 137"));
    let requests = shortened(|page| match page {
        250 => format!("GET /a/{page} 500"),
        300..400 => format!("GET /a/{page} 404"),
        _ => format!("GET /a/{page} 200"),
    });
    assert!(requests.contains("/a/250 500") && requests.contains("/a/300 404"));
}

#[test]
fn done_sees_build_files_and_edits_in_place_and_no_test_in_a_dry_run() {
    let jev = Sandbox::new();
    let is_sent_back = |path: &str, command: &str| {
        prompt(&jev, "fix it");
        ran(&jev, "pytest", "ok");
        edited(&jev, path, "new");
        ran(&jev, command, "ok");
        stop(&jev, "Done.")["decision"] == "block"
    };
    for (path, command, expected) in [
        ("CMakeLists.txt", "ls", true),
        ("requirements-dev.txt", "ls", true),
        ("a.py", "make -n test", true),
        ("a.py", "pytest -n 4", false),
        ("a.py", "cargo test add", false),
        ("a.py", "pytest -k remove > test.log", false),
        ("a.py", "npm install jest", true),
        ("notes.txt", "cat > a.py <<END\nprint()\nEND", true),
        ("notes.txt", "cd src && echo a | tee -a b.py", true),
        ("notes.txt", "make > build.log 2>&1; ls > /tmp/a.py", false),
        ("notes.txt", "sed -i s/a/b/ a.py", true),
        ("notes.txt", "pytest; sed -i '' -e s/a/b/ a.py", true),
        (
            "notes.txt",
            "grep -rl a src | xargs perl -pi -e s/a/b/",
            true,
        ),
        ("notes.txt", "sed -i s/a/b/ a.py && make test", false),
        (
            "notes.txt",
            "sed -i s/a/b/ README.md; sed -n 1p a.py",
            false,
        ),
        ("notes.txt", "cd /srv && sed -i s/a/b/ a.py", false),
    ] {
        assert_eq!(is_sent_back(path, command), expected, "{path}, {command}");
    }
}

#[test]
fn a_servers_words_cannot_act_on_the_terminal() {
    let refusal = Response::new(400, json!({"detail": "no \u{1b}[2J way"}));
    let server = Server::always(refusal);
    let reply = before(&consenting(&server), "make");
    assert!(
        note(&reply).contains("[2J way") && !note(&reply).contains('\u{1b}'),
        "{reply}"
    );
}

#[test]
fn a_test_that_failed_or_was_not_found_proves_nothing() {
    let jev = Sandbox::new();
    let reason = |test: &dyn Fn() -> Value, message| {
        prompt(&jev, "fix it");
        edited(&jev, "a.py", "new");
        test();
        stop(&jev, message)["reason"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    };
    let failures: [&dyn Fn() -> Value; 5] = [
        &|| {
            ran(
                &jev,
                "cargo test nothing",
                "test result: ok. 0 passed; 0 failed; 12 filtered out",
            )
        },
        &|| ran(&jev, "pytest > out.log; echo exit=$?", "exit=1"),
        &|| failed(&jev, "pytest", "1 failed"),
        &|| ran(&jev, "pytest | tail -3", "2 failed, 5 passed in 0.3s"),
        &|| {
            ran(
                &jev,
                "pytest 2>&1 | tail",
                "bash: pytest: command not found",
            )
        },
    ];
    for test in failures {
        assert!(reason(test, "All tests pass.").contains("did not pass"));
    }
    assert_eq!(
        reason(
            &|| ran(&jev, "cargo test", "test result: ok. 3 passed; 0 failed"),
            "All tests pass."
        ),
        ""
    );
}

#[test]
fn data_that_was_asked_for_stays_whole() {
    let jev = Sandbox::new();
    let lines = |line: fn(u32) -> String| (0..500).map(line).collect::<Vec<_>>().join("\n");
    let log = lines(|n| format!("2026-01-05 10:00:00 INFO user {n} signed in"));
    for (command, output) in [
        (
            "cat src/login/users.json",
            lines(|n| format!("  {{\"id\": {n}}},")),
        ),
        ("jq -r '.[].line' events.json", log.clone()),
        ("psql -c 'select * from events'", log.clone()),
        ("grep signed app.log", log.clone()),
        (
            "python export.py",
            lines(|n| format!("2026-01-05 10:00:00,{n},paid")),
        ),
        ("./accounts", lines(|n| format!("account {n} owes {n}"))),
    ] {
        assert_eq!(ran(&jev, command, &output), Value::Null, "{command}");
    }
    assert!(
        ran(&jev, "tail -n 500 app.log", &log)
            .to_string()
            .contains("updatedToolOutput")
    );

    let mut cut = bash("make");
    cut["tool_response"] = json!({"stdout": long_build(), "persistedOutputPath": "whole.txt"});
    assert_eq!(send(&jev, "PostToolUse", cut), Value::Null);
}

#[test]
fn a_projects_own_check_counts_and_one_that_still_runs_does_not() {
    let is_sent_back = |path: &str, command: &str, response: Value| {
        let jev = Sandbox::new();
        jev.write(".jev-guard.yaml", "test_commands: [./scripts/gate.sh]\n");
        edited(&jev, path, "new");
        let mut event = bash(command);
        event["tool_response"] = response;
        send(&jev, "PostToolUse", event);
        stop(&jev, "Fertig.")["decision"] == "block"
    };
    let passed = || json!({"stdout": "ok"});
    for (path, command) in [
        ("a.py", "./scripts/gate.sh --fast"),
        ("a.py", "just ci"),
        ("main.tf", "terraform validate"),
        (".gitignore", "ls"),
    ] {
        assert!(!is_sent_back(path, command, passed()), "{command}");
    }
    assert!(
        is_sent_back("a.py", "helm lint", passed()) && is_sent_back("a.py", "npm ci", passed())
    );
    assert!(is_sent_back(
        "a.py",
        "pytest",
        json!({"stdout": "", "backgroundTaskId": "b1"})
    ));
}
