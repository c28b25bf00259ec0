//! `--local`. The ignored tests find the model through `JEV_MODEL_DIR`, and download it there if they must.

use crate::support::*;
use serde_json::{Value, json};
use std::path::PathBuf;

const URGENCY: &str = "Does this convey urgency?";
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// With an empty folder for the model, and `hub` to download it from.
fn without_model(hub: &Server) -> Sandbox {
    Sandbox::new()
        .with("JEV_MODEL_DIR", "model")
        .with("HF_ENDPOINT", &hub.url)
}

fn model_dir() -> PathBuf {
    std::path::absolute(
        std::env::var("JEV_MODEL_DIR").expect("JEV_MODEL_DIR names a folder for the model"),
    )
    .unwrap()
}

fn with_model() -> Sandbox {
    let network = [
        "HF_ENDPOINT",
        "HTTPS_PROXY",
        "https_proxy",
        "SSL_CERT_FILE",
        "SSL_CERT_DIR",
    ];
    let jev = Sandbox::new().with("JEV_MODEL_DIR", model_dir().to_str().unwrap());
    network
        .into_iter()
        .fold(jev, |jev, name| match std::env::var(name) {
            Ok(value) => jev.with(name, &value),
            Err(_) => jev,
        })
}

fn ask(jev: &Sandbox, question: &str, state: &str) -> Output {
    jev.pipe(state, &["noul", "--local", question])
}

fn noul(jev: &Sandbox, question: &str, state: &str) -> f64 {
    ask(jev, question, state).exits(0).json()["noul"]
        .as_f64()
        .unwrap()
}

fn padding(words: usize) -> String {
    let sentences = [
        "The committee met in the east room on Tuesday morning.",
        "Members went through the plans for the spring flower show.",
        "The treasurer said that the hall roof had been painted.",
        "Tea and biscuits were served after a talk on roses.",
    ];
    sentences
        .iter()
        .cycle()
        .take(words / 10)
        .copied()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_failed_download_stops_a_run_after_its_retries() {
    let hub = Server::always(Response::new(503, "busy"));
    let jev = without_model(&hub).with("TYPESAFE_API_KEY", KEY);
    jev.write("q.yaml", URGENT).write(
        "in.jsonl",
        (0..50)
            .map(|n| format!("{{\"text\":\"item {n}\"}}\n"))
            .collect::<String>(),
    );
    jev.run(&["batch", "--local", "q.yaml", "in.jsonl"])
        .exits(5)
        .says("cannot download")
        .says("503");
    assert_eq!(hub.count(), 4);
    assert!(
        hub.last().path.ends_with("/config.json")
            && !hub.last().headers.contains_key("authorization")
    );
}

#[test]
fn a_corrupt_download_is_not_installed() {
    let jev = without_model(&Server::always(Response::new(
        200,
        "<html>Sign in to the guest network</html>",
    )));
    ask(&jev, URGENCY, "Help!").fails(5, "SHA-256");
    assert!(
        FILES
            .iter()
            .all(|name| !jev.path("model").join(name).exists())
    );
    jev.run(&["doctor", "--local"]).prints("not downloaded");
}

#[test]
fn another_models_files_are_neither_run_nor_replaced() {
    let hub = Server::answering();
    let jev = without_model(&hub);
    jev.write("model/config.json", "{}");
    ask(&jev, URGENCY, "Help!").fails(2, "another model");
    assert_eq!(
        (jev.read("model/config.json").as_str(), hub.count()),
        ("{}", 0)
    );
    jev.run(&["doctor", "--local"]).prints("damaged");
}

#[test]
fn calls_that_cannot_be_answered_download_nothing() {
    let hub = Server::answering();
    let jev = without_model(&hub);
    jev.pipe("Help!", &["noul", "--local", "--offline", URGENCY])
        .fails(5, "without --offline");
    ask(&jev, URGENCY, &"word ".repeat(1 << 20)).fails(6, "limit of 256 KiB");
    jev.pipe("Help!", &["noul", "--local", "--dry-run", URGENCY])
        .exits(0);
    assert_eq!((hub.count(), jev.path("model").exists()), (0, false));
}

#[test]
#[ignore = "needs the embedded model"]
fn it_tells_urgency_from_its_absence() {
    let jev = with_model();
    assert!(
        noul(
            &jev,
            URGENCY,
            "Help! My payouts have been failing for 3 days."
        ) > 0.7
    );
    assert!(noul(&jev, URGENCY, "No rush at all") < 0.3);
}

#[test]
#[ignore = "needs the embedded model"]
fn it_routes_tickets_in_any_shape() {
    let (jev, router) = (with_model(), project_file("questions/ticket_router.yaml"));
    for (text, team) in [
        ("I was charged twice this month.", "billing"),
        ("Our webhook keeps failing.", "technical"),
    ] {
        for messages in [
            json!(text),
            json!([text]),
            json!([{"role": "customer", "text": text}]),
        ] {
            let facts = json!({"messages": messages, "account": {"plan": "Pro", "seats": 12}});
            let answer = jev
                .pipe(
                    facts.to_string(),
                    &["ask", "--local", router.to_str().unwrap()],
                )
                .exits(0)
                .json();
            assert_eq!(
                (answer["choice"].as_str(), answer["provider"].as_str()),
                (Some(team), Some("local")),
                "{facts}"
            );
        }
    }
}

#[test]
#[ignore = "needs the embedded model"]
fn a_score_orders_examples() {
    let arguments = [
        "score",
        "--local",
        "How upset is the customer?",
        "--level",
        "Calm",
        "--level",
        "Annoyed",
        "--level",
        "Furious",
    ];
    let score = |text| {
        with_model().pipe(text, &arguments).exits(0).json()["score"]
            .as_f64()
            .unwrap()
    };
    let scores = [
        "When is my invoice due? Thanks.",
        "It failed again, how tiresome.",
        "You thieves! I am livid!",
    ]
    .map(score);
    assert!(
        scores.is_sorted() && scores[0] < 0.5 && scores[2] > 1.5,
        "{scores:?}"
    );
}

/// The log-odds are those of PyTorch 2.13 in single precision, on the ids that the `tokenizers` library gives.
#[test]
#[ignore = "needs the embedded model"]
fn it_computes_what_pytorch_does() {
    const TOPIC_BIAS: f64 = 0.5;
    let jev = with_model();
    for (state, topic, log_odds, tokens) in [
        (
            "Help! My payouts have been failing for 3 days.".into(),
            "a bank",
            -5.046_684,
            20,
        ),
        (
            "Ｃafé\u{a0}bill:  12,50 € 😀\n日本語 \u{17d8} ﬁne".into(),
            "money",
            4.737_400,
            22,
        ),
        (padding(400), "a club", 0.191_045, 449),
    ] {
        let answer = ask(&jev, &format!("Is this about {topic}?"), &state)
            .exits(0)
            .json();
        let expected = 1.0 / (1.0 + f64::exp(-(TOPIC_BIAS + log_odds)));
        assert!(
            (answer["noul"].as_f64().unwrap() - expected).abs() < 2e-4,
            "{answer} is not {expected}"
        );
        assert_eq!(answer["usage"]["input_tokens"], tokens);
    }
}

#[test]
#[ignore = "needs the embedded model"]
fn batching_changes_no_answer_and_a_refusal_fails_one_record() {
    let jev = with_model();
    let texts = [
        "Please reply today.",
        &padding(300),
        "Soon, if you can.",
        &"x y ".repeat(20_000),
        "When you have time.",
    ];
    let lines: String = texts
        .iter()
        .map(|text| format!("{}\n", json!({"text": text})))
        .collect();
    let records = jev
        .write("q.yaml", URGENT)
        .pipe(lines, &["batch", "--local", "q.yaml"])
        .exits(7)
        .json_lines();
    assert_eq!(records[3]["error"]["kind"], "too_large");
    for index in [0, 1, 2, 4] {
        assert_eq!(
            records[index]["noul"],
            noul(&jev, "Is this urgent?", texts[index])
        );
    }
}

#[test]
#[ignore = "needs the embedded model"]
fn each_of_several_questions_gets_its_own_answer() {
    let call = json!({"state": "My card was stolen.", "questions": {
        "weather": {"type": "noul", "instructions": "Is this about the weather?"},
        "topic": {"type": "choice", "instructions": "Which?", "options": ["other", "recipes", "theft"]},
        "open": {"type": "noul", "instructions": "Who took the card?"},
        "card": {"type": "noul", "instructions": "Is this about a card?"},
    }});
    let output = with_model()
        .pipe(call.to_string(), &["evaluate", "--local"])
        .exits(0)
        .says("`open`: the embedded judge cannot");
    let answers = &output.json()["answers"];
    let is_yes = |answer: &Value| answer["noul"].as_f64().unwrap() > 0.5;
    assert!(
        !is_yes(&answers["weather"])
            && is_yes(&answers["card"])
            && answers["topic"]["choice"] == "theft",
        "{answers}"
    );
}

#[test]
#[ignore = "needs the embedded model"]
fn a_fact_at_the_end_of_a_long_state_is_found() {
    let (jev, minutes, question) = (
        with_model(),
        padding(5000),
        "Does the customer want a refund?",
    );
    assert!(noul(&jev, question, &format!("{minutes} I want my money back.")) > 0.7);
    assert!(noul(&jev, question, &minutes) < 0.3);
    ask(&jev, question, &padding(35_000)).fails(6, "limit of 32768");
    ask(
        &jev,
        &format!("Is this about {}?", "long ".repeat(300)),
        "Text.",
    )
    .fails(6, "limit of 256");
}

#[test]
#[cfg(unix)]
#[ignore = "needs the embedded model"]
fn files_placed_by_hand_need_no_network_and_are_watched_for_damage() {
    noul(
        &with_model(),
        URGENCY,
        "This call makes sure that the files are there.",
    );
    let hub = Server::always(Response::new(404, ""));
    let jev = without_model(&hub);
    jev.write(
        "model/config.json",
        std::fs::read(model_dir().join("config.json")).unwrap(),
    );
    for name in &FILES[1..] {
        std::os::unix::fs::symlink(model_dir().join(name), jev.path("model").join(name)).unwrap();
    }
    assert!(noul(&jev, URGENCY, "Help, the site is down!") > 0.5);
    jev.run(&["doctor", "--local"]).prints("ready");
    assert_eq!(hub.count(), 0);

    jev.write(
        "model/config.json",
        jev.read("model/config.json").replace("768", "769"),
    );
    jev.run(&["doctor", "--local"]).prints("damaged");
    ask(&jev, URGENCY, "Help!").fails(5, "cannot download");
}
