//! `jev review`: judges a change against a project's rules.

use super::{Change, Depth, History, Project, Report, Scope, message};
use crate::base::error::{Error, Fault, Result};
use crate::base::files;
use crate::base::json::Json;
use crate::base::settings::{Folders, Settings, find_key};
use crate::engine::{Asking, Context, Estimate, Event, Job, Session, Spending, Stream};
use crate::jobs::review;
use crate::question::file::{Bindings, QuestionFile, library};
use crate::question::system_one::{Reply, Request};

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub struct Options {
    pub scope: Scope,
    /// In place of `.jev-review.yaml`.
    pub rules_file: Option<PathBuf>,
    pub write_baseline: bool,
    /// Only these files and folders, if any are named.
    pub paths: Vec<PathBuf>,
    /// Only the rules with these ids, if any are named.
    pub rule_ids: Vec<String>,
}

impl Options {
    fn project(&self) -> Result<Project> {
        let mut project = Project::open(&self.scope, self.rules_file.as_deref())?;
        project.focus_on(&self.paths, &self.rule_ids)?;
        Ok(project)
    }
}

pub enum Reviewed {
    Change(Report),
    History(History),
}

pub struct Review {
    pub project: Project,
    pub reviewed: Reviewed,
    pub spending: Spending,
    /// The error that ended the run and left a part of the change unjudged, if one did.
    pub stopped: Option<Error>,
    /// Where the baseline was written. It is not written from an unfinished review.
    pub baseline: Option<PathBuf>,
}

impl Reviewed {
    pub fn is_complete(&self) -> bool {
        match self {
            Self::Change(report) => report.unjudged.is_empty(),
            Self::History(history) => history.reports().all(|report| report.unjudged.is_empty()),
        }
    }
}

pub fn run(context: &Context, options: &Options) -> Result<Review> {
    let project = options.project()?;
    let mut session = open_session(context, &project)?;
    look_up_key(context, session.settings());
    let changes = project.changes(context.observer)?;
    let depth = if options.write_baseline {
        Depth::Baseline
    } else if options.scope == Scope::WholeTree {
        Depth::Every
    } else {
        Depth::FirstOpen
    };

    let mut stopped = None;
    let mut ask = |requests| ask_round(&mut session, requests, &mut stopped);
    let mut reports = review::judge(&changes, depth, &mut ask)?;
    // An account or local error leaves nothing to report, and after Ctrl-C no report is wanted.
    let is_final = |error: &mut Error| {
        matches!(
            error.kind.fault(),
            Fault::Account | Fault::Interrupted | Fault::Local
        )
    };
    if let Some(error) = stopped.take_if(is_final) {
        return Err(error);
    }

    let mut baseline = None;
    let reviewed = match project.commits() {
        Some(ids) => Reviewed::History(History {
            commits: ids.into_iter().map(String::from).zip(reports).collect(),
        }),
        None => {
            let mut report = reports.swap_remove(0);
            if options.write_baseline && stopped.is_none() && report.unjudged.is_empty() {
                baseline = Some(project.write_baseline(&mut report)?);
            }
            let entry = session.log_entry();
            entry.verdict = report.verdict();
            entry.error = report.unjudged.first().map(|part| part.error.kind);
            Reviewed::Change(report)
        }
    };
    // Only narrowing was cut short, and its findings stand.
    if let Some(error) = stopped.take_if(|_| reviewed.is_complete() && !options.write_baseline) {
        context.observer.note(&format!(
            "some findings were not narrowed to a line: {error}"
        ));
    }
    Ok(Review {
        project,
        reviewed,
        spending: session.spending(),
        stopped,
        baseline,
    })
}

/// Estimates each hunk's first request. Follow-up requests depend on the answers.
pub fn estimate(context: &Context, options: &Options) -> Result<Estimate> {
    let project = options.project()?;
    let session = open_session(context, &project)?;
    let changes = project.changes(context.observer)?;
    context.observer.note("this is the least that the review costs: each finding takes more requests to find its line; --max-requests sets a ceiling");
    let mut estimate = Estimate::new(&session);
    for request in review::first_requests(&changes)? {
        estimate.add_request(&session, &request, 0)?;
    }
    for part in changes
        .iter()
        .flat_map(|change: &Change| &change.report.unjudged)
    {
        context.observer.note(&format!(
            "{} cannot be judged: {}",
            part.path,
            part.error.explained()
        ));
        estimate.add_invalid();
    }
    Ok(estimate)
}

fn open_session(context: &Context, project: &Project) -> Result<Session> {
    if context.flags.redact == Some(false) {
        return Err(Error::usage("--no-redact does not apply to a review")
            .hint("give `redact: false` to the rule that must see secrets"));
    }
    let rules = &project.rules;
    let job = Job {
        model: rules.model.as_deref(),
        calibrated_for: rules
            .list
            .iter()
            .find_map(|rule| rule.gate.calibrated_for.as_ref()),
        prefers_cache: true,
        needs_hosted: true,
        ..Job::run("review")
    };
    let session = Session::open(&distrusting(project, context)?, job)?;
    session.require_code_reader()?;
    if session.settings().redact.value && rules.needs_secrets() {
        let source = session.settings().redact.source;
        return Err(Error::usage(format!(
            "a rule must see secrets, but redaction is on for everything ({source})"
        ))
        .hint(
            "leave out --redact and the config's `redact`, or remove `redact: false` from the rule",
        ));
    }
    Ok(session)
}

/// Loads the key early: hunks are masked before any request, and a keychain key is masked only once loaded.
fn look_up_key(context: &Context, settings: &Settings) {
    if !settings.offline {
        // Any error is reported at the first request, before anything is sent.
        let _ = find_key(
            settings.provider.value,
            &settings.folders,
            Some(&context.keychain),
        );
    }
}

/// The context, without anything that the change under review could have planted in the repository.
fn distrusting(project: &Project, context: &Context) -> Result<Context> {
    let folders = Folders::find()?;
    let cure = "set JEV_HOME to a folder outside it";
    if project.tracks(&folders.config_file())? {
        return Err(Error::usage("jev's config file is tracked by this repository, so a change could choose its own judge").hint(cure));
    }
    let mut context = context.clone();
    let uses_cache =
        context.flags.offline || Settings::without_keys(&context.flags)?.allows_cache();
    if uses_cache && project.holds(&folders.cache_file()) {
        let problem = "the cache is inside the repository, where a change could fill it";
        if context.flags.offline {
            return Err(Error::usage(problem).hint(cure));
        }
        context
            .observer
            .note(&format!("{problem}, so it is not used; {cure}"));
        context.flags.cache = Some(false);
    }
    Ok(context)
}

/// Returns a result for every request. After the run has `stopped`, the remaining ones get that error.
fn ask_round(
    session: &mut Session,
    requests: Vec<Request>,
    stopped: &mut Option<Error>,
) -> Vec<Result<Reply>> {
    let mut replies: Vec<_> = requests.iter().map(|_| None).collect();
    if stopped.is_none() {
        let stream = Stream::of(requests.into_iter().enumerate().collect());
        let asking = |(_, request): &(usize, Request)| Ok(Asking::new(request.clone(), None));
        let ending = session.ask_each(stream, asking, |event| {
            if let Event::Item((position, _), result) = event {
                replies[position] = Some(result.map(|judgment| judgment.reply));
            }
            Ok(ControlFlow::Continue(()))
        });
        *stopped = ending.into_result().err();
    }
    let unanswered = || Err(stopped.clone().unwrap_or_else(Error::interrupted));
    replies
        .into_iter()
        .map(|reply| reply.unwrap_or_else(unanswered))
        .collect()
}

/// Writes the starter rules at the root of the repository, and returns their path.
pub fn init() -> Result<PathBuf> {
    let here = files::working_folder()?;
    let path = files::project_root(&here).join(review::FILE_NAME);
    if path.symlink_metadata().is_ok() {
        let problem = format!("{} exists already, and was kept", files::shown(&path));
        return Err(Error::usage(problem).hint("edit it, or move it away first"));
    }
    files::create_new(&path, review::STARTER.as_bytes())?;
    Ok(path)
}

/// The questions about the commit message in a file, or `None` if git generated it.
pub fn commit_message(path: &Path) -> Result<Option<(QuestionFile, Bindings)>> {
    const QUESTIONS: &str = "commit_message";
    let message = message::read(path)?;
    if message::is_generated(&message) {
        return Ok(None);
    }
    let source = library::FILES.iter().find(|(name, _)| *name == QUESTIONS);
    let (_, source) = source.expect("the library has this file; the tests of --message use it");
    let file = QuestionFile::parse(QUESTIONS, source, false)?;

    let bindings = Bindings::from_fields([("message".to_owned(), Json::text(&message))])?;

    Ok(Some((file, bindings)))
}
