//! Builds HTTP clients, as late and as cheaply as the address allows.

use super::error::{Error, ErrorKind, Result};
use super::settings::is_loopback;
use super::sync::lock;
use std::collections::BTreeMap;
use std::sync::Mutex;
use url::Url;

pub const UNTRUSTED_CURE: &str = "if a proxy or a private authority signs it, set SSL_CERT_FILE to a PEM file with that authority's certificate";

/// A cached client for a service, so that a long-lived process reuses its connections. It follows no redirect.
pub fn for_service(url: &Url, has_key: bool) -> Result<reqwest::Client> {
    static CLIENTS: Mutex<BTreeMap<(String, bool), reqwest::Client>> = Mutex::new(BTreeMap::new());
    // A proxy would read a key that goes over plain HTTP.
    let is_direct = has_key && url.scheme() == "http";
    let origin = (url.origin().ascii_serialization(), is_direct);
    let mut clients = lock(&CLIENTS);
    if let Some(client) = clients.get(&origin) {
        return Ok(client.clone());
    }
    let client = build(url, is_direct)?;
    clients.insert(origin, client.clone());
    Ok(client)
}

/// Whether the server's certificate comes from an authority that this machine does not know.
pub fn is_untrusted(error: &(dyn std::error::Error + 'static)) -> bool {
    use rustls::CertificateError::{BadSignature, Other, UnknownIssuer};
    // An unknown authority with the same name as a known one causes `BadSignature`.
    if let Some(tls) = error.downcast_ref::<rustls::Error>() {
        return matches!(
            tls,
            rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature | Other(_))
        );
    }
    // An I/O error's `source` skips the error that it wraps.
    match error
        .downcast_ref::<std::io::Error>()
        .and_then(std::io::Error::get_ref)
    {
        Some(wrapped) => is_untrusted(wrapped),
        None => error.source().is_some_and(is_untrusted),
    }
}

/// A client that follows no redirect. One that `is_direct` uses no proxy.
pub fn build(url: &Url, is_direct: bool) -> Result<reqwest::Client> {
    // Fails only if a provider is installed already, which is as good.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with only a C compiler, and quickly"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("jev/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never());
    if url.scheme() == "http" {
        // Loading the system's roots would take longer than the rest of the call.
        builder = builder.tls_certs_only([]);
    }
    if is_direct || is_loopback(url) {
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
