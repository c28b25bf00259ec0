//! Sets up judges and runtimes for the commands.

use super::console::{self, Console};
use super::service_flags::Service;
use crate::error::{Error, Result};
use crate::judge::{Budget, DEFAULT_JOBS, Judge, Plan, Run, Store, Tally};
use crate::log::Pending;
use crate::output::spending;
use crate::run::Engine;
use crate::settings::parse;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use tokio::runtime::{Builder, Runtime};

/// Never dropped, since that would wait for a name lookup that has outlived its deadline.
fn runtime(builder: &mut Builder) -> Result<&'static Runtime> {
    builder
        .enable_all()
        .build()
        .map(|runtime| &*Box::leak(Box::new(runtime)))
        .map_err(|cause| Error::io("start", cause))
}

pub fn single_thread() -> Result<&'static Runtime> {
    runtime(&mut Builder::new_current_thread())
}

/// A runtime that works on while the caller's thread is busy.
pub fn background() -> Result<&'static Runtime> {
    runtime(Builder::new_multi_thread().worker_threads(1))
}

/// Set by the first Ctrl-C, so that a run can say where it stopped. A second one ends the process at once.
fn interrupted() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let register = || {
        let flag = Arc::<AtomicBool>::default();
        // Where this fails, Ctrl-C keeps its default effect, and journals are safe all the same.
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, flag.clone())
            .ok();
        signal_hook::flag::register(signal_hook::consts::SIGINT, flag.clone()).ok();
        flag
    };
    FLAG.get_or_init(register).clone()
}

#[derive(clap::Args)]
#[command(next_help_heading = "Ceilings")]
pub struct BudgetFlags {
    /// Send at most N requests, retries included
    #[arg(long, value_name = "N")]
    max_requests: Option<u64>,
    /// Stop before about N input tokens are spent
    #[arg(long, value_name = "N")]
    max_tokens: Option<u64>,
}

impl BudgetFlags {
    pub fn budget(&self) -> Arc<Budget> {
        Arc::new(Budget::new(self.max_requests, self.max_tokens))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Ceilings")]
pub struct RunFlags {
    /// At most N requests in flight
    #[arg(long, value_name = "N", default_value_t = DEFAULT_JOBS as u16, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// At most N requests a second [default: what the service allows]
    #[arg(long, value_name = "N", value_parser = parse::rate)]
    rate: Option<f64>,
    #[command(flatten)]
    pub budget: BudgetFlags,
}

impl RunFlags {
    pub fn plan(&self, journal: Option<Store>) -> Plan {
        Plan {
            budget: self.budget.budget(),
            run: Some(Run {
                jobs: self.jobs.into(),
                rate: self.rate,
                journal,
            }),
            ..lone_plan()
        }
    }
}

fn lone_plan() -> Plan {
    Plan {
        observer: &Console,
        budget: Arc::default(),
        run: None,
        embedded: None,
    }
}

/// A run of many requests, which ends in one entry of the log.
pub struct Running<'a> {
    pub engine: Engine,
    service: &'a Service,
    pending: Pending,
}

impl Service {
    pub fn judge(&self) -> Result<Judge> {
        Judge::new(&self.settings, &self.keychain, lone_plan())
    }

    pub fn start(&self, command: &str, question: String, plan: Plan) -> Result<Running<'_>> {
        let pending = Pending::start(&self.settings, "cli", command, Some(question));
        match Judge::new(&self.settings, &self.keychain, plan) {
            Ok(judge) => Ok(Running {
                engine: Engine::new(background()?.handle().clone(), judge, interrupted()),
                service: self,
                pending,
            }),
            Err(error) => {
                pending.finish(&Tally::default(), None, Some(&error));
                Err(error)
            }
        }
    }
}

impl Running<'_> {
    pub fn tally(&self) -> Tally {
        self.engine.judge.tally()
    }

    pub fn show_spending(&self) {
        console::say(&spending::tally(&self.tally(), &self.service.settings));
    }

    pub fn finish(self, verdict: Option<&str>, error: Option<&Error>) {
        let tally = self.tally();
        self.pending.finish(&tally, verdict, error);
    }
}
