//! The thread that owns a model. It gathers whatever is waiting, oldest first, and runs it in batches.
//!
//! There is one for each variant in use, for the life of the process. It loads the model at its first order. If that
//! fails, the orders that waited for it fail too, and the next to arrive tries again.

use super::job::Job;
use super::planner::Planner;
use super::recipe::Recipe;
use super::variant::Variant;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::sync::lock;
use crate::models::network::{Deberta, Precision, Sequence, broken};
use crate::models::tokenizer::Unigram;
use crate::models::{Store, registry};
use crate::question::system_one::Reply;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use tokio::sync::oneshot;

/// Enough to keep the kernels busy, and few enough that a batch's activations stay in cache.
const BATCH_TOKENS: usize = 384;
/// Bounds memory on a machine with many cores. They still all work, as each batch is itself run in parallel.
const MAX_BATCHES_AT_ONCE: usize = 4;

static WORKERS: Mutex<Vec<(Variant, Sender<Order>)>> = Mutex::new(Vec::new());

type Responder = oneshot::Sender<Result<Reply>>;

struct Order {
    recipes: Vec<Recipe>,
    store: Store,
    responder: Responder,
}

/// Hands over one request's questions. Those that wait are batched together, and dropping the receiver abandons the work.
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
    for first in orders {
        match Engine::load(variant, &first.store, orders) {
            Ok(mut engine) => {
                engine.admit(first);
                engine.run();
            }
            Err(failure) => fail_all(first.responder, orders, &failure),
        }
    }
}

/// Fails an order and those behind it, so that a run does not try a download once for each of its records.
fn fail_all(first: Responder, orders: &Receiver<Order>, failure: &Error) {
    // Gathered before any is told, or a caller's next try could be among them.
    let waiting: Vec<_> = orders.try_iter().map(|order| order.responder).collect();
    for responder in waiting.into_iter().chain([first]) {
        let _ = responder.send(Err(failure.clone()));
    }
}

struct Engine<'a> {
    variant: Variant,
    planner: Planner,
    network: Deberta,
    orders: &'a Receiver<Order>,
    active: VecDeque<(Job, Responder)>,
}

impl<'a> Engine<'a> {
    fn load(variant: Variant, store: &Store, orders: &'a Receiver<Order>) -> Result<Self> {
        let dir = store.fetch(variant.weights)?;
        let tokenizer = Unigram::open_deberta(&dir.join(registry::TOKENIZER))?;
        Ok(Self {
            variant,
            planner: Planner::new(tokenizer),
            network: Deberta::open(&dir.join(registry::WEIGHTS), Precision::fastest())?,
            orders,
            active: VecDeque::new(),
        })
    }

    /// Returns if the network fails, so that it is loaded afresh.
    fn run(mut self) {
        let batches_at_once = rayon::current_num_threads().min(MAX_BATCHES_AT_ONCE);
        loop {
            self.active.retain(|(_, responder)| !responder.is_closed());
            if self.active.is_empty() {
                let Ok(order) = self.orders.recv() else {
                    return;
                };
                self.admit(order);
            }
            // Orders are tokenized only as they are needed, so that a long queue costs little memory here.
            while !self.has_tokens(batches_at_once * BATCH_TOKENS)
                && let Ok(order) = self.orders.try_recv()
            {
                self.admit(order);
            }
            if let Err(failure) = self.run_round(batches_at_once) {
                for (_, responder) in self.active {
                    let _ = responder.send(Err(failure.clone()));
                }
                return;
            }
        }
    }

    fn admit(&mut self, order: Order) {
        if order.responder.is_closed() {
            return;
        }
        match Job::new(order.recipes, &mut self.planner, &order.store) {
            Ok(job) => self.active.push_back((job, order.responder)),
            // The encoder could not be downloaded.
            Err(failure)
                if matches!(failure.kind, ErrorKind::Unreachable | ErrorKind::BadReply) =>
            {
                fail_all(order.responder, self.orders, &failure);
            }
            Err(refusal) => drop(order.responder.send(Err(refusal))),
        }
    }

    fn has_tokens(&self, wanted: usize) -> bool {
        let mut tokens = 0;
        for sequence in self.active.iter().flat_map(|(job, _)| &job.waiting) {
            tokens += sequence.len();
            if tokens >= wanted {
                return true;
            }
        }
        false
    }

    fn run_round(&mut self, batches_at_once: usize) -> Result<()> {
        let (batches, owners) = self.take_batches(batches_at_once);
        for (owner, verdict) in owners.into_iter().zip(self.network.entailment(&batches)?) {
            self.active[owner].0.verdicts.push(verdict);
        }
        while let Some((job, responder)) =
            self.active.pop_front_if(|(job, _)| job.waiting.is_empty())
        {
            let _ = responder.send(Ok(job.reply(self.variant.name())));
        }
        Ok(())
    }

    /// Up to `count` batches, and the index of the job that each of their sequences belongs to.
    fn take_batches(&mut self, count: usize) -> (Vec<Vec<Sequence>>, Vec<usize>) {
        let mut batches: Vec<Vec<Sequence>> = Vec::new();
        let mut owners = Vec::new();
        let mut room = 0;
        for (owner, (job, _)) in self.active.iter_mut().enumerate() {
            while let Some(length) = job.waiting.front().map(Vec::len) {
                if length > room {
                    if batches.len() == count {
                        return (batches, owners);
                    }
                    batches.push(Vec::new());
                    room = BATCH_TOKENS;
                }
                room = room.saturating_sub(length);
                let last = batches.len() - 1;
                batches[last].extend(job.waiting.pop_front());
                owners.push(owner);
            }
        }
        (batches, owners)
    }
}
