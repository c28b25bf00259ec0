//! About how long a request would take on this machine, found without the model's files.

use super::blend::Rule;
use super::passages;
use super::plan::MARKER_TOKENS;
use super::planner::{self, OPENING_TOKENS, WHOLE_TEXT_TOKENS};
use super::recipe::Recipe;
use super::variant::Variant;
use crate::models::network::MAX_TOKENS;
use crate::models::registry;

/// A whole network takes about this many times as long as its matrix products alone.
const OVERHEAD: f64 = 1.35;

/// `rate` is the multiplications a second that this machine makes.
pub fn seconds(variant: Variant, recipes: &[Recipe], rate: f64) -> f64 {
    let mut multiplications = 0;
    for recipe in recipes {
        let (judged, encoded) = tokens_read(recipe);
        let read = tokens(&recipe.premise).min(MAX_TOKENS) + tokens(&recipe.question);
        multiplications += read as u64 * variant.weights.weights_per_token;
        multiplications += judged as u64 * registry::ENTAILMENT.weights_per_token;
        multiplications += encoded as u64 * registry::ENCODER.weights_per_token;
    }
    OVERHEAD * multiplications as f64 / rate
}

/// The tokens that the entailment model would read, and those that the encoder would.
fn tokens_read(recipe: &Recipe) -> (usize, usize) {
    let statements = &recipe.statements;
    let premise = tokens(&recipe.premise);
    let all_statements: usize = statements.iter().map(|statement| tokens(statement)).sum();
    let statement = all_statements / statements.len().max(1) + MARKER_TOKENS;
    let passage = passages::PASSAGE_TOKENS + statement;
    let passage_count = passages::expected_count(premise);

    if !matches!(recipe.rule, Rule::Choice { .. }) {
        let whole = premise + statement;
        let reading = if whole <= MAX_TOKENS {
            whole
        } else {
            passage_count * passage
        };
        return (statements.len() * reading, 0);
    }
    let options = planner::options_read(statements.len());
    if premise > WHOLE_TEXT_TOKENS {
        // The one sentence that is read alone comes to about half a passage.
        let passages = planner::passages_read(passage_count) * passage + passage / 2;
        let reading = OPENING_TOKENS + statement + passages;
        return (options * reading, passage_count * passages::PASSAGE_TOKENS);
    }
    let reading = options * (premise + statement);
    match options < statements.len() {
        true => (reading, premise),
        // Each option is read in two wordings.
        false => (2 * reading, 0),
    }
}

/// A token for each word and each mark, and more for a word too long to be a common one.
fn tokens(text: &str) -> usize {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let in_words: usize = words.map(|word| word.len().div_ceil(10)).sum();
    in_words + text.chars().filter(char::is_ascii_punctuation).count()
}
