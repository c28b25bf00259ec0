//! The thread that owns a judge's models. It gathers whatever is waiting, oldest first, and answers it in one round.
//!
//! There is one for each variant in use, for the life of the process. The models are loaded at the first question.

use super::job::Job;
use super::limits;
use super::planner::Planner;
use super::reader::{Prompts, Reader};
use super::recipe::Recipe;
use super::skills::SkillClassifier;
use super::variant::Variant;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::sync::lock;
use crate::models::network::{BATCHES_AT_ONCE, Deberta, Precision, batches, broken};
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
    let mut loaded = None;
    for first in orders {
        let models = match &mut loaded {
            Some(models) => Ok(models),
            absent => Models::open(variant, &first.store).map(|models| absent.insert(models)),
        };
        let mut round = Vec::new();
        let outcome = match models {
            Ok(models) => models
                .gather(first, orders, &mut round)
                .and_then(|()| models.run(&mut round)),
            Err(failure) => {
                round.push(Task::unplanned(first.responder));
                Err(failure)
            }
        };
        if let Err(failure) = outcome {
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

impl Task {
    fn unplanned(responder: Responder) -> Self {
        Self {
            jobs: Vec::new(),
            responder,
        }
    }
}

struct Models {
    variant: Variant,
    planner: Planner,
    entailment: Deberta,
    reader: Reader,
    skills: SkillClassifier,
}

impl Models {
    fn open(variant: Variant, store: &Store) -> Result<Self> {
        let reader = Reader::open(&store.fetch(variant.weights)?)?;
        let dir = store.fetch(&registry::ENTAILMENT)?;
        Ok(Self {
            variant,
            reader,
            planner: Planner::new(Unigram::open_deberta(&dir.join(registry::TOKENIZER))?),
            entailment: Deberta::open(&dir.join(registry::WEIGHTS), Precision::exact())?,
            skills: SkillClassifier::default(),
        })
    }

    /// Fills `round`. An order that is past a limit fails alone.
    fn gather(
        &mut self,
        first: Order,
        orders: &Receiver<Order>,
        round: &mut Vec<Task>,
    ) -> Result<()> {
        let mut tokens = 0;
        let arrived = [first].into_iter().chain(orders.try_iter());
        for order in arrived.filter(|order| !order.responder.is_closed()) {
            let responder = order.responder;
            match self.plan(order.recipes, &order.store) {
                Ok(jobs) => {
                    tokens += jobs.iter().map(Job::size).sum::<usize>();
                    round.push(Task { jobs, responder });
                }
                Err(refusal) if refusal.kind == ErrorKind::TooLarge => {
                    drop(responder.send(Err(refusal)))
                }
                Err(failure) => {
                    round.push(Task::unplanned(responder));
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
        for recipe in recipes {
            let has_statements = !recipe.statements.is_empty();
            let plan = has_statements
                .then(|| self.planner.plan(&recipe, store))
                .transpose()?;
            let job = Job::new(recipe, plan);
            tokens += job.entailment_tokens();
            limits::check_request(tokens)?;
            jobs.push(job);
        }
        Ok(jobs)
    }

    /// Answers every task of the round, and leaves it empty.
    fn run(&mut self, round: &mut Vec<Task>) -> Result<()> {
        self.entail(round)?;
        round.retain(|task| !task.responder.is_closed());
        let jobs = round.iter_mut().flat_map(|task| &mut task.jobs);
        let recipes = jobs.map(|job| &mut job.recipe).collect();
        self.skills
            .add_doubts(recipes, &self.planner, &mut self.entailment)?;
        let replies = self.read(round)?;
        for (task, reply) in round.drain(..).zip(replies) {
            // A caller that has given up needs no answer.
            let _ = task.responder.send(reply);
        }
        Ok(())
    }

    fn entail(&mut self, round: &mut [Task]) -> Result<()> {
        let plans = round
            .iter()
            .flat_map(|task| &task.jobs)
            .flat_map(|job| &job.plan);
        let sequences: Vec<_> = plans.flat_map(|plan| plan.sequences()).collect();
        let mut verdicts = Vec::with_capacity(sequences.len());
        for group in batches(&sequences, Vec::len, BATCH_TOKENS).chunks(BATCHES_AT_ONCE) {
            if round.iter().all(|task| task.responder.is_closed()) {
                return Ok(());
            }
            verdicts.extend(self.entailment.entailment(group)?);
        }
        let mut verdicts = verdicts.into_iter();
        for job in round.iter_mut().flat_map(|task| &mut task.jobs) {
            let count = job.plan.as_ref().map_or(0, |plan| plan.sequence_count());
            job.verdicts.extend(verdicts.by_ref().take(count));
        }
        Ok(())
    }

    fn read(&mut self, round: &[Task]) -> Result<Vec<Result<Reply>>> {
        let prompts_of = |task: &Task| {
            task.jobs
                .iter()
                .map(|job| job.prompts(&self.planner, &self.reader))
                .collect()
        };
        let prompts: Vec<Result<Vec<_>>> = round.iter().map(prompts_of).collect();
        let all: Vec<_> = prompts.iter().flatten().flatten().collect();
        let mut results = self.reader.read(&all)?.into_iter();

        let reply = |(task, prompts): (&Task, Result<Vec<Prompts>>)| {
            let (mut answers, mut tokens) = (Vec::new(), 0);
            for ((job, (prompt, _)), (read, prior)) in
                task.jobs.iter().zip(prompts?).zip(results.by_ref())
            {
                tokens += job.entailment_tokens() + prompt.tokens.len();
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
