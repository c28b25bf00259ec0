//! A state with `$bind` slots, and the values that fill them.

use crate::base::error::{Error, Mistake, Result};
use crate::base::json::{Json, JsonRef};
use crate::base::observer::Observer;
use crate::base::words;
use crate::question::system_one::{Entry, Image, Node, Value};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

const BIND: &str = "$bind";
const MAX_WORDS: &str = "max_words";

/// Values by slot name, each bound once.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    values: BTreeMap<String, Json>,
    /// The images that some of the values stand for.
    images: Vec<Arc<Image>>,
}

impl Bindings {
    pub fn from_fields(fields: impl IntoIterator<Item = (String, Json)>) -> Result<Self> {
        let mut bindings = Self::default();
        for (name, value) in fields {
            bindings.add(name, value)?;
        }
        Ok(bindings)
    }

    pub fn add(&mut self, name: String, value: Json) -> Result<()> {
        if self.values.contains_key(&name) {
            return Err(
                Error::usage(format!("`{name}` is bound twice")).hint("bind each slot once")
            );
        }
        self.values.insert(name, value);
        Ok(())
    }

    pub fn add_image(&mut self, name: String, image: Arc<Image>) -> Result<()> {
        self.add(name, Json::text(&image.reference))?;
        self.images.push(image);
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Json> {
        self.values.get(name)
    }

    pub fn images(&self) -> &[Arc<Image>] {
        &self.images
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.values.keys().map(String::as_str)
    }

    /// Refuses empty text where a gate depends on it, and otherwise notes it: the command that should have supplied it may have failed.
    pub fn check_empty(&self, is_gated: bool, observer: &dyn Observer) -> Result<()> {
        for (name, value) in &self.values {
            if value.as_text().is_none() || !value.is_blank() {
                continue;
            }
            if is_gated {
                return Err(Error::input(format!(
                    "`{name}` is bound to empty text, and a gate could pass on that"
                ))
                .hint(format!(
                    "if it is meant to be empty, bind it to null, as with --bind-json {name}=null"
                )));
            }
            observer.note(&format!("`{name}` is bound to empty text"));
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
enum Part {
    Constant(Json),
    /// Its position among the slots, and its `max_words`.
    Slot(usize, Option<usize>),
    List(Vec<Part>),
    Map(Vec<(String, Part)>),
}

#[derive(Clone, Debug)]
pub struct Template {
    root: Part,
    slots: Vec<String>,
}

impl Template {
    pub(super) fn new(state: &Node) -> Result<Self, Mistake> {
        let mut slots = Vec::new();
        Ok(Self {
            root: part(state, &mut slots)?,
            slots,
        })
    }

    /// The distinct slot names, in the order of their first use.
    pub fn slots(&self) -> &[String] {
        &self.slots
    }

    /// Fails with every slot that is not `bound` and every bound name that is no slot.
    pub fn check_names<'a>(&self, bound: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
        let slots = || self.slots.iter().map(String::as_str);
        let (bound_names, slot_names): (HashSet<_>, HashSet<_>) =
            (bound.clone().collect(), slots().collect());
        let missing: Vec<_> = slots().filter(|slot| !bound_names.contains(slot)).collect();
        let unknown: Vec<_> = bound.filter(|name| !slot_names.contains(name)).collect();
        let mut problems = Vec::new();
        if !missing.is_empty() {
            problems.push(format!("not bound: {}", words::list(&missing)));
        }
        if !unknown.is_empty() {
            problems.push(format!("bound, but not a slot: {}", words::list(&unknown)));
        }
        if problems.is_empty() {
            return Ok(());
        }
        let mut hint = String::new();
        for name in unknown.iter().take(20) {
            if let Some(slot) = words::nearest(name, slots()) {
                hint += &format!("did you mean `{slot}` for `{name}`? ");
            }
        }
        if self.slots.is_empty() {
            hint += "the file has no slots";
        } else {
            hint += &format!("bind exactly the file's slots: {}", words::list(slots()));
        }
        Err(Error::usage(problems.join("; ")).hint(hint))
    }

    pub fn bind(&self, bindings: &Bindings) -> Result<Json> {
        self.check_names(bindings.names())?;
        let values: Vec<_> = self
            .slots
            .iter()
            .filter_map(|slot| bindings.get(slot))
            .collect();
        // Constants alone would be answered, and a gate would pass on nothing.
        if !values.is_empty() && values.iter().all(|value| value.is_blank()) {
            return Err(Error::input(format!(
                "the state is empty: there is nothing in {}",
                words::list(&self.slots)
            ))
            .hint("check the command or file that should have supplied it"));
        }
        Ok(self.fill(&values))
    }

    /// `values` are in the order of [`Self::slots`].
    pub fn fill(&self, values: &[&Json]) -> Json {
        fill(&self.root, values)
    }

    /// Extracts each slot's value from a state that this template made.
    pub fn values_in(&self, state: &Json) -> Vec<Json> {
        let mut values = vec![Json::null(); self.slots.len()];
        collect(&self.root, state.view(), &mut values);
        values
    }

    pub fn may_shorten(&self) -> bool {
        !self.limits().is_empty()
    }

    /// The slots whose values are past their `max_words`.
    pub fn shortened<'a>(&self, value_of: impl Fn(&str) -> Option<&'a Json>) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for (index, max_words) in self.limits() {
            let name = &self.slots[index];
            let is_cut =
                value_of(name).is_some_and(|value| shorten(value, Some(max_words)).is_some());
            if is_cut && !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    }

    /// Each use of a slot that has a `max_words`.
    fn limits(&self) -> Vec<(usize, usize)> {
        let (mut limits, mut parts) = (Vec::new(), vec![&self.root]);
        while let Some(part) = parts.pop() {
            match part {
                Part::Slot(index, Some(max_words)) => limits.push((*index, *max_words)),
                Part::List(items) => parts.extend(items.iter().rev()),
                Part::Map(fields) => parts.extend(fields.iter().rev().map(|(_, part)| part)),
                Part::Slot(_, None) | Part::Constant(_) => {}
            }
        }
        limits
    }

    /// Whether some binding could give the state this path of keys and indices.
    pub(super) fn may_have(&self, path: &[&str]) -> bool {
        let mut part = &self.root;
        for step in path {
            let next = match part {
                Part::Slot(..) => return true,
                Part::Constant(_) => None,
                Part::List(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                Part::Map(fields) => fields
                    .iter()
                    .find(|(key, _)| key == step)
                    .map(|(_, part)| part),
            };
            let Some(next) = next else { return false };
            part = next;
        }
        true
    }
}

fn fill(part: &Part, values: &[&Json]) -> Json {
    match part {
        Part::Constant(json) => json.clone(),
        Part::Slot(index, max_words) => match values.get(*index) {
            Some(value) => shorten(value, *max_words).unwrap_or_else(|| (*value).clone()),
            None => Json::null(),
        },
        Part::List(items) => Json::array(items.iter().map(|item| fill(item, values))),
        Part::Map(fields) => {
            Json::object(fields.iter().map(|(key, part)| (key, fill(part, values))))
        }
    }
}

fn collect(part: &Part, state: JsonRef, values: &mut [Json]) {
    match part {
        Part::Constant(_) => {}
        Part::Slot(index, _) => values[*index] = state.to_json(),
        Part::List(items) => {
            for (item, state) in items.iter().zip(state.elements()) {
                collect(item, state, values);
            }
        }
        Part::Map(fields) => {
            for ((_, part), (_, state)) in fields.iter().zip(state.members()) {
                collect(part, state, values);
            }
        }
    }
}

/// The start and the end of a value that has more than `max_words`, as text that says what is left out.
fn shorten(value: &Json, max_words: Option<usize>) -> Option<Json> {
    let max_words = max_words.filter(|most| value.as_str().len() > *most)?;
    let text = value.plain();
    let count = word_starts(&text).count();
    let left_out = count.checked_sub(max_words).filter(|count| *count > 0)?;
    let mut starts = word_starts(&text).skip(max_words.div_ceil(2));
    let (head, tail) = (starts.next()?, starts.nth(left_out - 1)?);
    let gap = words::count(left_out, "word");
    Some(Json::text(&format!(
        "{}[… {gap} left out …] {}",
        &text[..head],
        &text[tail..]
    )))
}

/// The offset of each word. Chinese and Japanese have no spaces, so each character is a word.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut follows_space = true;
    text.char_indices()
        .filter_map(move |(position, character)| {
            let is_unspaced = ('\u{2E80}'..='\u{9FFF}').contains(&character);
            let is_start = !character.is_whitespace() && (follows_space || is_unspaced);
            follows_space = character.is_whitespace();
            is_start.then_some(position)
        })
}

fn max_words(slot: &Node) -> Result<Option<usize>, Mistake> {
    let Some(node) = slot.get(MAX_WORDS) else {
        return Ok(None);
    };
    match node.to_json().as_str().parse() {
        Ok(count @ 2..) => Ok(Some(count)),
        _ => Err(node
            .mistake("`max_words` must be a whole number, from 2")
            .hint("write `max_words: 4000`")),
    }
}

fn part(node: &Node, slots: &mut Vec<String>) -> Result<Part, Mistake> {
    match &node.value {
        Value::List(items) => {
            let parts = items.iter().map(|item| part(item, slots));
            Ok(Part::List(parts.collect::<Result<_, _>>()?))
        }
        Value::Map(entries) => {
            if let Some(name) = slot_name(entries)? {
                return Ok(Part::Slot(slot_index(name, slots), max_words(node)?));
            }
            let mut fields = Vec::new();
            for entry in entries {
                fields.push((entry.key.clone(), part(&entry.node, slots)?));
            }
            Ok(Part::Map(fields))
        }
        _ => Ok(Part::Constant(node.to_json())),
    }
}

/// The name in `{ $bind: name }`, if the map is a slot.
fn slot_name(entries: &[Entry]) -> Result<Option<&str>, Mistake> {
    let Some(slot) = entries.iter().find(|entry| looks_like_slot(&entry.key)) else {
        return Ok(None);
    };
    if entries
        .iter()
        .any(|entry| entry.key != BIND && entry.key != MAX_WORDS)
    {
        return Err(Mistake::new(slot.offset, "this is not a well-formed slot")
            .hint("write `{ $bind: name }`, with a space after the colon and no other key but `max_words`"));
    }
    let name = slot.node.name("a slot's name")?;
    if name.contains('=') {
        return Err(slot
            .node
            .mistake("a slot's name cannot hold `=`")
            .hint("rename the slot"));
    }
    Ok(Some(name))
}

/// The slot's place among `slots`, to which it is added at its first use.
fn slot_index(name: &str, slots: &mut Vec<String>) -> usize {
    if let Some(index) = slots.iter().position(|known| known == name) {
        return index;
    }
    slots.push(name.to_owned());
    slots.len() - 1
}

/// Matches `$bind` and typos of it, which would otherwise be sent and judged as constants.
fn looks_like_slot(key: &str) -> bool {
    key.starts_with("$bind:") || (key.starts_with('$') && words::nearest(key, [BIND]).is_some())
}

pub(super) fn refuse_slots(node: &Node) -> Result<(), Mistake> {
    match &node.value {
        Value::List(items) => items.iter().try_for_each(refuse_slots),
        Value::Map(entries) => entries
            .iter()
            .try_for_each(|entry| match entry.key.as_str() {
                BIND => Err(Mistake::new(entry.offset, "slots live in `state` only")
                    .hint("bind it in `state`, and name that field in backticks here")),
                _ => refuse_slots(&entry.node),
            }),
        _ => Ok(()),
    }
}
