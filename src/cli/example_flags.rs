//! The flags that send labelled examples with each request.

use super::console::Console;
use crate::base::error::Result;
use crate::base::settings::{BackendKind, Settings};
use crate::data::records::Inputs;
use crate::engine::Context;
use crate::engine::examples::Examples;
use crate::jobs::measure::labels::examples;
use crate::question::file::QuestionFile;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
#[command(next_help_heading = "Examples")]
pub struct ExampleFlags {
    /// Send each record's nearest rows of this file with it; --label names their labels
    #[arg(long, value_name = "PATH", requires = "label")]
    pub examples: Option<PathBuf>,
    /// How many examples go with each record
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..=256))]
    nearest: u16,
}

impl ExampleFlags {
    /// `renamed` pairs a slot with the column that fills it.
    pub fn apply(
        &self,
        context: Context,
        file: &QuestionFile,
        renamed: &[(String, String)],
        labels: &[String],
    ) -> Result<Context> {
        self.load(self.examples.as_deref(), context, file, renamed, labels)
    }

    pub fn load(
        &self,
        path: Option<&Path>,
        context: Context,
        file: &QuestionFile,
        renamed: &[(String, String)],
        labels: &[String],
    ) -> Result<Context> {
        let Some(path) = path else {
            return Ok(context);
        };
        let settings = Settings::without_keys(&context.flags)?;
        if settings.provider.value.backend == BackendKind::Local {
            return Err(Examples::refusal());
        }
        let inputs = Inputs {
            paths: vec![path.to_owned()],
            renamed: renamed.to_vec(),
            field_flag: Some("--column SLOT=FIELD or --label"),
            ..Inputs::default()
        };
        let solved = examples::load(file, &inputs, labels, &Console)?;
        let examples = Examples::new(
            solved,
            self.nearest.into(),
            &file.template,
            &settings,
            &Console,
        )?;
        let examples = Some(Arc::new(examples));
        Ok(Context {
            examples,
            ..context
        })
    }
}

// For the commands that have no other use for labels.
#[derive(clap::Args)]
#[command(next_help_heading = "Examples")]
pub struct LabelFlag {
    /// The column of --examples that holds the right answer
    #[arg(long, value_name = "[ID=]COLUMN", requires = "examples")]
    pub label: Vec<String>,
}
