//! The model hub: its address, and who may see its token.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::settings::{environment, is_loopback};
use secrecy::SecretString;
use std::time::Duration;
use url::Url;

const DEFAULT_HUB: &str = "https://huggingface.co";

/// The hub's address, token and timeouts.
#[derive(Clone)]
pub struct Hub {
    pub mirror: Option<String>,
    pub token: Option<SecretString>,
    /// The longest wait for the next byte.
    pub stall_timeout: Duration,
    /// The wait before the first retry. It doubles for each later one.
    pub first_pause: Duration,
}

impl Hub {
    pub fn new(mirror: Option<String>) -> Self {
        Self {
            mirror,
            token: environment::hub_token().map(SecretString::from),
            stall_timeout: Duration::from_secs(30),
            first_pause: Duration::from_millis(250),
        }
    }

    pub fn address(&self) -> Result<Url> {
        match Url::parse(self.mirror.as_deref().unwrap_or(DEFAULT_HUB).trim()) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
            _ => {
                let message = "cannot download a model: HF_ENDPOINT is not an http(s) URL";
                let hint = format!("unset it, or give an address such as {DEFAULT_HUB}");
                Err(Error::new(ErrorKind::Unreachable, message).hint(hint))
            }
        }
    }
}

/// Whether the hub's token may go to `url`: never where the hub redirects to, and never over a network in the clear.
pub fn may_see_token(url: &Url, hub: &Url) -> bool {
    let is_private = url.scheme() == "https" || is_loopback(url);
    let has_own_login = !url.username().is_empty();
    url.origin() == hub.origin() && is_private && !has_own_login
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_token_goes_only_to_the_hub_and_never_in_the_clear() {
        let may_see =
            |url: &str, hub: &str| may_see_token(&url.parse().unwrap(), &hub.parse().unwrap());
        assert!(may_see("https://hub.test/file", "https://hub.test"));
        assert!(!may_see("https://cdn.hub.test/file", "https://hub.test"));
        assert!(!may_see("https://hub.test:8443/file", "https://hub.test"));
        assert!(!may_see("http://hub.test/file", "https://hub.test"));
        assert!(!may_see("http://hub.test/file", "http://hub.test"));
    }
}
