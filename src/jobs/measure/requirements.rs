//! `--require`: conditions on the figures of a report.

use crate::base::error::Result;
use crate::question::gate::{Expression, Figure, Vocabulary};
use crate::question::system_one::Question;

/// A figure's name and range, and how to find it in one question's report.
pub type Named<R> = (&'static str, (f64, f64), fn(&R) -> Option<f64>);

/// What one question's report offers.
pub trait Figures: Sized + 'static {
    /// The figures of a report on `question`, in the order of [`Self::values`].
    fn names(question: &Question) -> Vec<Figure>;

    fn values(&self) -> Vec<Option<f64>>;
}

pub fn names_of<R>(table: &[Named<R>]) -> impl Iterator<Item = Figure> {
    table.iter().map(|(name, range, _)| Figure {
        group: None,
        name,
        class: None,
        range: *range,
    })
}

/// A requirement that does not hold, with the figures that it saw.
pub struct Missed {
    pub requirement: String,
    pub seen: Vec<String>,
}

pub struct Requirements(Vec<Expression>);

impl Requirements {
    /// They can name `ID.figure` for each question, and the bare figures if there is only one.
    pub fn parse<R: Figures>(texts: &[String], questions: &[&Question]) -> Result<Self> {
        let mut figures = Vec::new();
        for question in questions {
            let group = Some(question.id().to_owned());
            figures.extend(R::names(question).into_iter().map(|figure| Figure {
                group: group.clone(),
                ..figure
            }));
        }
        if let [only] = questions {
            figures.extend(R::names(only));
        }
        let vocabulary = Vocabulary::of_figures(figures);
        let parse = |text: &String| {
            Expression::parse(text, &vocabulary)
                .map_err(|mistake| mistake.within("--require", text))
        };
        texts.iter().map(parse).collect::<Result<_>>().map(Self)
    }

    /// The requirements that fail. One on an undefined figure fails too.
    pub fn missed<R: Figures>(&self, reports: &[(String, R)]) -> Vec<Missed> {
        let groups = reports
            .iter()
            .chain(reports.first().filter(|_| reports.len() == 1));
        let values = groups.flat_map(|(_, report)| report.values());
        let values: Vec<_> = values.map(|value| value.unwrap_or(f64::NAN)).collect();
        let missed = |requirement: &Expression| {
            let checks = requirement.checks(&values, 3).into_iter();
            Missed {
                requirement: requirement.text().to_owned(),
                seen: checks
                    .map(|check| check.seen.replace("NaN", "no such figure"))
                    .collect(),
            }
        };
        self.0
            .iter()
            .filter(|each| !each.holds(&values))
            .map(missed)
            .collect()
    }
}

/// Merges a run's fields with each question's. A single question's are also at the top level.
pub fn as_json<R: serde::Serialize>(
    run: serde_json::Value,
    reports: &[(String, R)],
) -> serde_json::Value {
    let mut fields = match reports {
        [(_, only)] => serde_json::json!(only),
        _ => serde_json::json!({}),
    };
    for (name, value) in run.as_object().into_iter().flatten() {
        fields[name] = value.clone();
    }
    let by_id = reports
        .iter()
        .map(|(id, report)| (id.clone(), serde_json::json!(report)));
    fields["questions"] = by_id.collect::<serde_json::Map<_, _>>().into();
    fields
}
