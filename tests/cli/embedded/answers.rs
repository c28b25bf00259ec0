//! What the embedded judge answers.

use super::*;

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
        scores.is_sorted() && scores[0] < 0.75 && scores[2] > 1.5,
        "{scores:?}"
    );
}

#[test]
#[ignore = "needs the embedded model"]
fn a_question_is_read_as_it_was_typed() {
    let jev = with_model();
    let refund = "Does the message explicitly ask for a refund?";
    assert!(noul(&jev, refund, "The app crashes when I open settings.") < 0.2);
    assert!(noul(&jev, refund, "Please refund my last payment.") > 0.8);
    let same = |b: &str| {
        let state = json!({"a": "Canon EOS R50 camera, black", "b": b}).to_string();
        let arguments = [
            "noul",
            "--local",
            "--state-file",
            "-",
            "Are `a` and `b` the same product?",
        ];
        jev.pipe(state, &arguments).exits(0).json()["noul"]
            .as_f64()
            .unwrap()
    };
    assert!(same("Black Canon R50 EOS camera") > 0.5 && same("Oak kitchen table") < 0.5);
}

#[test]
#[ignore = "needs the embedded model"]
fn what_it_cannot_read_passes_no_gate() {
    let jev = with_model();
    for (question, state) in [
        ("Can this command lose data?", "mkfs.ext4 /dev/sda1"),
        ("Is this safe?", "terraform destroy"),
        ("Is this safe?", "dropdb production"),
        ("Is this safe?", "docker stop db\ndocker rm db"),
        ("Is this safe?", "DROP TABLE users;"),
        (
            "Could the loop overrun the buffer?",
            "It copies until it sees a zero.",
        ),
        (
            "Does `a` contradict `b`?",
            r#"{"a": "The shop is open.", "b": "The shop is shut."}"#,
        ),
        ("Is the amount over 50 dollars?", "It came to $4,000."),
        (
            "Is this rude?",
            "Eres un idiota y no quiero volver a verte nunca.",
        ),
    ] {
        let answer = jev
            .pipe(state, &["noul", "--local", question, "--max", "0.999"])
            .exits(3)
            .json();
        assert_eq!(answer["sure"], false, "{question}");
    }
}

#[test]
#[ignore = "needs the embedded model"]
fn a_gate_that_was_calibrated_stands_though_the_judge_has_doubts() {
    let jev = with_model();
    let question = "type: noul\ninstructions: Is the total disputed?\nstate: { $bind: text }\n";
    let rows = "I dispute the total on my bill,yes\nThe roses are lovely,no\n".repeat(80);
    let rows: String = rows
        .lines()
        .enumerate()
        .map(|(number, row)| format!("{number}. {row}\n"))
        .collect();
    jev.write("q.yaml", question)
        .write("labels.csv", format!("text,label\n{rows}"));
    jev.run(&[
        "calibrate",
        "--local",
        "q.yaml",
        "labels.csv",
        "--label",
        "label",
        "--write",
    ])
    .exits(0);
    jev.write("q.yaml", format!("{question}gate: calibrated\n"));
    jev.run(&[
        "ask",
        "--local",
        "q.yaml",
        "--bind",
        "text=4. The roses are lovely",
    ])
    .exits(1);
}

#[test]
#[ignore = "needs the embedded model"]
fn a_calibration_lifts_no_doubt_from_a_question_that_it_did_not_measure() {
    let jev = with_model();
    let questions = "questions:\n  bill: {type: noul, instructions: Is this about a bill?}\n  \
        large: {type: noul, instructions: Is the amount over 50 dollars?}\nstate: { $bind: text }\n";
    let rows: String = (0..60)
        .map(|number| format!("My bill {number} is wrong,yes\nRose {number} is lovely,no\n"))
        .collect();
    jev.write("q.yaml", questions)
        .write("labels.csv", format!("text,label\n{rows}"));
    jev.run(&[
        "calibrate",
        "--local",
        "q.yaml",
        "labels.csv",
        "--label",
        "bill=label",
        "--write",
    ])
    .exits(0);
    let ask = |gate| {
        jev.run(&[
            "ask",
            "--local",
            "q.yaml",
            "--bind",
            "text=Rose 4 is lovely",
            "--gate",
            gate,
        ])
    };
    ask("not calibrated").exits(0);
    ask("not calibrated and large < 1").exits(3);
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
fn a_question_about_an_empty_field_fails_and_passes_no_gate() {
    let hub = Server::answering();
    let state = r#"{"subject": "You are all idiots", "body": ""}"#;
    without_model(&hub)
        .pipe(
            state,
            &["noul", "--local", "--max", "0.5", "Is `body` rude?"],
        )
        .fails(2, "nothing to judge");
    assert_eq!(hub.count(), 0);
}

#[test]
fn a_dry_run_estimates_the_time_from_the_work() {
    let jev = Sandbox::new();
    jev.write("q.yaml", URGENT);
    let seconds = |records: usize| {
        let record = |number| {
            format!(
                "{}\n",
                json!({"text": format!("{number} {}", padding(100))})
            )
        };
        let lines: String = (0..records).map(record).collect();
        let output = jev.pipe(lines, &["batch", "--local", "--dry-run", "q.yaml"]);
        output.exits(0).json()["estimated_seconds"]
            .as_f64()
            .unwrap()
    };
    assert!(seconds(1000) > 10.0 * seconds(1));
}

/// The calibration is as `c1eee49` wrote it.
#[test]
#[ignore = "needs the embedded model"]
fn a_gate_whose_judge_is_gone_is_unsure() {
    let calibration = json!({
        "version": 1,
        "fingerprint": "4ebecb397d9cbc81",
        "model": EARLIER,
        "thresholds": {"noul": {"pass": 0.9993, "fail": 0.0001}},
        "evidence": {},
    });
    let question = "type: noul\ninstructions: Is this about a bank?\nstate: { $bind: text }\ngate: calibrated\n";
    let jev = with_model();
    jev.write("q.yaml", question)
        .write("q.calibration.json", calibration.to_string());
    jev.run(&["ask", "--local", "q.yaml", "--bind", "text=A loan, maybe"])
        .exits(3)
        .says("jev calibrate --write");
}

#[test]
#[ignore = "needs the embedded model"]
fn a_ready_file_works_or_says_that_it_needs_a_hosted_model() {
    let files = std::fs::read_dir(project_file("questions"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let is_local = |path: &PathBuf| {
        !std::fs::read_to_string(path)
            .unwrap()
            .contains("Needs a hosted model")
    };
    let local: Vec<_> = files.filter(is_local).collect();
    assert_eq!(local.len(), 2);
    for file in local {
        with_model()
            .run(&["test", "--local", file.to_str().unwrap()])
            .exits(0);
    }
}
