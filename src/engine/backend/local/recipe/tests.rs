use super::*;
use crate::question::system_one::{Json, Node, QUESTION_KEYS, questions_from};
use proptest::prelude::*;
use serde_json::{Value, json};

fn recipe(question: Value, state: Value) -> Recipe {
    try_recipe(question, state).unwrap()
}

fn choice(criteria: Value) -> Recipe {
    let question = json!({"type": "choice", "instructions": "Is it spam?", "criteria": criteria});
    try_recipe(question, json!("Some text.")).unwrap()
}

fn try_recipe(question: Value, state: Value) -> Result<Recipe> {
    let node = Node::from_json(&question.to_string(), &[]).unwrap();
    let questions =
        questions_from(node.fields("a question", &QUESTION_KEYS).unwrap(), None).unwrap();
    Recipe::new(
        &questions[0],
        &Content::new(Json::parse(&state.to_string()).unwrap()).unwrap(),
    )
}

fn noul(instructions: impl Into<Value>) -> Recipe {
    recipe(
        json!({"type": "noul", "instructions": instructions.into()}),
        json!("Some text."),
    )
}

fn score(instructions: &str, levels: &[&str]) -> Recipe {
    recipe(
        json!({"type": "score", "instructions": instructions, "levels": levels}),
        json!("Some text."),
    )
}

#[test]
fn questions_become_statements() {
    for (question, statement) in [
        ("Does this convey urgency?", "This example conveys urgency"),
        (
            "does the customer's message express joy",
            "This example expresses joy",
        ),
        ("Is it spam?", "This example is spam"),
        ("This is a complaint.", "This example is a complaint"),
        (
            "Is the customer asking about loans?",
            "This example is about loans",
        ),
        (
            "Is there any mention of a pet?",
            "This example is about a pet",
        ),
        ("Is this related to travel?", "This example is about travel"),
        (
            "Does the user want a refund?",
            "This example is about the user want a refund",
        ),
        (
            "Is the user about to leave?",
            "This example is about the user about to leave",
        ),
        (
            "Should this go to the billing team?",
            "This example is about billing",
        ),
        (
            "Can we count this as a complaint?",
            "This example is about a complaint",
        ),
        (
            "Should we issue a refund?",
            "This example is about issue a refund",
        ),
        (
            "Should this be escalated?",
            "This example should be escalated",
        ),
        (
            "Does this request a refund?",
            "This example requests a refund",
        ),
        ("Is this request a refund?", "This example is a refund"),
        ("Is this feedback?", "This example is feedback"),
        (
            "Is this news article about sport?",
            "This example is about sport",
        ),
        (
            "Is this error about the database?",
            "This error is about the database",
        ),
        ("Is the tone of the message rude?", "The tone is rude"),
        (
            "In this review, is the food praised?",
            "The food is praised",
        ),
        (
            "Return true if it is spam, e.g. Ads. Otherwise false.",
            "This example is spam, e.g. Ads",
        ),
        ("Can the customer log in?", "The customer can log in"),
        (
            "Does the author like the film?",
            "The author likes the film",
        ),
        ("Has the order arrived?", "The order has arrived"),
        ("Is the credit card a fake?", "The credit card is a fake"),
        ("Did the build fail?", "The build did fail"),
        ("The server is down.", "The server is down"),
        ("Decide whether the text is rude.", "This example is rude"),
        (
            "You sort mail. Is this urgent? Be strict.",
            "This example is urgent",
        ),
        ("database errors", "This example is about database errors"),
    ] {
        assert_eq!(noul(question).reading.statements, [statement], "{question}");
    }
}

#[test]
fn a_long_state_gets_literal_statements() {
    for (question, statement) in [
        ("Does the user want a refund?", "The user wants a refund"),
        ("Does this mention a pet?", "A pet is mentioned"),
        ("Is anything on fire?", "Something is on fire"),
        ("Is this about travel?", "This example is about travel"),
    ] {
        let long = recipe(
            json!({"type": "noul", "instructions": question}),
            json!("word ".repeat(60)),
        );
        assert_eq!(long.reading.statements, [statement]);
    }
}

#[test]
fn structured_instructions_fill_in_their_own_fields() {
    let filled = noul(json!({"topic": "Lost cards", "question": "Is this about `topic`?"}));
    assert_eq!(
        filled.reading.statements,
        ["This example is about lost cards"]
    );
    assert!(filled.notes.is_empty());
    assert!(
        noul(json!({"question": "Is it rude?", "focus": "Tone"})).notes[0].contains("one sentence")
    );
}

#[test]
fn a_query_is_a_topic_however_it_is_worded() {
    let questions = crate::engine::backend::local::relevance_question(
        "where is `retry` handled? In the shell?",
    );
    let Recipe { reading, notes, .. } =
        Recipe::new(&questions[0], &Content::text("Some text.")).unwrap();
    assert_eq!(
        reading.statements,
        ["This example is about where is `retry` handled? In the shell"]
    );
    assert!(notes.is_empty());
}

#[test]
fn criteria_count_for_and_against() {
    let criteria = json!({"true": "Needs action today", "false": "Can wait"});
    let Recipe { reading, rule, .. } = recipe(
        json!({"type": "noul", "instructions": "Is it urgent?", "criteria": criteria}),
        json!("Text."),
    );
    assert_eq!(
        reading.statements[1..],
        [
            "This example is about needs action today",
            "This example is about can wait"
        ]
    );
    let probability = |logits| rule.answer(logits).number();
    assert!(probability(&[0.0, 1.0, 0.0]) > probability(&[0.0; 3]));
    assert!(probability(&[0.0, 0.0, 1.0]) < probability(&[0.0; 3]));
}

#[test]
fn only_named_fields_are_read() {
    let state = json!({
        "ticket": {"messages": [{"role": "customer", "text": "I was charged twice."}]},
        "account": {"planName": "Pro", "seats": 5, "owner": null},
        "policy": "Refund duplicates.",
    });
    let ask = |instructions| {
        recipe(
            json!({"type": "noul", "instructions": instructions}),
            state.clone(),
        )
    };
    let both = ask("Is the request in `ticket` urgent, given `account`?");
    assert_eq!(
        both.reading.premise,
        "customer: I was charged twice. (plan name: Pro, seats: 5)"
    );
    assert_eq!(both.reading.statements, ["This example is urgent"]);
    assert!(both.notes[0].ends_with("not `policy`"));
    assert_eq!(
        ask("Is `ticket.messages[0].text` rude?").reading.premise,
        "I was charged twice."
    );
    assert!(
        ask("Is `nothing` rude?")
            .reading
            .premise
            .ends_with("policy: Refund duplicates.")
    );
}

#[test]
fn a_catch_all_wins_only_when_nothing_else_fits() {
    let options = json!({"lost_card": null, "rest": "None of these", "b": "Other people's bills", "tech": "Bugs"});
    let Recipe { reading, rule, .. } = recipe(
        json!({"type": "choice", "instructions": "Which?", "criteria": options}),
        json!("Text."),
    );
    let topics = ["lost card", "other people's bills", "tech (bugs)"];
    assert_eq!(reading.statements, topics.map(phrase::about));
    assert_eq!(
        [[-5.0, -6.0, -4.0], [-5.0, 3.0, -4.0]].map(|logits| rule.answer(&logits).class()),
        [1, 2]
    );
}

#[test]
fn bare_degrees_borrow_their_meaning_from_the_question() {
    let statements = |instructions, levels| score(instructions, levels).reading.statements;
    assert_eq!(
        statements("How urgent is this?", &["1", "2"]),
        ["This example is not urgent", "This example is very urgent"]
    );
    assert_eq!(
        statements("Rate the risk of churn", &["Low", "High"]),
        ["The risk is low", "The risk is high"]
    );
    assert_eq!(
        statements("How angry is the user?", &["Calm", "Furious"]),
        ["The user is calm", "The user is furious"]
    );
    assert_eq!(
        statements("Rate this review", &["1 star", "2 stars"]),
        ["This example is terrible", "This example is excellent"]
    );
    assert!(
        score("Where does it fall for us?", &["low", "high"]).notes[0].contains("bare degrees")
    );
}

#[test]
fn hard_forms_are_warned_of() {
    for (question, warning) in [
        ("What does the customer want?", "yes or no"),
        ("Is the amount more than $50?", "cannot count"),
        ("Is it urgent and is it polite?", "two questions"),
        ("Is this free of insults?", "absent"),
        ("Should we refund this?", "should"),
        ("Is this reply a refusal?", "polite refusals"),
        ("Is this command destructive?", "code or commands"),
        ("これは緊急ですか", "English"),
    ] {
        assert!(
            noul(question).notes.concat().contains(warning),
            "{question}"
        );
    }
    for question in [
        "Is this urgent?",
        "Is something not working?",
        "Does it ask for a discount code?",
    ] {
        assert!(noul(question).notes.is_empty(), "{question}");
    }
}

#[test]
fn a_question_about_empty_fields_is_refused() {
    let state = json!({"subject": "You are all idiots", "body": " ", "notes": [null], "policy": "Be kind."});
    let is_refused = |instructions| {
        let question = json!({"type": "noul", "instructions": instructions});
        try_recipe(question, state.clone()).is_err()
    };
    assert!(is_refused("Is `body` rude?"));
    assert!(is_refused("Is `body` or `notes` rude, given `policy`?"));
    assert!(is_refused("Given `body`, is the writer rude?"));
    assert!(!is_refused("Is `subject` or `body` rude?"));
    assert!(!is_refused("Is `subject` rude, given `notes`?"));
}

#[test]
fn yes_and_no_are_read_as_a_noul() {
    let Recipe {
        reading,
        rule,
        notes,
    } = choice(json!({"No": null, "YES": null}));
    assert_eq!(reading.statements, ["This example is spam"]);
    assert_eq!(rule.answer(&[1.0]).class(), 1);
    let as_noul = noul("Is it spam?").rule.answer(&[1.0]).number();
    assert!((rule.answer(&[1.0]).probabilities()[1] - as_noul).abs() < 1e-12);
    assert!(notes.is_empty());

    let three = choice(json!({"yes": null, "no": null, "unclear": null})).rule;
    assert_eq!(
        [5.0, -9.0, -2.5].map(|logit| three.answer(&[logit]).class()),
        [0, 1, 2]
    );
}

#[test]
fn unclear_is_a_catch_all_unless_it_is_a_verdict() {
    let statements = |criteria| choice(criteria).reading.statements;
    assert_eq!(
        statements(json!({"clear": null, "unclear": null})),
        ["This example is clear", "This example is unclear"]
    );
    assert_eq!(
        statements(json!({"bug": null, "unclear": "Confusing wording"})).len(),
        2
    );
    assert_eq!(
        statements(json!({"bug": null, "unclear": "Not enough detail"})).len(),
        1
    );
    assert_eq!(statements(json!({"bug": null, "unclear": null})).len(), 1);
}

proptest! {
    #[test]
    fn any_wording_gives_a_statement_for_each_outcome(
        text in "((is|does|the|this|about|how|if|check|there|user|of|text|rate|should|as|team|tag|we|`a`|`|\\?|\\.|[éİ日y])( |\\. )?){1,8}"
    ) {
        prop_assert_eq!(noul(text.as_str()).reading.statements.len(), 1);
        prop_assert_eq!(score(&text, &[&text, "1"]).reading.statements.len(), 2);
    }
}
