//! Runs the real binary in an empty home, with none of this machine's environment.

mod server;

pub use server::{Response, Seen, Server, answer};

use assert_cmd::cargo::cargo_bin;
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub const KEY: &str = "test-key-0123456789";
/// Only a hang should reach this. No test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A question file with one slot, `text`.
pub const URGENT: &str =
    "type: noul\ninstructions: Is `text` urgent?\nstate:\n  text: { $bind: text }\n";

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The binary under test. `JEV` names another, such as an optimised one for the tests that run a model.
fn binary() -> PathBuf {
    std::env::var_os("JEV").map_or_else(|| cargo_bin!("jev").into(), PathBuf::from)
}

pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A working directory and a home, and the variables that commands run with.
pub struct Sandbox {
    root: tempfile::TempDir,
    variables: Vec<(String, String)>,
}

impl Sandbox {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        ["work", "home"]
            .iter()
            .for_each(|name| std::fs::create_dir(root.path().join(name)).unwrap());
        let home = root.path().canonicalize().unwrap().join("home");
        // An address where nothing listens keeps the tests away from a real keychain.
        let no_bus = format!("unix:path={}", home.join("no-bus").display());
        Self {
            root,
            variables: Vec::new(),
        }
        .with("HOME", home.to_str().unwrap())
        .with("JEV_HOME", home.join("jev").to_str().unwrap())
        .with("DBUS_SESSION_BUS_ADDRESS", &no_bus)
    }

    /// With a key, and `server` as TypeSafe.
    pub fn asking(server: &Server) -> Self {
        Self::new()
            .with("TYPESAFE_API_KEY", KEY)
            .with("TYPESAFE_BASE_URL", &server.url)
    }

    /// A blank value is as good as none.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Relative to the working directory; the home is `../home`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root
            .path()
            .canonicalize()
            .unwrap()
            .join("work")
            .join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(self.variables.iter().cloned())
            .current_dir(self.path(""));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(binary());
        command.args(arguments);
        command
    }

    /// With nothing on stdin, not even an empty pipe.
    pub fn run(&self, arguments: &[&str]) -> Output {
        Output::of(
            self.command(arguments)
                .stdin(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    pub fn pipe(&self, stdin: impl AsRef<[u8]>, arguments: &[&str]) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(stdin.as_ref()).timeout(3 * PATIENCE);
        Output::checked(command.output().unwrap())
    }

    /// Runs a script with `jev` on the path.
    pub fn shell(&self, script: &str) -> Output {
        let binary = binary();
        let folder = binary.parent().unwrap().display();
        let mut bash = self.program("bash");
        bash.env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        );
        bash.args(["-c", script]).stdin(Stdio::null());
        Output::of(bash.spawn().unwrap())
    }

    /// Starts a command whose stdin stays open.
    pub fn start(&self, arguments: &[&str]) -> Running {
        let mut child = self.command(arguments).spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Running { child, lines }
    }
}

pub struct Running {
    pub child: Child,
    lines: mpsc::Receiver<String>,
}

impl Running {
    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a line of output")
    }

    /// Waits for the end without closing stdin.
    pub fn ended(mut self) -> Output {
        wait_until("the command ends", || {
            self.child.try_wait().unwrap().is_some()
        });
        Output::of(self.child)
    }
}

#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(child: Child) -> Self {
        let (sender, ended) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        Self::checked(
            ended
                .recv_timeout(3 * PATIENCE)
                .expect("the command to end"),
        )
    }

    /// Whatever the test is about, nothing may panic or print the key.
    fn checked(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let output = Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(
            !output.stderr.contains("panicked") && !format!("{output:?}").contains(KEY),
            "{output:#?}"
        );
        output
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "expected {text:?} on stdout: {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "expected {text:?} on stderr: {self:#?}"
        );
        self
    }

    /// An error: this code, these words, and nothing on stdout.
    #[track_caller]
    pub fn fails(self, code: i32, text: &str) -> Self {
        assert_eq!(self.stdout, "", "{self:#?}");
        self.exits(code).says(text)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}
