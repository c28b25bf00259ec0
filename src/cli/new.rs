//! `jev new`.

use super::out::{self, ReportFlags};
use super::{Outcome, console, input};
use crate::base::error::{Error, Result};
use crate::base::{files, words};
use crate::question::file::{QuestionFile, library};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev new\n  jev new ticket_router")]
pub struct Args {
    /// The file to write out; without one, they are listed
    name: Option<String>,
    /// Where to write it (- is stdout); it is never overwritten [default: NAME.yaml]
    #[arg(long, short, value_name = "PATH", requires = "name")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let Some(name) = self
            .name
            .as_deref()
            .map(|name| name.trim_end_matches(".yaml"))
        else {
            return self.list();
        };
        let (_, source) = library::FILES
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or_else(|| {
                Error::usage(format!("there is no ready file named `{name}`"))
                    .hint(words::suggest(name, library::FILES.map(|(known, _)| known)))
            })?;
        let path = self
            .output
            .clone()
            .unwrap_or_else(|| format!("{name}.yaml").into());
        if input::is_stdin(&path) {
            return out::print(source);
        }
        files::create_new(&path, source.as_bytes())?;
        console::say(&format!(
            "wrote {0}; try `jev test {0}`",
            files::shown(&path)
        ));
        Ok(Outcome::Success)
    }

    fn list(&self) -> Result<Outcome> {
        let files: Vec<_> = library::FILES
            .iter()
            .map(|(name, source)| QuestionFile::parse(name, source, false))
            .collect::<Result<_>>()?;
        let listed = files.iter().map(|file| {
            json!({
                "name": file.name,
                "slots": file.template.slots(),
                "description": file.description,
            })
        });
        self.format
            .print(&json!({"files": listed.collect::<Vec<_>>()}), |terminal| {
                let rows = files.iter().map(|file| {
                    vec![
                        file.name.clone(),
                        file.template.slots().join(", "),
                        file.description.clone().unwrap_or_default(),
                    ]
                });
                terminal.table(&["name", "slots", "description"], rows, &[1, 2])
            })
    }
}
