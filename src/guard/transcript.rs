//! The last messages of a Claude Code transcript, since the hook's input lacks the prompt.

use super::Conversation;
use super::request::MAX_MESSAGES;
use serde_json::Value;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// Tool results are large, so the person's last message can be far from the end.
const TAIL_BYTES: u64 = 16 << 20;
const PLAN_MESSAGES: usize = 2;

pub(super) fn read(path: &Path) -> io::Result<Conversation> {
    if !path.metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let (mut file, mut tail) = (std::fs::File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(TAIL_BYTES),
    ))?;
    file.take(TAIL_BYTES).read_to_end(&mut tail)?;
    let mut conversation = Conversation::default();
    for entry in tail
        .rsplit(|byte| *byte == b'\n')
        .filter_map(|line| super::hook::parse_lossy::<Value>(&String::from_utf8_lossy(line)).ok())
    {
        // These carry the role of the user, but the host or the agent wrote them.
        let by_person = !["isMeta", "isSidechain", "isCompactSummary"]
            .iter()
            .any(|flag| entry[flag] == true);
        match (
            entry["type"].as_str().or(entry["message"]["role"].as_str()),
            text(&entry["message"]["content"]),
        ) {
            (Some("user"), Some(text)) if by_person => conversation.task.insert(0, text),
            (Some("assistant"), Some(text))
                if conversation.task.is_empty() && conversation.plan.len() < PLAN_MESSAGES =>
            {
                conversation.plan.insert(0, text)
            }
            _ => {}
        }
        if conversation.task.len() + conversation.plan.len() == MAX_MESSAGES {
            break;
        }
    }
    Ok(conversation)
}

/// What was written, without tool calls, tool results or the host's own insertions.
fn text(content: &Value) -> Option<String> {
    const INSERTED: [&str; 5] = [
        "<system-reminder>",
        "<local-command-",
        "<bash-stdout>",
        "<bash-stderr>",
        "<task-notification>",
    ];
    let blocks = content
        .as_array()
        .into_iter()
        .flatten()
        .filter(|block| block["type"] == "text")
        .filter_map(|block| block["text"].as_str());
    let written = content
        .as_str()
        .into_iter()
        .chain(blocks)
        .map(str::trim)
        .filter(|text| !INSERTED.iter().any(|tag| text.starts_with(tag)));
    Some(written.collect::<Vec<_>>().join("\n")).filter(|text| !text.trim().is_empty())
}
