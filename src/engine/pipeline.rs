//! Works on a stream of items concurrently, and hands the results back in the order of the input or as they come.
//!
//! Three threads take part, so that neither an idle input nor a blocked output can stall a request in flight:
//!
//! - the **reader** takes items from the input and starts a task for each, while the [`Backlog`] has room;
//! - the **runtime** runs those tasks;
//! - the **collector**, which is the caller's thread, waits for the oldest task and reports it.
//!
//! A run ends in one of three ways, named by [`Ending`]. It is `Complete` only if the input reached its end and every
//! item was reported. After any other ending no further request leaves.

use super::backlog::Backlog;
use crate::base::error::{Error, Fault, Result, Scope};
use crate::engine::meter::Stop;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};
use tokio::runtime::Runtime;
use tokio::task::{JoinError, JoinHandle};

/// How long an outage waits for the requests that are still in flight.
const OUTAGE_GRACE: Duration = Duration::from_secs(3);
/// How often a waiting thread checks for Ctrl-C or a stop.
const POLL: Duration = Duration::from_millis(50);
/// Sleeping this long lets results pile up, which costs far less than being woken for each.
const GATHER: Duration = Duration::from_millis(2);
/// An item that takes longer than this must not keep the ones behind it from being read.
const STALL: Duration = Duration::from_millis(500);

/// Items to work on. An error in the stream ends the run.
pub struct Stream<I> {
    items: Box<dyn Iterator<Item = Result<I>> + Send>,
    size: fn(&I) -> usize,
    pub(super) total: Option<u64>,
    /// A firm limit on reading ahead.
    most_ahead: Option<usize>,
    is_ordered: bool,
}

impl<I: Send + 'static> Stream<I> {
    /// Items that are read as they are needed. `size` gives the memory that one takes while it waits.
    pub fn new(
        items: impl Iterator<Item = Result<I>> + Send + 'static,
        size: fn(&I) -> usize,
    ) -> Self {
        Self {
            items: Box::new(items),
            size,
            total: None,
            most_ahead: None,
            is_ordered: true,
        }
    }

    /// Items that are in memory already.
    pub fn of(items: Vec<I>) -> Self {
        let total = items.len() as u64;
        Self::new(items.into_iter().map(Ok), |_| 0).counting(Some(total))
    }

    /// With the number of items, so that progress can show the time left.
    pub fn counting(self, total: Option<u64>) -> Self {
        Self { total, ..self }
    }

    /// Sets whether results keep the input order. If not, each is reported as soon as it comes.
    pub fn ordered(self, is_ordered: bool) -> Self {
        Self { is_ordered, ..self }
    }

    /// For a caller that expects to stop early: whatever is read ahead is paid for.
    pub fn at_most_ahead(self, items: usize) -> Self {
        Self {
            most_ahead: Some(items),
            ..self
        }
    }
}

pub enum Event<I, R> {
    /// The next item, with its answer or the failure of its own request.
    Item(I, Result<R>),
    /// Nothing is ready: the moment to flush output.
    Idle,
}

#[derive(Debug)]
#[must_use]
pub enum Ending {
    Complete,
    /// The caller wanted no more.
    Cut,
    /// The run was stopped. Items left unanswered were not reported.
    Stopped(Error),
}

impl Ending {
    /// For a caller that treats a stop as its own failure.
    pub fn into_result(self) -> Result<()> {
        match self {
            Self::Complete | Self::Cut => Ok(()),
            Self::Stopped(error) => Err(error),
        }
    }
}

#[derive(Clone)]
pub(super) struct Engine {
    pub runtime: &'static Runtime,
    pub stop: Arc<Stop>,
    pub cancelled: Arc<AtomicBool>,
    /// How many items to read ahead, unless the stream sets its own limit.
    pub read_ahead: usize,
}

/// An item's work, and the memory that the item takes.
enum Task<I, R> {
    Running(JoinHandle<(I, Result<R>)>, usize),
    Done(Result<(I, Result<R>), JoinError>, usize),
}

async fn queue_when_done<I, R>(
    handle: JoinHandle<(I, Result<R>)>,
    bytes: usize,
    tasks: Sender<Result<Task<I, R>>>,
) {
    // The collector is gone only if the run has ended.
    let _ = tasks.send(Ok(Task::Done(handle.await, bytes)));
}

impl Engine {
    /// Runs `work` on every item, and calls `report` with each result.
    pub fn run<I, R, F>(
        &self,
        stream: Stream<I>,
        work: impl Fn(&I) -> F + Send + 'static,
        mut report: impl FnMut(Event<I, R>) -> Result<ControlFlow<()>>,
    ) -> Ending
    where
        I: Send + 'static,
        R: Send + 'static,
        F: Future<Output = Result<R>> + Send + 'static,
    {
        let may_pile_up = stream.most_ahead.is_none();
        let backlog = Arc::new(Backlog::new(stream.most_ahead.unwrap_or(self.read_ahead)));
        let (sender, tasks) = mpsc::channel();
        let reader = {
            let (engine, backlog) = (self.clone(), backlog.clone());
            thread::spawn(move || engine.read(stream, work, &backlog, &sender))
        };
        let mut collector = Collector {
            engine: self,
            tasks,
            backlog: &backlog,
            may_pile_up,
            reader: reader.thread().clone(),
            report: &mut report,
            outage_noticed_at: None,
        };
        let ending = match collector.collect() {
            Ok(()) if reader.join().is_ok() => return Ending::Complete,
            Ok(()) => Ending::Stopped(Error::io("read the input", "the reader failed")),
            Err(EarlyEnd::Cut) => Ending::Cut,
            Err(EarlyEnd::Stopped(error)) => Ending::Stopped(error),
        };
        self.stop.because(Error::interrupted());
        ending
    }

    fn read<I, R, F>(
        &self,
        stream: Stream<I>,
        work: impl Fn(&I) -> F,
        backlog: &Arc<Backlog>,
        tasks: &Sender<Result<Task<I, R>>>,
    ) where
        I: Send + 'static,
        R: Send + 'static,
        F: Future<Output = Result<R>> + Send + 'static,
    {
        for item in stream.items {
            let item = match item {
                Ok(item) => item,
                Err(error) => return drop(tasks.send(Err(error))),
            };
            let bytes = (stream.size)(&item);
            let answer = work(&item);
            backlog.add(bytes);
            let counted_in = backlog.clone();
            let handle = self.runtime.spawn(async move {
                let result = answer.await;
                counted_in.mark_answered();
                (item, result)
            });
            if !stream.is_ordered {
                self.runtime
                    .spawn(queue_when_done(handle, bytes, tasks.clone()));
            } else if tasks.send(Ok(Task::Running(handle, bytes))).is_err() {
                return;
            }
            while !backlog.has_room() && self.stop.reason().is_none() {
                thread::park_timeout(POLL);
            }
            if self.stop.reason().is_some() {
                return;
            }
        }
    }
}

/// Why the collector gave up before the end of the input.
enum EarlyEnd {
    Cut,
    Stopped(Error),
}

impl From<Error> for EarlyEnd {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

struct Collector<'a, I, R> {
    engine: &'a Engine,
    /// In the order of the input.
    tasks: Receiver<Result<Task<I, R>>>,
    backlog: &'a Backlog,
    may_pile_up: bool,
    reader: Thread,
    report: &'a mut dyn FnMut(Event<I, R>) -> Result<ControlFlow<()>>,
    outage_noticed_at: Option<Instant>,
}

impl<I, R> Collector<'_, I, R> {
    fn collect(&mut self) -> Result<(), EarlyEnd> {
        // The stop that left an item without a report, if there was one.
        let mut gap = None;
        while let Some(task) = self.next_task()? {
            let (item, result) = self.wait_for(task)?;
            match result {
                // Answers that came in before the stop have been paid for, so the ones behind are still reported.
                Err(error) if error.scope == Scope::Run => gap = Some(error),
                result => {
                    if self.report(Event::Item(item, result))?.is_break() {
                        return Err(gap.map_or(EarlyEnd::Cut, EarlyEnd::Stopped));
                    }
                }
            }
        }
        // Ctrl-C also ends the program that feeds a pipe, and that must not look like the end of the input.
        let _ = self.report(Event::Idle)?;
        Ok(self.engine.stop.check()?)
    }

    fn report(&mut self, event: Event<I, R>) -> Result<ControlFlow<()>> {
        if self.engine.cancelled.load(Relaxed) {
            return Err(Error::interrupted());
        }
        (self.report)(event)
    }

    /// The oldest task, or nothing once the input has ended or the run has stopped.
    fn next_task(&mut self) -> Result<Option<Task<I, R>>, EarlyEnd> {
        loop {
            if let Ok(task) = self.tasks.try_recv() {
                return Ok(Some(task?));
            }
            self.reader.unpark();
            if self.report(Event::Idle)?.is_break() {
                // If the output closes after the last item, the run is still complete.
                return match self.tasks.try_recv() {
                    Err(TryRecvError::Disconnected) => Ok(None),
                    _ => Err(EarlyEnd::Cut),
                };
            }
            match self.tasks.recv_timeout(POLL) {
                Ok(task) => return Ok(Some(task?)),
                Err(RecvTimeoutError::Timeout) if self.engine.stop.reason().is_none() => {}
                Err(_) => return Ok(None),
            }
        }
    }

    fn wait_for(&mut self, task: Task<I, R>) -> Result<(I, Result<R>), EarlyEnd> {
        let (joined, bytes) = match task {
            Task::Running(handle, bytes) => (self.join(handle)?, bytes),
            Task::Done(joined, bytes) => (joined, bytes),
        };
        self.backlog.remove(bytes);
        if self.backlog.is_running_low() {
            self.reader.unpark();
        }
        joined.map_err(|_| Error::io("finish a request", "its task failed").into())
    }

    fn join<T>(&mut self, mut handle: JoinHandle<T>) -> Result<Result<T, JoinError>, EarlyEnd> {
        let started = Instant::now();
        loop {
            if !handle.is_finished() {
                self.idle(started.elapsed())?;
            }
            let waiting = async { tokio::time::timeout(POLL, &mut handle).await };
            if let Ok(joined) = self.engine.runtime.handle().block_on(waiting) {
                return Ok(joined);
            }
        }
    }

    /// What is done each time that the oldest task is found unfinished.
    fn idle(&mut self, waited: Duration) -> Result<(), EarlyEnd> {
        if let Some(reason) = self.engine.stop.reason()
            && reason.kind.fault() == Fault::Service
        {
            let noticed_at = self.outage_noticed_at.get_or_insert_with(Instant::now);
            if noticed_at.elapsed() > OUTAGE_GRACE {
                return Err(reason.clone().into());
            }
        }
        if self.may_pile_up && waited > STALL {
            self.backlog.mark_stalled();
        }
        if self.backlog.has_room() {
            self.reader.unpark();
        }
        if self.report(Event::Idle)?.is_break() {
            return Err(EarlyEnd::Cut);
        }
        thread::sleep(GATHER);
        Ok(())
    }
}
