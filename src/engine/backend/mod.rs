//! What answers a request: a hosted service, a chat server, a model in this process, or one learned from labels.
//!
//! Each is a folder that implements [`Backend`], and [`open`] is the only place that chooses between them. Whatever
//! the rest of jev needs to know about a backend, the backend states in its [`Profile`].

mod chat;
pub mod hosted;
mod interface;
#[cfg_attr(not(feature = "local"), path = "absent.rs")]
pub mod local;

pub use interface::{Backend, BackendRequest, Eventually, ModelInfo, Pacing, Profile, Purpose};

use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::{BackendKind, Settings};

/// The backend that the settings name. Nothing is sent or loaded yet, and no key is needed.
///
/// With `pacing`, its requests are one run that is throttled together.
pub fn open(
    settings: &Settings,
    pacing: Option<Pacing>,
    observer: &'static dyn Observer,
) -> Result<Box<dyn Backend>> {
    Ok(match settings.provider.value.backend {
        BackendKind::Hosted => Box::new(hosted::Hosted::new(settings, pacing)),
        BackendKind::Chat => Box::new(chat::Chat::new(settings, pacing)),
        BackendKind::Local => local::open(settings, observer)?,
    })
}
