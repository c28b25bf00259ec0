//! Finds the text to classify in a state.
//!
//! A state also holds constants, such as a policy. They are the same for every record and would drown what differs,
//! so only the values of the slots are read.

use super::task::{Text, prose};
use crate::base::error::{Error, Result};
use crate::base::hash::{fingerprint, hex};
use crate::base::json::Json;
use crate::question::file::Template;
use std::collections::BTreeMap;

/// The slots that `--bind` held constant while learning, each with a fingerprint of its value.
pub type Constants = BTreeMap<String, String>;

fn constant_fingerprint(value: &Json) -> String {
    hex(&fingerprint([value.plain().trim()])[..8])
}

pub struct Slots {
    template: Template,
    pub constants: Constants,
}

impl Slots {
    pub fn new(template: &Template, constants: Constants) -> Self {
        Self {
            template: template.clone(),
            constants,
        }
    }

    /// Records the values in `state` of the slots that `is_constant` accepts.
    pub fn hold(&mut self, state: &Json, is_constant: impl Fn(&String) -> bool) {
        let held = self.values(state).filter(|(name, _)| is_constant(name));
        let entry = |(name, value): (&String, Json)| (name.clone(), constant_fingerprint(&value));
        self.constants = held.map(entry).collect();
    }

    /// Each slot's name and value.
    fn values(&self, state: &Json) -> impl Iterator<Item = (&String, Json)> {
        self.template
            .slots()
            .iter()
            .zip(self.template.values_in(state))
    }

    pub fn text(&self, state: &Json) -> Result<Text> {
        let mut read = Vec::new();
        for (name, value) in self.values(state) {
            match self.constants.get(name) {
                None => read.push((name, value)),
                Some(learned) if *learned == constant_fingerprint(&value) => {}
                Some(_) => {
                    let message = format!("the model was learned with another value of `{name}`");
                    return Err(Error::input(message).hint("bind the same value, or learn again"));
                }
            }
        }
        let words = prose(&Json::object(read));
        if words.is_empty() {
            return Err(Error::input("there is no text to classify").hint("fill the slots"));
        }
        let state = Some(state.clone());
        Ok(Text { words, state })
    }
}
