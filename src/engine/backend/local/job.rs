//! One question's progress through the models. The entailment model runs first, and picks the reader's text.

use super::blend::Evidence;
use super::plan::Plan;
use super::planner::Planner;
use super::reader::{Prompts, Reader};
use super::recipe::Recipe;
use crate::base::error::Result;
use crate::question::system_one::{Assessment, Doubt};

const DECIMALS: usize = 4;

pub struct Job {
    pub recipe: Recipe,
    /// `None` when the reader answers alone.
    pub plan: Option<Plan>,
    /// The entailment model's log-odds for the plan's sequences.
    pub verdicts: Vec<f32>,
}

impl Job {
    pub fn new(recipe: Recipe, plan: Option<Plan>) -> Self {
        Self {
            recipe,
            plan,
            verdicts: Vec::new(),
        }
    }

    pub fn entailment_tokens(&self) -> usize {
        self.plan.as_ref().map_or(0, Plan::token_count)
    }

    /// About how many tokens it adds to a round. With no plan it is not tokenized yet, so its words are counted.
    pub fn size(&self) -> usize {
        const QUESTION_TOKENS: usize = 20;
        match &self.plan {
            Some(plan) => plan.token_count(),
            None => self.recipe.premise.split(' ').count() + QUESTION_TOKENS,
        }
    }

    /// The positions of the outcomes that the reader weighs: a shortlist and the catch-alls, or else all.
    fn weighed(&self) -> Vec<usize> {
        let outcomes = &self.recipe.outcomes;
        let (mut weighed, described): (Vec<_>, Vec<_>) =
            (0..outcomes.len()).partition(|outcome| outcomes[*outcome].is_catch_all);
        match self.plan.as_ref().and_then(|plan| plan.prior.as_ref()) {
            Some(prior) => weighed.extend(prior.read.iter().map(|statement| described[*statement])),
            None => weighed.extend(described),
        }
        weighed.sort_unstable();
        weighed
    }

    /// The reader's prompts. Call this once every sequence has its verdict.
    pub fn prompts(&self, planner: &Planner, reader: &Reader) -> Result<Prompts> {
        let text = match &self.plan {
            Some(plan) if plan.excerpts.len() > 1 => {
                planner.text_of(plan.telling_excerpts(&self.verdicts))
            }
            _ => self.recipe.premise.clone(),
        };
        let outcomes: Vec<_> = self
            .weighed()
            .into_iter()
            .map(|outcome| &self.recipe.outcomes[outcome])
            .collect();
        reader.prompts(&self.recipe, &text, &outcomes)
    }

    /// `read` and `prior` are the reader's results for the two prompts.
    pub fn answer(&self, read: &[f32], prior: &[f32]) -> Assessment {
        let entailed = self.plan.as_ref().map(|plan| plan.log_odds(&self.verdicts));
        let evidence = Evidence {
            entailed: entailed.unwrap_or_default(),
            read: self.spread(read, read),
            prior: self.spread(prior, read),
        };
        let doubt = self.recipe.doubt;
        let answer = self.recipe.rule.answer(&evidence, doubt.is_some());
        let doubt = doubt.map(|reason| Doubt::Unreadable(format!("the embedded judge {reason}")));
        Assessment::new(answer.rounded(DECIMALS), doubt)
    }

    /// Expands `values` to all outcomes. An outcome that was not weighed gets the value of the least likely in `read`.
    fn spread(&self, values: &[f32], read: &[f32]) -> Vec<f64> {
        if self.recipe.outcomes.is_empty() {
            return values.iter().copied().map(f64::from).collect();
        }
        let worst = (0..read.len()).min_by(|left, right| read[*left].total_cmp(&read[*right]));
        let mut all = vec![f64::from(values[worst.unwrap_or(0)]); self.recipe.outcomes.len()];
        for (outcome, value) in self.weighed().into_iter().zip(values) {
            all[outcome] = f64::from(*value);
        }
        all
    }
}
