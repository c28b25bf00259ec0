//! One command's dealings with a backend: ask, apply the gate, keep the tally, write the log.
//!
//! Opening a session needs no key and sends nothing, so that input can be checked and a dry run made first. The key is
//! found at the first question. The log gets one entry when the session is dropped, if it came that far.

use super::engine::{Ending, Engine, Event, Stream};
use super::{Cancel, Context, Learned, runtime};
use crate::backend::{self, Backend, Profile, Purpose};
use crate::error::{Error, ErrorKind, Result};
use crate::gate::{Decision, Gate, Verdict};
use crate::judge::{ItemJudge, Judge, Layout, Meter, Stop, Store, Tally};
use crate::log;
use crate::observer::Progress;
use crate::question_file::QuestionFile;
use crate::settings::{Settings, Source, Sourced};
use crate::system_one::{Json, Reply, Request};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What a command is about to do.
#[derive(Clone, Default)]
pub struct Job<'a> {
    /// As the log names it.
    pub command: &'static str,
    /// The question file, whose model applies and beside which a learned model is found.
    pub file: Option<&'a QuestionFile>,
    /// The model that a call names, where there is no file.
    pub model: Option<&'a str>,
    /// The model that the gate's thresholds were measured on.
    pub calibrated_for: Option<&'a str>,
    /// Whether it makes many requests, which are then paced together.
    pub is_run: bool,
    /// Whether the cache is on unless a flag turns it off.
    pub prefers_cache: bool,
    /// Whether only a hosted model could do it, so that `--local` is not suggested.
    pub needs_hosted: bool,
}

impl<'a> Job<'a> {
    /// A job of one request, or of a few in turn.
    pub fn single(command: &'static str) -> Self {
        Self {
            command,
            ..Self::default()
        }
    }

    /// A job of many requests.
    pub fn run(command: &'static str) -> Self {
        Self {
            is_run: true,
            ..Self::single(command)
        }
    }

    pub fn with_gate(self, gate: Option<&'a Gate>) -> Self {
        Self {
            calibrated_for: gate.and_then(|gate| gate.calibrated_for.as_deref()),
            ..self
        }
    }

    pub fn with_file(self, file: &'a QuestionFile) -> Self {
        Self {
            file: Some(file),
            ..self
        }
    }
}

/// A request, and what to do with its answer.
pub struct Asking {
    pub request: Request,
    pub gate: Option<Arc<Gate>>,
    /// Each round of a request has its own answer, in the cache too.
    pub round: u32,
}

impl Asking {
    pub fn new(request: Request, gate: Option<Arc<Gate>>) -> Self {
        Self {
            request,
            gate,
            round: 0,
        }
    }
}

/// An answered request.
#[derive(Clone, Debug)]
pub struct Judgment {
    pub reply: Reply,
    /// There is one if there was a gate.
    pub decision: Option<Decision>,
    /// Who answered.
    pub provider: &'static str,
}

impl Judgment {
    pub fn verdict(&self) -> Option<Verdict> {
        self.decision.as_ref().map(|decision| decision.verdict)
    }
}

/// What a session has cost.
#[derive(Clone, Debug, Default)]
pub struct Spending {
    pub tally: Tally,
    /// US dollars for a million input tokens.
    pub price: Option<f64>,
    /// Under `--escalate`, what the learned model kept from being sent.
    pub saved: Option<Saved>,
}

#[derive(Clone, Copy, Debug)]
pub struct Saved {
    pub requests: u64,
    pub estimated_tokens: u64,
}

/// The judges of a session.
pub(super) struct Panel {
    /// Under `--escalate`, the learned model. Its answer stands when it is sure.
    pub screen: Option<Judge>,
    pub judge: Arc<Judge>,
    saved_requests: AtomicU64,
    saved_tokens: AtomicU64,
}

impl Panel {
    async fn decide(&self, asking: &Asking) -> Result<Judgment> {
        let (reply, judge) = self.answer(&asking.request, asking.round).await?;
        Ok(Judgment {
            decision: asking.gate.as_ref().map(|gate| gate.decide(&reply)),
            provider: judge.backend.profile().provider,
            reply,
        })
    }

    async fn answer(&self, request: &Request, round: u32) -> Result<(Reply, &Judge)> {
        if let Some(screen) = &self.screen {
            // Boxed, so that a run without a screen does not carry room for it in every task.
            let reply = Box::pin(screen.ask(request, round)).await?;
            if !reply.is_unsure() {
                self.saved_requests.fetch_add(1, Relaxed);
                self.saved_tokens
                    .fetch_add(request.estimated_tokens(), Relaxed);
                return Ok((reply, screen));
            }
        }
        Ok((self.judge.ask(request, round).await?, &self.judge))
    }
}

pub struct Session {
    context: Context,
    settings: Settings,
    pub(super) panel: Arc<Panel>,
    needs_hosted: bool,
    is_connected: bool,
    log: log::Pending,
}

impl Session {
    pub fn open(context: &Context, job: Job) -> Result<Self> {
        let settings = resolve_settings(context, &job)?;
        let (observer, stop) = (context.observer, Arc::<Stop>::default());
        let learned_model = || match job.file {
            Some(file) => backend::learned::open(&settings, file, observer),
            None => Err(Error::usage("--learned needs a question file")
                .hint("use `jev ask` or `jev batch`")),
        };
        let backend = match context.learned {
            Learned::Only => learned_model()?,
            Learned::No | Learned::ThenEscalate => open_backend(context, &job, &settings)?,
        };
        backend.check()?;
        let judge_of = |backend: Box<dyn Backend>, budget| {
            Judge::new(
                backend,
                Meter::new(budget, stop.clone(), observer),
                settings.redact.value,
            )
        };
        let screen = match context.learned {
            // The budget is for what is paid for.
            Learned::ThenEscalate => Some(judge_of(learned_model()?, Arc::default())),
            Learned::No | Learned::Only => None,
        };

        let mut log = log::Pending::start(
            &settings,
            context.caller.name(),
            job.command,
            backend.profile().provider,
        );
        log.question = job.file.map(|file| file.questions.fingerprint());
        let judge = Arc::new(judge_of(backend, context.budget.clone()));
        let panel = Arc::new(Panel {
            screen,
            judge,
            saved_requests: 0.into(),
            saved_tokens: 0.into(),
        });
        let session = Self {
            context: context.clone(),
            settings,
            panel,
            needs_hosted: job.needs_hosted,
            is_connected: false,
            log,
        };
        if context.dry_run && session.settings.folders.cache_file().exists() {
            session.open_cache();
        }
        Ok(session)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What the backend says of itself.
    pub fn profile(&self) -> &Profile {
        self.judge().backend.profile()
    }

    pub(super) fn judge(&self) -> &Arc<Judge> {
        &self.panel.judge
    }

    /// Keeps every answer in `journal`, and asks nothing that is there already.
    pub fn keep_in(&self, journal: Arc<Store>) {
        self.judge().use_journal(journal);
    }

    /// The request as it would leave the machine.
    pub fn preview(&self, request: &Request) -> Result<Json> {
        Ok(self.judge().prepare(request, 0)?.body)
    }

    /// How one question is put about many items. `pack` overrides the backend's number of items a request.
    pub fn layout(&self, purpose: Purpose, query: &str, pack: Option<usize>) -> Result<Layout> {
        Layout::new(self.judge(), purpose, query, pack)
    }

    /// Finds the key now. Asking does so anyway; this is for a command that is about to write something.
    pub fn connect(&mut self) -> Result<()> {
        if self.is_connected {
            return Ok(());
        }
        self.log.is_due = true;
        let judge = self.judge();
        if let Err(mut error) = judge
            .check_identity()
            .and_then(|()| judge.backend.connect(&self.context.keychain))
        {
            if error.kind == ErrorKind::Auth
                && !self.needs_hosted
                && let Some(hint) = &mut error.hint
            {
                hint.push_str("; or add --local to use the embedded judge with no account");
            }
            return Err(self.fail(error));
        }
        self.open_cache();
        self.is_connected = true;
        Ok(())
    }

    /// A cache that cannot be opened is a cache that misses.
    fn open_cache(&self) {
        let settings = &self.settings;
        if !(settings.cache.value || settings.offline) || !self.profile().is_worth_storing {
            return;
        }
        match Store::cache(
            &settings.folders.cache_file(),
            settings.cache_time_to_live(),
        ) {
            Ok(cache) => self.judge().use_cache(cache),
            Err(error) => self.context.observer.note(&format!(
                "going on without the cache: {}",
                error.explained()
            )),
        }
    }

    /// Asks one request.
    pub fn ask(&mut self, asking: &Asking) -> Result<Judgment> {
        self.judge().check_abilities(&asking.request)?;
        self.log
            .question
            .get_or_insert_with(|| asking.request.questions().fingerprint());
        self.connect()?;
        let _spinner = Progress::begin(self.context.observer, None);
        let judgment = runtime::block_on(async {
            tokio::select! {
                judgment = self.panel.decide(asking) => judgment,
                () = cancelled(&self.context.cancel) => Err(Error::interrupted()),
            }
        });
        let judgment = judgment.map_err(|error| self.fail(error))?;
        self.log.verdict = self.log.verdict.max(judgment.verdict());
        Ok(judgment)
    }

    /// Asks about every item, many at once, and reports them in order.
    ///
    /// `asking` makes an item's request; if it fails, that is the item's result. After a run that is `Complete`, the
    /// session can take another.
    pub fn ask_each<I: Send + 'static>(
        &mut self,
        stream: Stream<I>,
        asking: impl Fn(&I) -> Result<Asking> + Send + 'static,
        mut report: impl FnMut(Event<I, Judgment>) -> Result<ControlFlow<()>>,
    ) -> Ending {
        let panel = self.panel.clone();
        let work = move |item: &I| {
            let (panel, asking) = (panel.clone(), asking(item));
            async move { panel.decide(&asking?).await }
        };
        let mut worst = self.log.verdict;
        let ending = self.run(stream, self.read_ahead(), work, |event| {
            if let Event::Item(_, Ok(judgment)) = &event {
                worst = worst.max(judgment.verdict());
            }
            report(event)
        });
        // Part of a run has no verdict.
        let is_whole = matches!(ending, Ending::Complete) && self.log.error.is_none();
        self.log.verdict = if is_whole { worst } else { None };
        ending
    }

    /// Asks the layout's question about every item that has a `text`, and reports the probability of yes.
    pub fn ask_about_each<I: Send + 'static>(
        &mut self,
        layout: Layout,
        stream: Stream<I>,
        text: impl Fn(&I) -> Option<Result<String>> + Send + 'static,
        report: impl FnMut(Event<I, Option<f64>>) -> Result<ControlFlow<()>>,
    ) -> Ending {
        self.log.question = Some(layout.fingerprint());
        let read_ahead = layout.read_ahead(self.read_ahead());
        let judge = ItemJudge::new(self.judge().clone(), layout);
        let work = move |item: &I| {
            let (judge, text) = (judge.clone(), text(item));
            async move {
                match text {
                    Some(text) => judge.ask(text?).await.map(Some),
                    None => Ok(None),
                }
            }
        };
        self.run(stream, read_ahead, work, report)
    }

    /// Enough that one slow answer does not idle the rest.
    fn read_ahead(&self) -> usize {
        (4 * self.context.pacing.jobs).max(256)
    }

    fn run<I, R, F>(
        &mut self,
        stream: Stream<I>,
        read_ahead: usize,
        work: impl Fn(&I) -> F + Send + 'static,
        mut report: impl FnMut(Event<I, R>) -> Result<ControlFlow<()>>,
    ) -> Ending
    where
        I: Send + 'static,
        R: Send + 'static,
        F: Future<Output = Result<R>> + Send + 'static,
    {
        let runtime = match self.connect().and_then(|()| runtime::in_background()) {
            Ok(runtime) => runtime,
            Err(error) => return Ending::Stopped(error),
        };
        let judge = self.judge().clone();
        let engine = Engine {
            runtime,
            stop: judge.meter.stop.clone(),
            cancelled: self.context.cancel.watch(),
            read_ahead,
        };
        let progress = Progress::begin(self.context.observer, stream.total);
        let (mut done, mut failed, mut service_error) = (0, 0, None);
        let mut ending = engine.run(stream, work, |event| {
            if let Event::Item(_, result) = &event {
                done += 1;
                if let Err(error) = result {
                    failed += 1;
                    self.log.error.get_or_insert(error.kind);
                    if error.kind.suggests_outage() {
                        service_error = Some(error.clone());
                    }
                }
            }
            progress.advance(done, || {
                format!(
                    "{} tokens, {failed} failed",
                    judge.meter.tally().input_tokens
                )
            });
            report(event)
        });
        // A run too short to show an outage still was one if nothing at all was answered.
        if let (Ending::Complete, Some(error)) = (&ending, service_error)
            && !self.has_answered()
        {
            ending = Ending::Stopped(error);
        }
        if let Ending::Stopped(error) = &ending {
            self.log.error = Some(error.kind);
        }
        ending
    }

    fn has_answered(&self) -> bool {
        !self.judge().meter.tally().models.is_empty() || self.panel.saved_requests.load(Relaxed) > 0
    }

    /// Says, whenever it is called, whether the run has stopped and so left items unreported.
    pub fn has_stopped(&self) -> impl Fn() -> bool + use<> {
        let stop = self.judge().meter.stop.clone();
        move || stop.reason().is_some()
    }

    pub fn spending(&self) -> Spending {
        let saved = Saved {
            requests: self.panel.saved_requests.load(Relaxed),
            estimated_tokens: self.panel.saved_tokens.load(Relaxed),
        };
        Spending {
            tally: self.judge().meter.tally(),
            price: self.profile().price,
            saved: self.panel.screen.is_some().then_some(saved),
        }
    }

    /// Logs that the command failed after all, and gives the error back.
    pub fn fail(&mut self, error: Error) -> Error {
        self.log.error = Some(error.kind);
        self.log.verdict = None;
        error
    }

    /// The log's entry, for a command that reaches its own verdict. It is written even if nothing is asked.
    pub fn log_entry(&mut self) -> &mut log::Pending {
        self.log.is_due = true;
        &mut self.log
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.log.write(&self.judge().meter.tally());
    }
}

/// A gate keeps the model that it was calibrated on, if the backend still has it and no flag names another.
fn open_backend(context: &Context, job: &Job, settings: &Settings) -> Result<Box<dyn Backend>> {
    let open = |settings: &Settings| {
        backend::open(
            settings,
            job.is_run.then_some(context.pacing),
            context.observer,
        )
    };
    let backend = open(settings)?;
    match job.calibrated_for {
        Some(model) if context.flags.model.is_none() && backend.answers_as(model) => {
            let mut pinned = settings.clone();
            pinned.model = Sourced {
                value: model.to_owned(),
                source: Source::QuestionFile,
            };
            open(&pinned)
        }
        _ => Ok(backend),
    }
}

fn resolve_settings(context: &Context, job: &Job) -> Result<Settings> {
    let mut flags = context.flags.clone();
    if job.prefers_cache {
        flags.cache.get_or_insert(true);
    }
    let names_a_service = flags
        .provider
        .is_some_and(|provider| provider.key_variable.is_some());
    if context.learned == Learned::Only && (names_a_service || flags.model.is_some()) {
        return Err(Error::usage(
            "--learned asks no provider, so --provider and --model do not apply",
        )
        .hint("add --escalate, or leave them out"));
    }
    let needs_key = !context.dry_run && !flags.offline && context.learned != Learned::Only;
    let model = job
        .model
        .or(job.file.and_then(|file| file.model.as_deref()));
    Settings::resolve(&flags, model, needs_key.then_some(&context.keychain))
}

/// Ends when the caller gives up. Ctrl-C needs no watching, since it ends a single request with the process.
async fn cancelled(cancel: &Cancel) {
    let Cancel::WhenSet(flag) = cancel else {
        return std::future::pending().await;
    };
    while !flag.load(Relaxed) {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
