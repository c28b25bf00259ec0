//! A service's URLs, from any spelling of its base.

use super::Dialect;
use crate::base::error::{Error, Result};
use url::{Host, Url};

#[derive(Clone, Debug)]
pub struct Endpoint {
    base: Url,
    /// Where questions are posted.
    pub url: Url,
    /// The person's config names this origin as their own server, so a key may go there over plain HTTP.
    pub is_own: bool,
}

impl Endpoint {
    /// Parses a base URL. Errors omit it, since it can hold a password.
    pub fn new(text: &str, dialect: Dialect) -> Result<Self> {
        let invalid = |problem: &str| {
            Error::usage(format!("the base URL {problem}"))
                .hint("write it like https://host/path, and give a key through its variable")
        };
        let mut base =
            Url::parse(text.trim()).map_err(|cause| invalid(&format!("is not valid ({cause})")))?;
        if !matches!(base.scheme(), "http" | "https") {
            return Err(invalid("must start with https:// or http://"));
        }
        // Any other query could hold a key, and addresses are printed.
        let has_other_query = base.query_pairs().any(|(name, _)| name != "api-version");
        if !base.username().is_empty()
            || base.password().is_some()
            || has_other_query
            || base.fragment().is_some()
        {
            return Err(invalid(
                "cannot hold a user, a password, a fragment, or a query other than api-version",
            ));
        }
        let mut url = base.clone();
        if dialect != Dialect::Cloudflare {
            let (version, route) = dialect.route();
            let path = url.path().trim_end_matches('/');
            let path = path.strip_suffix(&format!("{version}{route}"));
            let path =
                path.unwrap_or_else(|| url.path().trim_end_matches('/').trim_end_matches(version));
            // A chat server's base has the version in it.
            let prefix = if path.is_empty() && version.is_empty() {
                "/v1"
            } else {
                path
            }
            .to_owned();
            base.set_path(&prefix);
            url.set_path(&format!("{prefix}{version}{route}"));
        }
        Ok(Self {
            base,
            url,
            is_own: false,
        })
    }

    /// Another route of the same service.
    pub fn route(&self, path: &str, query: Option<&str>) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')));
        url.set_query(query.or(self.base.query()));
        url
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub fn require_private(&self) -> Result<()> {
        if self.url.scheme() == "https" || is_loopback(&self.url) || self.is_own {
            return Ok(());
        }
        Err(Error::usage(format!(
            "a key is never sent over plain HTTP, as it would be to {}",
            self.origin()
        ))
        .hint("use https://; for your own server, give the config its `provider` and `base_url`"))
    }
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
