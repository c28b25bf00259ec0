//! Restates a yes/no question. As typed, the model answers "no" to nearly any question.

use super::options::{is_catch_all, says_nothing};
use super::phrase::{
    DETERMINERS, about, after_any, after_text_noun, capitalised, embedded, from_description, is_in,
    without_pointers, words,
};
use super::topic;
use crate::question::system_one::Content;

/// The model says "entailed" only when it is sure, so even odds lie well below zero. Less so for a topic, which is
/// what it was trained on.
const CLAIM_BIAS: f64 = 2.5;
const TOPIC_BIAS: f64 = 0.5;
/// A description of "no" seldom holds even when the answer is no, so it counts for little, and from a low base.
const NO_WEIGHT: f64 = -0.25;
const NO_BASE: f64 = -4.0;
/// A longer state is seldom "about" any one thing that it says, so it is tested against literal statements.
const SHORT_STATE_WORDS: usize = 50;

const BE: &str = "is are was were am";
const DO_AND_HAVE: &str = "do does did has have had";
const MODALS: &str = "can could should would will might may must shall";
const PEOPLE: &str = "customer user caller speaker writer author sender client guest person reviewer someone \
    somebody they he she intent intention purpose goal";
const OPINIONS: &str =
    "like likes love loves enjoy enjoys hate hates dislike dislikes agree agrees approve approves";
/// Openings that only say that a question follows.
const PREAMBLES: &[&str] = &[
    "is it true that",
    "is it the case that",
    "would you say that",
    "would you say",
    "do you think that",
    "do you think",
    "true or false",
    "yes or no",
    "question",
    "please",
    "true if",
    "true when",
    "yes if",
    "whether",
];
const COMMANDS: &str =
    "determine decide check tell say judge assess detect identify evaluate flag answer return";

/// How the log-odds of a noul's statements make those of a yes.
pub struct WeightedSum {
    weights: Vec<f64>,
    bias: f64,
}

impl WeightedSum {
    pub fn of(&self, logits: &[f64]) -> f64 {
        let terms = self.weights.iter().zip(logits);
        self.bias + terms.map(|(weight, logit)| weight * logit).sum::<f64>()
    }
}

/// A statement for the question, and one for each criterion that says something.
pub fn recipe(
    question: &str,
    premise: &str,
    yes: Option<&Content>,
    no: Option<&Content>,
) -> (Vec<String>, WeightedSum) {
    let is_long = premise.split_whitespace().nth(SHORT_STATE_WORDS).is_some();
    let (statement, mut bias) = restate(question, is_long);
    let mut statements = vec![statement];
    let mut weights = vec![1.0];
    let described = |side: Option<&Content>| {
        side.map(|side| from_description(side))
            .filter(|side| !says_nothing(side))
    };
    if let Some(yes) = described(yes) {
        statements.push(about(&yes));
        weights = vec![0.5, 0.5];
        bias = (bias + CLAIM_BIAS) / 2.0;
    }
    if let Some(no) = described(no).filter(|no| !is_catch_all(no)) {
        statements.push(about(&no));
        weights.push(NO_WEIGHT);
        bias -= NO_WEIGHT * NO_BASE;
    }
    (statements, WeightedSum { weights, bias })
}

pub fn is_auxiliary(word: &str) -> bool {
    [BE, DO_AND_HAVE, MODALS]
        .iter()
        .any(|list| is_in(word, list))
}

/// A statement that holds when the answer is yes, and the bias that suits its form.
fn restate(question: &str, literally: bool) -> (String, f64) {
    let all: Vec<_> = without_pointers(&words(question))
        .into_iter()
        .map(affirmative)
        .collect();
    let (auxiliary, clause) = match without_preamble(&all) {
        [first, rest @ ..] if is_auxiliary(first) && !rest.is_empty() => {
            (Some(first.to_lowercase()), rest)
        }
        clause => (None, clause),
    };
    let auxiliary = auxiliary.as_deref();
    let (of_text, of_person) = (after_text(auxiliary, clause), after_person(clause));
    let said = of_text
        .or(of_person)
        .or(after_any(clause, &["there"]))
        .unwrap_or(clause);
    if let Some(topic) = topic::named(said).or_else(|| topic::implied(without_preamble(&all))) {
        let in_passing = of_person.is_some() || said.iter().any(|word| word.starts_with("mention"));
        let topic = topic.join(" ");
        return (
            if literally && in_passing {
                capitalised(&format!("{topic} is mentioned"))
            } else {
                about(&topic)
            },
            TOPIC_BIAS,
        );
    }
    let is_modal = auxiliary.is_some_and(|auxiliary| is_in(auxiliary, MODALS));
    let our_action =
        after_any(clause, &["we", "i"]).filter(|action| is_modal && !action.is_empty());
    // What somebody wants or does is best read as a topic, grammar notwithstanding. What they can do, or think, is not.
    let is_deed = of_person
        .is_some_and(|rest| !is_modal && !rest.first().is_some_and(|verb| is_in(verb, OPINIONS)));
    let is_fragment = auxiliary.is_none()
        && !clause
            .first()
            .is_some_and(|first| is_in(first, DETERMINERS));
    let statement = match (our_action, of_text, auxiliary) {
        (Some(action), ..) => about(&action.join(" ")),
        (_, Some(rest), _) if of_person.is_none() => {
            format!("This example {}", predicate(auxiliary, rest))
        }
        _ if is_fragment || (!literally && (is_deed || is_vague(clause))) => {
            about(&embedded(&clause.join(" ")))
        }
        (.., Some(auxiliary)) => declarative(auxiliary, clause),
        (.., None) => capitalised(&clause.join(" ")),
    };
    (statement, CLAIM_BIAS)
}

fn affirmative(word: &str) -> &str {
    match word {
        "anything" => "something",
        "anyone" | "anybody" => "someone",
        _ => word,
    }
}

fn without_preamble<'a, 'w>(mut words: &'a [&'w str]) -> &'a [&'w str] {
    loop {
        let after_command = || {
            let conjunction = words
                .iter()
                .take(4)
                .position(|word| is_in(word, "if whether"))?;
            is_in(words[0], COMMANDS).then(|| &words[conjunction + 1..])
        };
        match after_any(words, PREAMBLES).or_else(after_command) {
            Some(rest) if rest.len() > 1 && !is_in(rest[0], "about") => words = rest,
            _ => return words,
        }
    }
}

/// What follows a subject that stands for the state.
fn after_text<'a, 'w>(auxiliary: Option<&str>, clause: &'a [&'w str]) -> Option<&'a [&'w str]> {
    // In "does this request a refund", what looks like a noun is the verb.
    let lacks_verb = |next: &str| auxiliary == Some("does") && is_in(next, DETERMINERS);
    let after_noun =
        after_text_noun(clause).filter(|rest| rest.first().is_some_and(|next| !lacks_verb(next)));
    // In "is this error about the database", "this" is no subject.
    let is_noun_phrase = |rest: &[&str]| match rest {
        [noun, link, ..] => {
            auxiliary == Some("is")
                && is_in(link, "about")
                && !noun.ends_with("ing")
                && !noun.ends_with("ly")
                && !is_in(noun, "not")
        }
        _ => false,
    };
    after_noun.or_else(|| {
        after_any(clause, &["this", "it"]).filter(|rest| !rest.is_empty() && !is_noun_phrase(rest))
    })
}

fn after_person<'a, 'w>(clause: &'a [&'w str]) -> Option<&'a [&'w str]> {
    match clause {
        [the, person, rest @ ..] if is_in(the, DETERMINERS) && is_in(person, PEOPLE) => Some(rest),
        [person, rest @ ..] if is_in(person, PEOPLE) => Some(rest),
        _ => None,
    }
}

fn is_vague(clause: &[&str]) -> bool {
    clause
        .first()
        .is_some_and(|subject| is_in(subject, "there something"))
}

/// What a question says of its subject, with the auxiliary back in its place.
fn predicate(auxiliary: Option<&str>, rest: &[&str]) -> String {
    match (auxiliary, rest) {
        (Some("does"), [verb, rest @ ..]) if !verb.ends_with("ly") && !is_in(verb, "not") => {
            [&[third_person(verb).as_str()], rest].concat().join(" ")
        }
        (None | Some("do"), _) => rest.join(" "),
        (Some(auxiliary), _) => format!("{auxiliary} {}", rest.join(" ")),
    }
}

fn third_person(verb: &str) -> String {
    match verb.strip_suffix('y') {
        _ if verb == "have" => "has".into(),
        _ if !verb.ends_with(char::is_alphabetic) => verb.into(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "sh", "ch", "x", "o"]
            .iter()
            .any(|ending| verb.ends_with(ending)) =>
        {
            format!("{verb}es")
        }
        _ => format!("{verb}s"),
    }
}

/// The clause with the auxiliary after its subject. Where the subject's end is unclear the auxiliary is dropped,
/// which the model minds less than one in the wrong place.
fn declarative(auxiliary: &str, clause: &[&str]) -> String {
    let shortest = if is_in(clause[0], DETERMINERS) { 2 } else { 1 };
    let opens_predicate = |word: &&str| {
        is_in(word, "a an the not about be been being still already") || word.ends_with("ed")
    };
    let follows_preposition =
        |length: usize| is_in(clause[length - 1], "of in on at for from with to by");
    let subject_length = match clause
        .iter()
        .skip(shortest)
        .take(3)
        .position(opens_predicate)
    {
        _ if clause.len() == shortest + 1
            || is_in(clause[0], "you there something")
            || after_person(clause).is_some() =>
        {
            Some(shortest)
        }
        Some(extra)
            if extra == 0
                || !(is_in(auxiliary, "do does did") || follows_preposition(shortest + extra)) =>
        {
            Some(shortest + extra)
        }
        _ => None,
    };
    capitalised(
        &match subject_length.and_then(|length| clause.split_at_checked(length)) {
            Some((subject, rest)) => {
                format!("{} {}", subject.join(" "), predicate(Some(auxiliary), rest))
            }
            _ => clause.join(" "),
        },
    )
}
