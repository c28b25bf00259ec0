//! A whole call written as JSON, as the commands read it on stdin and the MCP tools take it.

use crate::base::error::{Error, Mistake, Result};
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::data::picture::Picture;
use crate::question::system_one::{
    Image, Node, QUESTION_KEYS, QuestionType, Questions, Request, Value, questions_from,
};
use std::path::PathBuf;
use std::sync::Arc;

/// Questions and the state to judge.
pub struct Call {
    pub questions: Arc<Questions>,
    /// Optional when there are images.
    pub state: Option<Json>,
    /// Images that the state refers to.
    pub assets: Vec<Arc<Image>>,
    /// Image files that follow the state. They have not been opened.
    pub image_paths: Vec<PathBuf>,
    pub model: Option<String>,
}

impl Call {
    pub fn new(questions: Arc<Questions>) -> Self {
        Self {
            questions,
            state: None,
            assets: Vec::new(),
            image_paths: Vec::new(),
            model: None,
        }
    }

    /// One question of the given `kind`, or else several under `questions`.
    pub fn parse(
        text: &str,
        origin: &str,
        kind: Option<QuestionType>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let located = |mistake: Mistake| mistake.within(origin, text);
        let root = Node::from_json(text, &["state"]).map_err(located)?;
        let mut call = Self::from_node(&root, kind).map_err(located)?;
        for (reference, base64) in assets(&root).map_err(located)? {
            let image = Picture::from_base64(&format!("the asset `{reference}`"), base64)?
                .prepare(observer)?;
            call.assets.push(Arc::new(Image {
                reference: reference.to_owned(),
                ..image
            }));
        }
        Ok(call)
    }

    fn from_node(root: &Node, kind: Option<QuestionType>) -> Result<Self, Mistake> {
        let mut keys = vec!["state", "model", "images", "assets"];
        match kind {
            Some(_) => keys.extend(QUESTION_KEYS),
            None => keys.push("questions"),
        }
        let fields = root.fields("the call", &keys)?;
        if kind.is_none() {
            fields.require("questions")?;
        }
        let mut call = Self::new(Arc::new(questions_from(fields, kind)?));
        call.state = fields.get("state").map(Node::to_json);
        if let Some(model) = fields.get("model") {
            call.model = Some(model.name("`model`")?.to_owned());
        }
        if let Some(images) = fields.get("images") {
            for path in images.list("`images`")? {
                call.image_paths.push(path.name("an image's path")?.into());
            }
        }
        Ok(call)
    }

    /// Builds the request, with `images` after the state.
    pub fn request(&self, images: Vec<Arc<Image>>) -> Result<Request> {
        let references: Vec<_> = images
            .iter()
            .map(|image| Json::text(&image.reference))
            .collect();
        let state = match (&self.state, &references[..]) {
            (None, []) => return Err(Error::input("`state` is missing").hint("add `state`")),
            (Some(only), []) | (None, [only]) => only.clone(),
            (Some(state), _) if state.is_blank() => {
                return Err(Error::input("the state is empty")
                    .hint("leave it out to judge only the images"));
            }
            (state, _) => Json::array(state.iter().chain(&references)),
        };
        for asset in &self.assets {
            if !state.as_str().contains(&asset.reference)
                && !self.questions.wire().as_str().contains(&asset.reference)
            {
                return Err(Error::input(format!(
                    "nothing refers to the asset `{}`",
                    asset.reference
                ))
                .hint("write its name in the state, where the image belongs"));
            }
        }
        Request::new(state, self.questions.clone())?
            .with_images(self.assets.iter().cloned().chain(images))
    }
}

/// The name and base64 data of each image under `assets`, which uses the service's format.
fn assets(root: &Node) -> Result<Vec<(&str, &str)>, Mistake> {
    let Some(node) = root.get("assets").filter(|node| !node.is_null()) else {
        return Ok(Vec::new());
    };
    let Value::Map(entries) = &node.value else {
        return Err(node.mistake("`assets` must map each name to an image"));
    };
    let mut assets = Vec::new();
    for entry in entries {
        if entry.key.trim().is_empty() {
            return Err(Mistake::new(entry.offset, "an asset's name is empty"));
        }
        let fields = entry
            .node
            .fields("an asset", &["type", "format", "data_base64"])?;
        assets.push((
            entry.key.as_str(),
            fields.require("data_base64")?.name("`data_base64`")?,
        ));
    }
    Ok(assets)
}
