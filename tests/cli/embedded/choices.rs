//! Choices, where the encoder decides what the judge reads.

use super::*;

const TEAMS: [&str; 3] = ["billing", "software crashes", "other"];

fn choose(question: &str, options: &[&str], state: &str) -> Value {
    let mut arguments = vec!["choice", "--local", question];
    for option in options {
        arguments.extend(["--option", option]);
    }
    with_model().pipe(state, &arguments).exits(0).json()
}

fn tokens(answer: &Value) -> u64 {
    answer["usage"]["input_tokens"].as_u64().unwrap()
}

#[test]
#[ignore = "needs the embedded model"]
fn many_options_cost_little_more_than_five_and_each_has_a_probability() {
    let options = "cooking football astronomy taxes gardening dentistry chess plumbing poetry sailing \
        elections jazz knitting volcanoes insurance dogs trains weddings medicine architecture other";
    let options: Vec<_> = options.split_whitespace().collect();
    let state = "The pipe under my sink is leaking.";
    let answer = choose("Topic?", &options, state);
    assert_eq!(answer["choice"], "plumbing");
    assert!(tokens(&answer) < 2 * tokens(&choose("Topic?", &options[..5], state)));

    let probabilities = answer["probabilities"].as_object().unwrap();
    let total: f64 = probabilities
        .values()
        .map(|value| value.as_f64().unwrap())
        .sum();
    assert_eq!(probabilities.len(), options.len());
    assert!((total - 1.0).abs() < 0.002, "{answer}");
    assert_eq!(
        choose("Topic?", &options, "My laptop will not boot.")["choice"],
        "other"
    );
}

#[test]
#[ignore = "needs the embedded model"]
fn a_fact_deep_in_a_long_text_decides_a_choice() {
    let minutes = padding(1500);
    let state = format!("{minutes} I was charged twice on my last invoice. {minutes}");
    let answer = choose("Which team?", &TEAMS, &state);
    assert_eq!(answer["choice"], "billing");
    assert!(tokens(&answer) < 2000, "{answer}");
    assert_eq!(choose("Which team?", &TEAMS, &minutes)["choice"], "other");
}

#[test]
#[ignore = "needs the embedded model"]
fn a_reply_outweighs_the_history_that_it_quotes() {
    let history =
        "On Friday, Ann wrote:\n> Your invoice was charged twice, so we have refunded it.";
    let team =
        |reply| choose("Which team?", &TEAMS, &format!("{reply}\n\n{history}"))["choice"].take();
    assert_eq!(
        team("Now the program crashes at start."),
        "software crashes"
    );
    let vague =
        choose("Which team?", &TEAMS, &format!("Any news?\n\n{history}"))["probabilities"].take();
    assert!(
        vague["billing"].as_f64() > vague["software crashes"].as_f64(),
        "{vague}"
    );
}

#[test]
#[ignore = "needs the embedded model"]
fn yes_and_no_answer_the_question() {
    let answer = |state| {
        choose("Does the customer ask for a refund?", &["yes", "no"], state)["choice"].take()
    };
    assert_eq!(answer("Give me my money back."), "yes");
    assert_eq!(answer("When do you open?"), "no");
}

#[test]
#[ignore = "needs the embedded model"]
fn a_choice_depends_on_its_question() {
    let animal = |question| {
        choose(question, &["cats", "dogs"], "I love cats and hate dogs.")["choice"].take()
    };
    assert_eq!(animal("Which animal does the writer hate?"), "dogs");
    assert_eq!(animal("Which animal does the writer love?"), "cats");
}
