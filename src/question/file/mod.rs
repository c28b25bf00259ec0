//! Loads, binds and lints pinned question files.

mod calibration;
pub mod library;
mod lint;
mod template;
mod yaml;

pub use calibration::{Calibration, Thresholds, Witness};
pub use lint::{Severity, Warning, lint};
pub use template::{Bindings, Template};
pub use yaml::parse as parse_yaml;

use super::gate::{Expression, Gate, Vocabulary};
use super::system_one::{Fields, Node, QUESTION_KEYS, Questions, Request, Value, questions_from};
use crate::base::error::{Error, Mistake, Result};
use crate::base::files;
use crate::base::hash::{fingerprint, hex};
use crate::base::json::Json;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub const MAX_FILE_BYTES: usize = 256 << 10;
pub const SCHEMA: &str = include_str!("schema.json");
const FILE_KEYS: [&str; 7] = [
    "description",
    "state",
    "questions",
    "model",
    "gate",
    "unsure",
    "examples",
];

#[derive(Debug)]
pub struct Example {
    pub name: String,
    pub state: Json,
    pub expect: Expression,
}

#[derive(Debug)]
pub struct QuestionFile {
    /// The path as it is shown.
    pub name: String,
    /// The calibration and learned model are beside this.
    pub path: PathBuf,
    pub description: Option<String>,
    pub questions: Arc<Questions>,
    pub template: Template,
    pub model: Option<String>,
    pub gate: Option<Gate>,
    pub examples: Vec<Example>,
    source: String,
    root: Node,
}

impl QuestionFile {
    pub fn load(path: &Path) -> Result<Self> {
        let path = files::expand_home(path);
        let (name, extension) = (files::shown(&path), files::extension(&path));
        if !["yaml", "yml", "json"].contains(&extension.as_str()) {
            return Err(Error::input(format!("{name} is not a question file"))
                .hint("name a .yaml, .yml or .json file; `jev new` lists ready ones"));
        }
        let source = files::read_regular(&path, MAX_FILE_BYTES)?;
        let file = Self::parse(&name, &source, extension == "json")?;
        Ok(Self { path, ..file })
    }

    pub fn parse(name: &str, source: &str, is_json: bool) -> Result<Self> {
        let root = if is_json {
            Node::from_json(source, &[])
        } else {
            yaml::parse(source)
        };
        root.and_then(|root| Self::from_root(name, source, root))
            .map_err(|mistake| mistake.within(name, source))
    }

    fn from_root(name: &str, source: &str, root: Node) -> Result<Self, Mistake> {
        let fields = root.fields(
            "a question file",
            &[&FILE_KEYS[..], &QUESTION_KEYS].concat(),
        )?;
        for key in QUESTION_KEYS.iter().chain(&["questions"]) {
            fields.get(key).map_or(Ok(()), template::refuse_slots)?;
        }
        let questions = Arc::new(questions_from(fields, None)?);
        let state = fields.require("state").map_err(|mistake| {
            mistake.hint("add `state: { $bind: text }`, or fields with a slot each")
        })?;
        let (template, vocabulary) = (Template::new(state)?, Vocabulary::of_questions(&questions));
        let examples = fields
            .get("examples")
            .map_or(Ok(&[][..]), |node| node.list("`examples`"))?;
        let examples = examples.iter().zip(1..).map(|(node, number)| {
            example(node, number, &template, &questions, &vocabulary, source)
        });
        Ok(Self {
            name: name.to_owned(),
            path: name.into(),
            description: fields
                .get("description")
                .map(|node| node.name("`description`"))
                .transpose()?
                .map(|text| text.trim().to_owned()),
            model: fields.name("model")?.map(str::to_owned),
            gate: gate(fields, &vocabulary, source)?,
            examples: examples.collect::<Result<_, _>>()?,
            questions,
            template,
            source: source.to_owned(),
            root,
        })
    }

    /// Hashes the questions and the state template, since a constant such as a policy is part of the question.
    pub fn fingerprint(&self) -> String {
        let state = self
            .root
            .get("state")
            .map_or_else(Json::null, Node::to_json);
        hex(&fingerprint([self.questions.wire().as_str(), state.as_str()])[..8])
    }

    pub fn request(&self, bindings: &Bindings) -> Result<Request> {
        let mut request = Request::new(self.template.bind(bindings)?, self.questions.clone())?;
        request.shortened = self.template.shortened(|slot| bindings.get(slot));
        request.with_images(bindings.images().iter().cloned())
    }
}

fn gate(fields: Fields, vocabulary: &Vocabulary, source: &str) -> Result<Option<Gate>, Mistake> {
    let parse = |key| expression(fields.require(key)?, vocabulary, source);
    match (fields.name("gate")?, fields.name("unsure")?) {
        (None, None) => Ok(None),
        (None, Some(_)) => Err(fields
            .require("unsure")?
            .mistake("`unsure` needs a `gate` expression beside it")
            .hint("add one, or remove `unsure`")),
        (Some(_), unsure) => {
            let (pass, unsure) = (parse("gate")?, unsure.map(|_| parse("unsure")).transpose()?);
            Ok(Some(Gate::new(pass, unsure)))
        }
    }
}

fn expression(node: &Node, vocabulary: &Vocabulary, source: &str) -> Result<Expression, Mistake> {
    let text = node.name("an expression")?;
    Expression::parse(text, vocabulary).map_err(|mistake| Mistake {
        offset: offset_within(node, text, mistake.offset, source),
        ..mistake
    })
}

/// Maps a position in a scalar's `text` to a file offset. Past an escape or a folded line, gives the scalar's start.
fn offset_within(node: &Node, text: &str, position: usize, source: &str) -> usize {
    let (written, head) = (
        source.get(node.offset..).unwrap_or_default(),
        text.get(..position).unwrap_or_default(),
    );
    let quote = usize::from(written.starts_with(['"', '\'']));
    if written[quote..].starts_with(head) {
        node.offset + quote + position
    } else {
        node.offset
    }
}

fn example(
    node: &Node,
    number: usize,
    template: &Template,
    questions: &Arc<Questions>,
    vocabulary: &Vocabulary,
    source: &str,
) -> Result<Example, Mistake> {
    let fields = node.fields("an example", &["name", "bind", "expect"])?;
    let bind = fields.require("bind")?;
    let Value::Map(entries) = &bind.value else {
        return Err(bind.mistake("`bind` must map each slot to its value"));
    };
    let bindings = Bindings::from_fields(
        entries
            .iter()
            .map(|entry| (entry.key.clone(), entry.node.to_json())),
    );
    let request =
        bindings.and_then(|bindings| Request::new(template.bind(&bindings)?, questions.clone()));
    let request = request.map_err(|error| Mistake {
        offset: bind.offset,
        message: error.message,
        hint: error.hint,
    })?;
    Ok(Example {
        name: fields
            .name("name")?
            .map_or_else(|| format!("example {number}"), str::to_owned),
        state: Json::clone(request.state()),
        expect: expression(fields.require("expect")?, vocabulary, source)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::question::testing::seeded())]

        #[test]
        fn a_damaged_file_loads_or_names_a_place(
            entry in 0..library::FILES.len(),
            cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, r#"[-:&*!|>\[\]{}"'`$#,\n \té0-9a-z]{0,4}"#), 1..4),
        ) {
            let mut source = library::FILES[entry].1.to_owned();
            for (index, length, insert) in cuts {
                let start = source.floor_char_boundary(index.index(source.len()));
                source.replace_range(start..source.floor_char_boundary(start + length), &insert);
            }
            match QuestionFile::parse("q.yaml", &source, false) {
                Ok(file) => prop_assert!(lint(&file).iter().all(|warning| source.split('\n').nth(warning.place.line - 1).is_some_and(|line| line.contains(&warning.place.after)))),
                Err(error) => prop_assert!(error.place.is_some()),
            }
        }

        #[test]
        fn any_bytes_load_or_fail(bytes in any::<Vec<u8>>(), is_json: bool) {
            let loaded = files::read_text(&bytes[..], "q", MAX_FILE_BYTES).and_then(|text| QuestionFile::parse("q", &text, is_json));
            prop_assert!(loaded.is_err_and(|error| !error.message.is_empty()));
        }

        #[test]
        fn a_bound_value_arrives_whole_and_is_not_scanned(text in "\\PC*[a-z]\\PC*") {
            let file = QuestionFile::parse("q", "{type: noul, instructions: Q?, state: {list: [{$bind: a}], b: {$bind: b}}}", false).unwrap();
            let inner = Json::object([("$bind", Json::text("a"))]);
            let request = file.request(&Bindings::from_fields([("a".into(), Json::text(&text)), ("b".into(), inner)]).unwrap()).unwrap();
            let state: serde_json::Value = serde_json::from_str(request.state().as_str()).unwrap();
            prop_assert_eq!(state, serde_json::json!({"list": [text], "b": {"$bind": "a"}}));
        }
    }
}
