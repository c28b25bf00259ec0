//! `--interactive`: asks for one label at a time.
//!
//! Typical rows come first, then doubtful ones, with every third drawn at random to measure precision. Once answers
//! stop changing the guesses, only random rows are asked.

use super::answers::{Answer, Answers};
use crate::base::error::Result;
use crate::base::json::Json;
use crate::jobs::measure::learn::sheet::{Chooser, Columns, Labels};
use crate::jobs::measure::learn::task::ENOUGH_CHECKS;
use crate::jobs::measure::learn::{Pool, Role};

const RANDOM_EVERY: usize = 3;
/// The guesses have settled if this many answers changed no more than this share of them.
const SETTLING_ANSWERS: usize = 20;
const SETTLED_SHARE: f64 = 0.03;

pub struct Question<'a> {
    pub text: &'a str,
    pub guess: Option<&'a str>,
    pub categories: Vec<&'a str>,
    pub has_tags: bool,
    /// How many labels there are.
    pub labels: usize,
    pub advice: Advice,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    /// About this many more labels are needed.
    GoOn(usize),
    /// The guesses have settled, and this many random rows remain.
    OnlyChecks(usize),
    Stop,
}

pub enum Reply {
    Label(String),
    Skip,
    Undo,
    Stop,
}

/// The person at the terminal.
pub trait Person {
    fn ask(&mut self, question: &Question) -> Result<Reply>;
}

/// The state at one question, kept for undo.
#[derive(Clone)]
struct Turn {
    chooser: Chooser,
    row: usize,
    role: Role,
    labels: usize,
    checks: usize,
    is_settled: bool,
}

pub fn run(
    person: &mut dyn Person,
    mut chooser: Chooser,
    pool: &Pool,
    labels: &Labels,
    columns: &Columns,
    answers: &mut Answers,
) -> Result<()> {
    for row in (0..pool.texts.len()).filter(|row| answers.has(pool.texts[*row])) {
        chooser.set_aside(row);
    }
    let start = Turn {
        chooser,
        row: 0,
        role: Role::Picked,
        labels: labels.labelled.len() - labels.codes,
        checks: labels.roles.checked,
        is_settled: false,
    };
    let mut past: Vec<Turn> = Vec::new();
    let mut current = start.next(&past, pool);
    while let Some(turn) = current.take() {
        let (text, categories) = (pool.texts[turn.row], turn.chooser.categories());
        let guess = turn
            .chooser
            .guess(turn.row)
            .map(|category| categories[category]);
        let question = Question {
            text,
            guess,
            categories,
            has_tags: columns.has_tags,
            labels: turn.labels,
            advice: turn.advice(),
        };
        let label = match person.ask(&question)? {
            Reply::Stop => break,
            Reply::Undo => {
                let earlier = past.pop().unwrap_or(turn);
                answers.save(pool.texts[earlier.row], None)?;
                current = Some(earlier);
                continue;
            }
            Reply::Skip => None,
            Reply::Label(typed) if columns.has_tags => columns.labels(&Json::text(&typed))?,
            Reply::Label(typed) => Some(vec![typed]),
        };
        let mut after = turn.clone();
        if let Some(names) = &label {
            after.chooser.learn(&[(&pool.readings[turn.row], names)]);
            after.labels += 1;
            after.checks += usize::from(turn.role == Role::Check);
        }
        answers.save(
            text,
            Some(Answer {
                label,
                role: turn.role,
            }),
        )?;
        past.push(turn);
        current = after.next(&past, pool);
    }
    Ok(())
}

impl Turn {
    /// The next turn, or `None` if no rows are left.
    fn next(mut self, past: &[Self], pool: &Pool) -> Option<Self> {
        if let Some(earlier) = past
            .iter()
            .rfind(|turn| turn.labels + SETTLING_ANSWERS <= self.labels)
        {
            let rows = pool.texts.len();
            let changed = (0..rows)
                .filter(|row| earlier.chooser.guess(*row) != self.chooser.guess(*row))
                .count();
            self.is_settled = changed as f64 <= SETTLED_SHARE * rows as f64;
        }
        let is_due = self.is_settled || past.len().is_multiple_of(RANDOM_EVERY);
        (self.row, self.role) =
            if is_due && self.checks < ENOUGH_CHECKS && !self.chooser.wants_typical() {
                (self.chooser.draw()?, Role::Check)
            } else {
                (self.chooser.choose(1).pop()?, Role::Picked)
            };
        Some(self)
    }

    fn advice(&self) -> Advice {
        match (self.is_settled, ENOUGH_CHECKS.saturating_sub(self.checks)) {
            (true, 0) => Advice::Stop,
            (true, left) => Advice::OnlyChecks(left),
            (false, left) => Advice::GoOn(left + 2 * SETTLING_ANSWERS),
        }
    }
}
