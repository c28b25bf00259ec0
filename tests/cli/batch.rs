//! Runs: order, output, stopping and continuing.

use crate::support::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{thread::sleep, time::Duration};

const BATCH: [&str; 3] = ["batch", "q.yaml", "in.jsonl"];
const TO_FILE: [&str; 5] = ["batch", "q.yaml", "in.jsonl", "--output", "out.csv"];

fn records(numbers: impl Iterator<Item = usize>) -> String {
    numbers
        .map(|number| format!("{{\"id\": {number}, \"text\": \"p=0.{number:04}\"}}\n"))
        .collect()
}

fn with_records(server: &Server, count: usize) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.write("q.yaml", URGENT)
        .write("in.jsonl", records(0..count));
    jev
}

fn and<'a>(arguments: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [arguments, more].concat()
}

#[track_caller]
fn assert_whole(csv: &str, count: usize) {
    let expected: String = (0..count)
        .map(|number| format!("{number},p=0.{number:04},{},,\n", number as f64 / 1e4))
        .collect();
    assert_eq!(csv, format!("id,text,noul,verdict,error\n{expected}"));
}

#[test]
fn output_keeps_the_inputs_order_within_the_jobs_allowed() {
    let (flying, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let watched = most.clone();
    let server = Server::new(move |seen| {
        watched.fetch_max(flying.fetch_add(1, SeqCst) + 1, SeqCst);
        sleep(Duration::from_millis((seen.number * 7 % 20) as u64));
        flying.fetch_sub(1, SeqCst);
        answer(seen)
    });
    let output = with_records(&server, 200)
        .run(&and(&BATCH, &["--format", "csv", "--jobs", "6"]))
        .exits(0)
        .says("200 answered, 0 failed")
        .says("60000 input tokens, cost about $0.0025");
    assert_whole(&output.stdout, 200);
    assert!((2..=6).contains(&most.load(SeqCst)) && !server.last().body.contains("id"));
}

#[test]
fn csv_output_has_every_field_and_no_live_formula() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", "questions: {team: {type: choice, instructions: T?, options: ['@a', b]}}\nstate: {text: { $bind: text }, lang: { $bind: lang }}\n");
    jev.write(
        "in.jsonl",
        "{\"body\": \"=SUM(1,2)\", \"verdict\": -5}\n{\"body\": \"=SUM(1,2)\", \"late\": \"x\"}\n",
    );
    let output = jev
        .run(&and(
            &BATCH,
            &[
                "--column",
                "text=body",
                "--bind",
                "lang=en",
                "--format",
                "csv",
                "--expect",
                "@a",
            ],
        ))
        .exits(0);
    assert_eq!(
        output.stdout,
        "body,input_verdict,late,team,team_confidence,verdict,error\n\"'=SUM(1,2)\",-5,,'@a,0.8,pass,\n\"'=SUM(1,2)\",,x,'@a,0.8,pass,\n"
    );
    assert_eq!(server.count(), 1, "identical requests are sent once");
}

#[test]
fn the_summary_counts_an_unsure_answer_for_no_class() {
    let jev = with_records(&Server::answering(), 0);
    let arguments = [
        "batch",
        "q.yaml",
        "--input-format",
        "lines",
        "--min",
        "0.7",
        "--unsure",
        "0.3",
        "--json",
    ];
    let output = jev.pipe("p=0.9\np=0.6\np=0.1\n", &arguments);
    output.says(r#""answers":{"noul":{"no":1,"yes":1}},"unsure":{"noul":1}"#);
}

#[test]
fn the_worst_record_sets_the_exit_code_whatever_is_printed() {
    let jev = with_records(
        &Server::new(|seen| {
            if seen.body.contains("blocked") {
                Response::new(403, "<html>")
            } else {
                answer(seen)
            }
        }),
        0,
    );
    let run = |lines: &str, more: &[&str]| {
        jev.pipe(
            lines,
            &and(
                &[
                    "batch",
                    "q.yaml",
                    "--input-format",
                    "lines",
                    "--min",
                    "0.7",
                    "--unsure",
                    "noul > 0.3",
                ],
                more,
            ),
        )
    };
    run("p=0.9\np=0.5\n", &[]).exits(3);
    assert_eq!(
        run("p=0.9\np=0.5\np=0.1\n", &["--only", "pass"])
            .exits(1)
            .json()["input"],
        "p=0.9"
    );
    assert_eq!(
        run("p=0.1\nblocked\np=0.9\n", &["--only", "error"])
            .exits(7)
            .json()["error"]["kind"],
        "firewall"
    );
    run("p=0.1\n", &["--observe"]).exits(0);
    run("p=0.1\nblocked\n", &["--observe"]).exits(7);
}

#[test]
fn answers_stream_while_the_input_is_open() {
    let jev = with_records(&Server::answering(), 0);
    let mut running = jev.start(&["batch", "q.yaml", "--input-format", "csv"]);
    running.send("id,text");
    for p in ["0.1", "0.2"] {
        running.send(&format!("1,p={p}"));
        assert!(running.line().contains(&format!("\"noul\":{p}")));
    }
    running.child.stdin.take();
    running.ended().exits(0);
}

#[test]
fn a_closed_stdout_stops_the_spending_and_never_passes_a_gate() {
    for (gate, code) in [(&[][..], 0), (&["--max", "1"], 7)] {
        let server = Server::answering();
        let (jev, closed) = (with_records(&server, 5000), std::io::pipe().unwrap().1);
        let output = Output::of(
            jev.command(&and(&BATCH, gate))
                .stdout(closed)
                .spawn()
                .unwrap(),
        );
        assert!(
            output.exits(code).stderr.is_empty() && server.count() < 600,
            "{} requests",
            server.count()
        );
    }
}

#[test]
fn throttling_fails_no_record() {
    let server = Server::new(|seen| {
        if (3..9).contains(&seen.number) {
            Response::new([429, 529][seen.number % 2], "{}")
        } else {
            answer(seen)
        }
    });
    with_records(&server, 12)
        .run(&and(&BATCH, &["--retries", "0"]))
        .exits(0)
        .says("throttled 6 times");
}

#[test]
fn an_account_error_or_an_outage_stops_the_run_and_keeps_the_answers() {
    for (status, code) in [(401, 4), (402, 4), (503, 5), (404, 5)] {
        let mended = Arc::new(AtomicBool::new(false));
        let healthy = mended.clone();
        let server = Server::new(move |seen| {
            if seen.number < 20 || healthy.load(SeqCst) {
                answer(seen)
            } else {
                Response::new(status, "{}").header("retry-after-ms", "1")
            }
        });
        let jev = with_records(&server, 400);
        jev.write("out.csv", "previous")
            .run(&TO_FILE)
            .exits(code)
            .says("the same command continues");
        let sent = server.count();
        assert!(
            sent < 150 && jev.read("out.csv") == "previous",
            "{sent} requests"
        );
        mended.store(true, SeqCst);
        jev.run(&TO_FILE).exits(0).says("20 answers reused");
        assert_whole(&jev.read("out.csv"), 400);
    }
    with_records(&Server::always(Response::new(503, "")), 1)
        .run(&and(&BATCH, &["--retries", "0"]))
        .exits(5);
    with_records(
        &Server::always(Response::new(429, "").header("retry-after", "86400")),
        9,
    )
    .run(&BATCH)
    .fails(5, "86400");
    with_records(&Server::always(Response::new(429, "")), 9)
        .run(&and(&BATCH, &["--timeout", "0.3"]))
        .fails(5, "nothing was accepted");
}

#[test]
fn budgets_are_ceilings_and_a_rerun_pays_only_for_the_rest() {
    let server = Server::answering();
    let jev = with_records(&server, 30);
    jev.run(&and(&TO_FILE, &["--max-requests", "10"]))
        .exits(7)
        .says("--max-requests 10");
    assert_eq!(server.count(), 10);
    jev.run(&and(&TO_FILE, &["--max-tokens", "1500"])).exits(7);
    assert!((13..=15).contains(&server.count()) && !jev.path("out.csv").exists());
    jev.run(&TO_FILE).exits(0);
    assert_whole(&jev.read("out.csv"), 30);
    assert!(server.count() == 30 && !jev.path("out.csv.partial").exists());
}

#[test]
fn answers_are_kept_by_request_and_not_by_row() {
    let server = Server::answering();
    let jev = with_records(&server, 10);
    jev.run(&TO_FILE).exits(0);
    jev.write("in.jsonl", records((0..11).rev()))
        .run(&TO_FILE)
        .exits(0);
    assert_eq!(server.count(), 11);
    jev.write("q.yaml", URGENT.replace("urgent", "rude"))
        .run(&TO_FILE)
        .exits(0);
    assert_eq!(server.count(), 22);
}

#[test]
fn after_a_kill_only_requests_in_flight_are_repeated() {
    let server = Server::new(|seen| {
        sleep(Duration::from_millis(5));
        answer(seen)
    });
    let (jev, arguments) = (with_records(&server, 400), and(&TO_FILE, &["--jobs", "4"]));
    for moment in [1, 90, 230] {
        let mut running = jev.start(&arguments);
        wait_until("requests are under way", || server.count() >= moment);
        running.child.kill().unwrap();
        running.child.wait().unwrap();
    }
    jev.run(&arguments).exits(0);
    assert_whole(&jev.read("out.csv"), 400);
    assert!(server.count() <= 400 + 3 * 4, "{} requests", server.count());
}

#[test]
#[cfg(unix)]
fn an_output_has_one_writer_and_ctrl_c_is_130() {
    let server = Server::answering();
    let jev = with_records(&server, 3);
    jev.run(&and(&BATCH, &["--output", "./in.jsonl"]))
        .fails(2, "also an input");
    jev.shell("jev batch q.yaml --output in.jsonl < in.jsonl")
        .fails(2, "also an input");
    let mut first = jev.start(&["batch", "q.yaml", "--output", "out.csv"]);
    first.send(r#"{"text": "a"}"#);
    wait_until("the first run has a row", || {
        std::fs::read_to_string(jev.path("out.csv.partial")).is_ok_and(|rows| rows.contains("0.9"))
    });
    jev.run(&TO_FILE).fails(2, "another run is using");
    jev.shell(&format!("kill -INT {}", first.child.id()));
    first.child.stdin.take();
    first.ended().fails(130, "the same command continues");
    assert!(!jev.path("out.csv").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let server = Server::answering();
    let jev = with_records(&server, 2000);
    jev.shell("jev batch q.yaml in.jsonl > /dev/full")
        .exits(2)
        .says("No space left");
    let before = server.count();
    jev.shell("trap '' XFSZ; ulimit -f 200; jev batch q.yaml in.jsonl --output out.csv --jobs 4")
        .exits(2)
        .says("out.csv.journal");
    jev.run(&TO_FILE).exits(0);
    assert_whole(&jev.read("out.csv"), 2000);
    assert!(
        server.count() - before <= 2000 + 4,
        "{} requests",
        server.count() - before
    );
}

#[test]
fn a_change_of_model_is_noted_and_a_dry_run_only_estimates() {
    let server = Server::new(|seen| {
        answer(seen).replace("1.14.0", if seen.number < 2 { "1.14.0" } else { "1.15.0" })
    });
    let jev = with_records(&server, 4);
    jev.run(&and(&BATCH, &["--jobs", "1"]))
        .exits(0)
        .says("changed from jev-1.14.0 to jev-1.15.0");
    let jev = jev.with("TYPESAFE_API_KEY", "");
    let estimate = jev
        .write("in.jsonl", records([1, 1, 2].into_iter()) + "{\n")
        .run(&and(&BATCH, &["--dry-run"]))
        .exits(7)
        .says("in.jsonl:4")
        .json();
    assert_eq!(
        ["records", "invalid", "requests"].map(|name| estimate[name].as_u64().unwrap()),
        [4, 1, 2]
    );
    assert!(
        (540..700).contains(&estimate["estimated_tokens"].as_u64().unwrap())
            && estimate["estimated_cost"].as_f64().unwrap() > 0.0
            && server.count() == 4
    );
}

#[test]
fn records_that_always_fail_do_not_look_like_an_outage_on_a_rerun() {
    for failure in [
        Response::new(500, "{}"),
        Response::new(502, r#"{"error": {"message": "It refused to answer"}}"#),
    ] {
        let jev = with_records(
            &Server::new(move |seen| {
                if seen.body.contains("5\"}") {
                    failure.clone()
                } else {
                    answer(seen)
                }
            }),
            100,
        );
        for _ in 0..2 {
            jev.run(&and(&TO_FILE, &["--retries", "0", "--jobs", "1"]))
                .exits(7)
                .says("90 answered, 10 failed");
        }
    }
}

#[test]
fn a_service_that_never_answers_stops_the_run() {
    let server = Server::new(|seen| answer(seen).dripping(PATIENCE));
    with_records(&server, 100)
        .run(&and(&BATCH, &["--timeout", "0.3"]))
        .exits(5)
        .says("no answer from");
    assert!(server.count() <= 9);
}

#[test]
fn no_output_destroys_an_input_or_earlier_results() {
    let server = Server::answering();
    let jev = with_records(&server, 1);
    jev.write("two.yaml", format!("{URGENT}  plan: {{ $bind: plan }}\n"))
        .write("plan.txt", "pro");
    jev.run(&[
        "batch",
        "two.yaml",
        "in.jsonl",
        "--bind-file",
        "plan=plan.txt",
        "-o",
        "plan.txt",
    ])
    .fails(2, "also an input");
    jev.run(&["test", "q.yaml", "--junit", "q.yaml"])
        .fails(2, "also an input");
    jev.run(&and(&BATCH, &["-o", "absent/out.csv"]))
        .fails(2, "folder does not exist");
    jev.pipe("", &["batch", "q.yaml", "-o", "plan.txt"])
        .fails(2, "the existing output is kept");
    assert_eq!((jev.read("plan.txt").as_str(), server.count()), ("pro", 0));
}
