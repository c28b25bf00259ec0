//! A state with `$bind` slots, and the values that fill them.

use crate::base::error::{Error, Mistake, Result};
use crate::base::observer::Observer;
use crate::base::words;
use crate::question::system_one::{Entry, Image, Json, Node, Value};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

const BIND: &str = "$bind";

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
    Slot(usize),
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

    /// Whether some binding could give the state this path of keys and indices.
    pub(super) fn may_have(&self, path: &[&str]) -> bool {
        let mut part = &self.root;
        for step in path {
            let next = match part {
                Part::Slot(_) => return true,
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
        Part::Slot(index) => values
            .get(*index)
            .map_or_else(Json::null, |value| (*value).clone()),
        Part::List(items) => Json::array(items.iter().map(|item| fill(item, values))),
        Part::Map(fields) => {
            Json::object(fields.iter().map(|(key, part)| (key, fill(part, values))))
        }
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
                return Ok(Part::Slot(slot_index(name, slots)));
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
    if slot.key != BIND || entries.len() > 1 {
        return Err(Mistake::new(slot.offset, "this is not a well-formed slot")
            .hint("write `{ $bind: name }`, with a space after the colon and no other key"));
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

/// A misspelt slot would otherwise be sent as a constant, and judged in place of the facts.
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
