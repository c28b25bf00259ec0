//! One command's use of a backend: ask, apply the gate, keep the tally, write the log.
//!
//! Opening a session needs no key and sends nothing, so that input can be checked and a dry run made first. The key is
//! found at the first question. A session that tried to connect writes a log entry when it is dropped.

use super::backend::{Backend, Profile, Purpose};
use super::cascade::{Asking, Cascade, Judgment, Spending};
use super::examples::Examples;
use super::job::{Job, check_basis, open_backend, resolve_settings};
use super::judge::{Freshness, ItemJudge, Judge, Layout, Masking, Store};
use super::pipeline::{Ending, Engine, Event, Stream};
use super::{Cancel, Context, Learned, log};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Json;
use crate::base::observer::Progress;
use crate::base::runtime;
use crate::base::settings::{Settings, Source};
use crate::engine::meter::{Meter, Stop};
use crate::question::gate::{Basis, Pin};
use crate::question::system_one::{Assessment, Request};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const OTHER_PROVIDERS: &str = "
or add --provider openai, with OPENAI_API_KEY, or --provider gemini, with GEMINI_API_KEY
or add --provider chat --base-url URL --model NAME, for a server of your own";

pub struct Session {
    context: Context,
    settings: Settings,
    pub(super) cascade: Arc<Cascade>,
    needs_hosted: bool,
    judges_records: bool,
    keeps_going: bool,
    is_connected: bool,
    log: log::Pending,
}

impl Session {
    pub fn open(context: &Context, job: Job) -> Result<Self> {
        let mut settings = resolve_settings(context, &job)?;
        check_basis(context, &job)?;
        let (observer, stop) = (context.observer, Arc::new(Stop::new(job.keeps_going)));
        let learned_model = |settings: &Settings| match job.file.zip(context.open_learned) {
            Some((file, open)) => open(settings, file, observer),
            None => Err(Error::usage("--learned needs a question file")
                .hint("use `jev ask` or `jev batch`")),
        };
        let backend = match context.learned {
            Learned::Only => learned_model(&settings)?,
            Learned::No | Learned::ThenEscalate => open_backend(context, &job, &mut settings)?,
        };
        backend.check()?;
        if context.examples.is_some() && !backend.profile().leaves_machine() {
            return Err(Examples::refusal());
        }
        let judge_of = |backend: Box<dyn Backend>, budget| {
            let redact = settings.redact.or_default(job.judges_records);
            Judge::new(backend, Meter::new(budget, stop.clone(), observer), redact)
        };
        let learned = match context.learned {
            // The learned model is free, so it has no budget limit.
            Learned::ThenEscalate => Some(judge_of(learned_model(&settings)?, Arc::default())),
            Learned::No | Learned::Only => None,
        };

        let mut log = log::Pending::start(
            &settings,
            context.caller.name(),
            job.command,
            backend.profile().provider,
        );
        log.question = job.file.map(|file| file.questions.fingerprint());
        log.file = job.file.map(log::FileLog::new);
        let mut judge = judge_of(backend, context.budget.clone());
        judge.examples = context.examples.clone();
        judge.keeps_by_version = job.prefers_cache && job.judges_records;
        let cascade = Arc::new(Cascade::new(learned, judge));
        let session = Self {
            context: context.clone(),
            settings,
            cascade,
            needs_hosted: job.needs_hosted,
            judges_records: job.judges_records,
            keeps_going: job.keeps_going,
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

    pub fn masking(&self) -> Arc<Masking> {
        self.judge().masking.clone()
    }

    pub fn profile(&self) -> &Profile {
        self.judge().backend.profile()
    }

    pub(super) fn judge(&self) -> &Arc<Judge> {
        &self.cascade.judge
    }

    /// Fails if the backend cannot read code.
    pub fn require_code_reader(&self) -> Result<()> {
        if self.profile().reads_code {
            return Ok(());
        }
        let cure =
            "use a hosted provider (`jev auth login`), or your own server with --provider chat";
        Err(
            Error::usage("the embedded judge cannot read code, so it cannot apply review rules")
                .hint(cure),
        )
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

    /// Finds the key now rather than at the first question, for a command that is about to write something.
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
                && let Some(hint) = &mut error.hint
            {
                if self.settings.provider.source == Source::Default {
                    hint.push_str(OTHER_PROVIDERS);
                }
                if !self.needs_hosted {
                    hint.push_str("\nor add --local to use the embedded judge, with no account");
                }
            }
            return Err(self.fail(error));
        }
        self.open_cache();
        self.is_connected = true;
        Ok(())
    }

    /// Opens the cache, if it is on. A failure is only a note.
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

    pub fn set_freshness(&self, freshness: Freshness) {
        self.judge().set_freshness(freshness);
    }

    /// Whether the cache answers this request. The session must be connected.
    pub fn has_cached(&self, request: &Request) -> bool {
        self.judge().cached_model(request).is_some()
    }

    /// Ignores cached answers from versions other than the one that the model alias now names. Costs one request.
    pub fn drop_stale_answers<'a>(
        &mut self,
        mut requests: impl Iterator<Item = &'a Request>,
    ) -> Result<()> {
        self.connect()?;
        let judge = self.judge().clone();
        let cached = requests.find_map(|request| Some((request, judge.cached_model(request)?)));
        let is_alias = |(_, model): &(_, String)| {
            *model != judge.backend.profile().model && !self.settings.offline
        };
        let Some((request, _)) = cached.filter(is_alias) else {
            return Ok(());
        };
        judge.set_freshness(Freshness::None);
        let reply = runtime::block_on(judge.ask(request, 0)).map_err(|error| self.fail(error))?;
        judge.set_freshness(Freshness::Of(reply.model));
        Ok(())
    }

    /// The setup that a calibration of this session depends on. `model` is the name in the provider's replies.
    pub fn basis(&self, model: String) -> Basis {
        let profile = self.profile();
        let pin = self.judge().backend.can_pin(&model).then(|| Pin {
            provider: profile.provider.to_owned(),
            alias: profile.model.clone(),
        });
        let learned = self.cascade.learned.as_ref();
        Basis {
            model,
            pin,
            learned: learned.map(|judge| judge.backend.profile().model.clone()),
            examples: self
                .context
                .examples
                .as_ref()
                .map(|examples| examples.fingerprint.clone()),
        }
    }

    pub fn ask(&mut self, asking: &Asking) -> Result<Judgment> {
        self.judge().check_abilities(&asking.request)?;
        self.log
            .question
            .get_or_insert_with(|| asking.request.questions().fingerprint());
        self.connect()?;
        let _spinner = Progress::begin(self.context.observer, None);
        let judgment = runtime::block_on(async {
            tokio::select! {
                judgment = self.cascade.decide(asking) => judgment,
                () = cancelled(&self.context.cancel) => Err(Error::interrupted()),
            }
        });
        let judgment = judgment.map_err(|error| self.fail(error))?;
        self.log.verdict = self.log.verdict.max(judgment.verdict());
        self.log.count(&judgment);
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
        let cascade = self.cascade.clone();
        let work = move |item: &I| {
            let (cascade, asking) = (cascade.clone(), asking(item));
            async move { cascade.decide(&asking?).await }
        };
        let mut worst = self.log.verdict;
        let ending = self.run(stream, self.read_ahead(), work, |event, log| {
            if let Event::Item(_, Ok(judgment)) = &event {
                log.count(judgment);
                worst = worst.max(judgment.verdict());
            }
            report(event)
        });
        // An incomplete run has no verdict.
        let is_whole = matches!(ending, Ending::Complete) && self.log.error.is_none();
        self.log.verdict = if is_whole { worst } else { None };
        ending
    }

    /// Asks the layout's question about every item that has a `text`.
    pub fn ask_about_each<I: Send + 'static>(
        &mut self,
        layout: Layout,
        stream: Stream<I>,
        text: impl Fn(&I) -> Option<Result<String>> + Send + 'static,
        mut report: impl FnMut(Event<I, Option<Assessment>>) -> Result<ControlFlow<()>>,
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
        self.run(stream, read_ahead, work, |event, _| report(event))
    }

    /// How many items to read ahead: enough that one slow answer does not idle the rest.
    fn read_ahead(&self) -> usize {
        (4 * self.context.pacing.jobs).max(256)
    }

    fn run<I, R, F>(
        &mut self,
        stream: Stream<I>,
        read_ahead: usize,
        work: impl Fn(&I) -> F + Send + 'static,
        mut report: impl FnMut(Event<I, R>, &mut log::Pending) -> Result<ControlFlow<()>>,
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
            if matches!(event, Event::Idle) && self.log.is_overdue() {
                self.log.write(&self.cascade.spending());
            }
            report(event, &mut self.log)
        });
        // A run may be too short to detect an outage, so treat it as one if nothing was answered.
        if let (Ending::Complete, Some(error)) = (&ending, service_error)
            && !self.cascade.has_answered()
            && !self.keeps_going
        {
            ending = Ending::Stopped(error);
        }
        if let Ending::Stopped(error) = &ending {
            self.log.error = Some(error.kind);
        }
        ending
    }

    /// Returns a closure that says whether the run has stopped, and so left items unreported.
    pub fn has_stopped(&self) -> impl Fn() -> bool + use<> {
        let stop = self.judge().meter.stop.clone();
        move || stop.reason().is_some()
    }

    pub fn spending(&self) -> Spending {
        self.cascade.spending()
    }

    /// Records `error` in the log entry, clears its verdict, and returns the error.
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
        if let Some(note) = self.judge().masking.note(self.judges_records) {
            self.context.observer.note(&note);
        }
        self.log.write(&self.cascade.spending());
    }
}

/// Completes when the caller cancels. Ctrl-C needs no watching: during a single request it kills the process.
async fn cancelled(cancel: &Cancel) {
    let Cancel::WhenSet(flag) = cancel else {
        return std::future::pending().await;
    };
    while !flag.load(Relaxed) {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
