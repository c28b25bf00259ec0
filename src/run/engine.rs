//! Reads ahead on one thread, asks on the runtime's, and hands results back in order on the caller's.
//!
//! Neither an idle input nor a blocked output can therefore stall a request in flight.

use crate::error::{Error, ErrorKind, Fault, Result};
use crate::judge::Judge;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{sync::Arc, thread, time::Duration, time::Instant};
use tokio::{runtime::Handle, task::JoinHandle};

/// The most input that is held while it waits for answers.
const READ_AHEAD_BYTES: usize = 16 << 20;
/// How long an outage waits for the requests that are still in flight.
const GRACE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(50);
/// Sleeping this long lets results pile up, which costs far less than being woken for each.
const NAP: Duration = Duration::from_millis(2);

pub enum Event<I, R> {
    Item(I, Result<R>),
    /// Nothing is ready: the moment to flush output and show progress.
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Continue,
    Break,
}

#[derive(Debug)]
pub enum Ending {
    Complete,
    /// The caller wanted no more.
    Cut,
    Stopped(Error),
}

pub struct Engine {
    runtime: Handle,
    pub judge: Arc<Judge>,
    pub lookahead: usize,
    interrupted: Arc<AtomicBool>,
}

type Task<I, R> = (JoinHandle<(I, Result<R>)>, usize);

impl Engine {
    pub fn new(runtime: Handle, judge: Judge, interrupted: Arc<AtomicBool>) -> Self {
        Self {
            runtime,
            lookahead: judge.lookahead(),
            judge: Arc::new(judge),
            interrupted,
        }
    }

    /// Runs `work` on every item, whose bytes `size` gives. Items that a stop leaves unanswered are not reported.
    pub fn run<
        I: Send + 'static,
        R: Send + 'static,
        F: Future<Output = Result<R>> + Send + 'static,
    >(
        &self,
        items: impl Iterator<Item = Result<I>> + Send + 'static,
        size: fn(&I) -> usize,
        work: impl Fn(&I) -> F + Send + 'static,
        on: impl FnMut(Event<I, R>) -> Result<Flow>,
    ) -> Ending {
        let (sender, tasks) = mpsc::sync_channel(self.lookahead);
        let held = Arc::new(AtomicUsize::new(0));
        let (runtime, judge, holding) = (self.runtime.clone(), self.judge.clone(), held.clone());
        let reader = thread::spawn(move || {
            for item in items {
                let task = item.map(|item| {
                    let (bytes, answer) = (size(&item), work(&item));
                    holding.fetch_add(bytes, Relaxed);
                    (runtime.spawn(async move { (item, answer.await) }), bytes)
                });
                let failed = task.is_err();
                if sender.send(task).is_err() || failed || judge.stopped().is_some() {
                    return;
                }
                while holding.load(Relaxed) > READ_AHEAD_BYTES && judge.stopped().is_none() {
                    thread::sleep(NAP);
                }
            }
        });
        let ending = match self.collect(&tasks, &held, on) {
            Ok(Flow::Continue) if reader.join().is_err() => {
                Ending::Stopped(Error::io("read the input", "the reader failed"))
            }
            Ok(Flow::Continue) => return Ending::Complete,
            Ok(Flow::Break) => Ending::Cut,
            Err(error) => Ending::Stopped(error),
        };
        self.judge.stop();
        ending
    }

    fn collect<I, R>(
        &self,
        tasks: &mpsc::Receiver<Result<Task<I, R>>>,
        held: &AtomicUsize,
        mut on: impl FnMut(Event<I, R>) -> Result<Flow>,
    ) -> Result<Flow> {
        let mut on = |event| {
            if self.interrupted.load(Relaxed) {
                Err(Error::new(ErrorKind::Interrupted, "interrupted"))
            } else {
                on(event)
            }
        };
        let (mut service_error, mut stopped_at, mut skipped) = (None, None, None);
        loop {
            let next = match tasks.try_recv() {
                Ok(task) => Ok(task),
                Err(_)
                    if on(Event::Idle)? == Flow::Break
                        && !matches!(tasks.try_recv(), Err(mpsc::TryRecvError::Disconnected)) =>
                {
                    return Ok(Flow::Break);
                }
                Err(_) => tasks.recv_timeout(POLL),
            };
            let (mut task, bytes) = match next {
                Ok(task) => task?,
                Err(RecvTimeoutError::Timeout) if self.judge.stopped().is_none() => continue,
                Err(_) => break,
            };
            let mut finished = None;
            while finished.is_none() {
                if let Some(outage) = self
                    .judge
                    .stopped()
                    .filter(|stop| stop.kind.fault() == Fault::Service && !task.is_finished())
                    && stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE
                {
                    return Err(outage);
                }
                if !task.is_finished() {
                    if on(Event::Idle)? == Flow::Break {
                        return Ok(Flow::Break);
                    }
                    thread::sleep(NAP);
                }
                finished = self
                    .runtime
                    .block_on(async { tokio::time::timeout(POLL, &mut task).await.ok() });
            }
            let Some(Ok((item, result))) = finished else {
                return Err(Error::io("finish a request", "its task failed"));
            };
            held.fetch_sub(bytes, Relaxed);
            match &result {
                Err(error)
                    if self
                        .judge
                        .stopped()
                        .is_some_and(|stop| stop.message == error.message) =>
                {
                    skipped = Some(error.clone());
                    continue;
                }
                Err(error) if error.kind.suggests_outage() => service_error = Some(error.clone()),
                _ => {}
            }
            if on(Event::Item(item, result))? == Flow::Break {
                return skipped.map_or(Ok(Flow::Break), Err);
            }
        }
        // Ctrl-C also ends the program that feeds a pipe, and that must not look like the end of the input.
        on(Event::Idle)?;
        // A run too short to show an outage still was one if the service answered nothing.
        self.judge
            .stopped()
            .or(service_error.filter(|_| self.judge.tally().models.is_empty()))
            .map_or(Ok(Flow::Continue), Err)
    }
}
