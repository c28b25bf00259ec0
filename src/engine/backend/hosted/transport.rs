//! One exchange with the service, under a deadline and with a bounded body.

use super::failure::{self, Failure, Recourse};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::http;
use crate::base::settings::{Dialect, Endpoint, Key, Provider, Settings, Sourced};
use reqwest::Method;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use std::time::{Duration, Instant};
use url::Url;

const REPLY_LIMIT: usize = 1 << 20;
/// A reply repeats levels and options, so it may grow with its request.
const REPLY_BYTES_PER_REQUEST_BYTE: usize = 8;
const TRUE: HeaderValue = HeaderValue::from_static("true");

#[derive(Clone, Copy)]
pub(super) struct Post<'a> {
    pub body: &'a str,
    pub has_images: bool,
}

pub(super) struct Response {
    pub status: u16,
    pub request_id: Option<String>,
    /// What to quote to the provider's support, as in `request abc` or `ray 8f2`.
    pub trace: Option<String>,
    headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok().map(str::trim)
    }

    pub fn trace_in_brackets(&self) -> String {
        self.trace
            .as_ref()
            .map(|trace| format!(" ({trace})"))
            .unwrap_or_default()
    }
}

pub(super) struct Transport {
    pub provider: &'static Provider,
    pub endpoint: Endpoint,
    pub key: Option<Key>,
    pub timeout: Duration,
    pub model: Sourced<String>,
    pub is_long_context: bool,
    client: reqwest::Client,
    headers: HeaderMap,
}

impl Transport {
    pub fn new(settings: &Settings, endpoint: Endpoint, key: Option<Key>) -> Result<Self> {
        let dialect = settings.provider.value.dialect;
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        if let Some(key) = &key {
            let (name, scheme) = match dialect {
                Dialect::Gemini => (HeaderName::from_static("x-goog-api-key"), ""),
                _ => (AUTHORIZATION, "Bearer "),
            };
            let mut value =
                HeaderValue::from_str(&format!("{scheme}{}", key.expose())).map_err(|_| {
                    Error::new(ErrorKind::Auth, "the key cannot be sent in a header")
                        .hint("run `jev auth login`")
                })?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        if settings.long_context.value && !dialect.is_foreign() {
            headers.insert("typesafe-danger-zone-long-context", TRUE);
        }
        Ok(Self {
            client: http::for_service(&endpoint.url, key.is_some())?,
            provider: settings.provider.value,
            timeout: settings.timeout.value,
            model: settings.model.clone(),
            is_long_context: settings.long_context.value,
            endpoint,
            key,
            headers,
        })
    }

    /// Whether a server's `text` repeats the key. A very short key would match by chance.
    pub fn repeats_key(&self, text: &str) -> bool {
        let Some(key) = self.key.as_ref().map(Key::expose) else {
            return false;
        };
        text == key || (key.len() >= 8 && text.contains(key))
    }

    /// Sends a POST if there is `post`, or else a GET. Only a 200 that carries no error is a success.
    pub async fn exchange(
        &self,
        url: &Url,
        post: Option<Post<'_>>,
        deadline: Instant,
    ) -> Result<Response, Failure> {
        let Ok(fetched) = tokio::time::timeout_at(deadline.into(), self.fetch(url, post)).await
        else {
            let message = format!(
                "no answer from {} within {} s",
                self.endpoint.origin(),
                self.timeout.as_secs_f64()
            );
            let error =
                Error::new(ErrorKind::Timeout, message).hint("try again, or raise --timeout");
            return Err(Failure::new(error, Recourse::Retry));
        };
        let response = fetched?;
        let status = match response.status {
            200 if self.provider.errors_in_success => {
                failure::status_in_body(&response.body).unwrap_or(200)
            }
            status => status,
        };
        if status == 200 {
            return Ok(response);
        }
        Err(failure::classify(&response, status, url, self))
    }

    async fn fetch(&self, url: &Url, post: Option<Post<'_>>) -> Result<Response, Failure> {
        let sent = self.client.execute(self.request(url, post)).await;
        let mut incoming = sent.map_err(|error| self.unreachable(&error, ""))?;
        let mut response = self.head_of(&mut incoming);
        let limit =
            REPLY_LIMIT + REPLY_BYTES_PER_REQUEST_BYTE * post.map_or(0, |post| post.body.len());
        loop {
            let chunk = match incoming.chunk().await {
                Ok(Some(chunk)) => chunk,
                Ok(None) => return Ok(response),
                Err(error) => return Err(self.unreachable(&error, &response.trace_in_brackets())),
            };
            if response.body.len() + chunk.len() <= limit {
                response.body.extend_from_slice(&chunk);
            } else if response.status == 200 {
                let message = format!(
                    "the reply from {url}{} is larger than the limit of {limit} bytes",
                    response.trace_in_brackets()
                );
                let error = Error::new(ErrorKind::BadReply, message).hint("check --base-url");
                return Err(Failure::new(error, Recourse::GiveUp));
            } else {
                // The start of an error page says enough.
                return Ok(response);
            }
        }
    }

    fn request(&self, url: &Url, post: Option<Post>) -> reqwest::Request {
        let mut request = reqwest::Request::new(Method::GET, url.clone());
        *request.headers_mut() = self.headers.clone();
        if let Some(Post { body, has_images }) = post {
            *request.method_mut() = Method::POST;
            *request.body_mut() = Some(body.to_owned().into());
            if has_images && !self.provider.dialect.is_foreign() {
                request
                    .headers_mut()
                    .insert("typesafe-danger-zone-images", TRUE);
            }
        }
        request
    }

    fn head_of(&self, incoming: &mut reqwest::Response) -> Response {
        let mut response = Response {
            status: incoming.status().as_u16(),
            request_id: None,
            trace: None,
            headers: std::mem::take(incoming.headers_mut()),
            body: Vec::new(),
        };
        let id = |name| {
            let id = response.header(name)?;
            (id.len() <= 128 && !self.repeats_key(id)).then(|| id.to_owned())
        };
        let request_id = id(self.provider.request_id_header);
        // A firewall in front of the service answers before the service has given the request an id.
        let trace = match &request_id {
            Some(request_id) => Some(format!("request {request_id}")),
            None => id("cf-ray").map(|ray| format!("ray {ray}")),
        };
        response.request_id = request_id;
        response.trace = trace;
        response
    }

    fn unreachable(&self, cause: &reqwest::Error, trace: &str) -> Failure {
        let action = if cause.is_connect() {
            "cannot reach"
        } else {
            "lost the connection to"
        };
        let message = format!(
            "{action} {}{trace}: {}",
            self.endpoint.origin(),
            http::root_cause(cause)
        );
        let error = Error::new(ErrorKind::Unreachable, message);
        if http::is_untrusted(cause) {
            return Failure::new(error.hint(http::UNTRUSTED_CURE), Recourse::Stop);
        }
        Failure::new(
            error.hint("check the network and the base URL"),
            Recourse::Retry,
        )
    }
}
