//! `jev models`, and the MCP tool `list_models`.

use crate::base::error::Result;
use crate::base::runtime;
use crate::base::settings::Settings;
use crate::engine::Context;
use crate::engine::backend::{self, ModelInfo};

#[derive(serde::Serialize)]
pub struct Models {
    pub models: Vec<ModelInfo>,
    pub provider: &'static str,
}

pub fn list(context: &Context) -> Result<Models> {
    let mut settings = Settings::resolve(&context.flags, None, Some(&context.keychain))?;
    // `offline` applies only to answers.
    settings.offline = false;
    let backend = backend::open(&settings, None, context.observer)?;
    backend.connect(&context.keychain)?;
    Ok(Models {
        models: runtime::block_on(backend.models())?,
        provider: backend.profile().provider,
    })
}
