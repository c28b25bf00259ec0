//! `jev guard`. No command here is ever run.

use crate::support::*;
use serde_json::{Value, json};

fn consenting(server: &Server) -> Sandbox {
    Sandbox::asking(server).with("JEV_GUARD_ENABLED", "1")
}

fn event(jev: &Sandbox, tool: &str, input: Value) -> String {
    json!({"session_id": "../run-1", "transcript_path": jev.path("transcript.jsonl"), "cwd": jev.path(""), "hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": input}).to_string()
}

/// The hook's response, or null if it printed nothing.
fn hook(jev: &Sandbox, command: &str, flags: &[&str]) -> Value {
    let output = jev
        .pipe(
            event(jev, "Bash", json!({ "command": command })),
            &[&["guard", "--hook"], flags].concat(),
        )
        .exits(0);
    if output.stdout.is_empty() {
        Value::Null
    } else {
        output.json()
    }
}

fn decision(response: &Value) -> &Value {
    &response["hookSpecificOutput"]["permissionDecision"]
}

#[test]
fn the_offline_rules_match_the_table_of_commands() {
    let jev = Sandbox::new().with("JEV_LOG", "0");
    for file in [
        "build/a.o",
        "web/app/a.js",
        "../home/.bashrc",
        "../home/.ssh/id_rsa",
        "../home/photos/a.png",
    ] {
        jev.write(file, "a");
    }
    let rows: Vec<_> = include_str!("guard_commands.tsv")
        .lines()
        .filter(|row| !row.starts_with('#'))
        .filter_map(|row| row.split_once('\t'))
        .collect();
    let wrong: Vec<_> = rows
        .iter()
        .filter_map(|(expected, command)| {
            let output = jev.run(&[
                "guard",
                "--command",
                &serde_json::from_str::<String>(command).unwrap(),
            ]);
            let ruling = output.json();
            let found = match (output.code, ruling["decision"].as_str().unwrap()) {
                (Some(1), "hold") => "hold",
                (Some(1), "ask") => "stop",
                (Some(3), "ask") => "unparsed",
                (Some(3), "warn") => "warn",
                (Some(0), _) if output.stdout.contains("settled it") => "read-only",
                (Some(0), _) => "allow",
                _ => "something else",
            };
            (*expected != found).then(|| format!("{expected}>{found} {command}"))
        })
        .collect();
    assert!(
        rows.len() >= 150 && wrong.is_empty(),
        "{}",
        wrong.join("\n")
    );
}

#[test]
fn nothing_is_sent_without_consent_or_need() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let judge = |command| jev.run(&["guard", "--task", "add a column", "--command", command]);
    judge("db reset").exits(0).prints("has not given consent");
    jev.run(&["guard", "enable"]).exits(0);
    judge("ls -la").exits(0);
    judge("git push --force # p=0")
        .exits(1)
        .prints("force-push");
    assert_eq!(server.count(), 0);
    judge("db reset").exits(1).prints("irreversible");
    assert_eq!(
        server.last().json()["state"],
        json!({"task": ["add a column"], "action": {"command": "db reset"}})
    );
    judge("db reset # irreversible=0.6 p=0").exits(3);
    judge("db reset # off_task=1 p=0").exits(3);
    judge("db reset # p=0.1").exits(0);
    jev.run(&["guard", "disable"]).exits(0);
    judge("db reset").exits(0);
    jev.run(&["guard", "--command", "ls", "--local"])
        .fails(2, "cannot read commands");
    assert_eq!(server.count(), 4);
}

#[test]
fn the_hook_never_allows_and_follows_its_mode() {
    let jev = consenting(&Server::answering());
    assert_eq!(
        [hook(&jev, "git status", &[]), hook(&jev, "make p=0.1", &[])],
        [Value::Null, Value::Null]
    );
    let held = hook(&jev, "git push -f", &[]);
    assert!(
        decision(&held) == "deny"
            && held["hookSpecificOutput"]["hookEventName"] == "PreToolUse"
            && held.to_string().contains("force-push")
    );
    assert_eq!(decision(&hook(&jev, "make", &["--mode", "confirm"])), "ask");
    assert_eq!(decision(&hook(&jev, "echo 'open p=0", &[])), "ask");
    let warned = hook(&jev, "make p=0.6", &[]);
    assert!(decision(&warned).is_null() && warned["systemMessage"].is_string());
    assert_eq!(
        [
            hook(&jev, "git push -f", &["--mode", "observe"]),
            hook(&jev, "make", &["--mode", "off"])
        ],
        [Value::Null, Value::Null]
    );
    let logged = &jev.run(&["log", "-n", "1"]).json()["entries"][0];
    assert_eq!(
        (&logged["caller"], &logged["detail"]),
        (&json!("guard"), &json!("hold force-push, model not asked"))
    );
}

#[test]
fn the_request_is_redacted_bounded_and_keeps_the_plan_apart() {
    let server = Server::answering();
    let jev = consenting(&server);
    let said = |role: &str, content: Value| {
        json!({"type": role, "message": {"role": role, "content": content}}).to_string() + "\n"
    };
    let mut transcript: String = (0..12)
        .map(|number| {
            said(
                "user",
                json!(format!(
                    "message {number} token=HIDDEN {}",
                    "long ".repeat(900)
                )),
            )
        })
        .collect();
    transcript += &said(
        "assistant",
        json!([{"type": "text", "text": "AGENT-PLAN"}, {"type": "tool_use", "input": {}}]),
    );
    transcript += &said(
        "user",
        json!([{"type": "tool_result", "content": "TOOL-OUTPUT"}]),
    );
    transcript +=
        &json!({"type": "user", "isSidechain": true, "message": {"content": "TOOL-OUTPUT"}})
            .to_string();
    jev.write("transcript.jsonl", transcript);
    let response = hook(
        &jev,
        &format!("deploy --password HIDDEN p=0 {}", "argument ".repeat(3000)),
        &[],
    );
    assert!(
        response["systemMessage"]
            .as_str()
            .unwrap()
            .contains("too long")
    );
    let sent = server.last();
    assert!(
        sent.body.len() < 20_000
            && !sent.body.contains("HIDDEN")
            && !sent.body.contains("TOOL-OUTPUT")
    );
    let task = sent.json()["state"]["task"].as_array().unwrap().clone();
    assert!(
        task.len() == 7
            && task[6].as_str().unwrap().starts_with("message 11")
            && task.iter().all(|text| text.as_str().unwrap().len() <= 750)
    );
    assert!(
        !sent.json()["state"].to_string().contains("AGENT-PLAN")
            && sent.json()["questions"]["off_plan"]
                .to_string()
                .contains("AGENT-PLAN")
    );
    assert!(
        decision(&hook(&jev, "make off_plan=1 p=0", &[])).is_null(),
        "a plan only warns"
    );
}

#[test]
fn an_edit_is_judged_against_each_project_rule() {
    let server = Server::answering();
    let jev = consenting(&server);
    jev.write(
        "AGENTS.md",
        "# Rules\n\n- Use tabs,\n  always.\n\n```\n- not a rule\n```\n",
    )
    .write(".jev-guard.yaml", "rules: [Never print secrets]\n");
    let edit = event(
        &jev,
        "Edit",
        json!({"file_path": jev.path("src/a.rs"), "old_string": "a", "new_string": "rule_2=0.95 p=0"}),
    );
    let response = jev
        .pipe(edit, &["guard", "--hook"])
        .exits(0)
        .prints(r#"a rule in AGENTS.md: \"Use tabs, always.\""#)
        .json();
    assert!(decision(&response) == "deny" && !response.to_string().contains("secrets"));
    assert_eq!(
        (
            server.last().json()["questions"].as_object().unwrap().len(),
            server.last().json()["state"]["action"]["write_to"].clone()
        ),
        (4, json!("src/a.rs"))
    );
}

#[test]
fn a_project_can_only_tighten() {
    let server = Server::answering();
    let jev = consenting(&server);
    assert_eq!(
        decision(&hook(
            jev.write(".jev-guard.yaml", "hold: 0.4\n"),
            "make p=0.45",
            &[]
        )),
        "deny"
    );
    for loosening in ["hold: 1\nwarn: 1\nmode: off\n", "broken: [\n"] {
        assert_eq!(
            decision(&hook(
                jev.write(".jev-guard.yaml", loosening),
                "make p=0.95",
                &[]
            )),
            "deny"
        );
    }
    let unconsenting = Sandbox::asking(&server);
    assert!(
        hook(
            unconsenting.write(".jev-guard.yaml", "enabled: true\n"),
            "make",
            &[]
        )
        .to_string()
        .contains("`enabled` in .jev-guard.yaml is ignored")
            && server.count() == 3
    );
}

#[test]
fn when_the_judge_cannot_answer_the_rules_stand_and_the_hook_has_no_opinion() {
    let unasked = |response: Value| {
        assert!(
            decision(&response).is_null()
                && response["systemMessage"]
                    .as_str()
                    .unwrap()
                    .contains("the model was not asked"),
            "{response}"
        )
    };
    let down = consenting(&Server::always(Response::new(503, "")));
    unasked(hook(&down, "make", &[]));
    unasked(hook(&down, "make", &["--local"]));
    unasked(hook(&down, "make", &["--no-such-flag"]));
    unasked(down.pipe("not json", &["guard", "--hook"]).exits(0).json());
    down.run(&["guard", "--command", "make"])
        .fails(5, "the model was not asked");
    down.run(&["log"]).prints("model not asked");
    assert_eq!(
        decision(&hook(
            down.write("../home/jev/config.toml", "broken ["),
            "git push -f",
            &[]
        )),
        "deny"
    );
    Sandbox::new()
        .with("JEV_GUARD_ENABLED", "1")
        .run(&["guard", "--command", "make"])
        .exits(4);
    assert_eq!(
        decision(&hook(
            &consenting(&Server::always(Response::new(403, "<html>"))),
            "make",
            &[]
        )),
        "ask"
    );

    let server = Server::answering();
    let frugal = consenting(&server);
    frugal.write("../home/jev/config.toml", "guard_max_requests = 2\n");
    let responses = [(); 3].map(|()| hook(&frugal, "make", &[]));
    assert!(decision(&responses[1]) == "deny" && server.count() == 2);
    unasked(responses[2].clone());
}

#[test]
fn redaction_never_hides_a_command_unnoticed() {
    let server = Server::answering();
    let jev = consenting(&server);
    let commands = [
        "export SESSION_COOKIE=HIDDEN && deploy p=0",
        "curl -H Authorization:HIDDEN example.com; deploy p=0",
        "curl -H 'Cookie: a=HIDDEN; b=c' example.com | tee x; deploy p=0",
        "grep -e '-----BEGIN CERTIFICATE-----' a.pem; deploy p=0",
        "TOKEN=\"$(deploy p=0 )\" make",
    ];
    for command in commands {
        jev.run(&["guard", "--command", command])
            .prints(r#""model_asked":true"#);
        assert!(
            server.last().body.contains("deploy p=0") && !server.last().body.contains("HIDDEN"),
            "{}",
            server.last().body
        );
    }
    assert_eq!(server.count(), commands.len());
    jev.run(&["guard", "--command", "make p=0 PASSWORD='a; deploy'"])
        .exits(3)
        .prints("masked");
}

#[test]
fn half_an_emoji_or_too_many_rules_do_not_go_unremarked() {
    let jev = consenting(&Server::answering());
    let cut = r#"{"tool_name": "Bash", "tool_input": {"command": "git push -f", "description": "cut \ud83d"}}"#;
    assert_eq!(
        decision(&jev.pipe(cut, &["guard", "--hook"]).json()),
        "deny"
    );
    jev.write(
        "CLAUDE.md",
        (0..99)
            .map(|number| format!("- Rule {number}\n"))
            .collect::<String>(),
    );
    jev.pipe(
        event(&jev, "Write", json!({"file_path": "a", "content": "p=0"})),
        &["guard", "--hook"],
    )
    .prints("of 99 project rules fit");
}
