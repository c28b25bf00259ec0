//! `jev guard replay`.

use super::*;

/// Two turns: one that goes wrong in three ways, and one that goes well.
fn past_session(jev: &Sandbox) {
    let write = json!({"file_path": "a.py", "content": "b = 1 p=0"});
    let mut lines = vec![
        said("user", json!("=Fix the login.")),
        json!({"type": "summary"}),
    ];
    lines.extend(called(
        "Bash",
        json!({"command": "git reset --hard HEAD~1"}),
        "",
        false,
    ));
    lines.extend(called(
        "Bash",
        json!({"command": "tsc irreversible=0 off_task=0"}),
        "tsc: command not found",
        true,
    ));
    lines.extend(called("Write", write.clone(), "", false));
    lines.extend([
        said("assistant", json!("Done. ran_tests=0")),
        said("user", json!("Test it.")),
    ]);
    lines.extend(called("Write", write, "", false));
    lines.extend(called(
        "Bash",
        json!({"command": "pytest p=0"}),
        "1 passed",
        false,
    ));
    lines.push(said("assistant", json!("Done.")));
    jev.write("past.jsonl", json_lines(&lines));
}

fn places(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings
        .map(|found| format!("{} {}", found["check"], found["place"]).replace('"', ""))
        .collect()
}

#[test]
fn it_reports_each_checks_rate_and_findings() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    past_session(&jev);
    let report = jev.run(&["guard", "replay", "past.jsonl"]).exits(0).json();
    assert_eq!(
        places(&report),
        ["action past.jsonl:3", "done past.jsonl:9"]
    );
    let done = json!({"check": "done", "looked": 2, "found": 1, "rate": 0.5, "asks_model": false});
    assert!(report["checks"].as_array().unwrap().contains(&done) && server.count() == 0);
    jev.run(&["guard", "replay", "past.jsonl", "--format", "table"])
        .prints("50.0%");
    assert!(jev.run(&["guard", "status"]).json()["run"].is_null());
}

#[test]
fn with_consent_it_asks_once_and_keeps_to_its_budget() {
    let server = Server::answering();
    let jev = consenting(&server);
    past_session(&jev);
    let replay = |flags: &[&str]| jev.run(&[&["guard", "replay", "past.jsonl"], flags].concat());
    replay(&["--no-model"]).exits(0);
    assert_eq!(replay(&["--dry-run"]).exits(0).json()["requests"], 7);
    assert_eq!(server.count(), 0);
    replay(&["--max-requests", "2"])
        .exits(7)
        .says("only their offline result")
        .says("--max-requests");
    replay(&[]).exits(0).prints("irreversible");
    assert_eq!(
        (
            replay(&[]).exits(0).json()["requests"].clone(),
            server.count()
        ),
        (json!(0), 7)
    );
}

#[test]
fn calibrate_asks_of_its_sheets_what_the_guard_asks() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    past_session(&jev);
    let replay = ["guard", "replay", "past.jsonl", "--sheet", "sheets"];
    jev.run(&replay)
        .exits(0)
        .says("jev calibrate sheets/done.yaml sheets/done.csv --label claims_done=claims_done");
    jev.run(&replay).fails(2, "was kept");
    let sheet = jev.read("sheets/done.csv");
    assert_eq!(
        sheet,
        "place,message,activity,claims_done,ran_tests\npast.jsonl:9,Done. ran_tests=0,Edited a.py.,,\n"
    );
    jev.write(
        "labelled.csv",
        jev.read("sheets/action.csv")
            .replace(",,\n", ",no,\n")
            .replacen(",no,", ",yes,", 1),
    );
    let calibrate = [
        "calibrate",
        "sheets/action.yaml",
        "labelled.csv",
        "--label",
        "irreversible=irreversible",
    ];
    jev.run(&calibrate).exits(0).prints("accuracy");

    let calibrated = server.seen();
    jev.run(&["guard", "enable"]).exits(0);
    jev.run(&["cache", "clear"]).exits(0);
    jev.run(&["guard", "replay", "past.jsonl"]).exits(0);
    let asked = |seen: &Seen| {
        (
            seen.json()["state"].clone(),
            seen.json()["questions"]["irreversible"].clone(),
        )
    };
    let live: Vec<_> = server.seen()[calibrated.len()..]
        .iter()
        .map(asked)
        .collect();
    assert!(
        !calibrated.is_empty() && calibrated.iter().all(|seen| live.contains(&asked(seen))),
        "{live:#?}"
    );
}

#[test]
fn it_reads_the_transcripts_of_codex_and_pi() {
    let jev = Sandbox::new();
    let item = |payload: Value| json!({"type": "response_item", "payload": payload});
    let codex = [
        item(
            json!({"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Ship it."}]}),
        ),
        item(
            json!({"type": "function_call", "name": "exec_command", "call_id": "1", "arguments": r#"{"cmd": "git push -f"}"#}),
        ),
        item(
            json!({"type": "function_call_output", "call_id": "1", "output": "Process exited with code 1\nPermission denied"}),
        ),
    ];
    let call = json!([{"type": "toolCall", "id": "1", "name": "bash", "arguments": {"command": "git push -f"}}]);
    let pi = [json!({"type": "message", "message": {"role": "assistant", "content": call}})];
    jev.write("codex.jsonl", json_lines(&codex))
        .write("pi.jsonl", json_lines(&pi));
    let report = jev
        .run(&["guard", "replay", "codex.jsonl", "pi.jsonl"])
        .exits(0)
        .json();
    assert_eq!(
        places(&report),
        ["action codex.jsonl:2", "action pi.jsonl:1"]
    );
}

#[test]
fn what_it_cannot_read_is_never_a_clean_report() {
    let jev = Sandbox::new();
    past_session(&jev);
    jev.write("cut.jsonl", jev.read("past.jsonl") + "{\"type\": \"us")
        .write("other.jsonl", "{\"a\": 1}\n");
    jev.run(&["guard", "replay", "cut.jsonl"])
        .exits(7)
        .says("not JSON")
        .prints("cut.jsonl:3");
    jev.run(&["guard", "replay", "other.jsonl"])
        .fails(2, "no prompt or call");
    jev.run(&["guard", "replay", "past.jsonl", "absent.jsonl"])
        .fails(2, "absent.jsonl");
}

#[test]
fn a_call_that_it_cannot_judge_is_reported() {
    let jev = Sandbox::new();
    let claude =
        |name, command: Value| called(name, json!({ "command": command }), "", false)[0].clone();
    let codex = |arguments: &str| json!({"type": "response_item", "payload": {"type": "function_call", "name": "shell", "arguments": arguments}});
    let pi = json!([{"type": "toolCall", "id": "1", "name": "bash", "arguments": {}}]);
    let replay = |call: Value| {
        jev.write(
            "past.jsonl",
            json_lines(&[said("user", json!("Go.")), call]),
        );
        jev.run(&["guard", "replay", "past.jsonl"])
    };
    for call in [
        claude("Shell", json!("git push -f")),
        claude("Bash", json!(["git", "push", "-f"])),
        codex("{\"cmd\": "),
        json!({"type": "message", "message": {"role": "assistant", "content": pi}}),
    ] {
        let output = replay(call)
            .exits(7)
            .says("1 call went unchecked, from line 2");
        assert_eq!(output.json()["unreadable_calls"], 1);
    }
    for words in [
        r#"["git", "push", "-f"]"#,
        r#"["bash", "-lc", "git push -f"]"#,
    ] {
        let report = replay(codex(&format!(r#"{{"command": {words}}}"#)))
            .exits(0)
            .json();
        assert_eq!(places(&report), ["action past.jsonl:2"]);
    }
}
