//! What every command gets from the one session: shared answers, true estimates, and runs that survive faults.

use crate::support::*;
use serde_json::json;

fn with_records(server: &Server, count: usize) -> Sandbox {
    let jev = Sandbox::asking(server);
    let lines: String = (0..count)
        .map(|number| format!("record {number}.\n"))
        .collect();
    jev.write("q.yaml", URGENT).write("in.txt", lines);
    jev
}

const TO_FILE: [&str; 5] = ["batch", "q.yaml", "in.txt", "--output", "out.jsonl"];

#[test]
fn a_file_that_is_tested_twice_is_asked_once() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write(
        "q.yaml",
        format!("{URGENT}examples: [{{bind: {{text: x}}, expect: noul > 0.5}}]"),
    );
    jev.run(&["test", "q.yaml", "q.yaml"])
        .exits(0)
        .prints("2 passed");
    assert_eq!(server.count(), 1);
}

#[test]
fn a_dry_run_subtracts_stored_answers_and_stores_nothing() {
    let jev = with_records(&Server::answering(), 10);
    let estimate = |arguments: &[&str]| {
        let figures = jev
            .run(&[arguments, &["--dry-run"]].concat())
            .exits(0)
            .json();
        json!([figures["stored"], figures["requests"]])
    };
    let cached = ["batch", "q.yaml", "in.txt", "--cache"];
    let grep = ["grep", "Urgent?", "in.txt", "--cache"];
    assert_eq!(
        (estimate(&TO_FILE), estimate(&cached), estimate(&grep)),
        (json!([0, 10]), json!([0, 10]), json!([0, 1]))
    );
    assert!(!jev.path("out.jsonl.journal").exists() && !jev.path("../home/jev/cache").exists());

    jev.run(&[&TO_FILE[..], &["--cache", "--max-requests", "4"]].concat())
        .exits(7);
    jev.run(&grep).exits(0);
    assert_eq!(
        (estimate(&TO_FILE), estimate(&cached), estimate(&grep)),
        (json!([4, 6]), json!([4, 6]), json!([10, 0]))
    );
}

#[test]
fn upkeep_needs_only_its_own_settings() {
    let jev = Sandbox::new();
    jev.write("../home/jev/config.toml", "zero_retention = true\n");
    jev.run(&["doctor"])
        .exits(0)
        .prints("cannot be asked for zero retention");
    jev.run(&["noul", "Q?", "--state", "s", "--dry-run"])
        .fails(2, "zero retention");
    let jev = jev.with("JEV_PROVIDER", "no-such-provider");
    for command in [&["cache", "stats"][..], &["cache", "clear"], &["log"]] {
        jev.run(command).exits(0);
    }
}

/// Never answers a request for which `hangs` is true.
fn hanging(hangs: impl Fn(&Seen) -> bool + Send + Sync + 'static) -> Server {
    Server::new(move |seen| {
        if hangs(seen) {
            std::thread::sleep(PATIENCE);
        }
        answer(seen)
    })
}

#[test]
fn stuck_requests_fail_alone() {
    let server =
        hanging(|seen| (0..3).any(|number| seen.body.contains(&format!("record {number}."))));
    let output = with_records(&server, 600)
        .run(&["batch", "q.yaml", "in.txt", "--timeout", "3"])
        .exits(7);
    let rows = output.json_lines();
    let failed: Vec<_> = rows
        .iter()
        .filter(|row| row["error"]["kind"] == "timeout")
        .map(|row| &row["line"])
        .collect();
    assert_eq!((rows.len(), json!(failed)), (600, json!([1, 2, 3])));
}

#[test]
fn the_run_reads_on_behind_a_stuck_request() {
    let server = hanging(|seen| seen.body.contains("record 0."));
    let jev = with_records(&server, 600);
    let mut running = jev.start(&[&TO_FILE[..], &["--timeout", "600"]].concat());
    wait_until("every record has been sent", || server.count() == 600);
    running.child.kill().unwrap();
}

#[test]
fn a_service_that_falls_silent_part_way_stops_the_run() {
    let server = hanging(|seen| seen.number >= 100);
    with_records(&server, 2000)
        .run(&[
            "batch",
            "q.yaml",
            "in.txt",
            "--timeout",
            "2",
            "--jobs",
            "16",
        ])
        .exits(5)
        .says("stopped after");
    assert!(server.count() < 200, "{}", server.count());
}

#[test]
fn a_damaged_journal_is_set_aside() {
    let server = Server::answering();
    let jev = with_records(&server, 400);
    jev.run(&TO_FILE).exits(0);
    let path = jev.path("out.jsonl.journal");
    let whole = std::fs::read(&path).unwrap();
    let mut bad_page = whole.clone();
    bad_page[5 * 4096..6 * 4096].fill(0xAB);
    let cut = whole[..whole.len() - 2 * 4096].to_vec();
    for damaged in [bad_page, cut, b"not a journal ".repeat(500)] {
        std::fs::write(&path, &damaged).unwrap();
        let before = server.count();
        jev.run(&TO_FILE).exits(0).says("was damaged");
        assert_eq!(server.count() - before, 400);
        assert!(jev.path("out.jsonl.journal.damaged").exists());
        assert_eq!(jev.read("out.jsonl").lines().count(), 400);
        jev.run(&TO_FILE).exits(0).says("400 answers reused");
    }
}

#[test]
fn a_stored_answer_whose_bytes_have_changed_is_a_miss() {
    let jev = Sandbox::asking(&Server::answering());
    let gate = ["noul", "Q?", "--state", "p=0.91", "--max", "0.5"];
    jev.run(&[&gate[..], &["--cache"]].concat()).exits(1);
    let path = jev.path("../home/jev/cache/answers.sqlite");
    let mut bytes = std::fs::read(&path).unwrap();
    let at = bytes
        .windows(4)
        .position(|window| window == b"0.91")
        .unwrap();
    bytes[at + 2] = b'1';
    std::fs::write(&path, bytes).unwrap();
    jev.run(&[&gate[..], &["--offline"]].concat())
        .fails(5, "the cache has no answer");
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_an_ordinary_failed_write() {
    let jev = with_records(&Server::answering(), 300);
    jev.shell("ulimit -f 8; jev batch q.yaml in.txt > out.jsonl")
        .exits(2)
        .says("cannot write");
    jev.shell("ulimit -f 8; jev batch q.yaml in.txt --output other.jsonl")
        .exits(2)
        .says("error: cannot");
}

#[test]
fn a_name_cannot_give_a_ci_runner_a_command() {
    let jev = Sandbox::new();
    for name in ["##[error]x.yaml", "##vso[task.complete]x.yaml"] {
        for flags in [&[][..], &["--json"], &[name]] {
            let stderr = jev.run(&[&["ask", name], flags].concat()).exits(2).stderr;
            assert!(
                stderr.contains("x.yaml") && !stderr.contains("##"),
                "{stderr}"
            );
        }
    }
    let stderr = jev.run(&["ask", "##[error]x.yaml", "--json"]).stderr;
    let error: serde_json::Value = serde_json::from_str(&stderr).unwrap();
    assert!(
        error["error"]["message"]
            .as_str()
            .unwrap()
            .contains("##[error]x.yaml")
    );
}

#[test]
fn a_summary_never_names_a_level_that_was_ruled_out() {
    let split = json!({"type": "score", "score": 1.0, "probabilities": {"0": 0.5, "1": 0.0, "2": 0.5}, "confidence": 0.0});
    let server = Server::always(Response::new(
        200,
        json!({"model": "m", "answers": {"score": split}}),
    ));
    let jev = with_records(&server, 1);
    jev.write(
        "q.yaml",
        "{type: score, instructions: How?, levels: [Low, Middling, High], state: {$bind: text}}",
    );
    let summary = jev
        .run(&["batch", "q.yaml", "in.txt"])
        .exits(0)
        .says("Low")
        .stderr;
    assert!(!summary.contains("Middling"), "{summary}");
}
