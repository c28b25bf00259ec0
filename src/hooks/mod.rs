//! The front end for coding agents: one adapter for each, over the guard's one set of events.
//!
//! An adapter reads its agent's events and transcript lines, writes replies in its agent's words, and says where its
//! settings live. It decides nothing. A new agent is one file, and one line in [`AGENTS`].

mod claude_code;
mod codex;
mod fields;
mod pi;

use crate::base::error::{Error, Result};
use crate::base::output::text::inert;
use crate::base::words;
use crate::jobs::guard::setup::{PROBE, Setup};
use crate::jobs::guard::{Advice, Entry, Event, Hold};
use serde_json::Value;

/// The first is the default and claims every event, so claims are tried in reverse order.
pub const AGENTS: [&Agent; 3] = [&claude_code::AGENT, &codex::AGENT, &pi::AGENT];

pub struct Agent {
    pub setup: Setup,
    /// Whether an event is plainly this agent's, for a hook that was set up with no `--agent`.
    claims: fn(&Value) -> bool,
    read_event: fn(&Value) -> Result<Event>,
    /// The entries of a transcript line. Another agent's line has none.
    read_line: fn(&Value) -> Vec<Entry>,
    /// Takes the event too, since a reply may have to repeat part of it.
    write_reply: fn(&Value, &Advice) -> Value,
}

impl Agent {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let names = AGENTS.map(|agent| agent.setup.agent);
        let mut agents = AGENTS.into_iter();
        agents
            .find(|agent| agent.setup.agent.eq_ignore_ascii_case(name))
            .ok_or_else(|| words::suggest(name, names))
    }
}

/// The reply to the event in `text`, or nothing if there is nothing to say.
///
/// Whatever goes wrong becomes a note, since a hook that fails could stop the agent and one that is silent would seem
/// to have passed the call.
pub fn serve(
    agent: Option<&'static Agent>,
    text: Result<String>,
    supervise: impl FnOnce(&Event) -> Result<Advice>,
) -> Option<Value> {
    let raw = text.and_then(|text| {
        fields::parse(&text)
            .map_err(|cause| Error::input(format!("stdin is not an agent's event: {cause}")))
    });
    let event = raw.as_ref().unwrap_or(&Value::Null);
    if event[PROBE] == true {
        return Some(serde_json::json!({ PROBE: true }));
    }
    let claimed = || AGENTS.into_iter().rfind(|agent| (agent.claims)(event));
    let agent = agent.or_else(claimed).unwrap_or(AGENTS[0]);
    let advice = match &raw {
        Ok(raw) => (agent.read_event)(raw).and_then(|event| {
            supervise(&Event {
                agent: Some(agent.setup.agent),
                ..event
            })
        }),
        Err(error) => Err(error.clone()),
    };
    let mut advice = advice.unwrap_or_else(|error| {
        Advice::note(format!(
            "this call was not checked, and the model was not asked: {error}"
        ))
    });
    make_inert(&mut advice);
    let mut reply = (agent.write_reply)(event, &advice);
    let fields = reply.as_object_mut()?;
    fields.retain(|_, value| !value.is_null());
    if fields.is_empty() { None } else { Some(reply) }
}

/// Escapes control characters in notes and reasons, which reach a terminal and can quote untrusted text.
fn make_inert(advice: &mut Advice) {
    let mut texts: Vec<_> = advice
        .for_person
        .iter_mut()
        .chain(&mut advice.send_back)
        .collect();
    if let Some(Hold::Deny(reason) | Hold::Ask(reason)) = &mut advice.hold {
        texts.push(reason);
    }
    for text in texts {
        *text = inert(text).into_owned();
    }
}

/// The entries of a line from any agent's transcript, or nothing if it is not JSON.
pub fn read_line(line: &str) -> Option<Vec<Entry>> {
    let line = fields::parse(line).ok()?;
    Some(
        AGENTS
            .iter()
            .flat_map(|agent| (agent.read_line)(&line))
            .collect(),
    )
}
