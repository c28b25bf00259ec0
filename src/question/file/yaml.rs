//! The only module that knows YAML. It reads parser events, so scalars stay as typed and keep their places.

use crate::base::error::Mistake;
use crate::base::json::{Json, MAX_DEPTH};
use crate::question::system_one::{Entry, Node, Value};
use granit_parser::{Event, Marker, Parser, ScalarStyle};

type Events<'a, 'source> = &'a mut dyn Iterator<Item = Result<(Event<'source>, usize), Mistake>>;

pub fn parse(source: &str) -> Result<Node, Mistake> {
    let offset = |marker: &Marker| marker.byte_offset().unwrap_or(0);
    let mut events = Parser::new_from_str(source).filter_map(|event| match event {
        Ok((event, span)) => (event.is_node() || matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }))
            .then(|| Ok((event, offset(&span.start)))),
        Err(error) => Some(Err(Mistake::new(offset(error.marker()), format!("invalid YAML: {}", error.info()))
            .hint("indent with spaces, and put quotes around text that holds `: ` or starts with a symbol"))),
    });
    let root = next_node(&mut events, 0)?.ok_or_else(|| {
        Mistake::new(0, "the file is empty").hint("`jev new` lists files to start from")
    })?;
    while let Some(extra) = next_node(&mut events, 0)? {
        if !extra.is_null() {
            return Err(extra
                .mistake("the file holds more than one document")
                .hint("keep one, or list several questions under `questions`"));
        }
    }
    Ok(root)
}

/// The next node, or nothing at the end of a container.
fn next_node(events: Events, depth: usize) -> Result<Option<Node>, Mistake> {
    let Some((event, offset)) = events.next().transpose()? else {
        return Ok(None);
    };
    let mistake = |message: &str, hint: &str| Err(Mistake::new(offset, message).hint(hint));
    let tagged_text = event
        .tag()
        .is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
    if event.tag().is_some() && !tagged_text {
        return mistake(
            "YAML tags are not supported",
            "put text that starts with `!` in quotes",
        );
    }
    let value = match event {
        Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
        Event::Scalar {
            value,
            style: ScalarStyle::Plain { .. },
            ..
        } if !tagged_text => plain(&value, offset)?,
        Event::Scalar { value, .. } => Value::Text(value.into_owned()),
        Event::SequenceStart { .. } | Event::MappingStart { .. } if depth == MAX_DEPTH => {
            return mistake(
                &format!("nested deeper than the limit of {MAX_DEPTH} levels"),
                "flatten the data",
            );
        }
        Event::SequenceStart { .. } => Value::List(
            std::iter::from_fn(|| next_node(events, depth + 1).transpose())
                .collect::<Result<_, _>>()?,
        ),
        Event::MappingStart { .. } => return mapping(events, depth + 1, offset).map(Some),
        _ => {
            return mistake(
                "YAML aliases are not supported",
                "write the value out, or put text that starts with `*` in quotes",
            );
        }
    };
    Ok(Some(Node { offset, value }))
}

fn mapping(events: Events, depth: usize, offset: usize) -> Result<Node, Mistake> {
    let mut entries = Vec::new();
    while let Some(key) = next_node(events, depth)? {
        let name = match &key.value {
            Value::Text(name) if name == "<<" => {
                return Err(key
                    .mistake("YAML merge keys are not supported")
                    .hint("write the keys out"));
            }
            Value::Text(name) | Value::Literal { typed: name, .. } => name.clone(),
            _ => {
                return Err(key
                    .mistake("a key must be text")
                    .hint("a slot is written `{ $bind: name }`"));
            }
        };
        let node = next_node(events, depth)?.ok_or_else(|| key.mistake("this key has no value"))?;
        entries.push(Entry {
            key: name,
            offset: key.offset,
            node,
        });
    }
    Node::map(offset, entries)
}

/// Reads an unquoted scalar. Only JSON's numbers are numbers; `007` and `no` are text.
fn plain(typed: &str, offset: usize) -> Result<Value, Mistake> {
    let spelling = match typed {
        "" | "~" | "null" | "Null" | "NULL" => "null",
        "true" | "True" | "TRUE" => "true",
        "false" | "False" | "FALSE" => "false",
        _ if [".nan", ".inf"]
            .contains(&typed.trim_start_matches(['+', '-']).to_lowercase().as_str()) =>
        {
            return Err(
                Mistake::new(offset, format!("`{typed}` is not a finite number"))
                    .hint("put it in quotes if it is text"),
            );
        }
        _ => typed,
    };
    Ok(match Json::parse(spelling) {
        Ok(json) => Value::Literal {
            typed: typed.to_owned(),
            json,
        },
        Err(_) => Value::Text(typed.to_owned()),
    })
}
