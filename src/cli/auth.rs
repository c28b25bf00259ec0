//! `jev auth`.

use super::input::one_of;
use super::out::ReportFlags;
use super::service_flags::{self, ProviderFlags};
use super::{Outcome, console};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::settings::Key;
use crate::jobs::upkeep::auth::{self, KeyStore, Person};
use serde_json::json;
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev auth login\n  jev auth status --provider vercel")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Store a key, typed at a masked prompt or piped in
    #[command(
        after_help = "Examples:\n  jev auth login\n  pass show vercel | jev auth login --provider vercel --default\n  jev auth login --store file"
    )]
    Login(Login),
    /// Say where the key in use comes from; exit 4 if there is none
    #[command(
        after_help = "Examples:\n  jev auth status\n  jev auth status --provider openrouter --json"
    )]
    Status {
        #[command(flatten)]
        format: ReportFlags,
        #[command(flatten)]
        provider: ProviderFlags,
    },
    /// Remove a stored key
    #[command(after_help = "Examples:\n  jev auth logout\n  jev auth logout --provider vercel")]
    Logout(ProviderFlags),
}

#[derive(clap::Args)]
struct Login {
    // Accepted only so that it can be rejected: clap's own error would print the key.
    #[arg(hide = true)]
    key: Vec<String>,
    /// The OS keychain, or a plain file that only you can read
    #[arg(long, default_value = "keychain")]
    #[arg(value_parser = one_of([("keychain", KeyStore::Keychain), ("file", KeyStore::File)]))]
    store: KeyStore,
    /// Do not try the key on the service first
    #[arg(long)]
    no_verify: bool,
    /// Replace a stored key without asking
    #[arg(long, visible_alias = "yes")]
    force: bool,
    /// Make this provider the default without asking
    #[arg(long)]
    default: bool,
    #[command(flatten)]
    provider: ProviderFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        match self.action {
            Action::Login(login) => login.run()?,
            Action::Status { format, provider } => status(&provider, &format)?,
            Action::Logout(provider) => logout(&provider)?,
        }
        Ok(Outcome::Success)
    }
}

impl Login {
    fn run(self) -> Result<()> {
        if !self.key.is_empty() {
            return Err(Error::usage("a key is not taken as an argument, where other programs and your history could see it")
                .hint("run `jev auth login` alone, or pipe the key in"));
        }
        let options = auth::Login {
            store: self.store,
            verify: !self.no_verify,
            replace: self.force,
            make_default: self.default,
        };
        let stored = auth::login(
            &service_flags::context(self.provider.flags()?),
            &options,
            &AtTheTerminal,
        )?;
        console::say(&format!(
            "stored the key for {} ({}) in {}",
            stored.provider, stored.origin, stored.place
        ));
        Ok(())
    }
}

struct AtTheTerminal;

impl Person for AtTheTerminal {
    fn confirm(&self, question: &str) -> Result<bool> {
        console::confirm(question)
    }

    fn give_key(&self, provider: &str) -> Result<Key> {
        if !io::stdin().is_terminal() {
            let piped = files::read_text(io::stdin().lock(), "stdin", 64 << 10)?;
            return Key::new(&piped, "stdin");
        }
        let typed = rpassword::prompt_password(format!("API key for {provider} (hidden): "))
            .map_err(|cause| Error::io("read the key", cause))?;
        Key::new(&typed, "the prompt")
    }
}

fn status(provider: &ProviderFlags, format: &ReportFlags) -> Result<()> {
    let (provider, lookup) = auth::status(&service_flags::context(provider.flags()?))?;
    let found = lookup.found.as_ref();
    let json = json!({
        "provider": provider.name,
        "source": found.map(|found| found.source),
        "variable": provider.key_variable,
        "origin": found.and_then(|found| found.origin.as_ref()),
        "keychain_problem": lookup.keychain_problem,
    });
    let row = vec![provider.name.to_owned(), lookup.describe(provider)];
    format.print(&json, |terminal| terminal.columns([row], &[1]))?;
    if found.is_none() && provider.key_required {
        return Err(lookup.missing(provider));
    }
    Ok(())
}

fn logout(provider: &ProviderFlags) -> Result<()> {
    let removal = auth::logout(&service_flags::context(provider.flags()?))?;
    let name = removal.provider;
    console::say(&if removal.had_key {
        format!("removed the key for {name}")
    } else {
        format!("no key for {name} was stored")
    });
    Ok(())
}
