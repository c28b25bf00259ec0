//! Relays lines between stdio and the protocol library, so that every call gets an answer.
//!
//! A tool's arguments pass through the library as text, since it would round long numbers and drop duplicate keys. An
//! invalid request is answered here, and an oversized one is replaced by a call that reports the error.

use crate::base::error::{Error, Result};
use crate::base::json::{Entries, MAX_BYTES};
use rmcp::model::ClientJsonRpcMessage;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};
use std::io;
use std::sync::Arc;
use tokio::io::{
    AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream, Stdin, Stdout,
};
use tokio::sync::Mutex;
use tokio::task::JoinHandle;

/// The only argument that the library sees: the real arguments as text, or a marker for an oversized call.
const VERBATIM: &str = "verbatim";
const OVERSIZE: &str = "oversize";
/// Room for the envelope around a request of the largest size.
const MESSAGE_BYTES: u64 = MAX_BYTES as u64 + (64 << 10);
const PIPE_BYTES: usize = 64 << 10;
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

/// The arguments as the client wrote them.
pub(super) fn arguments(wrapped: Option<Map<String, Value>>) -> Result<String> {
    let Some(mut wrapped) = wrapped else {
        return Ok("{}".into());
    };
    match wrapped.remove(VERBATIM) {
        Some(Value::String(text)) => Ok(text),
        _ if wrapped.contains_key(OVERSIZE) => {
            Err(Error::input("the call is larger than the limit of 32 MiB").hint("send less"))
        }
        _ => Err(Error::input("the call's arguments cannot be read").hint("send one JSON object")),
    }
}

/// The library's ends of the two pipes.
pub(super) struct Relay {
    pub incoming: DuplexStream,
    pub outgoing: DuplexStream,
    /// Ends when `outgoing` has been dropped, and all of it is written.
    pub written: JoinHandle<io::Result<()>>,
}

pub(super) fn relay_stdio() -> Relay {
    let stdout = Arc::new(Mutex::new(tokio::io::stdout()));
    let (incoming, to_library) = tokio::io::duplex(PIPE_BYTES);
    let (outgoing, from_library) = tokio::io::duplex(PIPE_BYTES);
    tokio::spawn(relay_in(to_library, stdout.clone()));
    Relay {
        incoming,
        outgoing,
        written: tokio::spawn(relay_out(from_library, stdout)),
    }
}

async fn write_line(stdout: &Mutex<Stdout>, line: &[u8]) -> io::Result<()> {
    let mut stdout = stdout.lock().await;
    stdout.write_all(line).await?;
    stdout.flush().await
}

async fn relay_out(library: DuplexStream, stdout: Arc<Mutex<Stdout>>) -> io::Result<()> {
    let mut library = BufReader::new(library);
    let mut line = Vec::new();
    while library.read_until(b'\n', &mut line).await? > 0 {
        write_line(&stdout, &line).await?;
        line.clear();
    }
    Ok(())
}

/// What becomes of a line from the client.
enum Frame {
    Forward(Vec<u8>),
    Refuse {
        id: Value,
        code: i32,
        message: &'static str,
    },
    Skip,
}

async fn relay_in(mut library: DuplexStream, stdout: Arc<Mutex<Stdout>>) -> io::Result<()> {
    let mut stdin = BufReader::new(tokio::io::stdin());
    while let Some(frame) = read_frame(&mut stdin).await? {
        match frame {
            Frame::Forward(mut message) => {
                message.push(b'\n');
                library.write_all(&message).await?;
            }
            Frame::Refuse { id, code, message } => {
                let reply = json!({
                    "jsonrpc": "2.0",
                    "id": id,
                    "error": {"code": code, "message": message},
                });
                write_line(&stdout, format!("{reply}\n").as_bytes()).await?;
            }
            Frame::Skip => {}
        }
    }
    Ok(())
}

async fn read_frame(stdin: &mut BufReader<Stdin>) -> io::Result<Option<Frame>> {
    let mut line = Vec::new();
    let is_cut = |part: &[u8]| part.len() as u64 == MESSAGE_BYTES && !part.ends_with(b"\n");
    if (&mut *stdin)
        .take(MESSAGE_BYTES)
        .read_until(b'\n', &mut line)
        .await?
        == 0
    {
        return Ok(None);
    }
    if !is_cut(&line) {
        return Ok(Some(whole_frame(&line)));
    }
    let mut envelope = Envelope::default();
    envelope.add(without_mark(&line));
    while is_cut(&line) {
        line.clear();
        (&mut *stdin)
            .take(MESSAGE_BYTES)
            .read_until(b'\n', &mut line)
            .await?;
        envelope.add(&line);
    }
    Ok(Some(envelope.oversize_frame()))
}

/// Strips the byte order mark that some shells put before piped text.
fn without_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line)
}

fn whole_frame(line: &[u8]) -> Frame {
    let line = without_mark(line).trim_ascii();
    if line.is_empty() {
        return Frame::Skip;
    }
    if serde_json::from_slice::<&RawValue>(line).is_err() {
        return Frame::Refuse {
            id: Value::Null,
            code: PARSE_ERROR,
            message: "the message is not valid JSON",
        };
    }
    let message = with_verbatim_arguments(line).unwrap_or_else(|| line.to_vec());
    // The library would refuse it with no id, and the client would wait for ever.
    if let Some(id) = request_id(&message)
        && serde_json::from_slice::<ClientJsonRpcMessage>(&message).is_err()
    {
        return Frame::Refuse {
            id,
            code: INVALID_REQUEST,
            message: "the message is not a JSON-RPC 2.0 request",
        };
    }
    Frame::Forward(message)
}

fn request_id(message: &[u8]) -> Option<Value> {
    let Entries::<&RawValue>(members) = serde_json::from_slice(message).ok()?;
    let (_, id) = members.into_iter().find(|(name, _)| name == "id")?;
    match serde_json::from_str(id.get()).ok()? {
        id @ (Value::String(_) | Value::Number(_)) => Some(id),
        _ => None,
    }
}

/// The message with its arguments as text, if it is a tool call that has some.
fn with_verbatim_arguments(line: &[u8]) -> Option<Vec<u8>> {
    let mut message: Entries<Box<RawValue>> = serde_json::from_slice(line).ok()?;
    let method: String = serde_json::from_str(member(&mut message, "method")?.get()).ok()?;
    if method != "tools/call" {
        return None;
    }
    let raw_params = member(&mut message, "params")?;
    let mut params = serde_json::from_str(raw_params.get()).ok()?;
    let arguments = member(&mut params, "arguments")?;
    if arguments.get() == "null" {
        return None;
    }
    *arguments = to_raw_value(&json!({ VERBATIM: arguments.get() })).ok()?;
    *raw_params = to_raw_value(&params).ok()?;
    serde_json::to_vec(&message).ok()
}

fn member<'a>(object: &'a mut Entries<Box<RawValue>>, key: &str) -> Option<&'a mut Box<RawValue>> {
    let (_, value) = object.0.iter_mut().find(|(name, _)| name == key)?;
    Some(value)
}

/// The top level of a message that is too large to keep, with whatever is nested left out. Its `id` may come last.
#[derive(Default)]
struct Envelope {
    kept: Vec<u8>,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Envelope {
    const MOST_KEPT: usize = 64 << 10;

    fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let depth_before = self.depth;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = true,
                b'"' => self.in_string = !self.in_string,
                b'{' | b'[' if !self.in_string => self.depth += 1,
                b'}' | b']' if !self.in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if depth_before.min(self.depth) <= 1 && self.kept.len() < Self::MOST_KEPT {
                self.kept.push(byte);
            }
        }
    }

    fn oversize_frame(&self) -> Frame {
        let message: Value = serde_json::from_slice(&self.kept).unwrap_or_default();
        let id = message["id"].clone();
        if message["method"] != "tools/call" || id.is_null() {
            return Frame::Refuse {
                id,
                code: INVALID_REQUEST,
                message: "the message is larger than the limit of 32 MiB",
            };
        }
        // Report it as a tool error, so that it reaches the model that made the call.
        let params = json!({"name": "evaluate", "arguments": { OVERSIZE: true }});
        let call = json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params});
        Frame::Forward(call.to_string().into_bytes())
    }
}
