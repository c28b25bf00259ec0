//! `jev models` and `jev cache`.

use super::out::{self, Format, FormatFlags, ReportFlags};
use super::service_flags::ProviderFlags;
use super::{Outcome, console, runner};
use crate::error::Result;
use crate::judge::{self, Store};
use crate::output::text;
use crate::settings::{Flags, Settings};
use crate::{files, words};
use serde_json::json;

#[derive(clap::Args)]
pub struct ModelsArgs {
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    provider: ProviderFlags,
}

impl ModelsArgs {
    pub fn run(self) -> Result<Outcome> {
        let keychain = console::keychain();
        let settings = self.provider.settings(&keychain)?;
        let models = runner::single_thread()?.block_on(judge::list_models(&settings, &keychain))?;
        out::print(match self.format.choose() {
            Format::Json => {
                text::json(&json!({"models": models, "provider": settings.provider.value.name}))
            }
            Format::Value => models
                .iter()
                .map(|model| text::one_line(&model.name) + "\n")
                .collect(),
            Format::Table => {
                let day = |model: &judge::ModelInfo| {
                    model
                        .release_date
                        .iter()
                        .flat_map(|date| date.chars().take(10))
                        .collect()
                };
                let rows = models.iter().map(|model| {
                    vec![
                        model.name.clone(),
                        day(model),
                        model.description.clone().unwrap_or_default(),
                    ]
                });
                out::terminal().table(&["name", "released", "description"], rows, &[2])
            }
        })
    }
}

#[derive(clap::Args)]
pub struct CacheArgs {
    #[command(subcommand)]
    action: CacheAction,
}

#[derive(clap::Subcommand)]
enum CacheAction {
    /// Count the stored answers
    #[command(after_help = "Examples:\n  jev cache stats --json")]
    Stats(ReportFlags),
    /// Remove the stored answers; the embedded judge's files stay
    #[command(after_help = "Examples:\n  jev cache clear\n  jev cache clear --expired")]
    Clear {
        /// Only those past their time to live
        #[arg(long)]
        expired: bool,
    },
}

impl CacheArgs {
    pub fn run(self) -> Result<Outcome> {
        let settings = Settings::without_keys(&Flags::default())?;
        let path = settings.folders.cache_file();
        let store = path
            .exists()
            .then(|| Store::cache(&path, Some(settings.cache_ttl.value)))
            .transpose();
        match self.action {
            CacheAction::Stats(format) => {
                let stats = store?
                    .map(|store| store.stats())
                    .transpose()?
                    .unwrap_or_default();
                let figures = [
                    ("entries", stats.entries),
                    ("expired", stats.expired),
                    ("bytes", stats.bytes),
                ];
                format.print(&stats, |terminal| {
                    terminal.columns(
                        figures.map(|(name, figure)| vec![name.to_owned(), figure.to_string()]),
                        &[],
                    )
                })
            }
            CacheAction::Clear { expired } => {
                match store.and_then(|store| store.map_or(Ok(0), |store| store.clear(expired))) {
                    Ok(removed) => {
                        console::say(&format!("removed {}", words::count(removed, "answer")))
                    }
                    Err(error) if expired => return Err(error),
                    Err(_) => {
                        std::fs::remove_file(&path)
                            .map_err(|cause| files::cannot_write(&path, cause))?;
                        ["-wal", "-shm"].iter().for_each(|suffix| {
                            drop(std::fs::remove_file(files::with_suffix(&path, suffix)))
                        });
                        console::say("removed a cache that could not be read");
                    }
                }
                Ok(Outcome::Success)
            }
        }
    }
}
