//! Users' JSON, carried as compact text so that key order and the digits of numbers survive.
//!
//! No tree is ever built: a tree of small values takes many times the memory of their text. What
//! must look inside a value makes one pass over its [`Token`]s, or borrows a part as a [`JsonRef`].

mod surrogates;
mod view;

pub use surrogates::without_lone_surrogates;
pub use view::{JsonRef, Token};

use crate::base::error::Mistake;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::{borrow::Cow, fmt, marker::PhantomData};

/// The size limit of one state, record or request.
pub const MAX_BYTES: usize = 32 << 20;
pub const MAX_DEPTH: usize = 64;

/// One valid JSON value in a canonical spelling: equal content gives equal bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Json(String);

impl Json {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        Self::from_raw(parse_raw(text)?, text)
    }

    /// Parses a JSON object or array. Anything else becomes a string.
    pub fn structured_or_text(text: &str) -> Result<Self, Mistake> {
        let structured = text.trim_start().starts_with(['{', '['])
            && serde_json::from_str::<&RawValue>(text).is_ok();
        if structured {
            Self::parse(text)
        } else {
            Ok(Self::text(text))
        }
    }

    /// `raw` must be borrowed from `source`, which gives mistakes their offsets.
    pub fn from_raw(raw: &RawValue, source: &str) -> Result<Self, Mistake> {
        let mut canonical = String::with_capacity(raw.get().len());
        write_canonical(raw.get(), &mut canonical).map_err(|problem| {
            Mistake::new(
                offset_in(source, raw),
                format!("somewhere in this value, {problem}"),
            )
            .hint("mend it, or send it as text")
        })?;
        Ok(Self(canonical))
    }

    pub fn null() -> Self {
        Self("null".into())
    }

    pub fn text(text: &str) -> Self {
        let mut quoted = String::with_capacity(text.len() + 2);
        push_quoted(text, &mut quoted);
        Self(quoted)
    }

    pub fn boolean(value: bool) -> Self {
        Self(value.to_string())
    }

    pub fn integer(number: u64) -> Self {
        Self(number.to_string())
    }

    pub fn array<J: AsRef<Json>>(items: impl IntoIterator<Item = J>) -> Self {
        let mut text = String::from("[");
        for item in items {
            separate(&mut text);
            text.push_str(item.as_ref().as_str());
        }
        Self(text + "]")
    }

    pub fn object<K: AsRef<str>, J: AsRef<Json>>(fields: impl IntoIterator<Item = (K, J)>) -> Self {
        let mut text = String::from("{");
        for (key, value) in fields {
            separate(&mut text);
            push_quoted(key.as_ref(), &mut text);
            text.push(':');
            text.push_str(value.as_ref().as_str());
        }
        Self(text + "}")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_null(&self) -> bool {
        self.0 == "null"
    }

    pub fn is_structured(&self) -> bool {
        self.0.starts_with(['{', '['])
    }

    /// The value, borrowed, for looking inside it without a copy.
    pub fn view(&self) -> JsonRef<'_> {
        JsonRef::new(&self.0)
    }

    /// The value of a string.
    pub fn as_text(&self) -> Option<Cow<'_, str>> {
        self.view().as_text()
    }

    /// A string's value, or any other value's JSON.
    pub fn plain(&self) -> Cow<'_, str> {
        self.view().plain()
    }

    /// Copies of the members of an object, in order. For a large one, use [`Self::view`].
    pub fn fields(&self) -> Option<Vec<(String, Json)>> {
        if !self.0.starts_with('{') {
            return None;
        }
        let members = self.view().members();
        let copies = members.map(|(key, value)| (key.into_owned(), value.to_json()));
        Some(copies.collect())
    }

    /// Copies of the elements of an array. For a large one, use [`Self::view`].
    pub fn items(&self) -> Option<Vec<Json>> {
        if !self.0.starts_with('[') {
            return None;
        }
        Some(self.view().elements().map(JsonRef::to_json).collect())
    }

    /// Whether there is nothing to judge: null, white space, or containers of only those.
    pub fn is_blank(&self) -> bool {
        self.view().is_blank()
    }

    /// A copy with keys and scalars replaced. `replace` sees every token in order; its result for a bracket is ignored.
    pub fn rewritten(&self, mut replace: impl FnMut(Token<'_>) -> Option<String>) -> Self {
        let mut out = String::with_capacity(self.0.len());
        for token in self.view().tokens() {
            let replacement = replace(token);
            let is_close = matches!(token, Token::Close(_));
            if !is_close && !out.is_empty() && !out.ends_with(':') {
                separate(&mut out);
            }
            match (token, replacement) {
                (Token::Open(bracket) | Token::Close(bracket), _) => out.push(bracket),
                (_, Some(text)) => push_quoted(&text, &mut out),
                (Token::Key(kept) | Token::Scalar(kept), None) => out.push_str(kept.as_str()),
            }
            if let Token::Key(_) = token {
                out.push(':');
            }
        }
        Self(out)
    }

    pub fn is_too_deep(&self) -> bool {
        excess_depth(&self.0).is_some()
    }
}

impl AsRef<Json> for Json {
    fn as_ref(&self) -> &Json {
        self
    }
}

impl serde::Serialize for Json {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0)
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

/// What the service accepts as a state, instructions or a description: a string, object or array.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Content(Json);

impl Content {
    pub fn new(json: Json) -> Option<Self> {
        json.0.starts_with(['"', '{', '[']).then_some(Self(json))
    }

    pub fn text(text: &str) -> Self {
        Self(Json::text(text))
    }

    pub fn object<K: AsRef<str>, J: AsRef<Json>>(fields: impl IntoIterator<Item = (K, J)>) -> Self {
        Self(Json::object(fields))
    }
}

impl std::ops::Deref for Content {
    type Target = Json;
    fn deref(&self) -> &Json {
        &self.0
    }
}

impl AsRef<Json> for Content {
    fn as_ref(&self) -> &Json {
        &self.0
    }
}

/// An object's members in order. Unlike a map, it keeps duplicates so that they can be reported.
#[derive(Debug)]
pub struct Entries<V, K = String>(pub Vec<(K, V)>);

impl<'de, V: Deserialize<'de>, K: Deserialize<'de>> Deserialize<'de> for Entries<V, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect<V, K>(PhantomData<(V, K)>);
        impl<'de, V: Deserialize<'de>, K: Deserialize<'de>> Visitor<'de> for Collect<V, K> {
            type Value = Entries<V, K>;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Entries)
            }
        }
        deserializer.deserialize_map(Collect(PhantomData))
    }
}

impl<V: serde::Serialize, K: serde::Serialize> serde::Serialize for Entries<V, K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Checks syntax and depth, without building anything.
pub fn parse_raw(text: &str) -> Result<&RawValue, Mistake> {
    let raw = serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        Mistake::new(
            line_start + error.column().saturating_sub(1),
            format!("invalid JSON: {}", reason(&error)),
        )
    })?;
    match excess_depth(text) {
        Some(offset) => Err(Mistake::new(
            offset,
            format!("nested deeper than the limit of {MAX_DEPTH} levels"),
        )
        .hint("flatten the data, or send it as text")),
        None => Ok(raw),
    }
}

pub fn offset_in(source: &str, raw: &RawValue) -> usize {
    raw.get()
        .as_ptr()
        .addr()
        .saturating_sub(source.as_ptr().addr())
}

/// A parser's message without its position, which would be relative to a fragment.
pub fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message
        .rsplit_once(" at line ")
        .map_or(message.as_str(), |(reason, _)| reason)
        .to_owned()
}

/// The offset of the first bracket that opens one level too many.
fn excess_depth(json: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut in_string = false;
    let mut escaped = false;
    json.bytes().position(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

fn push_quoted(text: &str, out: &mut String) {
    if text
        .bytes()
        .any(|byte| byte < b' ' || byte == b'"' || byte == b'\\')
    {
        out.push_str(&serde_json::to_string(text).unwrap_or_default());
    } else {
        out.extend(["\"", text, "\""]);
    }
}

fn separate(out: &mut String) {
    if !out.ends_with(['{', '[']) {
        out.push(',');
    }
}

/// Copies valid JSON without its white space, and with each string in one spelling.
fn write_canonical(json: &str, out: &mut String) -> Result<(), &'static str> {
    for piece in view::pieces(json) {
        let is_string = piece.starts_with('"');
        if is_string && piece.contains('\\') {
            let text: String = serde_json::from_str(piece)
                .map_err(|_| "a \\u escape is half of a surrogate pair")?;
            push_quoted(&text, out);
        } else if !is_string && piece.len() > 1 && piece.parse().is_ok_and(f64::is_infinite) {
            return Err("a number is too large to be finite");
        } else {
            out.push_str(piece);
        }
    }
    Ok(())
}
