//! States and bound values, from flags, files and stdin. Stdin is read only when something is missing.

use super::console;
use super::pre_flags::PreFlags;
use crate::base::error::{Error, Mistake, Result};
use crate::base::files;
use crate::base::json::{Json, MAX_BYTES};
use crate::data::picture;
use crate::data::records::{converter, file_kind};
use crate::question::file::Bindings;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

const STDIN: &str = "-";

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

/// Fails on a terminal, where nothing is being piped in. `missing` and `cure` word the error.
pub fn require_piped(missing: &str, cure: &str) -> Result<()> {
    if io::stdin().is_terminal() {
        Err(Error::usage(format!("{missing} is missing")).hint(cure))
    } else {
        Ok(())
    }
}

/// The text of a file or of `-`, and its name.
pub fn read(path: &Path) -> Result<(String, String)> {
    if is_stdin(path) {
        return Ok((
            files::read_text(io::stdin().lock(), "stdin", MAX_BYTES)?,
            "stdin".into(),
        ));
    }
    let path = files::expand_home(path);
    let (file, name) = (
        std::fs::File::open(&path).map_err(|cause| files::cannot_read(&path, cause))?,
        files::shown(&path),
    );
    Ok((files::read_text(file, &name, MAX_BYTES)?, name))
}

fn read_document(path: &Path, pre: &PreFlags) -> Result<(String, String)> {
    if !file_kind::needs_converter(path) {
        return read(path);
    }
    let converter = pre
        .converter()?
        .ok_or_else(|| converter::needed_for(path))?;
    let name = files::shown(path);
    let text = files::read_text(&converter.text_of(path)?[..], &name, MAX_BYTES)?;
    Ok((text, name))
}

/// A file's contents: as structure if they are one JSON object or array, and otherwise as text.
fn read_value(path: &Path, force_text: bool, pre: &PreFlags) -> Result<Json> {
    let (text, name) = read_document(&files::expand_home(path), pre)?;
    let value = if force_text {
        Json::text(&text)
    } else {
        Json::structured_or_text(&text).map_err(|mistake| mistake.within(&name, &text))?
    };
    if value.is_blank() {
        return Err(
            Error::input(format!("the state is empty: {name} holds nothing to judge"))
                .hint("check the command or file that should have supplied it"),
        );
    }
    Ok(value)
}

#[derive(clap::Args)]
#[command(next_help_heading = "State")]
pub struct StateFlags {
    /// What to judge, as text [default: stdin]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    state: Option<String>,
    /// A file to judge (- is stdin); one JSON object or array is sent as structure
    #[arg(long, value_name = "PATH", conflicts_with = "state")]
    state_file: Option<PathBuf>,
    /// Send a file or stdin as text, even if it is JSON
    #[arg(long)]
    text: bool,
    /// A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)
    #[arg(long, value_name = "PATH")]
    pub image: Vec<PathBuf>,
    #[command(flatten)]
    pre: PreFlags,
}

impl StateFlags {
    pub fn is_given(&self) -> bool {
        self.state.is_some() || self.state_file.is_some() || self.text || !self.image.is_empty()
    }

    /// Reads the state. With an image, stdin is read only if a flag names it.
    pub fn read(&self) -> Result<Option<Json>> {
        if let Some(text) = &self.state {
            let looks_like_a_file =
                text == STDIN || Path::new(text.trim_start_matches('@')).is_file();
            if looks_like_a_file {
                console::note(
                    "--state is judged as the text that it is; for a file, or - for stdin, use --state-file",
                );
            }
            return Ok(Some(Json::text(text)));
        }
        if let Some(path) = &self.state_file {
            return read_value(path, self.text, &self.pre).map(Some);
        }
        if !self.image.is_empty() {
            if stdin_is_redirected() && !self.image.iter().any(|path| is_stdin(path)) {
                console::note(
                    "with --image, stdin is not read; add --state-file - to judge it too",
                );
            }
            return Ok(None);
        }
        require_piped(
            "the state",
            "give it with --state or --state-file, or pipe it in",
        )?;
        read_value(STDIN.as_ref(), self.text, &self.pre).map(Some)
    }
}

/// Whether stdin is a pipe or a file. A terminal and `/dev/null` are neither.
pub fn stdin_is_redirected() -> bool {
    #[cfg(unix)]
    if let Ok(metadata) = same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata()) {
        return !std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    }
    !io::stdin().is_terminal()
}

pub fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text
        .split_once('=')
        .filter(|(name, _)| !name.is_empty())
        .ok_or("expected a name, `=` and a value")?;
    Ok((name.to_owned(), value.to_owned()))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Slots")]
pub struct BindFlags {
    /// Fill a slot with text; given '{...}', or alone with stdin, bind each field of a JSON object
    #[arg(long, value_name = "NAME=TEXT", num_args = 0..=1, default_missing_value = STDIN)]
    bind: Vec<String>,
    /// Fill a slot with a JSON value
    #[arg(long, value_name = "NAME=JSON", value_parser = pair)]
    bind_json: Vec<(String, String)>,
    /// Fill a slot from a file (- is stdin), as structure if it is one JSON object or array
    #[arg(long, value_name = "NAME=PATH", value_parser = pair)]
    bind_file: Vec<(String, String)>,
    /// Fill a slot with a PNG or JPEG (experimental)
    #[arg(long, value_name = "NAME=PATH", value_parser = pair)]
    bind_image: Vec<(String, String)>,
    /// Bind files and stdin as text, even if they are JSON
    #[arg(long)]
    text: bool,
}

fn object_fields(text: &str, origin: &str) -> Result<Vec<(String, Json)>> {
    let cure = "give one JSON object with a field for each slot, or use --bind NAME=TEXT";
    let value = Json::parse(text).map_err(|mistake| mistake.hint(cure).within(origin, text))?;
    value
        .fields()
        .ok_or_else(|| Error::input(format!("{origin} is not a JSON object")).hint(cure))
}

impl BindFlags {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.bind_file
            .iter()
            .chain(&self.bind_image)
            .map(|(_, path)| Path::new(path))
    }

    pub fn stdin_uses(&self) -> usize {
        let objects = self.bind.iter().filter(|source| *source == STDIN);
        objects.count() + self.files().filter(|path| is_stdin(path)).count()
    }

    pub fn is_given(&self) -> bool {
        !(self.bind.is_empty() && self.bind_json.is_empty() && self.files().next().is_none())
    }

    /// Reads the bindings. With no flag, piped stdin fills the only slot, or is a JSON object with a field per slot.
    pub fn read_or_stdin(&self, slots: &[String], pre: &PreFlags) -> Result<Bindings> {
        match slots {
            _ if self.is_given() || slots.is_empty() || io::stdin().is_terminal() => self.read(pre),
            [only] => {
                Bindings::from_fields([(only.clone(), read_value(STDIN.as_ref(), self.text, pre)?)])
            }
            _ => match read(STDIN.as_ref())?.0 {
                text if text.trim().is_empty() => Ok(Bindings::default()),
                text => Bindings::from_fields(object_fields(&text, "stdin")?),
            },
        }
    }

    pub fn read(&self, pre: &PreFlags) -> Result<Bindings> {
        if self.stdin_uses() > 1 {
            return Err(
                Error::usage("stdin is bound twice").hint("read one of the values from a file")
            );
        }
        let mut fields = Vec::new();
        for argument in &self.bind {
            fields.extend(bound_by(argument)?);
        }
        for (name, text) in &self.bind_json {
            let located = |mistake: Mistake| {
                mistake
                    .hint("for plain text, use --bind")
                    .within(&format!("--bind-json {name}"), text)
            };
            fields.push((name.clone(), Json::parse(text).map_err(located)?));
        }
        for (name, path) in &self.bind_file {
            fields.push((name.clone(), read_value(path.as_ref(), self.text, pre)?));
        }
        let mut bindings = Bindings::from_fields(fields)?;
        for (name, path) in &self.bind_image {
            bindings.add_image(
                name.clone(),
                picture::load(path.as_ref(), &console::Console)?,
            )?;
        }
        Ok(bindings)
    }
}

/// The values that one `--bind` gives: `NAME=TEXT`, or each field of an object that is written out or on stdin.
fn bound_by(argument: &str) -> Result<Vec<(String, Json)>> {
    if argument == STDIN {
        require_piped(
            "the JSON object for --bind",
            "pipe it in, or write --bind NAME=TEXT",
        )?;
        let (text, origin) = read(STDIN.as_ref())?;
        return object_fields(&text, &origin);
    }
    if argument.trim_start().starts_with('{') {
        return object_fields(argument, "--bind");
    }
    let (name, text) = pair(argument).map_err(|problem| {
        Error::usage(format!("--bind: {problem}")).hint("write --bind NAME=TEXT")
    })?;
    if let Some(path) = text.strip_prefix('@')
        && files::expand_home(path.as_ref()).is_file()
    {
        console::note(&format!(
            "`{name}` is bound to text that starts with @; to bind the file of that name, use --bind-file"
        ));
    }
    Ok(vec![(name, Json::text(&text))])
}

/// A flag's value that is one of a few words.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let chosen = move |word: String| {
        let choice = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&word));
        choice.map(|(_, value)| *value).ok_or("no such value")
    };
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(chosen)
}
