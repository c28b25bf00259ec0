//! One record of a log as a time, a level, a message and fields: JSON, logfmt, syslog, an access log, or else plain text.

use super::miner::Form;
use super::severity::Severity;
use super::shape::{HOLE, METHODS, is_value, write_shape};
use super::time::{Moment, Time};
use super::trace::{error_class, root_cause, unwrapped};
use crate::base::json::Entries;
use serde_json::value::RawValue;
use std::borrow::Cow;

/// The usual field names for each part, likeliest first. Letter case is ignored.
const MESSAGE: &[&str] = &["msg", "message", "event", "@m", "@mt", "body", "log"];
const TIME: &[&str] = &[
    "ts",
    "time",
    "timestamp",
    "@timestamp",
    "@t",
    "asctime",
    "datetime",
    "__REALTIME_TIMESTAMP",
];
const CAUSE: &[&str] = &[
    "stack",
    "stack_trace",
    "stacktrace",
    "exc_info",
    "exception",
    "@x",
    "error",
    "err",
];
const PATH: &[&str] = &["route", "path", "uri", "url", "request_uri"];
/// A field within a field within a field stays JSON.
const MAX_DEPTH: usize = 2;

type Text<'a> = Cow<'a, str>;

#[derive(Default)]
pub struct Event<'a> {
    /// The time, as written and as parsed.
    pub time: Option<(Text<'a>, Moment)>,
    level: Option<Severity>,
    /// For plain text, the whole first line.
    pub message: Text<'a>,
    pub fields: Vec<(Text<'a>, Text<'a>)>,
    /// The root cause in its stack trace, or its error.
    pub cause: Option<Text<'a>>,
    /// The message is a method, a route and a status.
    is_request: bool,
    /// It was parsed, and is not plain text.
    pub has_format: bool,
}

/// Whether a name is that of a result, such as `status`, `exit_code` or `errno`.
pub fn is_code_key(name: &str) -> bool {
    let ends_in = |end: &&str| {
        name.len() >= end.len()
            && name.as_bytes()[name.len() - end.len()..].eq_ignore_ascii_case(end.as_bytes())
    };
    [
        "status", "code", "errno", "error", "exit", "signal", "result", "reason", "state",
        "outcome",
    ]
    .iter()
    .any(ends_in)
}

impl<'a> Event<'a> {
    /// Parses a record. `message_key` overrides the name of the message field.
    pub fn parse(record: &'a str, message_key: Option<&str>) -> Self {
        let (head, trace) =
            record.split_at(memchr::memchr(b'\n', record.as_bytes()).unwrap_or(record.len()));
        let structured = |fields| Self::of_fields(fields, message_key);
        let mut event = json_fields(record)
            .or_else(|| (!trace.is_empty()).then(|| json_fields(head))?)
            .and_then(structured)
            .or_else(|| structured(logfmt_fields(head)?))
            .unwrap_or_else(|| Self::of_line(head));
        if !trace.is_empty() && event.cause.is_none() {
            let lines: Vec<_> = trace.lines().map(unwrapped).collect();
            event.cause = root_cause(&lines.join("\n")).map(|cause| cause.to_owned().into());
        }
        event
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        let found = self
            .fields
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_ref())
    }

    fn take(&mut self, names: &[&str]) -> Option<Text<'a>> {
        let position = names.iter().find_map(|name| {
            self.fields
                .iter()
                .position(|(own, _)| own.eq_ignore_ascii_case(name))
        })?;
        Some(self.fields.remove(position).1)
    }

    fn of_fields(fields: Vec<(Text<'a>, Text<'a>)>, message_key: Option<&str>) -> Option<Self> {
        let mut event = Self {
            fields,
            has_format: true,
            ..Self::default()
        };
        let named = event
            .fields
            .iter()
            .position(|(name, _)| Severity::is_key(name))
            .map(|at| event.fields.remove(at).1);
        let priority = event
            .take(&["PRIORITY"])
            .and_then(|priority| priority.parse().ok());
        event.level = named
            .and_then(|name| Severity::named(&name))
            .or(priority.map(Severity::of_priority));
        event.time = event.take(TIME).and_then(|text| {
            let moment = Time::find(&text)?.moment;
            Some((text, moment))
        });
        let stack = event.take(CAUSE).or_else(|| {
            event.take(&[
                "err.stack",
                "error.stack_trace",
                "err.message",
                "error.message",
            ])
        });
        event.cause = stack
            .filter(|stack| !stack.is_empty() && stack != "null")
            .map(|stack| {
                root_cause(&stack)
                    .or(stack.lines().next())
                    .unwrap_or_default()
                    .to_owned()
                    .into()
            });
        let message = event.take(message_key.as_ref().map_or(MESSAGE, std::slice::from_ref));
        let status = event
            .field("status")
            .or(event.field("status_code"))
            .and_then(|status| status.parse::<u16>().ok());
        event.level = event.level.max(
            status
                .filter(|status| (500..600).contains(status))
                .map(|_| Severity::Error),
        );
        let Some(message) = message else {
            let (path, method) = (
                event.take(PATH)?,
                event.take(&["method", "request_method"])?,
            );
            event.take(&["status", "status_code"]);
            return Some(event.into_request(&method, &path, &status?.to_string()));
        };
        // Docker wraps each line that a program prints, and that line has its own format.
        if event.field("stream").is_some() && message_key.is_none() {
            let inner = Event::parse(message.trim_end(), None).into_owned();
            return Some(Self {
                time: event.time,
                has_format: true,
                ..inner
            });
        }
        event.message = message;
        Some(event)
    }

    fn into_owned<'b>(self) -> Event<'b> {
        let own = |text: Text| Cow::Owned(text.into_owned());
        Event {
            time: self.time.map(|(text, moment)| (own(text), moment)),
            message: own(self.message),
            fields: self
                .fields
                .into_iter()
                .map(|(name, value)| (own(name), own(value)))
                .collect(),
            cause: self.cause.map(own),
            level: self.level,
            is_request: self.is_request,
            has_format: self.has_format,
        }
    }

    fn of_line(line: &'a str) -> Self {
        let time = Time::find(line);
        let mut event = Self {
            time: time.map(|time| (time.text.into(), time.moment)),
            message: line.into(),
            ..Self::default()
        };
        if let Some((method, path, status, rest)) = request_in(line) {
            // nginx's `$request_time` is usually put last.
            let seconds = rest
                .rsplit([' ', '='])
                .next()
                .filter(|last| last.contains('.') && last.parse::<f64>().is_ok());
            event
                .fields
                .extend(seconds.map(|seconds| ("duration".into(), format!("{seconds}s").into())));
            event.fields.extend(
                line.split(' ')
                    .next()
                    .map(|client| ("client".into(), client.into())),
            );
            return event.into_request(method, path, status);
        }
        let Some((priority, host, program, message)) =
            time.and_then(|time| syslog_parts(line, time.text))
        else {
            return event;
        };
        let structured = json_fields(message)
            .or_else(|| logfmt_fields(message))
            .and_then(|fields| Self::of_fields(fields, None));
        let mut inner = structured.unwrap_or_else(|| Self {
            message: message.into(),
            ..Self::default()
        });
        inner.fields.extend([
            ("host".into(), host.into()),
            ("program".into(), program.into()),
        ]);
        Self {
            time: event.time,
            level: inner.level.or(priority.map(Severity::of_priority)),
            has_format: true,
            ..inner
        }
    }

    fn into_request(mut self, method: &str, path: &str, status: &str) -> Self {
        let is_id = |segment: &str| {
            let is_version = matches!(segment.as_bytes(), [b'v', b'0'..=b'9']);
            segment.contains(|c: char| c.is_ascii_digit() || c == '%') && !is_version
                || is_value(segment, false, "")
        };
        let path = path.split_once("://").map_or(path, |(_, rest)| {
            &rest[rest.find('/').unwrap_or(rest.len())..]
        });
        let segments = path.split(['?', '#']).next().unwrap_or_default().split('/');
        let route = segments
            .map(|segment| if is_id(segment) { HOLE } else { segment })
            .collect::<Vec<_>>()
            .join("/");
        self.message = [method, &route, status].join(" ").into();
        self.level = Some(match status.as_bytes() {
            [b'5', ..] => Severity::Error,
            [b'4', ..] => Severity::Warning,
            _ => Severity::Info,
        });
        let parts = [
            ("method", method.to_owned()),
            ("route", route),
            ("status", status.to_owned()),
        ];
        self.fields
            .extend(parts.map(|(name, value)| (name.into(), value.into())));
        Self {
            is_request: true,
            has_format: true,
            ..self
        }
    }

    /// Writes the event's shape and level into `form`. `on_number` is as in [`write_shape`].
    pub fn write_form<'s>(&'s self, form: &mut Form, on_number: impl FnMut(&'s str, &'s str)) {
        (form.level, form.is_exact) = (self.level, self.is_request);
        if self.is_request {
            self.message.as_ref().clone_into(&mut form.shape);
        } else {
            write_shape(&self.message, &mut form.shape, on_number);
        }
        if let Some(cause) = &self.cause {
            let mut shape = String::new();
            write_shape(error_class(cause).unwrap_or(cause), &mut shape, |_, _| {});
            form.shape.extend([" | ", &shape]);
        }
    }
}

fn json_fields(text: &str) -> Option<Vec<(Text<'_>, Text<'_>)>> {
    fn add<'a>(
        object: &'a str,
        prefix: &str,
        depth: usize,
        fields: &mut Vec<(Text<'a>, Text<'a>)>,
    ) -> Option<()> {
        for (name, value) in serde_json::from_str::<Entries<&RawValue>>(object).ok()?.0 {
            let (name, raw) = (
                if prefix.is_empty() {
                    name
                } else {
                    format!("{prefix}.{name}")
                },
                value.get(),
            );
            match raw.as_bytes() {
                [b'{', ..] if depth < MAX_DEPTH => add(raw, &name, depth + 1, fields)?,
                [b'"', ..] if raw.contains('\\') => fields.push((
                    name.into(),
                    serde_json::from_str::<String>(raw).ok()?.into(),
                )),
                _ => fields.push((name.into(), raw.trim_matches('"').into())),
            }
        }
        Some(())
    }
    let mut fields = Vec::new();
    (text.as_bytes().first() == Some(&b'{')).then(|| add(text, "", 0, &mut fields))??;
    Some(fields)
}

/// Parses logfmt, if the whole line is pairs.
fn logfmt_fields(mut line: &str) -> Option<Vec<(Text<'_>, Text<'_>)>> {
    let mut fields = Vec::new();
    while !line.is_empty() {
        let (name, rest) = line.split_at(line.find([' ', '='])?);
        let rest = rest.strip_prefix('=')?;
        let (value, after) = match rest.strip_prefix('"') {
            Some(quoted) => {
                let (end, _) = quoted
                    .match_indices('"')
                    .find(|(at, _)| !quoted[..*at].ends_with('\\'))?;
                (&quoted[..end], &quoted[end + 1..])
            }
            None => rest.split_once(' ').unwrap_or((rest, "")),
        };
        fields.push((name.into(), value.into()));
        line = after.trim_start();
    }
    Some(fields)
}

/// The method, the path, the status and the rest, from `"GET /a HTTP/1.1" 200 ...`.
fn request_in(line: &str) -> Option<(&str, &str, &str, &str)> {
    let quoted = &line[memchr::memchr(b'"', line.as_bytes())? + 1..];
    let (request, after) = quoted.split_once('"')?;
    let (method, target) = request.split_once(' ').unwrap_or_default();
    let path = target
        .rsplit_once(" HTTP/")
        .filter(|_| METHODS.contains(&method));
    // A server logs whatever it was sent, such as the start of a TLS handshake.
    let before = &line.as_bytes()[..line.len() - quoted.len()];
    let is_after_time = matches!(
        before,
        [
            ..,
            b' ',
            b'+' | b'-',
            _,
            _,
            _,
            b'0'..=b'9',
            b']',
            b' ',
            b'"'
        ]
    ) && after.starts_with(" 4");
    let (method, path) = path
        .map(|(path, _)| (method, path))
        .or(is_after_time.then_some(("-", "-")))?;
    let after = after.trim_start().trim_start_matches("status: ");
    let (status, rest) = after.split_once(' ').unwrap_or((after, ""));
    (status.len() == 3 && status.parse::<u16>().is_ok()).then_some((method, path, status, rest))
}

/// The priority, the host, the program and the message, from `<14>TIME host program[7]: message` or RFC 5424's form.
fn syslog_parts<'a>(line: &'a str, time: &str) -> Option<(Option<u8>, &'a str, &'a str, &'a str)> {
    let numbered = line.strip_prefix('<').and_then(|rest| rest.split_once('>'));
    let (priority, line) = numbered.map_or((None, line), |(priority, rest)| {
        (priority.parse().ok(), rest)
    });
    if let Some(rest) = line.strip_prefix("1 ").filter(|_| priority.is_some()) {
        let [_, host, program, _, _, rest] = rest.splitn(6, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        return Some((
            priority,
            host,
            program,
            rest.strip_prefix("- ")
                .or_else(|| Some(rest.split_once("] ")?.1))?,
        ));
    }
    let (host, rest) = line
        .strip_prefix(time)?
        .strip_prefix(' ')?
        .split_once(' ')?;
    let (tag, message) = rest.split_once(' ')?;
    // In `TIME ERROR payment: declined`, the level stands where a host would.
    let is_host = host.starts_with(char::is_alphanumeric)
        && (tag.ends_with("]:") || time.starts_with(char::is_alphabetic))
        && Severity::named(host).is_none();
    Some((
        priority,
        host,
        tag.strip_suffix(':')
            .filter(|_| is_host)?
            .split('[')
            .next()?,
        message,
    ))
}
