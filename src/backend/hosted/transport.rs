//! One exchange with the service, under a deadline and with a bounded body.

use super::failure::{Failure, Recourse, classify};
use crate::backend::client;
use crate::error::{Error, ErrorKind, Result};
use crate::settings::{Endpoint, Key, Provider, Settings};
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Method, redirect::Policy};
use std::time::{Duration, Instant};
use url::Url;

const REPLY_LIMIT: usize = 1 << 20;
/// A reply repeats levels and options, so it may grow with its request.
const REPLY_BYTES_PER_REQUEST_BYTE: usize = 8;

pub(super) struct Response {
    pub status: u16,
    pub request_id: Option<String>,
    headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok().map(str::trim)
    }
}

pub(super) struct Transport {
    pub provider: &'static Provider,
    pub endpoint: Endpoint,
    pub key: Option<Key>,
    pub timeout: Duration,
    client: reqwest::Client,
    headers: HeaderMap,
}

impl Transport {
    pub fn new(settings: &Settings, endpoint: Endpoint, key: Option<Key>) -> Result<Self> {
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        if let Some(mut value) = key
            .as_ref()
            .and_then(|key| HeaderValue::from_str(&format!("Bearer {}", key.expose())).ok())
        {
            value.set_sensitive(true);
            headers.insert(AUTHORIZATION, value);
        }
        if settings.long_context.value {
            headers.insert(
                "typesafe-danger-zone-long-context",
                HeaderValue::from_static("true"),
            );
        }
        let client = client::build(&endpoint.url, Policy::none())?;
        Ok(Self {
            provider: settings.provider.value,
            endpoint,
            key,
            timeout: settings.timeout.value,
            client,
            headers,
        })
    }

    /// Whether a server's `text` repeats the key. A very short key would match by chance.
    pub fn repeats_key(&self, text: &str) -> bool {
        self.key
            .as_ref()
            .map(Key::expose)
            .is_some_and(|key| text == key || (key.len() >= 8 && text.contains(key)))
    }

    /// Posts `body`, or gets `url` if there is none. Only a 200 is a success.
    pub async fn exchange(
        &self,
        url: &Url,
        body: Option<&str>,
        deadline: Instant,
    ) -> Result<Response, Failure> {
        let timed_out = |_| {
            let message = format!(
                "no answer from {} within {} s",
                self.endpoint.origin(),
                self.timeout.as_secs_f64()
            );
            Failure::new(
                Error::new(ErrorKind::Timeout, message).hint("try again, or raise --timeout"),
                Recourse::Retry,
            )
        };
        let response = tokio::time::timeout_at(deadline.into(), self.fetch(url, body))
            .await
            .map_err(timed_out)??;
        if response.status == 200 {
            Ok(response)
        } else {
            Err(classify(&response, url, self.provider, self.key.as_ref()))
        }
    }

    async fn fetch(&self, url: &Url, body: Option<&str>) -> Result<Response, Failure> {
        let unreachable = |error: reqwest::Error| {
            let action = if error.is_connect() {
                "cannot reach"
            } else {
                "lost the connection to"
            };
            let message = format!(
                "{action} {}: {}",
                self.endpoint.origin(),
                client::root_cause(&error)
            );
            Failure::new(
                Error::new(ErrorKind::Unreachable, message)
                    .hint("check the network and the base URL"),
                Recourse::Retry,
            )
        };
        let mut request = reqwest::Request::new(
            if body.is_some() {
                Method::POST
            } else {
                Method::GET
            },
            url.clone(),
        );
        *request.headers_mut() = self.headers.clone();
        *request.body_mut() = body.map(|body| body.to_owned().into());
        let mut incoming = self.client.execute(request).await.map_err(unreachable)?;
        let headers = std::mem::take(incoming.headers_mut());
        let mut response = Response {
            status: incoming.status().as_u16(),
            request_id: None,
            headers,
            body: Vec::new(),
        };
        let request_id = response
            .header(self.provider.request_id_header)
            .filter(|id| id.len() <= 128 && !self.repeats_key(id));
        response.request_id = request_id.map(str::to_owned);
        let limit = REPLY_LIMIT + REPLY_BYTES_PER_REQUEST_BYTE * body.map_or(0, str::len);
        while let Some(chunk) = incoming.chunk().await.map_err(unreachable)? {
            if response.body.len() + chunk.len() <= limit {
                response.body.extend_from_slice(&chunk);
            } else if response.status == 200 {
                let message = format!("the reply from {url} is larger than the limit of 1 MiB");
                return Err(Failure::new(
                    Error::new(ErrorKind::BadReply, message).hint("check --base-url"),
                    Recourse::GiveUp,
                ));
            } else {
                break;
            }
        }
        Ok(response)
    }
}
