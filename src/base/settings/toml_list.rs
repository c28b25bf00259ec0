//! Adds to and removes from a TOML list, and keeps the comments in it.
//!
//! The parser gives the text between two items to the later one, so a comment at the end of a line belongs to the next
//! item, or to the list's own end.

use toml_edit::{Array, RawString, Value};

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str)
        .unwrap_or_default()
        .to_owned()
}

/// Appends an item, on its own line in a multi-line list.
pub fn push(list: &mut Array, item: &str) {
    let mut end = text(Some(list.trailing()));
    if let Some(last) = list.iter_mut().last() {
        end.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let before = match end.rsplit_once('\n') {
        Some((comments, _)) => format!("{comments}\n{}", indent(list)),
        None if list.is_empty() => String::new(),
        None => " ".to_owned(),
    };
    list.push_formatted(Value::from(item).decorated(before, ""));
    list.set_trailing(&end[end.rfind('\n').unwrap_or(0)..]);
}

fn indent(list: &Array) -> String {
    let last = list.iter().last();
    let before = text(last.and_then(|last| last.decor().prefix()));
    let indent = before.rsplit_once('\n').map(|(_, indent)| indent);
    indent.unwrap_or("  ").to_owned()
}

/// Removes an item, keeping the comments around it.
pub fn remove(list: &mut Array, position: usize) {
    let removed = list.remove(position);
    let around = text(removed.decor().prefix()) + &text(removed.decor().suffix());
    match list.get_mut(position) {
        Some(next) => {
            let before_next = joined(&around, &text(next.decor().prefix()));
            next.decor_mut().set_prefix(before_next);
        }
        None => {
            let end = joined(&around, &text(Some(list.trailing())));
            list.set_trailing(end.trim_end_matches(' '));
        }
    }
}

/// Two runs of space and comments as one, with no blank line where they meet.
fn joined(first: &str, second: &str) -> String {
    let second = second.trim_start_matches(' ');
    match first.rsplit_once('\n') {
        Some((lines, _)) if second.starts_with(['\r', '\n']) => {
            [lines.trim_end_matches('\r'), second].concat()
        }
        _ => [first, second].concat(),
    }
}
