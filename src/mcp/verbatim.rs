//! Carries a tool's arguments past the protocol library as text, since it would round long numbers and drop
//! duplicate keys. It also bounds the size of a message.

use crate::error::{Error, Result};
use crate::system_one::{Entries, MAX_BYTES};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};

const TEXT: &str = "verbatim";
/// Room for the envelope around a request of the largest size.
const MESSAGE_BYTES: u64 = MAX_BYTES as u64 + (64 << 10);

/// The arguments as the client wrote them.
pub(super) fn arguments(wrapped: Option<Map<String, Value>>) -> Result<String> {
    match wrapped.map(|mut wrapped| wrapped.remove(TEXT)) {
        None => Ok("{}".into()),
        Some(Some(Value::String(text))) => Ok(text),
        Some(_) => {
            Err(Error::input("the call is larger than the limit of 32 MiB").hint("send less"))
        }
    }
}

fn member<'a>(object: &'a mut Entries<Box<RawValue>>, key: &str) -> Option<&'a mut Box<RawValue>> {
    object
        .0
        .iter_mut()
        .find(|(name, _)| name == key)
        .map(|(_, value)| value)
}

fn wrap(line: &[u8]) -> Option<Vec<u8>> {
    let mut message: Entries<Box<RawValue>> = serde_json::from_slice(line).ok()?;
    serde_json::from_str::<String>(member(&mut message, "method")?.get())
        .ok()
        .filter(|method| method == "tools/call")?;
    let raw_params = member(&mut message, "params")?;
    let mut params = serde_json::from_str(raw_params.get()).ok()?;
    let arguments =
        member(&mut params, "arguments").filter(|arguments| arguments.get() != "null")?;
    *arguments = to_raw_value(&json!({ TEXT: arguments.get() })).ok()?;
    *raw_params = to_raw_value(&params).ok()?;
    serde_json::to_vec(&message).ok()
}

/// A call that only says it was too large, under the id at the start of the real one.
fn stand_in(head: &[u8]) -> Option<Vec<u8>> {
    let head = String::from_utf8_lossy(&head[..head.len().min(256)]);
    let after_key = head
        .split("\"params\"")
        .next()?
        .split_once("\"id\"")?
        .1
        .trim_start()
        .strip_prefix(':')?;
    let id: Value = serde_json::Deserializer::from_str(after_key)
        .into_iter()
        .next()?
        .ok()?;
    serde_json::to_vec(
        &json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": "evaluate", "arguments": {}}}),
    )
    .ok()
}

pub(super) fn stdin() -> impl AsyncRead + Send + Unpin {
    let (reader, writer) = tokio::io::duplex(64 << 10);
    tokio::spawn(relay(writer));
    reader
}

async fn relay(mut writer: tokio::io::DuplexStream) -> std::io::Result<()> {
    let (mut stdin, mut inside_long_line) = (BufReader::new(tokio::io::stdin()), false);
    loop {
        let mut line = Vec::new();
        let read = (&mut stdin)
            .take(MESSAGE_BYTES)
            .read_until(b'\n', &mut line)
            .await?;
        let is_cut = read as u64 == MESSAGE_BYTES && !line.ends_with(b"\n");
        let message = match (std::mem::replace(&mut inside_long_line, is_cut), is_cut) {
            _ if read == 0 => return Ok(()),
            (true, _) => None,
            (false, true) => stand_in(&line),
            (false, false) => wrap(&line).or_else(|| Some(line.trim_ascii_end().to_vec())),
        };
        if let Some(mut message) = message {
            message.push(b'\n');
            writer.write_all(&message).await?;
        }
    }
}
