//! The error type: what went wrong, where, and how to fix it.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. The names are the `kind` field of JSON errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Usage,
    Input,
    Io,
    Auth,
    NoCredit,
    Unreachable,
    Timeout,
    Overloaded,
    BadReply,
    /// The model would not answer one of the questions.
    Declined,
    OfflineMiss,
    Refused,
    TooLarge,
    Firewall,
    Budget,
    Interrupted,
}

/// The groups of errors that scripts tell apart by exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Bad usage or input, or a local file that cannot be read or written.
    Local,
    /// The key is missing or rejected, or there is no credit.
    Account,
    /// The service is unreachable, overloaded or slow, or broke its contract.
    Service,
    /// The service refused this request.
    Refusal,
    /// Some records have no answer.
    Incomplete,
    /// The person pressed Ctrl-C.
    Interrupted,
}

impl ErrorKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Usage => "usage",
            Self::Input => "input",
            Self::Io => "io",
            Self::Auth => "auth",
            Self::NoCredit => "no_credit",
            Self::Unreachable => "unreachable",
            Self::Timeout => "timeout",
            Self::Overloaded => "overloaded",
            Self::BadReply => "bad_reply",
            Self::Declined => "declined",
            Self::OfflineMiss => "offline_miss",
            Self::Refused => "refused",
            Self::TooLarge => "too_large",
            Self::Firewall => "firewall",
            Self::Budget => "budget",
            Self::Interrupted => "interrupted",
        }
    }

    /// Whether the fault is in the whole service, not in one request's content.
    pub fn suggests_outage(self) -> bool {
        self.fault() == Fault::Service && self != Self::Declined
    }

    pub fn fault(self) -> Fault {
        match self {
            Self::Usage | Self::Input | Self::Io => Fault::Local,
            Self::Auth | Self::NoCredit => Fault::Account,
            Self::Unreachable
            | Self::Timeout
            | Self::Overloaded
            | Self::BadReply
            | Self::Declined
            | Self::OfflineMiss => Fault::Service,
            Self::Refused | Self::TooLarge | Self::Firewall => Fault::Refusal,
            Self::Budget => Fault::Incomplete,
            Self::Interrupted => Fault::Interrupted,
        }
    }
}

/// A position in a named text, with enough of its line to draw a caret under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub origin: String,
    pub line: usize,
    pub column: usize,
    pub before: String,
    pub after: String,
}

impl Place {
    const CONTEXT_CHARS: usize = 60;

    pub fn new(origin: &str, text: &str, offset: usize) -> Self {
        let (head, tail) = text.split_at(text.floor_char_boundary(offset));
        let line_head = head.rsplit('\n').next().unwrap_or_default();
        let preceding = line_head.chars().count();
        Self {
            origin: origin.to_owned(),
            line: head.matches('\n').count() + 1,
            column: preceding + 1,
            before: line_head
                .chars()
                .skip(preceding.saturating_sub(Self::CONTEXT_CHARS))
                .collect(),
            after: tail
                .chars()
                .take_while(|c| !matches!(c, '\n' | '\r'))
                .take(Self::CONTEXT_CHARS)
                .collect(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.origin, self.line, self.column)
    }
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub hint: Option<String>,
    pub place: Option<Box<Place>>,
    pub scope: Scope,
}

/// How much of a run an error affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Only the request or record that failed.
    Own,
    /// The error stopped the run. A record that carries it was not answered, but is not itself faulty.
    Run,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hint: None,
            place: None,
            scope: Scope::Own,
        }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// The message followed by its hint.
    pub fn explained(&self) -> String {
        match &self.hint {
            Some(hint) => format!("{self}; {hint}"),
            None => self.to_string(),
        }
    }

    /// `action` completes "cannot ...", as in "read notes.txt".
    pub fn io(action: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(Box::new(place));
        self
    }

    pub fn context(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl serde::Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({
            "kind": self.kind.name(),
            "message": self.to_string(),
            "hint": self.hint,
        })
        .serialize(serializer)
    }
}

/// An error at a byte offset. [`Self::within`] adds the text's name.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub offset: usize,
    pub message: String,
    pub hint: Option<String>,
}

impl Mistake {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
            hint: None,
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn within(self, origin: &str, text: &str) -> Error {
        let place = Place::new(origin, text, self.offset);
        Error::from(self).at(place)
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self {
            hint: mistake.hint,
            ..Self::input(mistake.message)
        }
    }
}
