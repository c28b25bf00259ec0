//! One request on its way through the model: sequences of tokens out, their log-odds back, and then a reply.

use super::limits;
use super::plan::Plan;
use super::planner::Planner;
use super::recipe::{Recipe, Rule};
use crate::base::error::Result;
use crate::models::Store;
use crate::models::network::Sequence;
use crate::question::system_one::{Reply, Usage};
use std::collections::VecDeque;

const DECIMALS: usize = 4;

#[derive(Default)]
pub struct Job {
    /// The sequences that have yet to be run. The worker takes them from the front.
    pub waiting: VecDeque<Sequence>,
    /// The results of those taken, in order.
    pub verdicts: Vec<f32>,
    /// By question.
    parts: Vec<(Plan, Rule)>,
    tokens: usize,
}

impl Job {
    pub fn new(recipes: Vec<Recipe>, planner: &mut Planner, store: &Store) -> Result<Self> {
        let mut job = Self::default();
        for recipe in recipes {
            let plan = planner.plan(&recipe, store)?;
            job.tokens += plan.token_count();
            limits::check_request(job.tokens)?;
            job.waiting.extend(plan.sequences());
            job.parts.push((plan, recipe.rule));
        }
        Ok(job)
    }

    /// To be called when every sequence has its verdict.
    pub fn reply(self, model: String) -> Reply {
        let mut answers = Vec::new();
        let mut verdicts = self.verdicts.as_slice();
        for (plan, rule) in &self.parts {
            let (own, rest) = verdicts.split_at(plan.sequence_count());
            answers.push(rule.answer(&plan.log_odds(own)).rounded(DECIMALS));
            verdicts = rest;
        }
        let usage = Usage {
            input_tokens: Some(self.tokens as u64),
            ..Usage::default()
        };
        Reply::new(answers, model, usage)
    }
}
