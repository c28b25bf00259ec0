//! The checks' client for the user's provider, and a stand-in that collects the requests.

use super::{Check, Consulted, GuardSettings, Model, budget};
use crate::base::error::{Error, Fault, Result};
use crate::engine::meter::{Tally, check_ceiling};
use crate::engine::{Asking, Context, Job, Session};
use crate::question::system_one::{Reply, Request};
use std::time::Duration;

/// An agent waits for its hook, so a slow answer is worse than none.
const DEADLINE: Duration = Duration::from_secs(5);

/// Opens the guard's session. Without `will_ask` it is only for the log or a preview, and opens no keychain.
pub fn open_session(context: &Context, will_ask: bool) -> Result<Session> {
    let mut context = context.clone();
    context.dry_run = !will_ask;
    // The checks redact as they shorten. This covers the rest, such as a review rule that asks to see secrets.
    context.flags.redact = Some(true);
    let job = Job {
        needs_hosted: true,
        ..Job::single("guard")
    };
    Session::open(&context, job)
}

/// The context for one event of a live agent.
pub fn with_hook_timeout(context: &Context) -> Context {
    let mut context = context.clone();
    context.flags.timeout.get_or_insert(DEADLINE);
    context.flags.retries.get_or_insert(0);
    context
}

pub fn refuse_unless_it_reads_code(session: &Session) -> Result<()> {
    if session.profile().reads_code {
        return Ok(());
    }
    let error =
        Error::usage("the embedded judge cannot read commands, so the guard does not use it");
    Err(error
        .hint("name another --provider, or run `jev guard disable` for the offline rules alone"))
}

/// What limits the requests.
pub enum Ceiling<'a> {
    None,
    /// The budget of the agent run with this id, which many processes share.
    Run(&'a str),
    Requests(u32),
}

/// Asks the provider. The session is opened at the first question, so that an event which needs none pays nothing.
pub struct Provider<'a> {
    context: &'a Context,
    settings: &'a GuardSettings,
    ceiling: Ceiling<'a>,
    session: Option<Session>,
    /// A failure that would recur, so no further request is sent.
    lasting_failure: Option<Error>,
    /// The first failure of any kind.
    pub failure: Option<Error>,
    /// Requests that were sent, whether or not they were answered.
    pub sent: u32,
}

impl<'a> Provider<'a> {
    pub fn new(context: &'a Context, settings: &'a GuardSettings, ceiling: Ceiling<'a>) -> Self {
        Self {
            context,
            settings,
            ceiling,
            session: None,
            lasting_failure: None,
            failure: None,
            sent: 0,
        }
    }

    /// The open session, or else a new one that is only for the log.
    pub fn into_session(self) -> Result<Session> {
        match self.session {
            Some(session) => Ok(session),
            None => open_session(self.context, false),
        }
    }

    pub fn has_connected(&self) -> bool {
        self.session.is_some()
    }

    pub fn tally(&self) -> Tally {
        let spending = self.session.as_ref().map(Session::spending);
        spending.unwrap_or_default().tally
    }

    /// In US dollars, if the provider says or the price is known.
    pub fn cost(&self) -> Option<f64> {
        let spending = self.session.as_ref()?.spending();
        let by_price = |price| spending.tally.input_tokens as f64 * price / 1e6;
        spending.tally.cost.or(spending.price.map(by_price))
    }

    fn ask(&mut self, check: Check, request: &mut dyn FnMut() -> Result<Request>) -> Result<Reply> {
        if let Some(error) = &self.lasting_failure {
            return Err(error.clone());
        }
        let session = match &mut self.session {
            Some(session) => session,
            unopened => unopened.insert(open_session(self.context, true)?),
        };
        refuse_unless_it_reads_code(session)?;
        session.connect()?;
        let request = request()?;
        match self.ceiling {
            Ceiling::Run(run) => {
                let ceiling = budget::ceiling_for(check, self.settings.max_requests);
                budget::spend_one(&session.settings().folders.state, run, ceiling)?;
            }
            Ceiling::Requests(most) => check_ceiling(
                "--max-requests",
                Some(most.into()),
                u64::from(self.sent) + 1,
            )?,
            Ceiling::None => {}
        }
        let reply = session
            .ask(&Asking::new(request, None))
            .map(|judgment| judgment.reply);
        self.sent += u32::from(!reply.as_ref().is_ok_and(|reply| reply.cached));
        reply
    }
}

impl Model for Provider<'_> {
    fn may_ask(&self, check: Check) -> bool {
        self.settings.has_consent(check)
    }

    fn consult(&mut self, check: Check, request: &mut dyn FnMut() -> Result<Request>) -> Consulted {
        if !self.may_ask(check) {
            return Consulted::NoConsent;
        }
        match self.ask(check, request) {
            Ok(reply) => Consulted::Answered(reply),
            Err(error) => {
                if error.kind.suggests_outage() || error.kind.fault() == Fault::Account {
                    self.lasting_failure = Some(error.clone());
                }
                self.failure.get_or_insert(error.clone());
                Consulted::Failed(error)
            }
        }
    }
}

/// Keeps every request that a check would make if it had consent. Only `inner` can send one.
#[derive(Default)]
pub struct Collector<'a> {
    pub inner: Option<Provider<'a>>,
    pub requests: Vec<(Check, Request)>,
}

impl Model for Collector<'_> {
    fn may_ask(&self, _: Check) -> bool {
        true
    }

    fn consult(&mut self, check: Check, request: &mut dyn FnMut() -> Result<Request>) -> Consulted {
        // Build the request after the provider has loaded its key, so that the key is masked in it.
        let mut made = None;
        let consulted = match &mut self.inner {
            Some(provider) => provider.consult(check, &mut || made.insert(request()).clone()),
            None => Consulted::NoConsent,
        };
        if let Ok(made) = made.unwrap_or_else(request) {
            self.requests.push((check, made));
        }
        consulted
    }
}
