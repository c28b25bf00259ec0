//! Changes to a request for a server that refuses a field or a role. Only what the refusal names is changed.

use crate::base::json::Json;

#[derive(Clone, Copy, PartialEq)]
pub enum Concession {
    LeaveOut(&'static str),
    MaxCompletionTokens,
    /// Asks for five `top_logprobs`, the most that strict servers allow.
    FiveTokens,
    /// Prepends the system message to the user message.
    NoSystemRole,
}

/// Each name that a refusal may hold, and the change that answers it.
const NAMES: [(&str, Concession); 9] = [
    ("reasoning_effort", Concession::LeaveOut("reasoning_effort")),
    ("think", Concession::LeaveOut("reasoning_effort")),
    (
        "chat_template_kwargs",
        Concession::LeaveOut("chat_template_kwargs"),
    ),
    (
        "enable_thinking",
        Concession::LeaveOut("chat_template_kwargs"),
    ),
    ("temperature", Concession::LeaveOut("temperature")),
    ("max_tokens", Concession::MaxCompletionTokens),
    ("logprobs", Concession::FiveTokens),
    ("system", Concession::NoSystemRole),
    ("role", Concession::NoSystemRole),
];

impl Concession {
    /// The change for the first thing that a refusal names, among those that have not been `made`.
    pub fn named_in(complaint: &str, made: &[Self]) -> Option<Self> {
        let complaint = complaint.to_lowercase();
        let open = NAMES
            .iter()
            .filter(|(_, concession)| !made.contains(concession));
        let named =
            open.filter_map(|(name, concession)| Some((complaint.find(name)?, *concession)));
        named
            .min_by_key(|(position, _)| *position)
            .map(|(_, concession)| concession)
    }

    pub fn apply(self, body: &Json) -> Json {
        let changed = |(name, value): (String, Json)| match (self, name.as_str()) {
            (Self::LeaveOut(field), _) if field == name => None,
            (Self::MaxCompletionTokens, "max_tokens") => {
                Some(("max_completion_tokens".to_owned(), value))
            }
            (Self::FiveTokens, "top_logprobs") => Some((name, Json::integer(5))),
            (Self::NoSystemRole, "messages") => Some((name, as_one_message(&value))),
            _ => Some((name, value)),
        };
        Json::object(
            body.fields()
                .unwrap_or_default()
                .into_iter()
                .filter_map(changed),
        )
    }
}

fn as_one_message(messages: &Json) -> Json {
    let members = messages
        .view()
        .elements()
        .flat_map(|message| message.members());
    let contents: Vec<_> = members
        .filter(|(name, _)| name == "content")
        .map(|(_, content)| content.plain())
        .collect();
    Json::array([Json::object([
        ("role", Json::text("user")),
        ("content", Json::text(&contents.join("\n\n"))),
    ])])
}
