//! Where OpenRouter, Cloudflare and proxies differ from TypeSafe's own service.

use crate::support::*;
use serde_json::{Value, json};
use std::io::Read;

const NOUL: [&str; 4] = ["noul", "Q?", "--state", "s"];

fn through(provider: &str, server: &Server, arguments: &[&str]) -> Output {
    let jev = Sandbox::new()
        .with("OPENROUTER_API_KEY", KEY)
        .with("CLOUDFLARE_API_TOKEN", KEY)
        .with("TYPESAFE_API_KEY", KEY);
    jev.write("q.yaml", URGENT)
        .write("in.txt", "one\nblocked\nthree\n");
    jev.run(
        &[
            arguments,
            &["--provider", provider, "--base-url", &server.url],
        ]
        .concat(),
    )
}

fn refusal(status: u16, code: u16, metadata: Value) -> Response {
    Response::new(
        status,
        json!({"error": {"code": code, "message": "Not now.", "metadata": metadata}}),
    )
}

#[test]
fn credit_that_is_only_reserved_means_wait() {
    let server = Server::new(|seen| match seen.number {
        0 => refusal(
            402,
            402,
            json!({"limit_source": "openrouter_in_flight_budget"}),
        )
        .header("retry-after", "0.01"),
        _ => answer(seen),
    });
    through("openrouter", &server, &NOUL).exits(0);
    let spent = Server::always(refusal(
        402,
        402,
        json!({"limit_source": "openrouter_credits"}),
    ));
    through("openrouter", &spent, &NOUL).fails(4, "no credit");
}

#[test]
fn a_403_is_one_blocked_request_or_a_spent_budget() {
    let blocking = Server::new(|seen| {
        if seen.body.contains("blocked") {
            refusal(403, 403, json!({"reasons": ["violence"]}))
        } else {
            answer(seen)
        }
    });
    let rows = through("openrouter", &blocking, &["batch", "q.yaml", "in.txt"])
        .exits(7)
        .json_lines();
    let kinds: Vec<_> = rows.iter().map(|row| &row["error"]["kind"]).collect();
    assert_eq!(json!(kinds), json!([null, "firewall", null]));
    let spent = Server::always(refusal(
        403,
        403,
        json!({"limit_source": "openrouter_key_limit"}),
    ));
    through("openrouter", &spent, &NOUL).fails(4, "spending limit");
}

#[test]
fn a_200_that_carries_an_error_is_that_error() {
    let server = Server::new(|seen| {
        if seen.number == 0 {
            refusal(200, 502, json!({}))
        } else {
            answer(seen)
        }
    });
    through("openrouter", &server, &NOUL).exits(0);
    through(
        "openrouter",
        &Server::always(refusal(200, 402, json!({}))),
        &NOUL,
    )
    .fails(4, "Not now.");
}

#[test]
fn a_gate_that_needs_a_missing_confidence_does_not_pass() {
    let server = Server::new(|seen| answer(seen).replace(r#","confidence":0.8"#, ""));
    let choice = [
        "choice", "Which?", "--option", "a", "--option", "b", "--state", "s",
    ];
    let gated = |gate| {
        through(
            "openrouter",
            &server,
            &[&choice[..], &["--gate", gate]].concat(),
        )
    };
    assert_eq!(
        gated("choice.probability > 0.5").exits(0).json()["confidence"],
        Value::Null
    );
    gated("choice.confidence > 0.5")
        .exits(3)
        .says("did not give");
    gated("not choice.confidence < 0.5").exits(3);
    through("typesafe", &server, &choice).fails(5, "has no `confidence`");
}

#[test]
fn openrouter_is_asked_for_zero_retention_in_its_own_way() {
    let server = Server::answering();
    let body = through(
        "openrouter",
        &server,
        &[&NOUL[..], &["--zero-retention", "--dry-run"]].concat(),
    )
    .json();
    assert_eq!(
        (&body["provider"], &body["providerOptions"]),
        (&json!({"zdr": true}), &Value::Null)
    );
}

#[test]
fn cloudflare_has_half_the_context() {
    let server = Server::always(Response::new(400, "{}"));
    let (state, question) = ("word ".repeat(16_000), "long ".repeat(16_000));
    let arguments = ["noul", &question, "--state", &state];
    through("cloudflare", &server, &arguments).says("32k in all");
    assert!(
        !through("typesafe", &server, &arguments)
            .stderr
            .contains("over the limit")
    );
}

#[test]
fn an_error_carries_the_request_id_or_the_ray() {
    let blocked = Response::new(403, "<html>Blocked</html>").header("cf-ray", "8f2-AMS");
    through("typesafe", &Server::always(blocked.clone()), &NOUL).fails(6, "ray 8f2-AMS");
    through(
        "typesafe",
        &Server::always(blocked.header("x-typesafe-request-id", "r7")),
        &NOUL,
    )
    .fails(6, "request r7");
}

#[test]
fn a_socks_proxy_is_spoken_to_in_socks() {
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let jev = Sandbox::new().with(
        "ALL_PROXY",
        &format!("socks5h://{}", proxy.local_addr().unwrap()),
    );
    let greeting = std::thread::spawn(move || {
        let mut version = [0];
        proxy.accept().unwrap().0.read_exact(&mut version).unwrap();
        version
    });
    let flags = [
        "--provider",
        "custom",
        "--base-url",
        "http://jev.invalid",
        "--retries",
        "0",
    ];
    jev.run(&[&NOUL[..], &flags].concat()).exits(5);
    assert_eq!(greeting.join().unwrap(), [5]);
}
