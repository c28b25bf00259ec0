//! Ways in which a gate could pass, or a command succeed, without having judged what it was given.

use crate::support::*;

const WITH_POLICY: &str = "type: noul\ninstructions: Does `text` break `policy`?\nstate: { text: { $bind: text }, policy: { $bind: policy } }\n";

#[test]
fn an_empty_constant_passes_no_gate_in_ask_or_batch() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", WITH_POLICY).write("in.txt", "p=0.1\n");
    for command in [
        &["ask", "q.yaml", "--bind", "text=p=0.1"][..],
        &["batch", "q.yaml", "in.txt"],
    ] {
        for empty in [
            ["--bind", "policy="],
            ["--bind", "policy= "],
            ["--bind-json", "policy=\"\""],
        ] {
            jev.run(&[command, &empty, &["--max", "0.5"]].concat())
                .fails(2, "`policy` is bound to empty text");
        }
    }
    assert_eq!(server.count(), 0);
    jev.run(&["batch", "q.yaml", "in.txt", "--bind", "policy="])
        .exits(0)
        .says("empty text");
}

#[test]
fn only_a_hook_survives_a_usage_error() {
    let jev = Sandbox::new();
    for arguments in [
        &["noul", "Q?", "--state", "guard", "--hook", "--min", "0.9"][..],
        &["guard", "--command", "rm -rf /", "--hook"],
        &["guard", "--hook", "--command=rm -rf /"],
        &["guard", "enable", "--hook"],
    ] {
        jev.run(arguments).fails(2, "error");
    }
    jev.run(&["guard", "--hook", "--no-such-flag"])
        .exits(0)
        .prints("not checked");
}

#[test]
fn the_learned_model_is_not_swapped_for_a_provider_in_silence() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT);
    let ask = |flags: &[&str]| jev.run(&[&["ask", "q.yaml", "--bind", "text=x"], flags].concat());
    ask(&["--learned", "--model", "jev-1.14"]).fails(2, "--escalate");
    ask(&["--escalate"]).fails(2, "--learned");
    ask(&["--learned", "--escalate"]).exits(2);
    assert_eq!(server.count(), 0);
}

#[test]
fn a_state_that_names_a_file_gets_a_note() {
    let jev = Sandbox::new();
    jev.write("mail.txt", "Help!");
    for state in ["-", "mail.txt", "@mail.txt"] {
        jev.run(&["noul", "Q?", "--state", state, "--dry-run"])
            .says("use --state-file");
    }
}
