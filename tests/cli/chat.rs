//! `--provider chat`, against servers that follow a rule. A real one is run in `tests/interop`.

use crate::support::*;
use serde_json::{Value, json};

type Tokens = Vec<(String, f64)>;

fn prompt(seen: &Seen) -> String {
    seen.json()["messages"][1]["content"]
        .as_str()
        .unwrap()
        .to_owned()
}

/// The letter of the option that starts so, if it is offered.
fn letter(seen: &Seen, option: &str) -> Option<String> {
    let prompt = prompt(seen);
    let line = prompt.lines().find(|line| {
        line.get(1..)
            .is_some_and(|rest| rest.starts_with(&format!(") {option}")))
    })?;
    Some(line[..1].to_owned())
}

fn completion(tokens: &Tokens, prompt_tokens: usize) -> Value {
    let listed: Vec<_> = tokens
        .iter()
        .map(|(token, p)| json!({"token": token, "logprob": p.ln()}))
        .collect();
    let first = json!({"token": tokens[0].0, "top_logprobs": listed});
    json!({"choices": [{"logprobs": {"content": [first]}}], "usage": {"prompt_tokens": prompt_tokens}})
}

fn serving(tokens: impl Fn(&Seen) -> Tokens + Send + Sync + 'static) -> Server {
    Server::new(move |seen| Response::new(200, completion(&tokens(seen), prompt(seen).len() / 4)))
}

fn yes_no(seen: &Seen, yes: f64, no: f64) -> Tokens {
    vec![
        (letter(seen, "Yes").unwrap(), yes),
        (letter(seen, "No").unwrap(), no),
    ]
}

fn sandbox(server: &Server) -> Sandbox {
    Sandbox::new()
        .with("JEV_PROVIDER", "chat")
        .with("JEV_BASE_URL", &server.url)
        .with("JEV_MODEL", "tiny:1b")
}

const GATE: [&str; 6] = ["noul", "Is it late?", "--state", "It is.", "--min", "0.7"];

#[test]
fn two_orders_are_averaged_and_no_price_is_made_up() {
    let server = serving(|seen| match seen.number {
        0 => yes_no(seen, 0.72, 0.08),
        _ => [yes_no(seen, 0.5, 0.2), vec![(" A".into(), 0.3)]].concat(),
    });
    let jev = sandbox(&server);
    let reply = jev.run(&GATE).exits(0).json();
    assert!(
        reply["noul"] == 0.85 && reply["model"] == "tiny:1b" && reply["sure"].is_null(),
        "{reply}"
    );
    let seen = server.seen();
    assert_eq!(
        seen.iter()
            .map(|seen| letter(seen, "Yes").unwrap())
            .collect::<Vec<_>>(),
        ["B", "A"]
    );
    assert!(seen[0].path == "/v1/chat/completions" && seen[0].json()["max_tokens"] == 1);
    assert!(prompt(&seen[0]).starts_with("<data>\nIt is.\n</data>"));

    jev.write("q.yaml", URGENT).write("in.csv", "text\na\nb\n");
    let estimate = jev
        .run(&["batch", "q.yaml", "in.csv", "--dry-run"])
        .exits(0)
        .json();
    assert!(
        estimate["requests"] == 4 && estimate["estimated_cost"].is_null(),
        "{estimate}"
    );
    let other = jev.run(&[
        "batch",
        "q.yaml",
        "in.csv",
        "--dry-run",
        "--provider",
        "openrouter",
    ]);
    assert!(other.exits(0).json()["estimated_cost"].is_null());
}

#[test]
fn an_unsteady_answer_leaves_a_gate_unsure_even_from_the_cache() {
    let first_letter = serving(|_| vec![("A".into(), 0.9), ("B".into(), 0.1)]);
    let chatty = serving(|seen| [yes_no(seen, 0.05, 0.001), vec![("Sure".into(), 0.9)]].concat());
    for (server, reason) in [
        (first_letter, "order"),
        (chatty, "little of its probability"),
    ] {
        let jev = sandbox(&server);
        for _ in 0..2 {
            jev.run(&[&GATE[..], &["--cache"]].concat())
                .exits(3)
                .prints(reason)
                .prints(r#""sure":false"#);
        }
        assert_eq!(server.count(), 2);
    }
}

#[test]
fn a_reply_with_no_probability_for_an_answer_is_an_error() {
    let thought = json!({"choices": [{"message": {"reasoning": "Let"}}]});
    for (reply, words) in [
        (
            json!({"choices": [{"message": {"content": "A"}}]}),
            "no log-probabilities",
        ),
        (thought, "thinks"),
        (
            completion(&vec![("<think>".into(), 0.9), ("A".into(), 0.1)], 9),
            "thinks",
        ),
        (completion(&vec![("Well".into(), 1.0)], 9), "letter"),
        (
            completion(&vec![("A".into(), 1.0), ("B".into(), 1.0)], 9),
            "sum to 2",
        ),
    ] {
        let output = sandbox(&Server::always(Response::new(200, reply)))
            .run(&GATE)
            .says(words);
        assert!(
            output.code > Some(3) && output.stdout.is_empty(),
            "{output:#?}"
        );
    }
}

#[test]
fn a_prompt_that_is_cut_in_silence_is_an_error() {
    let server = Server::new(|seen| {
        Response::new(
            200,
            completion(&yes_no(seen, 0.9, 0.1), (prompt(seen).len() / 4).min(512)),
        )
    });
    let jev = sandbox(&server);
    jev.pipe("word ".repeat(300), &["noul", "Q?"]).exits(0);
    let output = jev
        .pipe("word ".repeat(600), &["noul", "Q?"])
        .says("only 512 tokens");
    assert!(output.code > Some(3));
}

#[test]
fn many_options_are_asked_in_parts() {
    let server = serving(|seen| {
        vec![
            (
                letter(seen, "team33").or(letter(seen, "None")).unwrap(),
                0.95,
            ),
            ("A".into(), 0.04),
        ]
    });
    let jev = sandbox(&server);
    let options: Vec<_> = (10..50).map(|number| format!("team{number}")).collect();
    let call = json!({"state": "a", "questions": {"team": {"type": "choice", "instructions": "Who?", "options": options}}});
    let reply = jev.pipe(call.to_string(), &["evaluate"]).exits(0).json();
    assert!(
        reply["answers"]["team"]["choice"] == "team33" && server.count() == 6,
        "{reply}"
    );
}

#[test]
fn an_unsteady_answer_passes_no_review_and_lifts_no_warning() {
    let server = serving(|seen| {
        match prompt(seen).contains("Be tidy") || prompt(seen).contains("irreversible") {
            true => [yes_no(seen, 0.001, 0.1), vec![("The".into(), 0.8)]].concat(),
            false => yes_no(seen, 0.01, 0.99),
        }
    });
    let jev = sandbox(&server).with("JEV_GUARD_ENABLED", "1");
    let rules =
        "version: 1\nrules:\n  - {id: kind, rule: Be kind.}\n  - {id: tidy, rule: Be tidy.}\n";
    jev.write(".jev-review.yaml", rules)
        .write("a.py", "print()\n");
    let report = jev
        .shell("git init -q && jev review a.py --json")
        .exits(3)
        .json();
    assert!(
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|finding| finding["rule"] == "tidy"),
        "{report}"
    );
    jev.run(&["guard", "--command", "git reset --hard HEAD~1"])
        .exits(3)
        .prints("git-discard");
}

#[test]
fn only_the_config_lets_a_key_go_over_plain_http() {
    let address = "http://models.invalid:8000/v1";
    let jev = Sandbox::new();
    let login = |address| {
        jev.pipe(
            KEY,
            &[
                "auth",
                "login",
                "--store",
                "file",
                "--provider",
                "chat",
                "--base-url",
                address,
            ],
        )
    };
    login(address).fails(2, "plain HTTP");
    jev.write(
        "../home/jev/config.toml",
        format!("provider = 'chat'\nbase_url = '{address}'\n"),
    );
    login(address).exits(0);
    login("http://other.invalid:8000/v1").fails(2, "plain HTTP");
}

#[test]
fn the_first_mistakes_are_named() {
    let server = Server::always(Response::new(404, "404 page not found"));
    let jev = Sandbox::new().with("JEV_BASE_URL", &server.url);
    jev.run(&[&GATE[..], &["--provider", "custom"]].concat())
        .says("--provider chat");
    jev.run(&[&GATE[..], &["--provider", "chat"]].concat())
        .fails(2, "--model");
}

#[test]
fn grep_marks_what_is_not_sure_and_exits_3_from_the_cache_too() {
    let server = serving(|_| vec![("B".into(), 0.98), ("A".into(), 0.01)]);
    let jev = sandbox(&server);
    for _ in 0..2 {
        let output = jev.pipe("It is late.\n", &["grep", "Late?", "--json", "--cache"]);
        assert_eq!(
            output.exits(3).says("not sure of 1 line").json()["sure"],
            false
        );
    }
    assert_eq!(server.count(), 2);
}

#[test]
fn a_budget_buys_whole_answers_and_the_summary_counts_every_request() {
    let server = serving(|seen| yes_no(seen, 0.9, 0.1));
    let jev = sandbox(&server);
    jev.write("q.yaml", URGENT);
    let records: String = (0..200).map(|number| format!("\"{number}\"\n")).collect();
    let output = jev
        .pipe(records, &["batch", "q.yaml", "--max-requests", "41"])
        .exits(7)
        .says("40 requests");
    assert_eq!((output.json_lines().len(), server.count()), (20, 40));
}

#[test]
fn only_what_a_refusal_names_is_changed_and_that_is_remembered() {
    let server = Server::new(|seen| {
        let request = seen.json();
        let refusal = |message| Response::new(400, json!({"error": {"message": message}}));
        if seen.number == 0 {
            return Response::new(503, json!({"error": {"message": "Loading model"}}));
        } else if request.get("max_tokens").is_some() {
            return refusal("Use max_completion_tokens, and not max_tokens.");
        } else if request["messages"][0]["role"] == "system" {
            return refusal("System role not supported");
        }
        let yes = if seen.body.contains("A) Yes") {
            "A"
        } else {
            "B"
        };
        let listed = json!([{"token": yes, "logprob": -0.01}, {"token": "the", "logprob": null}]);
        Response::new(
            200,
            json!({"choices": [{"logprobs": {"content": [{"top_logprobs": listed}]}}]}),
        )
    });
    let jev = sandbox(&server).with("JEV_BASE_URL", &format!("{}/v1?api-version=2", server.url));
    jev.run(&[&GATE[..], &["--retries", "0"]].concat()).exits(0);
    let last = server.last();
    assert_eq!(
        (server.count(), last.path.as_str()),
        (5, "/v1/chat/completions?api-version=2")
    );
    assert_eq!(
        (
            &last.json()["max_completion_tokens"],
            &last.json()["reasoning_effort"]
        ),
        (&json!(1), &json!("none"))
    );
}
