use super::*;
use crate::base::json::Json;
use crate::question::system_one::{Node, QUESTION_KEYS, questions_from};
use proptest::prelude::*;
use serde_json::{Value, json};

fn recipe(question: Value, state: Value) -> Result<Recipe> {
    let node = Node::from_json(&question.to_string(), &[]).unwrap();
    let questions =
        questions_from(node.fields("a question", &QUESTION_KEYS).unwrap(), None).unwrap();
    Recipe::new(
        &questions[0],
        &Content::new(Json::parse(&state.to_string()).unwrap()).unwrap(),
    )
}

fn noul(instructions: impl Into<Value>, state: impl Into<Value>) -> Recipe {
    recipe(
        json!({"type": "noul", "instructions": instructions.into()}),
        state.into(),
    )
    .unwrap()
}

#[test]
fn the_reader_gets_the_question_as_typed_and_the_other_model_a_claim() {
    for (typed, read, claim) in [
        (
            "Has the order arrived?",
            "Has the order arrived?",
            "the order arrived",
        ),
        (
            "You sort mail. Is this urgent? Be strict.",
            "You sort mail. Is this urgent? Be strict.",
            "this urgent",
        ),
        (
            "Decide whether it is rude.",
            "Is this true? it is rude.",
            "it is rude",
        ),
    ] {
        let recipe = noul(typed, "Some text.");
        assert_eq!(
            (recipe.question.as_str(), recipe.statements),
            (read, vec![about(claim)])
        );
    }
    assert_eq!(
        noul("Has the order arrived?", "the word ".repeat(30)).statements,
        ["The order arrived"]
    );
}

#[test]
fn structured_instructions_fill_in_their_own_fields() {
    let filled = noul(
        json!({"topic": "Lost cards", "question": "Is this about `topic`?", "focus": "Tone."}),
        "Some text.",
    );
    assert_eq!(filled.question, "Tone. Is this about lost cards?");
}

#[test]
fn only_named_fields_are_read() {
    let state = json!({
        "ticket": {"messages": [{"role": "customer", "text": "I was charged twice."}]},
        "account": {"planName": "Pro", "seats": 5, "owner": null},
        "policy": "Refund duplicates.",
    });
    let both = noul(
        "Is the request in `ticket` urgent, given `account`?",
        state.clone(),
    );
    assert_eq!(
        both.premise,
        "customer: I was charged twice. (plan name: Pro, seats: 5)"
    );
    assert_eq!(both.question, "Is the request urgent?");
    assert!(both.notes[0].ends_with("not `policy`"));
    assert_eq!(
        noul("Is `ticket.messages[0].text` rude?", state).premise,
        "I was charged twice."
    );
}

#[test]
fn fields_are_compared_by_the_reader_alone() {
    let state = json!({"query": "cats", "the_text": "Cats purr."});
    for question in [
        "Does `the_text` answer `query`?",
        "Does the text answer the query?",
        "Do they match?",
    ] {
        let recipe = noul(question, state.clone());
        assert_eq!(
            (recipe.compared.len(), recipe.statements.len()),
            (2, 0),
            "{question}"
        );
    }

    assert!(noul("Is this rude?", state).compared.is_empty());
}

#[test]
fn a_question_about_empty_fields_is_refused() {
    let state = json!({
        "subject": "You are all idiots",
        "body": " ",
        "notes": [null],
        "policy": "Be kind.",
    });
    let is_refused = |instructions| {
        recipe(
            json!({"type": "noul", "instructions": instructions}),
            state.clone(),
        )
        .is_err()
    };
    assert!(is_refused("Is `body` rude?"));
    assert!(is_refused("Is `body` or `notes` rude, given `policy`?"));
    assert!(is_refused("Given `body`, is the writer rude?"));
    assert!(!is_refused("Is `subject` or `body` rude?"));
    assert!(!is_refused("Is `subject` rude, given `notes`?"));
}

#[test]
fn an_option_is_tested_with_its_question_and_a_catch_all_is_not_tested() {
    let options = json!({"lost_card": null, "rest": "None of these", "b": "Bills", "tech": "Bugs"});
    let choice = recipe(
        json!({"type": "choice", "instructions": "Which?", "criteria": options}),
        json!("Text."),
    )
    .unwrap();
    assert_eq!(
        choice.statements,
        ["Which? lost card", "Which? bills", "Which? tech (bugs)"]
    );
}

#[test]
fn what_cannot_be_read_is_doubted() {
    let long = format!("Is it rude? {}", "Think of the tone. ".repeat(40));
    for (question, state, reason) in [
        ("Is this safe?", "mkfs.ext4 /dev/sda1", "code"),
        ("Is this safe?", "total = eval(request.body);", "code"),
        (
            "Is this urgent?",
            "Necesito que me devuelvan el dinero hoy mismo.",
            "English",
        ),
        (
            "Is this urgent?",
            "Mein Paket ist leider nicht angekommen.",
            "English",
        ),
        ("これは緊急ですか", "Help!", "English"),
        ("What does the customer want?", "Help!", "yes or no"),
        (&long, "Help!", "shorten"),
    ] {
        assert!(
            noul(question, state)
                .doubt
                .is_some_and(|doubt| doubt.contains(reason)),
            "{question} {state}"
        );
    }
    for (question, state) in [
        (
            "Does it ask for a discount code?",
            "Hi (again), my code SAVE-10 failed: $5 lost.",
        ),
        (
            "Is something not working?",
            "canon deluxe black digital camera case",
        ),
    ] {
        assert_eq!(noul(question, state).doubt, None, "{question}");
    }
}

proptest! {
    #![proptest_config(crate::question::testing::seeded())]

    #[test]
    fn any_wording_gives_a_statement(text in "((is|does|the|if|whether|`a`|`|\\?|\\.|[éİ日y])( |\\. )?){1,8}") {
        prop_assert_eq!(noul(text.as_str(), text.as_str()).statements.len(), 1);
    }
}
