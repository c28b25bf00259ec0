//! Which answers kept a gate from passing.

use super::expression::{Condition, Number};
use super::{Expression, Gate, values_of};
use crate::question::system_one::Assessment;

impl Gate {
    /// The positions of the answers that count against a pass. Where the gate fails outright, answers that are merely
    /// unsure are left out.
    pub fn culprits(&self, answers: &[Assessment]) -> Vec<usize> {
        let values = values_of(answers);
        let failed = match &self.unsure {
            Some(unsure) if !unsure.holds(&values) => unsure,
            _ => &self.pass,
        };
        let mut places = Vec::new();
        failed.blame(&failed.root, true, &values, &mut places);

        owners(&places, answers)
    }
}

/// The positions of the answers that hold the values at `places`.
pub(super) fn owners(places: &[usize], answers: &[Assessment]) -> Vec<usize> {
    let mut owners = Vec::new();
    let mut start = 0;
    for (position, answer) in answers.iter().enumerate() {
        let end = start + values_of(std::slice::from_ref(answer)).len();
        if places.iter().any(|place| (start..end).contains(place)) {
            owners.push(position);
        }
        start = end;
    }
    owners
}

impl Expression {
    /// The indices of the values that it reads.
    pub(super) fn variables(&self) -> Vec<usize> {
        let mut places = Vec::new();
        for side in self.tests.iter().flat_map(|test| &test.sides) {
            variables(side, &mut places);
        }
        places
    }

    /// Collects the indices in `values` that stop `condition` from equalling `wanted`.
    fn blame(&self, condition: &Condition, wanted: bool, values: &[f64], places: &mut Vec<usize>) {
        if self.evaluate(condition, values) == wanted {
            return;
        }
        match condition {
            Condition::Test(index) => {
                for side in self.tests.get(*index).iter().flat_map(|test| &test.sides) {
                    variables(side, places);
                }
            }
            Condition::Calibrated => {}
            Condition::Not(inner) => self.blame(inner, !wanted, values, places),
            Condition::All(parts) | Condition::Any(parts) => {
                for part in parts {
                    self.blame(part, wanted, values, places);
                }
            }
        }
    }
}

fn variables(number: &Number, places: &mut Vec<usize>) {
    match number {
        Number::Constant(_) => {}
        Number::Variable(place) => places.push(*place),
        Number::Sum(left, right) | Number::Product(left, right) => {
            variables(left, places);
            variables(right, places);
        }
    }
}
