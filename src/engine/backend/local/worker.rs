//! The thread that owns a judge's models. It gathers whatever is waiting, oldest first, and answers it in one round.
//!
//! There is one for each variant in use, for the life of the process. A model is loaded when a question first needs it.

use super::job::Job;
use super::limits;
use super::planner::Planner;
use super::reader::{Prompts, Reader};
use super::recipe::Recipe;
use super::skills::SkillClassifier;
use super::variant::Variant;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::sync::lock;
use crate::models::network::{Deberta, Precision, batches, batches_at_once, broken};
use crate::models::tokenizer::Unigram;
use crate::models::{Store, registry};
use crate::question::system_one::{Reply, Usage};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use tokio::sync::oneshot;

/// Enough to keep the kernels busy, and few enough that a batch's activations stay in cache.
const BATCH_TOKENS: usize = 384;
/// About the most that one round takes in. Orders are tokenized only as they are needed, so a long queue costs little.
const ROUND_TOKENS: usize = 3072;

static WORKERS: Mutex<Vec<(Variant, Sender<Order>)>> = Mutex::new(Vec::new());

type Responder = oneshot::Sender<Result<Reply>>;

struct Order {
    recipes: Vec<Recipe>,
    store: Store,
    responder: Responder,
}

/// Queues one request's questions. Waiting requests are batched, and dropping the receiver cancels the work.
pub fn submit(
    variant: Variant,
    recipes: Vec<Recipe>,
    store: Store,
) -> Result<oneshot::Receiver<Result<Reply>>> {
    let (responder, response) = oneshot::channel();
    // If the thread is gone, the responder is dropped here and the caller's wait fails.
    let _ = worker_for(variant)?.send(Order {
        recipes,
        store,
        responder,
    });
    Ok(response)
}

pub fn stopped(_: oneshot::error::RecvError) -> Error {
    broken("its thread has stopped")
}

fn worker_for(variant: Variant) -> Result<Sender<Order>> {
    let mut workers = lock(&WORKERS);
    if let Some((_, sender)) = workers.iter().find(|(served, _)| *served == variant) {
        return Ok(sender.clone());
    }
    let (sender, orders) = mpsc::channel();
    std::thread::Builder::new()
        .name("embedded judge".into())
        .spawn(move || serve(variant, &orders))
        .map_err(|error| Error::io("start the embedded judge", error))?;
    workers.push((variant, sender.clone()));
    Ok(sender)
}

fn serve(variant: Variant, orders: &Receiver<Order>) {
    let mut models = Models {
        variant,
        entailment: None,
        reader: None,
        skills: SkillClassifier::default(),
    };
    for first in orders {
        let mut round = Vec::new();
        if let Err(failure) = models
            .gather(first, orders, &mut round)
            .and_then(|()| models.run(&mut round))
        {
            // Fail the queued orders too, so that a run does not retry a download for each record.
            let waiting: Vec<_> = orders.try_iter().map(|order| order.responder).collect();
            for responder in round.into_iter().map(|task| task.responder).chain(waiting) {
                let _ = responder.send(Err(failure.clone()));
            }
        }
    }
}

/// An order that is being worked on.
struct Task {
    jobs: Vec<Job>,
    responder: Responder,
}

struct Models {
    variant: Variant,
    entailment: Option<(Planner, Deberta)>,
    reader: Option<Reader>,
    skills: SkillClassifier,
}

impl Models {
    /// Fills `round`. An order that is past a limit fails alone.
    fn gather(
        &mut self,
        first: Order,
        orders: &Receiver<Order>,
        round: &mut Vec<Task>,
    ) -> Result<()> {
        let mut tokens = 0;
        let arrived = [first].into_iter().chain(orders.try_iter());
        for Order {
            recipes,
            store,
            responder,
        } in arrived.filter(|order| !order.responder.is_closed())
        {
            // A recipe with no plan is not tokenized yet, so count its words as tokens.
            let unplanned = recipes.iter().filter(|recipe| recipe.statements.is_empty());
            tokens += unplanned
                .map(|recipe| recipe.premise.split(' ').count() + 20)
                .sum::<usize>();
            match self.plan(recipes, &store) {
                Ok(jobs) => {
                    tokens += jobs.iter().map(Job::entailment_tokens).sum::<usize>();
                    round.push(Task { jobs, responder });
                }
                Err(refusal) if refusal.kind == ErrorKind::TooLarge => {
                    drop(responder.send(Err(refusal)))
                }
                Err(failure) => {
                    round.push(Task {
                        jobs: Vec::new(),
                        responder,
                    });
                    return Err(failure);
                }
            }
            if tokens >= ROUND_TOKENS {
                break;
            }
        }
        Ok(())
    }

    fn plan(&mut self, recipes: Vec<Recipe>, store: &Store) -> Result<Vec<Job>> {
        let (mut jobs, mut tokens) = (Vec::new(), 0);
        if self.reader.is_none() {
            self.reader = Some(Reader::open(self.variant.weights, store)?);
        }
        let planner = self.planner(store)?;
        for recipe in recipes {
            let plan = if recipe.statements.is_empty() {
                None
            } else {
                Some(planner.plan(&recipe, store)?)
            };
            let job = Job::new(recipe, plan);
            tokens += job.entailment_tokens();
            limits::check_request(tokens)?;
            jobs.push(job);
        }
        Ok(jobs)
    }

    fn planner(&mut self, store: &Store) -> Result<&mut Planner> {
        let (planner, _) = match &mut self.entailment {
            Some(loaded) => loaded,
            absent => {
                let dir = store.fetch(&registry::ENTAILMENT)?;
                let tokenizer = Unigram::open_deberta(&dir.join(registry::TOKENIZER))?;
                let network = Deberta::open(&dir.join(registry::WEIGHTS), Precision::exact())?;
                absent.insert((Planner::new(tokenizer), network))
            }
        };
        Ok(planner)
    }

    /// Answers every task of the round, and leaves it empty.
    fn run(&mut self, round: &mut Vec<Task>) -> Result<()> {
        self.entail(round)?;
        round.retain(|task| !task.responder.is_closed());
        self.find_doubts(round)?;
        let replies = self.read(round)?;
        for (task, reply) in round.drain(..).zip(replies) {
            // A caller that has given up needs no answer.
            let _ = task.responder.send(reply);
        }
        Ok(())
    }

    fn find_doubts(&mut self, round: &mut [Task]) -> Result<()> {
        let Some((planner, network)) = &mut self.entailment else {
            return Ok(());
        };
        let jobs = round.iter_mut().flat_map(|task| &mut task.jobs);
        for job in jobs.filter(|job| job.recipe.doubt.is_none()) {
            job.recipe.doubt = self.skills.doubt(&job.recipe, planner, network)?;
        }
        Ok(())
    }

    fn entail(&mut self, round: &mut [Task]) -> Result<()> {
        let Some((_, network)) = &mut self.entailment else {
            return Ok(());
        };
        let plans = round
            .iter()
            .flat_map(|task| &task.jobs)
            .flat_map(|job| &job.plan);
        let sequences: Vec<_> = plans.flat_map(|plan| plan.sequences()).collect();
        let mut verdicts = Vec::with_capacity(sequences.len());
        for group in batches(&sequences, Vec::len, BATCH_TOKENS).chunks(batches_at_once()) {
            if round.iter().all(|task| task.responder.is_closed()) {
                return Ok(());
            }
            verdicts.extend(network.entailment(group)?);
        }
        let mut verdicts = verdicts.into_iter();
        for job in round.iter_mut().flat_map(|task| &mut task.jobs) {
            let count = job.plan.as_ref().map_or(0, |plan| plan.sequence_count());
            job.verdicts.extend(verdicts.by_ref().take(count));
        }
        Ok(())
    }

    fn read(&mut self, round: &[Task]) -> Result<Vec<Result<Reply>>> {
        let Some(reader) = &mut self.reader else {
            return Ok(Vec::new());
        };
        let planner = self.entailment.as_ref().map(|(planner, _)| planner);
        let prompts_of = |task: &Task| {
            task.jobs
                .iter()
                .map(|job| job.prompts(planner, reader))
                .collect()
        };
        let prompts: Vec<Result<Vec<_>>> = round.iter().map(prompts_of).collect();

        let pairs = || prompts.iter().flatten().flatten();
        let about_states: Vec<_> = pairs().map(|(prompt, _)| prompt.clone()).collect();
        let without_text: Vec<_> = pairs().filter_map(|(_, prior)| prior.clone()).collect();
        let mut results = reader.read(&about_states)?.into_iter();
        let mut priors = reader.priors(&without_text)?.into_iter();

        let reply = |(task, prompts): (&Task, Result<Vec<Prompts>>)| {
            let (mut answers, mut tokens) = (Vec::new(), 0);
            for ((job, (prompt, prior)), read) in
                task.jobs.iter().zip(prompts?).zip(results.by_ref())
            {
                tokens += job.entailment_tokens() + prompt.tokens.len();
                let prior = prior.and_then(|_| priors.next()).unwrap_or_default();
                answers.push(job.answer(&read, &prior));
            }
            let usage = Usage {
                input_tokens: Some(tokens as u64),
                ..Usage::default()
            };
            Ok(Reply::new(answers, self.variant.name(), usage))
        };
        Ok(round.iter().zip(prompts).map(reply).collect())
    }
}
