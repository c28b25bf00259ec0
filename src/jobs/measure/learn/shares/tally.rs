//! The sums that the shares are made from, kept as the rows go by.

use super::sample::{Choice, Sampled, Traits};
use crate::base::error::{Error, Result};
use crate::base::hash::{TextKey, text_key};
use crate::base::words;
use crate::jobs::measure::learn::model::Prediction;
use crate::jobs::measure::learn::sheet::{Categories, Labels, Row, key};
use crate::jobs::measure::learn::train::Trained;
use crate::jobs::measure::learn::{Role, Task};
use crate::question::system_one::QuestionType;
use std::collections::HashMap;

const MAX_GROUPS: usize = 50;
const QUOTATIONS: usize = 3;
const QUOTABLE_BYTES: std::ops::RangeInclusive<usize> = 25..=240;

/// The rows that have one value in the `--by` column, or all of them. Each list has a sum for each category.
pub struct Group {
    pub value: String,
    pub rows: usize,
    pub unseen: usize,
    /// Counts of rows that are labelled, or repeat a labelled text.
    pub known: Vec<f64>,
    /// Sums of the unseen rows' probabilities.
    pub predicted: Vec<f64>,
    /// Counts of their answers.
    pub answered: Vec<f64>,
}

impl Group {
    fn new(value: &str, categories: usize) -> Self {
        let zeros = vec![0.0; categories];
        Self {
            value: value.to_owned(),
            rows: 0,
            unseen: 0,
            known: zeros.clone(),
            predicted: zeros.clone(),
            answered: zeros,
        }
    }

    pub fn sum<'a>(groups: impl Iterator<Item = &'a Self>, categories: usize) -> Self {
        let mut sum = Self::new("", categories);
        for group in groups {
            sum.rows += group.rows;
            sum.unseen += group.unseen;
            add(&mut sum.known, &group.known);
            add(&mut sum.predicted, &group.predicted);
            add(&mut sum.answered, &group.answered);
        }
        sum
    }
}

fn add(sums: &mut [f64], values: &[f64]) {
    sums.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += value);
}

/// The rows of this sheet that have one labelled text.
#[derive(Default)]
struct Copies {
    labels: Vec<Vec<usize>>,
    blanks: usize,
}

pub struct Tally<'a> {
    models: &'a [(Task, Trained)],
    labels: &'a Labels,

    copies: HashMap<TextKey, Copies>,
    labelled: Vec<(TextKey, Sampled)>,
    positions: HashMap<String, usize>,
    /// For each category, its best texts so far with their merit.
    quotable: Vec<Vec<(f64, String)>>,
    pub(super) groups: Vec<Group>,
    pub(super) is_broken_down: bool,
    pub(super) choice: Choice,
}

impl<'a> Tally<'a> {
    pub fn new(
        models: &'a [(Task, Trained)],
        labels: &'a Labels,
        categories: &Categories,
        is_broken_down: bool,
    ) -> Self {
        let mut copies = HashMap::<TextKey, Copies>::new();
        for row in labels.own() {
            let classes = row
                .names
                .iter()
                .filter_map(|name| categories.class(name))
                .collect();
            copies
                .entry(text_key(&row.text))
                .or_default()
                .labels
                .push(classes);
        }
        Self {
            models,
            labels,

            copies,
            labelled: Vec::new(),
            positions: HashMap::new(),
            quotable: vec![Vec::new(); categories.names.len()],
            groups: Vec::new(),
            is_broken_down,
            choice: Choice {
                counts: vec![0.0; categories.names.len()],
                ..Choice::default()
            },
        }
    }

    /// `classes` are those of the row's label or answer, and `predictions` each model's answer if it is blank.
    pub fn add(&mut self, row: &Row, classes: &[usize], predictions: &[Prediction]) -> Result<()> {
        if row.label.is_none() && row.text.is_empty() {
            return Ok(());
        }
        let (position, key) = (self.group_of(&row.group)?, text_key(&row.text));
        let held_out = self
            .models
            .iter()
            .filter_map(|(_, model)| Some(&model.held_out.get(&key)?.prediction));
        let answers: Vec<_> = if row.label.is_some() {
            held_out.collect()
        } else {
            predictions.iter().collect()
        };
        let traits = self.traits(&answers, row);
        self.consider_quoting(row, classes, &traits);
        self.note_choice(row, &key, classes, &traits);

        let group = &mut self.groups[position];
        group.rows += 1;
        if row.label.is_some() {
            classes.iter().for_each(|class| group.known[*class] += 1.0);
            let role = self.labels.roles.of(row.line);
            let sampled = Sampled {
                role,
                group: position,
                classes: classes.to_vec(),
                traits,
                weight: 1.0,
            };
            self.labelled
                .extend((!answers.is_empty()).then_some((key, sampled)));
        } else if let Some(copies) = self.copies.get_mut(&key) {
            copies.blanks += 1;
            copies
                .labels
                .iter()
                .flatten()
                .for_each(|class| group.known[*class] += 1.0 / copies.labels.len() as f64);
        } else {
            group.unseen += 1;
            add(&mut group.predicted, &traits.probabilities);
            classes
                .iter()
                .for_each(|class| group.answered[*class] += 1.0);
        }
        Ok(())
    }

    /// Adds the row to the chosen or blank profile. Only other rows' labels are used, so the two are comparable.
    fn note_choice(&mut self, row: &Row, key: &TextKey, classes: &[usize], traits: &Traits) {
        let own = row.label.as_ref().map(|_| classes);
        let is_chosen = own.is_some() && self.labels.roles.of(row.line) == Role::Fair;
        if own.is_some() && (!is_chosen || traits.probabilities.is_empty()) {
            return;
        }
        let copies = self.copies.get(key);
        let mut others: Vec<_> = copies.iter().flat_map(|copies| &copies.labels).collect();
        if let Some(position) = others
            .iter()
            .position(|labels| Some(labels.as_slice()) == own)
        {
            others.swap_remove(position);
        }
        let mut traits = traits.clone();
        if !others.is_empty() {
            traits.similarity = 1.0;
            traits.probabilities = vec![0.0; self.quotable.len()];
            for class in others.iter().copied().flatten() {
                traits.probabilities[*class] += 1.0 / others.len() as f64;
            }
        }
        if is_chosen {
            self.choice.chosen.add(&traits);
            classes
                .iter()
                .for_each(|class| self.choice.counts[*class] += 1.0);
        } else {
            self.choice.blank.add(&traits);
        }
    }

    fn group_of(&mut self, value: &str) -> Result<usize> {
        let position = *self
            .positions
            .entry(key(value))
            .or_insert(self.groups.len());
        if position == MAX_GROUPS {
            return Err(Error::input(format!(
                "the --by column has more than {MAX_GROUPS} different values"
            ))
            .hint("name one with fewer, such as a region"));
        }
        if position == self.groups.len() {
            self.groups.push(Group::new(
                if value.is_empty() { "(blank)" } else { value },
                self.quotable.len(),
            ));
        }
        Ok(position)
    }

    /// The classes of a model that are categories: all of a choice's, and only the yes of a tag's.
    fn categories_of(task: &Task) -> std::ops::Range<usize> {
        usize::from(task.kind == QuestionType::Noul)..task.classes.len()
    }

    fn traits(&self, answers: &[&Prediction], row: &Row) -> Traits {
        let pairs = self.models.iter().zip(answers);
        let probabilities = pairs.flat_map(|((task, _), answer)| {
            Self::categories_of(task).map(|class| answer.answer.probability(class))
        });
        let similarity = answers
            .iter()
            .map(|answer| f64::from(answer.similarity))
            .fold(-1.0, f64::max);
        Traits {
            probabilities: probabilities.collect(),
            similarity,
            bytes: row.text.len().max(1),
        }
    }

    /// Keeps the best quotations, favouring a handy length, the user's own labels and a high probability.
    fn consider_quoting(&mut self, row: &Row, classes: &[usize], traits: &Traits) {
        for class in classes {
            let Some(probability) = traits.probabilities.get(*class) else {
                continue;
            };
            // A weak guess would put words in the wrong category.
            if row.label.is_none() && *probability < 0.5 {
                continue;
            }
            let merit = probability
                + 0.3 * f64::from(row.label.is_some())
                + 0.6 * f64::from(QUOTABLE_BYTES.contains(&row.text.len()));
            let best = &mut self.quotable[*class];
            if best
                .get(QUOTATIONS - 1)
                .is_some_and(|(last, _)| merit < *last)
            {
                continue;
            }
            let text = words::clip(&row.text, 300);
            if !best.iter().any(|(_, known)| key(known) == key(&text)) {
                best.push((merit, text));
                best.sort_by(|left, right| {
                    right
                        .0
                        .total_cmp(&left.0)
                        .then_with(|| left.1.cmp(&right.1))
                });
                best.truncate(QUOTATIONS);
            }
        }
    }

    pub(super) fn quotations(&self) -> Vec<Vec<String>> {
        let texts = |best: &Vec<(f64, String)>| best.iter().map(|(_, text)| text.clone()).collect();
        self.quotable.iter().map(texts).collect()
    }

    /// The labelled rows that represent unseen ones. A text labelled twice would still be seen if one were blank.
    pub(super) fn labelled(&self) -> Vec<Sampled> {
        let stand_in = |(key, row): &(TextKey, Sampled)| {
            let copies = self
                .copies
                .get(key)
                .filter(|copies| copies.labels.len() == 1)?;
            let weight = if row.role == Role::Check {
                1 + copies.blanks
            } else {
                1
            };
            Some(Sampled {
                classes: row.classes.clone(),
                traits: row.traits.clone(),
                weight: weight as f64,
                ..*row
            })
        };
        self.labelled.iter().filter_map(stand_in).collect()
    }
}
