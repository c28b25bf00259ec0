//! The figures of a comparison. A record that either side failed on counts for neither.

use super::side::{Counterpart, Open};
use super::{Data, Pair};
use crate::base::statistics::share;
use crate::engine::{Judgment, spending};
use crate::jobs::measure::calibrate::{Case, Goal, QuestionReport, one_for_each_text};
use crate::jobs::measure::labels::Labelled;
use crate::jobs::measure::paired::{Paired, Winner};
use crate::jobs::measure::requirements::{Figures, Named, as_json, names_of};
use crate::question::gate::Figure;
use crate::question::system_one::Question;
use serde::Serialize;
use serde_json::json;
use std::collections::{BTreeSet, HashSet};

/// For the `precision` and `coverage` that `--require` can name.
const GOAL: Goal = Goal {
    precision: 0.9,
    seed: 1,
};

/// What `--require` can name, beside the second side's figures as `calibrate` has them.
const FIGURES: [Named<QuestionComparison>; 8] = [
    ("changed", (0.0, 1e12), |own| Some(own.changed as f64)),
    ("fixed", (0.0, 1e12), |own| {
        Some(own.paired.as_ref()?.fixed as f64)
    }),
    ("broken", (0.0, 1e12), |own| {
        Some(own.paired.as_ref()?.broken as f64)
    }),
    ("p_value", (0.0, 1.0), |own| {
        Some(own.paired.as_ref()?.p_value)
    }),
    ("difference", (-1.0, 1.0), |own| {
        Some(own.paired.as_ref()?.difference)
    }),
    ("difference_low", (-1.0, 1.0), |own| {
        Some(own.paired.as_ref()?.difference_interval[0])
    }),
    ("difference_high", (-1.0, 1.0), |own| {
        Some(own.paired.as_ref()?.difference_interval[1])
    }),
    ("first_accuracy", (0.0, 1.0), |own| own.reports[0].accuracy),
];

pub struct Comparison {
    pub sides: [SideFigures; 2],
    /// Records that both sides answered.
    pub records: usize,
    pub unanswered: usize,
    pub(super) questions: Vec<(String, QuestionComparison)>,
}

#[derive(Serialize)]
pub struct SideFigures {
    pub name: String,
    pub provider: &'static str,
    pub model: String,
    /// Set only if exactly one question is labelled.
    pub accuracy: Option<f64>,
    /// The share of records that neither the gate nor the model was unsure of.
    pub decided: Option<f64>,
    pub input_tokens: u64,
    /// In US dollars, had none of its answers been cached.
    pub cost: Option<f64>,
    /// The median.
    pub latency_ms: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct QuestionComparison {
    #[serde(flatten)]
    pub paired: Option<Paired>,
    /// Records whose answers differ, whether or not either is right.
    pub changed: usize,
    pub accuracy: [Option<f64>; 2],
    pub by_class: Vec<ClassChange>,
    pub rows: Vec<Change>,
    #[serde(skip)]
    pub reports: [QuestionReport; 2],
}

#[derive(Serialize)]
pub(super) struct ClassChange {
    pub class: String,
    pub labelled: usize,
    /// The recall of each side.
    pub first: Option<f64>,
    pub second: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct Change {
    pub line: u64,
    pub label: Option<String>,
    pub first: String,
    pub second: String,
    /// `fixed`, `broken`, or `changed` if neither answer is known to be right.
    pub change: &'static str,
    pub text: String,
    #[serde(skip)]
    position: usize,
}

/// A record's place in the data, with both of its judgments.
type Answered<'a> = (usize, &'a Pair, [&'a Judgment; 2]);

impl Comparison {
    pub(super) fn new(
        data: &Data,
        answers: &[Vec<Option<Judgment>>; 2],
        sides: &[Open; 2],
        has_labels: bool,
    ) -> Self {
        let answered: Vec<Answered> = (0..data.pairs.len())
            .filter_map(|position| {
                let [first, second] = answers.each_ref().map(|side| side.get(position)?.as_ref());
                Some((position, &data.pairs[position], [first?, second?]))
            })
            .collect();
        let compare = |(label, counterpart): (usize, &Counterpart)| {
            let id = counterpart.questions[1].id().to_owned();
            (
                id,
                QuestionComparison::new(counterpart, has_labels.then_some(label), &answered),
            )
        };
        let questions: Vec<_> = data.counterparts.iter().enumerate().map(compare).collect();
        let figures = |side: usize| {
            let judgments: Vec<_> = answered
                .iter()
                .map(|(.., judgments)| judgments[side])
                .collect();
            let accuracy = questions[0].1.accuracy[side].filter(|_| questions.len() == 1);
            SideFigures::new(&sides[side], &judgments, accuracy)
        };
        Self {
            sides: [0, 1].map(figures),
            records: answered.len(),
            unanswered: data.unreadable + data.pairs.len() - answered.len(),
            questions,
        }
    }

    /// Whether the second side is shown to be worse on some question.
    pub fn is_worse(&self) -> bool {
        let mut verdicts = self
            .questions
            .iter()
            .flat_map(|(_, question)| &question.paired);
        verdicts.any(|paired| paired.verdict == Winner::Worse)
    }

    /// The positions of the records on which some answer differs.
    pub(super) fn disagreements(&self) -> impl Iterator<Item = usize> {
        let changes = self
            .questions
            .iter()
            .flat_map(|(_, question)| &question.rows);
        changes
            .map(|change| change.position)
            .collect::<BTreeSet<_>>()
            .into_iter()
    }
}

impl Serialize for Comparison {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [first, second] = &self.sides;
        let run = json!({
            "records": self.records,
            "unanswered": self.unanswered,
            "first": first,
            "second": second,
        });
        as_json(run, &self.questions).serialize(serializer)
    }
}

impl SideFigures {
    fn new(open: &Open, judgments: &[&Judgment], accuracy: Option<f64>) -> Self {
        let usages = || judgments.iter().map(|judgment| judgment.reply.usage);
        let input_tokens = usages()
            .filter_map(|usage| usage.input_tokens)
            .fold(0, u64::saturating_add);
        let stated_cost = usages().map(|usage| usage.cost).sum::<Option<f64>>();
        let mut latencies: Vec<_> = judgments
            .iter()
            .filter_map(|judgment| judgment.reply.latency)
            .collect();
        latencies.sort_unstable();
        let decided = judgments
            .iter()
            .filter(|judgment| !judgment.is_unsure())
            .count();
        Self {
            name: open.side.name.clone(),
            provider: open.session.profile().provider,
            model: open.session.spending().tally.models.join(" and "),
            accuracy,
            decided: share(decided, judgments.len()),
            input_tokens,
            cost: stated_cost.or(spending::cost(open.session.profile().price, input_tokens)),
            latency_ms: latencies
                .get(latencies.len() / 2)
                .map(|median| median.as_micros() as f64 / 1e3),
        }
    }
}

impl QuestionComparison {
    /// `label` is the position of its label in each record.
    fn new(counterpart: &Counterpart, label: Option<usize>, answered: &[Answered]) -> Self {
        let label_of = |record: &Labelled| Some(record.labels.get(label?)?.as_ref()?.class);
        let cases = [0, 1].map(|side| cases(counterpart, side, label, answered));
        // A repeat is no new evidence, so both sides count the same one record of each text.
        let distinct: HashSet<_> = one_for_each_text(&cases[0])
            .iter()
            .map(|case| std::ptr::from_ref(case.record))
            .collect();
        let pairs = cases[0]
            .iter()
            .zip(&cases[1])
            .filter(|(first, _)| distinct.contains(&std::ptr::from_ref(first.record)));
        let (first, second): (Vec<_>, Vec<_>) =
            pairs.map(|(first, second)| (*first, *second)).unzip();
        let outcomes = first
            .iter()
            .zip(&second)
            .map(|(first, second)| [first.is_right(), second.is_right()]);
        let paired = label.map(|_| Paired::of(outcomes));
        let reports = [(0, &first), (1, &second)]
            .map(|(side, cases)| QuestionReport::new(&counterpart.questions[side], cases, 0, GOAL));

        let classes = counterpart.questions.each_ref().map(Question::classes);
        let change = |(position, pair, judgments): &Answered| {
            let [first, second] = [0, 1]
                .map(|side| judgments[side].reply.answers[counterpart.positions[side]].class());
            let truth = label_of(&pair.first);
            (counterpart.second_class(first) != Some(second)).then(|| Change {
                line: pair.first.line,
                label: truth.map(|class| classes[0][class].clone()),
                first: classes[0][first].clone(),
                second: classes[1][second].clone(),
                change: match (truth == Some(first), label_of(&pair.second) == Some(second)) {
                    (true, _) => "broken",
                    (_, true) => "fixed",
                    _ => "changed",
                },
                text: pair.first.excerpt.clone(),
                position: *position,
            })
        };
        let rows: Vec<_> = answered.iter().filter_map(change).collect();
        let by_class = reports[0]
            .by_class
            .iter()
            .enumerate()
            .filter(|(_, own)| own.labelled > 0)
            .map(|(class, own)| ClassChange {
                class: classes[0][class].clone(),
                labelled: own.labelled,
                first: own.recall,
                second: counterpart
                    .second_class(class)
                    .and_then(|class| reports[1].by_class[class].recall),
            });
        Self {
            paired,
            changed: rows.len(),
            accuracy: reports.each_ref().map(|report| report.accuracy),
            by_class: by_class.collect(),
            rows,
            reports,
        }
    }
}

/// One side's answers to the records that have this label.
fn cases<'a>(
    counterpart: &Counterpart,
    side: usize,
    label: Option<usize>,
    answered: &[Answered<'a>],
) -> Vec<Case<'a>> {
    let case = |(_, pair, judgments): &Answered<'a>| {
        let record = [&pair.first, &pair.second][side];
        Some(Case {
            record,
            answer: judgments[side]
                .reply
                .answers
                .get(counterpart.positions[side])?,
            label: record.labels.get(label?)?.as_ref()?.class,
            baseline: &[],
        })
    };
    answered.iter().filter_map(case).collect()
}

impl Figures for QuestionComparison {
    fn names(question: &Question) -> Vec<Figure> {
        names_of(&FIGURES)
            .chain(QuestionReport::names(question))
            .collect()
    }

    fn values(&self) -> Vec<Option<f64>> {
        FIGURES
            .iter()
            .map(|(_, _, figure)| figure(self))
            .chain(self.reports[1].values())
            .collect()
    }
}
