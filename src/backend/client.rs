//! Builds HTTP clients, as late and as cheaply as the address allows.

use crate::error::{Error, ErrorKind, Result};
use crate::settings::is_loopback;
use url::Url;

pub fn build(url: &Url, redirects: reqwest::redirect::Policy) -> Result<reqwest::Client> {
    // Fails only if a provider is installed already, which is as good.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with only a C compiler, and quickly"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("jev/", env!("CARGO_PKG_VERSION")))
        .redirect(redirects)
        .retry(reqwest::retry::never());
    if url.scheme() == "http" {
        // Loading the system's roots would take longer than the rest of the call.
        builder = builder.tls_certs_only([]);
    }
    if is_loopback(url) {
        builder = builder.no_proxy();
    }
    builder.build().map_err(|error| {
        Error::new(
            ErrorKind::Unreachable,
            format!("cannot set up HTTPS: {}", root_cause(&error)),
        )
        .hint("install your system's CA certificates, or set SSL_CERT_FILE")
    })
}

/// The innermost cause, which is the one that says what happened.
pub fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
