//! Proves that an installed hook works, by starting its command on an event that changes nothing.

use super::setup::{self, Handler, PROBE, Setup, shell_word};
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(10);

/// The result of testing a hook, ordered worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// The command did not start, or did not answer as jev does.
    Broken,
    /// The agent does not run it until the person trusts it.
    Untrusted,
    /// Not run, since the project supplies the command and it could do anything.
    NotTried,
    Live,
}

/// Tries the hooks in `text`, which is the file at `path`. `program` is how this jev is started.
pub fn health(setup: &Setup, path: &Path, text: &str, in_project: bool, program: &str) -> Health {
    let settings = setup::settings_in(text);
    let handlers = Handler::all_in(&settings);
    let mut lines: Vec<_> = handlers
        .iter()
        .map(|handler| handler.bare_command().to_owned())
        .collect();
    if let Some(words) = setup::extension_command(text) {
        lines.push(
            words
                .iter()
                .map(|word| shell_word(word))
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    lines.dedup();
    let try_line = |line: &String| match in_project && !is_plainly_jev(line, program) {
        true => Health::NotTried,
        false if answers(line) => Health::Live,
        false => Health::Broken,
    };
    let tried = lines.iter().map(try_line).min().unwrap_or(Health::Broken);
    match setup.is_trusted {
        Some(is_trusted) if !handlers.iter().all(|handler| is_trusted(path, handler)) => {
            tried.min(Health::Untrusted)
        }
        _ => tried,
    }
}

fn is_plainly_jev(line: &str, program: &str) -> bool {
    let Some((start, flags)) = line.split_once(" guard ") else {
        return false;
    };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " -=".contains(c);
    ["jev", "& 'jev'", &shell_word(program)].contains(&start) && flags.chars().all(is_plain)
}

fn answers(line: &str) -> bool {
    let (shell, flag) = if line.starts_with('&') {
        ("powershell", "-Command")
    } else {
        ("sh", "-c")
    };
    // An absolute path, since the PATH is part of what is being tested.
    let shell = if cfg!(unix) && shell == "sh" {
        "/bin/sh"
    } else {
        shell
    };
    let reply = || {
        let mut command = Command::new(shell);
        command
            .args([flag, line])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().ok()?;
        // If the command has already exited, the check below detects it.
        let _ = write!(child.stdin.take()?, "{}", json!({ PROBE: true }));
        let started = Instant::now();
        while child.try_wait().ok()?.is_none() {
            if started.elapsed() > PATIENCE {
                child.kill().ok();
                return None;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        serde_json::from_slice::<Value>(&child.wait_with_output().ok()?.stdout).ok()
    };
    reply().is_some_and(|reply| reply[PROBE] == true)
}
