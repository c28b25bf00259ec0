//! Chooses the rows most worth labelling, for `--next` and `--interactive` alike.
//!
//! A row scores by how much nearer to a labelled row it would bring its neighbours. At first all neighbours weigh the
//! same, which finds typical rows. Later, each is weighted by its uncertainty, which comes from the categories'
//! centres because they are quick to update.

use super::categories::key;
use crate::jobs::measure::learn::fit::matrix::Matrix;
use crate::jobs::measure::learn::model::Reading;
use crate::models::vectors::{self, add_scaled, dot, normalise, softmax};
use std::rc::Rc;

const NEIGHBOURS: usize = 40;
/// Typical rows are asked for until there are this many labels, and two for each category.
const LEAST_TYPICAL: usize = 20;
/// Turns cosines into log-odds.
const SHARPNESS: f32 = 12.0;
/// Texts compared with all the rows at once.
const BLOCK: usize = 256;

/// Cheap to clone, which is how undo works.
#[derive(Clone)]
pub struct Chooser {
    map: Rc<Map>,
    /// For each row, its cosine to the nearest that is labelled or chosen.
    covered: Vec<f32>,
    is_taken: Vec<bool>,
    categories: Vec<Rc<Centre>>,
    labels: usize,
}

struct Map {
    centre: Vec<f32>,
    /// A row for each text: its direction from the centre of all.
    directions: Matrix,
    /// Each row's nearest rows, itself included.
    neighbours: Vec<Vec<(usize, f32)>>,
}

#[derive(Clone)]
struct Centre {
    name: String,
    sum: Vec<f32>,
    /// Its cosine to each row.
    cosines: Vec<f32>,
}

impl Map {
    fn directions(&self, readings: &[&Reading]) -> Matrix {
        let mut directions = Matrix::from_rows(
            readings.iter().map(|text| &text.embedding),
            self.centre.len(),
        );
        for row in directions.rows_mut() {
            add_scaled(row, -1.0, &self.centre);
            normalise(row);
        }
        directions
    }

    fn cosines(&self, directions: &Matrix) -> Matrix {
        directions.view().times(self.directions.view().transposed())
    }
}

impl Chooser {
    /// `None` if there are no rows.
    pub fn new(rows: &[Reading]) -> Option<Self> {
        let mut centre = vec![0.0; rows.first()?.embedding.len()];
        for row in rows {
            add_scaled(&mut centre, 1.0 / (rows.len() + 1) as f32, &row.embedding);
        }
        let rows: Vec<_> = rows.iter().collect();
        let mut map = Map {
            centre,
            directions: Matrix::zeros(0, 1),
            neighbours: Vec::new(),
        };
        map.directions = map.directions(&rows);
        let count = (rows.len() / 10).clamp(3, NEIGHBOURS);
        for block in rows.chunks(BLOCK) {
            let cosines = map.cosines(&map.directions(block));
            map.neighbours.extend(
                cosines
                    .rows()
                    .map(|row| vectors::nearest(row.iter().copied().enumerate(), count)),
            );
        }
        Some(Self {
            map: Rc::new(map),
            covered: vec![0.0; rows.len()],
            is_taken: vec![false; rows.len()],
            categories: Vec::new(),
            labels: 0,
        })
    }

    /// Adds texts with their categories or tags.
    pub fn learn(&mut self, labelled: &[(&Reading, &[String])]) {
        self.labels += labelled.len();
        for block in labelled.chunks(BLOCK) {
            let directions = self
                .map
                .directions(&block.iter().map(|(text, _)| *text).collect::<Vec<_>>());
            self.cover(&directions);
            for (direction, (_, names)) in directions.rows().zip(block) {
                for name in *names {
                    let centre = self.centre_of(name);
                    add_scaled(&mut centre.sum, 1.0, direction);
                    centre.cosines.clear();
                }
            }
        }
        for centre in self
            .categories
            .iter_mut()
            .filter(|centre| centre.cosines.is_empty())
        {
            let mut direction = centre.sum.clone();
            normalise(&mut direction);
            Rc::make_mut(centre).cosines = self
                .map
                .directions
                .rows()
                .map(|row| dot(row, &direction))
                .collect();
        }
    }

    fn centre_of(&mut self, name: &str) -> &mut Centre {
        let wanted = key(name);
        let place = self
            .categories
            .iter()
            .position(|centre| key(&centre.name) == wanted)
            .unwrap_or_else(|| {
                self.categories.push(Rc::new(Centre {
                    name: name.to_owned(),
                    sum: vec![0.0; self.map.centre.len()],
                    cosines: Vec::new(),
                }));
                self.categories.len() - 1
            });
        Rc::make_mut(&mut self.categories[place])
    }

    fn cover(&mut self, directions: &Matrix) {
        for cosines in self.map.cosines(directions).rows() {
            for (covered, cosine) in self.covered.iter_mut().zip(cosines) {
                *covered = covered.max(*cosine);
            }
        }
    }

    pub fn categories(&self) -> Vec<&str> {
        self.categories
            .iter()
            .map(|centre| centre.name.as_str())
            .collect()
    }

    /// The position of the category whose centre is nearest.
    pub fn guess(&self, row: usize) -> Option<usize> {
        let cosine = |category: &usize| self.categories[*category].cosines[row];
        (0..self.categories.len()).max_by(|left, right| cosine(left).total_cmp(&cosine(right)))
    }

    pub fn wants_typical(&self) -> bool {
        self.labels < LEAST_TYPICAL.max(2 * self.categories.len())
    }

    /// 1 minus the best category's lead over the next.
    fn doubt(&self, row: usize) -> f32 {
        let mut shares: Vec<_> = self
            .categories
            .iter()
            .map(|centre| SHARPNESS * centre.cosines[row])
            .collect();
        softmax(&mut shares);
        match vectors::nearest(shares.into_iter().enumerate(), 2)[..] {
            [(_, best), (_, next)] if !self.wants_typical() => 1.0 - (best - next),
            _ => 1.0,
        }
    }

    /// At most `count` rows, the best first. None is chosen twice.
    pub fn choose(&mut self, count: usize) -> Vec<usize> {
        let doubts: Vec<_> = (0..self.covered.len()).map(|row| self.doubt(row)).collect();
        let choose_one = || {
            let gain = |row: usize| -> f32 {
                let gain = |(other, cosine): &(usize, f32)| {
                    doubts[*other] * (cosine - self.covered[*other]).max(0.0)
                };
                self.map.neighbours[row].iter().map(gain).sum()
            };
            let open = (0..doubts.len()).filter(|row| !self.is_taken[*row]);
            let (best, _) = open
                .map(|row| (row, gain(row)))
                .max_by(|left, right| left.1.total_cmp(&right.1))?;
            self.is_taken[best] = true;
            self.cover(&Matrix::from_rows(
                [self.map.directions.row(best)],
                self.map.centre.len(),
            ));
            Some(best)
        };
        std::iter::from_fn(choose_one).take(count).collect()
    }

    /// Takes the first free row, which is random: rows are in hash order.
    pub fn draw(&mut self) -> Option<usize> {
        let row = self.is_taken.iter().position(|is_taken| !is_taken)?;
        self.is_taken[row] = true;
        Some(row)
    }

    pub fn set_aside(&mut self, row: usize) {
        self.is_taken[row] = true;
    }
}
