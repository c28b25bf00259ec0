//! OpenAI and Gemini, and servers that cut a state. The SDKs check the shapes in `tests/interop`.

use crate::support::*;
use serde_json::{Value, json};

fn sandbox() -> Sandbox {
    let jev = Sandbox::new()
        .with("OPENAI_API_KEY", KEY)
        .with("GEMINI_API_KEY", KEY);
    jev.write("q.yaml", URGENT);
    jev
}

fn run(jev: &Sandbox, provider: &str, server: &Server, stdin: &str, command: &[&str]) -> Output {
    jev.pipe(
        stdin,
        &[
            command,
            &["--provider", provider, "--base-url", &server.url],
        ]
        .concat(),
    )
}

fn yes(provider: &str) -> Value {
    match provider {
        "openai" => {
            json!({"model": "gpt-6-luna", "answers": [{"type": "predicate", "probability": 0.9}], "usage": {"input_tokens": 9}})
        }
        _ => {
            json!({"answers": {"noul": {"type": "noul", "noul": 0.9, "confidence": 0.9}}, "usage": {"total_input_tokens": 9}})
        }
    }
}

#[test]
fn each_gets_its_own_route_header_and_criteria() {
    let bearer = format!("Bearer {KEY}");
    for (provider, path, header, key, criterion) in [
        (
            "openai",
            "/v1/decisions",
            "authorization",
            &*bearer,
            r"Late?\nTrue if: Overdue",
        ),
        (
            "gemini",
            "/v1beta/decisions",
            "x-goog-api-key",
            KEY,
            r#""true_description":"Overdue""#,
        ),
    ] {
        let server = Server::always(Response::new(200, yes(provider)));
        let answer = run(
            &sandbox(),
            provider,
            &server,
            "It is.",
            &["noul", "Late?", "--yes", "Overdue"],
        )
        .exits(0)
        .json();
        assert_eq!(
            (&answer["noul"], &answer["usage"]["input_tokens"]),
            (&json!(0.9), &json!(9))
        );
        let seen = server.last();
        assert_eq!(
            (seen.path.as_str(), seen.headers[header].as_str()),
            (path, key)
        );
        assert_eq!(
            seen.headers
                .values()
                .filter(|value| value.contains(KEY))
                .count(),
            1
        );
        assert!(seen.body.contains(criterion), "{}", seen.body);
    }
}

#[test]
fn neither_is_chosen_for_its_key_and_the_error_names_every_way_forward() {
    let mut output = sandbox().pipe("x", &["noul", "Late?"]);
    for way in [
        "jev auth login",
        "--provider openai",
        "--provider gemini",
        "--provider chat",
        "--local",
    ] {
        output = output.fails(4, way);
    }
    let login = [
        "auth",
        "login",
        "--provider",
        "gemini",
        "--store",
        "file",
        "--no-verify",
    ];
    Sandbox::new().pipe(KEY, &login).exits(0).says("free tier");
}

#[test]
fn a_refusal_is_neither_a_pass_nor_a_no() {
    for (provider, body) in [
        (
            "openai",
            json!({"model": "gpt-6-luna", "answers": [{"type": "refusal", "name": "noul"}]}),
        ),
        (
            "gemini",
            json!({"prompt_feedback": {"block_reason": "safety"}}),
        ),
    ] {
        let server = Server::always(Response::new(200, body));
        run(
            &sandbox(),
            provider,
            &server,
            "x",
            &["noul", "Late?", "--max", "0.5", "--json"],
        )
        .fails(5, r#""declined""#);
    }
}

#[test]
fn spent_credit_or_quota_stops_a_run_that_can_be_continued() {
    let daily = json!({"code": 429, "message": "Quota", "details": [{"violations": [{"quotaId": "RequestsPerDayPerProject"}]}]});
    for (provider, error) in [
        (
            "openai",
            json!({"message": "Quota", "code": "insufficient_quota"}),
        ),
        ("gemini", daily),
    ] {
        let server = Server::new(move |seen| match seen.number {
            1 => Response::new(429, json!({ "error": error })),
            _ => Response::new(200, yes(provider)),
        });
        let jev = sandbox();
        let batch = || {
            run(
                &jev,
                provider,
                &server,
                "\"a\"\n\"b\"\n\"c\"\n",
                &["batch", "q.yaml", "--jobs", "1", "-o", "out.csv"],
            )
        };
        batch().exits(4).says("the same command continues");
        batch().exits(0);
        assert_eq!(server.count(), 4);
    }
}

#[test]
fn googles_400_for_a_wrong_key_is_about_the_key() {
    let error = json!({"error": {"code": 400, "message": "No.", "details": [{"reason": "API_KEY_INVALID"}]}});
    let server = Server::always(Response::new(400, error));
    run(&sandbox(), "gemini", &server, "x", &["noul", "Late?"]).fails(4, "GEMINI_API_KEY");
}

#[test]
fn a_server_that_cut_the_state_or_ignored_the_options_passes_no_gate() {
    let long = "All is well with the order. ".repeat(4000);
    for (text, tokens, mass, code) in [
        (&*long, 16_384, 1.0, 3),
        (&long, 9001, 1.0, 3),
        (&long, 28_007, 1.0, 0),
        ("Fine.", 30, 0.2, 3),
    ] {
        let answer = json!({"type": "noul", "noul": 0.9, "label_mass": mass});
        let body = json!({"model": "clef", "answers": {"noul": answer}, "usage": {"input_tokens": tokens}});
        let server = Server::always(Response::new(200, body));
        run(
            &sandbox(),
            "custom",
            &server,
            text,
            &["noul", "Fine?", "--min", "0.5"],
        )
        .exits(code);
    }
}

#[test]
fn a_choice_with_no_probabilities_serves_a_gate_that_needs_none() {
    let body = json!({"model": "jev", "answers": {"choice": {"type": "choice", "choice": "b"}}});
    let server = Server::always(Response::new(200, body));
    let jev = Sandbox::new().with("OPENROUTER_API_KEY", KEY);
    let ask = [
        "choice", "Which?", "--option", "a", "--option", "b", "--expect", "b",
    ];
    run(&jev, "openrouter", &server, "x", &ask).exits(0);
    run(
        &jev,
        "openrouter",
        &server,
        "x",
        &[&ask[..], &["--min", "0.5"]].concat(),
    )
    .exits(3);
}
