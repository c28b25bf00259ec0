//! The log and the cache.

use crate::support::*;
use serde_json::json;

const PRIVATE: [&str; 4] = ["noul", "PRIVATE question?", "--state", "PRIVATE state"];
const LOG: &str = "../home/jev/log.jsonl";
const CACHE: &str = "../home/jev/cache/answers.sqlite";

fn ask(jev: &Sandbox, flags: &[&str]) -> Output {
    jev.run(&[&PRIVATE[..], flags].concat())
}

#[test]
fn the_log_holds_decisions_and_no_text() {
    let jev = Sandbox::asking(&Server::new(|seen| {
        if seen.number == 0 {
            answer(seen)
        } else {
            Response::new(400, r#"{"detail": "PRIVATE echo"}"#)
        }
    }));
    ask(&jev, &["--max", "0.5"]).exits(1);
    ask(&jev, &[]).exits(6);
    ask(&jev, &["--dry-run"]).exits(0);
    let log = jev.run(&["log"]).json();
    let fields = |index: usize| {
        ["project", "caller", "provider", "model", "verdict", "error"]
            .map(|field| log["entries"][index][field].clone())
    };
    assert_eq!(
        json!(fields(0)),
        json!(["work", "cli", "typesafe", "jev-1.14.0", "fail", null])
    );
    assert_eq!(
        json!(fields(1)),
        json!(["work", "cli", "typesafe", null, null, "refused"])
    );
    assert_eq!(
        log["totals"],
        json!({"entries": 2, "requests": 1, "input_tokens": 300, "output_tokens": 20})
    );
    assert!(!jev.read(LOG).contains("PRIVATE") && !jev.read(LOG).contains(KEY));
    jev.run(&["log", "--format", "table", "-n", "1"])
        .prints("1 of 2 shown");
}

#[test]
fn the_log_is_bounded_optional_and_never_fails_a_call() {
    let jev = Sandbox::asking(&Server::answering());
    for _ in 0..3 {
        ask(jev.write(LOG, "not an entry\n".repeat(50_000)), &[]).exits(0);
    }
    assert!(!jev.path(LOG).exists());
    assert_eq!(
        jev.run(&["log"]).says("50000 damaged lines").json()["totals"]["entries"],
        1
    );
    std::fs::create_dir(jev.path(LOG)).unwrap();
    assert_eq!(ask(&jev, &[]).exits(0).stderr, "");
    let off = Sandbox::asking(&Server::answering()).with("JEV_LOG", "off");
    ask(&off, &[]).exits(0);
    assert!(!off.path(LOG).exists());
}

#[test]
fn the_cache_is_opt_in_exact_and_needs_no_key_offline() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    ask(&jev, &[]).exits(0);
    assert!(ask(&jev, &["--cache"]).json()["cached"].is_null());
    assert_eq!(
        (
            ask(&jev, &["--cache"]).json()["cached"].clone(),
            server.count()
        ),
        (json!(true), 2)
    );
    for different in [
        &["--model", "other"][..],
        &["--yes", "y"],
        &["--long-context"],
        &["--base-url", &format!("{}/x", server.url)],
        &["--cache-ttl", "0s"],
    ] {
        ask(&jev, &[different, &["--offline"]].concat()).fails(5, "the cache has no answer");
    }
    let jev = jev.with("TYPESAFE_API_KEY", "");
    ask(&jev, &["--offline", "--max", "0.5"]).exits(1);
    assert_eq!(
        (
            jev.run(&["cache", "stats"]).json()["entries"].clone(),
            server.count()
        ),
        (json!(1), 2)
    );
    assert!(!jev.read(CACHE).contains("PRIVATE"));
    jev.run(&["cache", "clear"])
        .exits(0)
        .says("removed 1 answer");
    ask(&jev, &["--offline"]).exits(5);
}

#[test]
fn a_damaged_cache_is_a_miss() {
    let jev = Sandbox::asking(&Server::answering());
    ask(
        jev.write(CACHE, "not a database ".repeat(100)),
        &["--cache"],
    )
    .exits(0)
    .says("going on without the cache");
    jev.run(&["cache", "clear"]).exits(0);
    assert_eq!(ask(&jev, &["--cache"]).exits(0).stderr, "");
}

#[test]
fn thirty_two_processes_share_a_new_cache_and_log() {
    let jev = Sandbox::asking(&Server::answering());
    let children: Vec<_> = (0..32)
        .map(|index| {
            jev.command(&["noul", "Q?", "--cache", "--state", &format!("item {index}")])
                .spawn()
                .unwrap()
        })
        .collect();
    children
        .into_iter()
        .for_each(|child| assert_eq!(Output::of(child).exits(0).stderr, ""));
    assert_eq!(jev.run(&["cache", "stats"]).json()["entries"], 32);
    assert_eq!(
        jev.run(&["log", "-n", "100"]).json()["totals"]["entries"],
        32
    );
}
