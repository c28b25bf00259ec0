//! What earlier releases stored still opens whole.
//!
//! `released/` is a home and a working folder as the binary of commit `c1eee49` left them. Its service was a loopback
//! server at `ADDRESS`, which said 0.93 to a text with "now" in it and 0.04 to any other. Never regenerate those files.
#![cfg(unix)]

use crate::support::*;
use serde_json::json;

const ADDRESS: &str = "http://127.0.0.1:18741";

fn released() -> Sandbox {
    let jev = Sandbox::new().with("TYPESAFE_BASE_URL", ADDRESS);
    let stored = project_file("tests/cli/released");
    jev.shell(&format!(
        "cp -R '{}'/. .. && chmod 600 ../home/jev/keys.json",
        stored.display()
    ))
    .exits(0);
    jev
}

#[test]
fn the_config_the_key_and_the_log() {
    let jev = released();
    let settings = &jev.run(&["doctor"]).exits(0).json()["settings"];
    assert_eq!(
        settings["guard_mode"],
        json!({"value": "confirm", "source": "config"})
    );
    let key = jev.run(&["auth", "status"]).exits(0).json();
    assert_eq!(
        (&key["source"], &key["origin"]),
        (&json!("file"), &json!(ADDRESS))
    );
    let log = jev.run(&["log"]).exits(0);
    assert_eq!(log.stderr, "");
    assert_eq!(log.json()["totals"]["entries"], 8);
}

#[test]
fn the_cache() {
    let jev = released();
    let ask = |arguments: &[&str]| {
        jev.run(&[arguments, &["--offline", "--format", "value"]].concat())
            .exits(0)
            .stdout
    };
    assert_eq!(
        ask(&["noul", "Is this urgent?", "--state", "Fix it now."]),
        "0.93\n"
    );
    assert_eq!(
        ask(&[
            "choice",
            "Which team?",
            "--option",
            "billing",
            "--option",
            "other",
            "--state",
            "Refund me."
        ]),
        "billing\n"
    );
    assert_eq!(
        ask(&[
            "score",
            "How upset?",
            "--level",
            "Calm",
            "--level",
            "Furious",
            "--state",
            "Fine."
        ]),
        "0\n"
    );
    jev.run(&[
        "grep",
        "Is this urgent?",
        "in.csv",
        "--offline",
        "--min",
        "0",
        "--count",
    ])
    .exits(0)
    .prints("3");
}

#[test]
fn a_question_file_its_calibration_and_a_journal() {
    let jev = released();
    let written = jev.read("out.csv");
    std::fs::remove_file(jev.path("out.csv")).unwrap();
    jev.run(&[
        "batch",
        "urgent.yaml",
        "in.csv",
        "--output",
        "out.csv",
        "--offline",
    ])
    .exits(1)
    .says("2 answers reused");
    assert_eq!(jev.read("out.csv"), written);
}

#[test]
fn the_guards_count_of_requests() {
    let arguments = [
        "guard",
        "--command",
        "npm run deploy",
        "--task",
        "deploy it",
        "--run",
        "r1",
    ];
    released().run(&arguments).fails(7, "is spent");
}
