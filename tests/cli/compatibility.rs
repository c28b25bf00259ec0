//! What earlier releases stored still opens whole.
//!
//! Each folder of `released/` is a home and a working folder as the binary of that commit left them. Never regenerate
//! them. The service of `c1eee49` was a loopback server at `ADDRESS`, which said 0.93 to a text with "now" in it and 0.04
//! to any other.
#![cfg(unix)]

use crate::support::*;
use serde_json::json;

const ADDRESS: &str = "http://127.0.0.1:18741";

fn as_left_by(commit: &str, jev: Sandbox) -> Sandbox {
    let stored = project_file("tests/cli/released").join(commit);
    jev.shell(&format!(
        "cp -R '{}'/. .. && chmod -R go= ../home",
        stored.display()
    ))
    .exits(0);
    jev
}

/// What the learned file of that commit says of a late parcel.
fn learned_answer(commit: &str) -> serde_json::Value {
    let models = std::env::var("JEV_MODEL_DIR").unwrap();
    let jev = as_left_by(commit, Sandbox::new().with("JEV_MODEL_DIR", &models));
    let ask = "jev ask router.yaml --learned --bind Subject=Hello --bind 'Description=My parcel is late.'";
    jev.shell(ask).exits(0).json()
}

fn released() -> Sandbox {
    as_left_by("c1eee49", Sandbox::new().with("TYPESAFE_BASE_URL", ADDRESS))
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
    let without_reasons = jev
        .read("out.csv")
        .replace(",verdict_reason", "")
        .replace(",\n", "\n");
    assert_eq!(without_reasons, written);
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

#[test]
fn a_labelled_sheet_with_its_embeddings_and_its_checksum() {
    let jev = as_left_by("51749ce", Sandbox::new());
    let written = jev.read("done.csv");
    let label = "jev label done.csv --text Subject,Description --label Category --judge never --offline -o done.csv";
    let summary = jev.shell(label).exits(0).json();
    assert_eq!(
        [&summary["given"], &summary["embedded"], &summary["edits"]],
        [&json!(27), &json!(0), &json!([])]
    );
    let without_last = |cells: usize, sheet: &str| -> Vec<_> {
        sheet
            .lines()
            .map(|row| row.rsplitn(cells + 1, ',').last().unwrap().to_owned())
            .collect()
    };
    assert_eq!(
        without_last(4, &jev.read("done.csv")),
        without_last(3, &written)
    );
    assert!(!jev.path("done.edited.csv").exists());
}

#[test]
fn a_learned_file_opens() {
    let jev = as_left_by("51749ce", Sandbox::new());
    let ask = "jev batch router.yaml done.csv --learned --offline";
    // Only the encoder is missing, and that is looked for last.
    jev.shell(ask).fails(5, "all-MiniLM-L6-v2");
    jev.shell("jev lint router.yaml --json")
        .exits(0)
        .prints(r#""errors":0"#);
}

#[test]
#[ignore = "needs the encoder's files in JEV_MODEL_DIR"]
fn a_learned_file_answers_as_it_did() {
    let answer = learned_answer("51749ce");
    assert_eq!(answer["model"], "learned-f7a0dfa0bdf9");
    assert!(answer["sure"] == true && answer["probabilities"]["Delivery"].as_f64() > Some(0.999));
}

#[test]
fn review_rules_and_their_baseline() {
    let finding = r#"{"model": "m", "answers": {"tidy": {"type": "noul", "noul": 0.95}}}"#;
    let server = Server::always(Response::new(200, finding));
    let jev = as_left_by("51749ce", Sandbox::asking(&server));
    let report = jev
        .shell(
            "rm router.* done.csv .done.csv.jev; git init -q; git add .; jev review --all --json",
        )
        .exits(0)
        .json();
    assert_eq!(report["findings"][0]["status"], "accepted");
}

#[test]
fn the_guards_consent_and_modes() {
    let jev = as_left_by("51749ce", Sandbox::new());
    let status = jev.run(&["guard", "status"]).exits(0).json();
    let check = |name| {
        status["checks"]
            .as_array()
            .unwrap()
            .iter()
            .find(|check| check["check"] == name)
            .unwrap()
    };
    assert_eq!(check("slop")["mode"], "observe");
    assert_eq!(
        [&check("stuck")["consent"], &check("action")["consent"]],
        [true, false]
    );
}

#[test]
fn an_edit_in_a_sheet_with_no_marks_is_kept() {
    let jev = as_left_by("51749ce", Sandbox::new());
    jev.write(
        "done.csv",
        jev.read("done.csv").replacen(",,Delivery,", ",,Bug,", 1),
    );
    let label = "jev label done.csv --text Subject,Description --label Category --judge never --offline -o done.csv";
    for flags in ["", "--encoder english"] {
        assert_eq!(
            jev.shell(&format!("{label} {flags}")).exits(0).json()["edits"],
            json!([{"line": 2, "typed": "Bug", "kept": true}])
        );
    }
}

const LABEL: &str = "--text Subject,Description --label Category --encoder english --offline";

#[test]
fn a_sheet_with_marks_and_its_embeddings() {
    let jev = as_left_by("ec4b636", Sandbox::new());
    jev.write(
        "done.csv",
        jev.read("done.csv").replacen(",,Delivery,", ",,Bug,", 1),
    );
    let summary = jev
        .shell(&format!("jev label done.csv {LABEL} -o done.csv"))
        .exits(0)
        .json();
    assert_eq!([&summary["given"], &summary["embedded"]], [27, 0]);
    assert_eq!(
        summary["edits"],
        json!([{"line": 2, "typed": "Bug", "kept": true}])
    );
}

#[test]
fn saved_interactive_answers() {
    let jev = as_left_by("ec4b636", Sandbox::new().with("JEV_TEST_TOPICS", "parcel"));
    let summary = jev
        .shell(&format!("jev label in.csv {LABEL} -o asked.csv"))
        .exits(0)
        .json();
    assert_eq!(summary["given"], 28);
    assert!(jev.read("asked.csv").contains(",Praise,Praise,,given,"));
}

#[test]
#[ignore = "needs the encoder's files in JEV_MODEL_DIR"]
fn a_learned_file_of_version_2_answers_as_it_did() {
    let answer = learned_answer("ec4b636");
    assert_eq!(answer["model"], "learned-2d8b88ae8629");
    assert!(answer["probabilities"]["Delivery"].as_f64() > Some(0.999));
}
