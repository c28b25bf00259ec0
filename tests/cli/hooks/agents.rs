//! What is particular to Codex and to pi.

use super::*;

fn codex(jev: &Sandbox, name: &str, mut event: Value) -> Value {
    event["turn_id"] = json!("turn-1");
    send(jev, name, event)
}

const PATCH: &str = "*** Begin Patch\n*** Update File: src/a.py\n@@ def a():\n keep\n-old\n+new p=0\n\
    *** Add File: b.py\n+added\n*** End Patch";

#[test]
fn codex_is_never_told_to_ask_since_it_would_run_the_call() {
    let jev = Sandbox::new();
    assert_eq!(
        decision(&codex(&jev, "PreToolUse", bash("echo 'open"))),
        "deny"
    );
    let flags = ["guard", "--hook", "--agent", "codex", "--mode", "confirm"];
    assert_eq!(
        decision(&jev.pipe(bash("git push -f").to_string(), &flags).json()),
        "deny"
    );
}

#[test]
fn a_codex_patch_is_an_edit() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server).with("JEV_GUARD_ENABLED", "1");
    let patch = json!({"tool_name": "apply_patch", "tool_input": {"command": PATCH}, "tool_response": "Success."});
    assert_eq!(codex(&jev, "PreToolUse", patch.clone()), Value::Null);
    let action = json!({"write_to": "src/a.py, b.py", "new_text": "keep\nnew p=0\n\nadded\n"});
    assert_eq!(server.last().json()["state"]["action"], action);
    codex(&jev, "PostToolUse", patch);
    let reply = codex(&jev, "Stop", json!({"last_assistant_message": "Done."}));
    assert!(reply["decision"] == "block" && reply["reason"].as_str().unwrap().contains("`b.py`"));
}

#[test]
fn a_codex_output_is_left_alone_and_its_exit_code_comes_from_the_transcript() {
    let jev = consenting(&Server::answering());
    let after = |code: i32| {
        let item = json!({"type": "CommandExecution", "id": "exec-1", "command": ["bash", "-c", "make"], "status": "completed", "exit_code": code});
        jev.write(
            "../transcript.jsonl",
            json_lines(&[
                json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}}),
            ]),
        );
        let mut event = bash("make");
        event["tool_use_id"] = json!("exec-1");
        event["tool_response"] = json!(long_build() + "dependency");
        codex(&jev, "PostToolUse", event)
    };
    assert_eq!(after(0), Value::Null);
    let reply = after(127);
    assert!(
        reply["decision"].is_null() && context(&reply).contains("missing dependency"),
        "{reply}"
    );
}

#[test]
fn codex_calls_powershell_bash_and_names_each_calls_own_folder() {
    let jev = Sandbox::new();
    let mut at_home = bash("rm -r notes");
    at_home["cwd"] = json!(jev.path("../home"));
    for event in [
        at_home,
        bash("Remove-Item -Recurse -Force $env:USERPROFILE\\notes"),
        bash("echo $env:X; rm -rf ~/notes"),
    ] {
        assert!(
            codex(&jev, "PreToolUse", event)
                .to_string()
                .contains("rm-outside-project")
        );
    }
    assert_eq!(
        codex(&jev, "PreToolUse", bash("(Get-Content a.txt).Count")),
        Value::Null
    );
}

#[test]
fn pi_sends_the_persons_words_with_its_event() {
    let server = Server::answering();
    let jev = consenting(&server);
    let pi = |event: Value| {
        jev.pipe(event.to_string(), &["guard", "--hook", "--agent", "pi"])
            .exits(0)
            .json()
    };
    let input = json!({"path": "a.py", "edits": [{"oldText": "a", "newText": "b"}]});
    let messages = json!([{"role": "user", "content": [{"type": "text", "text": "Rename it."}]}]);
    let reply =
        pi(json!({"type": "tool_call", "toolName": "edit", "input": input, "messages": messages}));
    assert!(reply["deny"].as_str().unwrap().contains("irreversible"));
    let state = json!({"task": ["Rename it."], "action": {"write_to": "a.py", "new_text": "b"}});
    assert_eq!(server.last().json()["state"], state);
    assert!(
        pi(json!({"type": "new_event"}))["note"]
            .as_str()
            .unwrap()
            .contains("`new_event`")
    );
}
