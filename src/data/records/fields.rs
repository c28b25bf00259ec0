//! What a name means in a record: a field, a path such as `data.text`, or a join such as
//! `Subject,Description`. A real field of that name always wins.

use super::Record;
use crate::base::json::{Json, JsonRef};

/// Between the parts of a join.
const JOINER: &str = "\n\n";

/// Whether two names differ only in case and spacing, as when a heading is wrapped over lines.
pub fn same_name(left: &str, right: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.split_whitespace()
            .flat_map(|word| word.chars().chain([' ']))
            .flat_map(char::to_lowercase)
    }
    letters(left).eq(letters(right))
}

/// The positions of `name` in `names`, or else of matches that ignore case and spacing.
pub(super) fn positions<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
) -> Vec<usize> {
    let find = |is_same: fn(&str, &str) -> bool| -> Vec<usize> {
        let found = names.clone().enumerate();
        let found = found.filter(|(_, candidate)| is_same(candidate, name));
        found.map(|(position, _)| position).collect()
    };
    let exact = find(|left, right| left == right);
    if exact.is_empty() {
        find(same_name)
    } else {
        exact
    }
}

/// The parts of `name` for which `has` is false.
pub(super) fn missing_parts(name: &str, has: impl Fn(&str) -> bool) -> Vec<&str> {
    if has(name) {
        return Vec::new();
    }
    let parts = name.split(',').map(str::trim);
    parts.filter(|part| !has(part)).collect()
}

/// The field of this name, or the value at this path.
pub(super) fn find<'a>(record: &'a Record, name: &str) -> Option<JsonRef<'a>> {
    if let Ok(value) = record.field(name) {
        return Some(value.view());
    }
    if !name.contains(['.', '[']) {
        return None;
    }
    let path = name.replace('[', ".").replace(']', "");
    descend(record.input.view(), path.trim_start_matches('.'))
}

/// The value at `path`. Keys may hold dots, so the longest is tried first.
fn descend<'a>(value: JsonRef<'a>, path: &str) -> Option<JsonRef<'a>> {
    if let Some(found) = child(value, path) {
        return Some(found);
    }
    path.rmatch_indices('.')
        .find_map(|(dot, _)| descend(child(value, &path[..dot])?, &path[dot + 1..]))
}

fn child<'a>(value: JsonRef<'a>, key: &str) -> Option<JsonRef<'a>> {
    if value.as_str().starts_with('[') {
        return value.elements().nth(key.parse().ok()?);
    }
    let only = |is_same: fn(&str, &str) -> bool| {
        let mut found = value.members().filter(|(name, _)| is_same(name, key));
        match (found.next(), found.next()) {
            (Some((_, member)), None) => Some(member),
            _ => None,
        }
    };
    only(|left, right| left == right).or_else(|| only(same_name))
}

/// Works out the `needed` names that are paths or joins, so that [`Record::field`] has them.
pub(super) fn derive(record: &mut Record, needed: &[String]) {
    for name in needed {
        if !name.contains(['.', '[', ',']) || record.field(name).is_ok() {
            continue;
        }
        let value = match find(record, name) {
            Some(value) => Some(value.to_json()),
            None => join(record, name),
        };
        if let Some(value) = value {
            record.derived.push((name.clone(), value));
        }
    }
}

/// The cells that went into the `text` of the field or join `name`.
pub(super) fn cells_of<'a>(name: &str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let most = if name.contains(',') { usize::MAX } else { 1 };
    text.splitn(most, JOINER)
}

/// Joins comma-separated fields, skipping missing ones. `None` if all are missing.
fn join(record: &Record, name: &str) -> Option<Json> {
    let parts = name.split(',').filter_map(|part| find(record, part.trim()));
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() {
        return None;
    }
    let filled = parts.into_iter().filter(|part| !part.is_blank());
    let texts: Vec<_> = filled.map(JsonRef::plain).collect();
    Some(Json::text(&texts.join(JOINER)))
}
