//! The thread that owns the model. It gathers whatever is waiting, oldest first, and runs it in batches.

use super::job::Job;
use crate::backend::local::network::{Deberta, Precision, Sequence, broken};
use crate::backend::local::tokenizer::Unigram;
use crate::backend::local::{Store, registry};
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::system_one::{Reply, Request};
use std::collections::VecDeque;
use std::sync::mpsc;
use tokio::sync::oneshot;

/// Enough to keep the kernels busy, and few enough that a batch's activations stay in cache.
const BATCH_TOKENS: usize = 384;
/// Bounds memory on a machine with many cores. They still all work, as each batch is itself run in parallel.
const MAX_BATCHES_AT_ONCE: usize = 4;

type Responder = oneshot::Sender<Result<Reply>>;
type Order = (Request, Responder);

/// The thread ends when this is dropped.
pub struct Worker(mpsc::Sender<Order>);

impl Worker {
    pub fn start(store: Store) -> Result<Self> {
        let (sender, orders) = mpsc::channel::<Order>();
        let serve = move || {
            let Err(failure) = Engine::load(&store).and_then(|engine| engine.serve(&orders)) else {
                return;
            };
            for (_, responder) in orders {
                let _ = responder.send(Err(failure.clone()));
            }
        };
        let thread = std::thread::Builder::new()
            .name("embedded judge".into())
            .spawn(serve);
        thread
            .map(|_| Self(sender))
            .map_err(|error| Error::io("start the embedded judge", error))
    }

    pub async fn ask(&self, request: Request) -> Result<Reply> {
        let (responder, response) = oneshot::channel();
        // If the thread is gone, the responder is dropped here and the wait below fails.
        let _ = self.0.send((request, responder));
        response
            .await
            .map_err(|_| broken("its thread has stopped"))?
    }
}

struct Engine {
    tokenizer: Unigram,
    model: Deberta,
    observer: &'static dyn Observer,
    active: VecDeque<(Job, Responder)>,
}

impl Engine {
    fn load(store: &Store) -> Result<Self> {
        let dir = store.fetch(&registry::JUDGE)?;
        Ok(Self {
            tokenizer: Unigram::open_deberta(&dir.join(registry::TOKENIZER))?,
            model: Deberta::open(&dir.join(registry::WEIGHTS), Precision::Single)?,
            observer: store.observer(),
            active: VecDeque::new(),
        })
    }

    fn serve(mut self, orders: &mpsc::Receiver<Order>) -> Result<()> {
        let batches_at_once = rayon::current_num_threads().min(MAX_BATCHES_AT_ONCE);
        loop {
            self.active.retain(|(_, responder)| !responder.is_closed());
            if self.active.is_empty() {
                let Ok(order) = orders.recv() else {
                    return Ok(());
                };
                self.admit(order);
            }
            // Orders are tokenized only as they are needed, so that a long queue costs no memory here.
            while !self.has_tokens(batches_at_once * BATCH_TOKENS)
                && let Ok(order) = orders.try_recv()
            {
                self.admit(order);
            }
            if let Err(failure) = self.run_round(batches_at_once) {
                for (_, responder) in self.active {
                    let _ = responder.send(Err(failure.clone()));
                }
                return Err(failure);
            }
        }
    }

    fn admit(&mut self, (request, responder): Order) {
        if responder.is_closed() {
            return;
        }
        match Job::new(&request, &self.tokenizer, self.observer) {
            Ok(job) => self.active.push_back((job, responder)),
            Err(refusal) => drop(responder.send(Err(refusal))),
        }
    }

    fn has_tokens(&self, wanted: usize) -> bool {
        let mut tokens = 0;
        self.active
            .iter()
            .flat_map(|(job, _)| &job.waiting)
            .any(|sequence| {
                tokens += sequence.len();
                tokens >= wanted
            })
    }

    fn run_round(&mut self, batches_at_once: usize) -> Result<()> {
        let (batches, owners) = self.take_batches(batches_at_once);
        for (owner, logit) in owners.into_iter().zip(self.model.entailment(&batches)?) {
            self.active[owner].0.logits.push(logit);
        }
        while let Some((job, responder)) =
            self.active.pop_front_if(|(job, _)| job.waiting.is_empty())
        {
            let _ = responder.send(Ok(job.reply()));
        }
        Ok(())
    }

    /// Up to `count` batches, and the index of the job that each of their sequences belongs to.
    fn take_batches(&mut self, count: usize) -> (Vec<Vec<Sequence>>, Vec<usize>) {
        let (mut batches, mut owners) = (Vec::<Vec<Sequence>>::new(), Vec::new());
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
