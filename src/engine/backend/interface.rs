//! What every backend does, and what it says about itself.

use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::settings::Keychain;
use crate::engine::meter::Meter;
use crate::question::system_one::{Questions, Reply, Request};
use std::pin::Pin;

/// The boxed future that a backend returns.
pub type Eventually<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + Send + 'a>>;

pub trait Backend: Send + Sync {
    fn profile(&self) -> &Profile;

    /// Fails if the backend cannot honour the settings.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Rejects a request that must not be answered, and notes how it will be read. Also runs for stored answers.
    fn admit(&self, _request: &Request) -> Result<()> {
        Ok(())
    }

    /// Everything but a request's body that decides the answer. Stored answers are found by the two together.
    fn identity(&self) -> Result<String>;

    /// The request as the backend takes it, which is also what `--dry-run` shows.
    fn body(&self, request: &Request) -> Result<Json> {
        Ok(Json::object([
            ("model", &Json::text(&self.profile().model)),
            ("state", &**request.state()),
            ("questions", request.questions().wire()),
        ]))
    }

    /// Finds the key, if one is needed. It comes before the first [`Self::ask`], and may block.
    fn connect(&self, _keychain: &Keychain) -> Result<()> {
        Ok(())
    }

    /// Answers one request. Many calls may be under way at once, and dropping the future abandons its work.
    fn ask<'a>(&'a self, backend_request: BackendRequest<'a>) -> Eventually<'a, Reply>;

    /// The models that `--model` can name.
    fn models(&self) -> Eventually<'_, Vec<ModelInfo>>;

    /// Whether it can still answer as `model`, such as the one that a gate was calibrated on.
    fn answers_as(&self, _model: &str) -> bool {
        false
    }

    /// Whether `model`, as a reply names it, is one version that can be asked for.
    fn can_pin(&self, _model: &str) -> bool {
        false
    }

    /// The question to ask with each item as the state, for a backend that cannot read a pack of items.
    fn item_question(&self, _purpose: Purpose, _query: &str) -> Option<Questions> {
        None
    }

    /// How many requests to a server an answer takes, each with the whole state.
    fn exchanges(&self, _request: &Request) -> u64 {
        1
    }

    /// About how long an answer takes on this machine, for a backend whose cost is time.
    fn estimated_seconds(&self, _request: &Request) -> Option<f64> {
        None
    }
}

/// A backend's name, limits and abilities. The default is a backend that can do the least.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Who answers, as the output and the log name it.
    pub provider: &'static str,
    pub model: String,
    /// The URL of requests, or the error in resolving it. `None` if they stay in this process.
    pub address: Option<Result<String>>,
    /// US dollars for a million input tokens.
    pub price: Option<f64>,
    /// How many items of `grep` or `rank` share a request by default. `None` means that they cannot.
    pub pack: Option<usize>,
    /// The token limits of a request, for a backend that cannot check them before sending.
    pub token_limits: Option<TokenLimits>,
    /// Whether it understands source code and shell commands.
    pub reads_code: bool,
    pub sees_images: bool,
    pub finds_boxes: bool,
    /// Whether it may say that it is not sure of an answer.
    pub may_doubt: bool,
    /// Whether an answer costs enough to be kept in the cache and in journals.
    pub is_worth_storing: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TokenLimits {
    pub state: u64,
    pub total: u64,
}

/// A run's limits on concurrency and request rate.
#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    /// The most requests in flight.
    pub jobs: usize,
    /// The most requests a second.
    pub rate: Option<f64>,
}

impl Pacing {
    pub const DEFAULT_JOBS: u16 = 64;
}

impl Default for Pacing {
    fn default() -> Self {
        Self {
            jobs: Self::DEFAULT_JOBS.into(),
            rate: None,
        }
    }
}

/// One request on its way to a backend.
pub struct BackendRequest<'a> {
    pub request: &'a Request,
    /// The result of [`Backend::body`].
    pub body: &'a Json,
    /// Charges each attempt to the budget, and stops the run on a fault that would fail every request.
    pub meter: &'a Meter,
    /// Call this when the request fails. Returns false if it also failed in an earlier run, which is no sign of an
    /// outage.
    pub is_new_failure: &'a (dyn Fn() -> bool + Sync),
}

/// Why one question is asked about many items.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The query is a yes/no question about each item.
    Filter,
    /// The query says what is being looked for.
    Rank,
}

#[derive(Debug, Default, serde::Serialize)]
pub struct ModelInfo {
    pub name: String,
    pub description: Option<String>,
    pub release_date: Option<String>,
    /// The download size, for a model that runs on this machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub licence: Option<String>,
}

impl Profile {
    pub fn leaves_machine(&self) -> bool {
        self.address.is_some()
    }
}
