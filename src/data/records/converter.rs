//! `--pre`: another program turns a file that is not plain text into text.
//!
//! Each file is converted once, however often it is read. The texts wait in one temporary file that has no name.

use crate::base::error::{Error, Result};
use crate::base::settings::PROVIDERS;
use crate::base::sync::lock;
use crate::base::{files, words};
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// Stands for the file's path among the arguments.
const PLACEHOLDER: &str = "{}";
const MAX_OUTPUT_BYTES: u64 = 256 << 20;
const LONGEST_POLL: Duration = Duration::from_millis(20);

/// Where a text lies in the spool: its start and its length.
type Spooled = Result<(u64, u64)>;

pub struct Converter {
    program: String,
    arguments: Vec<String>,
    time_limit: Duration,
    texts: Mutex<HashMap<PathBuf, Arc<OnceLock<Spooled>>>>,
    spool: Mutex<File>,
}

impl Converter {
    /// `command` is split into words as a shell would, and no shell runs it.
    pub fn new(command: &str, time_limit: Duration) -> Result<Arc<Self>> {
        let words = if Path::new(command).is_file() {
            Some(vec![command.to_owned()])
        } else {
            shlex::split(command)
        };
        let mut words = words.unwrap_or_default().into_iter();
        let program = words.next().ok_or_else(|| {
            Error::usage("--pre is empty, or has an unclosed quote")
                .hint("write it as in --pre 'pdftotext {} -'")
        })?;
        let spool =
            tempfile::tempfile().map_err(|cause| Error::io("make a temporary file", cause))?;
        Ok(Arc::new(Self {
            program,
            arguments: words.collect(),
            time_limit,
            texts: Mutex::default(),
            spool: Mutex::new(spool),
        }))
    }

    /// Converts these files on background threads.
    pub fn start_on(self: &Arc<Self>, paths: Vec<PathBuf>) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = cores.max(4).min(paths.len());
        let queue = Arc::new(Mutex::new(paths.into_iter()));
        for _ in 0..threads {
            let (converter, queue) = (self.clone(), queue.clone());
            let next = move || lock(&queue).next();
            // A failure is kept with its file, and reported when that is read.
            std::thread::spawn(move || {
                std::iter::from_fn(next).for_each(|path| drop(converter.spooled(&path)))
            });
        }
    }

    pub fn text_of(&self, path: &Path) -> Result<Vec<u8>> {
        let (start, length) = self.spooled(path)?;
        let mut text = vec![0; length as usize];
        let mut spool = lock(&self.spool);
        let read = spool
            .seek(SeekFrom::Start(start))
            .and_then(|_| spool.read_exact(&mut text));
        read.map_err(|cause| Error::io("read a temporary file", cause))?;
        Ok(text)
    }

    fn spooled(&self, path: &Path) -> Spooled {
        let text = lock(&self.texts)
            .entry(path.to_owned())
            .or_default()
            .clone();
        let convert = || {
            self.convert(path).map_err(|cause| {
                let message = format!(
                    "`{}` could not convert {}: {cause}",
                    self.program,
                    files::shown(path)
                );
                Error::input(message).hint(
                    "check --pre and --pre-timeout, or leave the file out with --exclude GLOB",
                )
            })
        };
        text.get_or_init(convert).clone()
    }

    fn convert(&self, path: &Path) -> io::Result<(u64, u64)> {
        // Files and not pipes, so that a child which the converter leaves behind cannot hold jev up.
        let (mut output, mut complaints) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&self.program);
        command
            .args(self.arguments_for(path))
            .stdin(File::open(path)?);
        command
            .stdout(output.try_clone()?)
            .stderr(complaints.try_clone()?);
        for variable in PROVIDERS
            .iter()
            .filter_map(|provider| provider.key_variable)
        {
            command.env_remove(variable);
        }
        let mut child = command.spawn()?;
        let ended = self.wait(&mut child, [&output, &complaints]);
        if ended.is_err() {
            child.kill()?;
            child.wait()?;
        }
        let status = ended?;
        if !status.success() {
            let said = String::from_utf8_lossy(&opening(&mut complaints)?).into_owned();
            let said = words::clip(said.trim().lines().last().unwrap_or("no message"), 200);
            return Err(io::Error::other(format!("it ended with {status}: {said}")));
        }
        if opening(&mut output)?.trim_ascii().is_empty() {
            return Err(io::Error::other("it printed no text"));
        }
        output.rewind()?;
        let mut spool = lock(&self.spool);
        let start = spool.seek(SeekFrom::End(0))?;
        Ok((
            start,
            io::copy(&mut output.take(MAX_OUTPUT_BYTES), &mut *spool)?,
        ))
    }

    /// The arguments, with the path at each `{}` or else last.
    fn arguments_for(&self, path: &Path) -> Vec<OsString> {
        // A name that begins with a dash must not read as an option.
        let path = Path::new(".").join(path).into_os_string();
        let filled = |argument: &String| {
            let parts: Vec<_> = argument.split(PLACEHOLDER).map(OsString::from).collect();
            parts.join(&path)
        };
        let mut arguments: Vec<_> = self.arguments.iter().map(filled).collect();
        if !self
            .arguments
            .iter()
            .any(|argument| argument.contains(PLACEHOLDER))
        {
            arguments.push(path);
        }
        arguments
    }

    fn wait(&self, child: &mut Child, outputs: [&File; 2]) -> io::Result<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = child.try_wait()?;
            for output in outputs {
                if output.metadata()?.len() > MAX_OUTPUT_BYTES {
                    return Err(io::Error::other(
                        "it printed more than the limit of 256 MiB",
                    ));
                }
            }
            if let Some(status) = status {
                return Ok(status);
            }
            if started.elapsed() > self.time_limit {
                let seconds = self.time_limit.as_secs_f64();
                return Err(io::Error::other(format!("it took more than {seconds} s")));
            }
            std::thread::sleep((started.elapsed() / 8).clamp(LONGEST_POLL / 20, LONGEST_POLL));
        }
    }
}

fn opening(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(super::file_kind::HEAD_BYTES as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The error for a named file that needs `--pre`.
pub fn needed_for(path: &Path) -> Error {
    let recipe = match files::extension(path).as_str() {
        "pdf" => "'pdftotext {} -'",
        "docx" | "odt" | "epub" | "rtf" => "'pandoc --to plain'",
        _ => "COMMAND",
    };
    Error::usage(format!("{} is not plain text", files::shown(path))).hint(format!(
        "name a program that prints it as text, with --pre {recipe}"
    ))
}
