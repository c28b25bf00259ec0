//! A call to a question file, written as JSON, as `jev ask` reads it on stdin and the MCP tool takes it.

use crate::base::error::{Error, Mistake, Result};
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::data::picture;
use crate::engine::Learned;
use crate::question::file::Bindings;
use crate::question::system_one::{Fields, Node};
use std::path::{Path, PathBuf};

const KEYS: [&str; 6] = [
    "questionFile",
    "bind",
    "bindImages",
    "learned",
    "escalate",
    "model",
];

pub struct FileCall {
    pub path: PathBuf,
    pub model: Option<String>,
    pub learned: Learned,
    values: Vec<(String, Json)>,
    /// Each slot with the path of its picture.
    images: Vec<(String, Json)>,
}

impl FileCall {
    pub fn parse(text: &str, origin: &str) -> Result<Self> {
        let located = |mistake: Mistake| mistake.within(origin, text);
        let root = Node::from_json(text, &["bind"]).map_err(located)?;
        let fields = root.fields("the call", &KEYS).map_err(located)?;
        let model = fields.get("model").map(|node| node.name("`model`"));
        Ok(Self {
            path: fields
                .require("questionFile")?
                .name("`questionFile`")?
                .into(),
            model: model.transpose()?.map(str::to_owned),
            learned: Learned::of(switch(fields, "learned")?, switch(fields, "escalate")?),
            values: members(fields, "bind")?,
            images: members(fields, "bindImages")?,
        })
    }

    /// `admit` checks a picture's path and returns the path to read.
    pub fn bindings(
        &self,
        admit: impl Fn(&Path) -> Result<PathBuf>,
        observer: &'static dyn Observer,
    ) -> Result<Bindings> {
        let mut bindings = Bindings::from_fields(self.values.clone())?;
        for (slot, path) in &self.images {
            let path = admit(Path::new(&*path.plain()))?;
            bindings.add_image(slot.clone(), picture::load(&path, observer)?)?;
        }
        Ok(bindings)
    }
}

fn members(fields: Fields, key: &str) -> Result<Vec<(String, Json)>> {
    let Some(node) = fields.get(key) else {
        return Ok(Vec::new());
    };
    let members = node.to_json().fields();
    members.ok_or_else(|| {
        Error::input(format!("`{key}` must be an object")).hint("give it a field for each slot")
    })
}

fn switch(fields: Fields, key: &str) -> Result<bool> {
    let Some(node) = fields.get(key) else {
        return Ok(false);
    };
    serde_json::from_str(node.to_json().as_str())
        .map_err(|_| Error::input(format!("`{key}` must be true or false")))
}
