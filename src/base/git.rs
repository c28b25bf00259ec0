//! Runs git.
//!
//! Git is asked only which files changed, and for their stored bytes. It never makes a patch, so colour, prefixes,
//! diff drivers, text conversion and attributes have nothing to act on.

use crate::base::error::{Error, Result};
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

/// Variables that would change what a path or a commit's parents mean.
const CLEARED: [&str; 4] = [
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_GRAFT_FILE",
];
const FETCH_HISTORY: &str = "run `git fetch --unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`; in GitLab, set `GIT_DEPTH: 0`";

/// A repository with a working tree.
#[derive(Clone, Debug)]
pub struct Git {
    pub root: PathBuf,
}

/// A commit and its first parent.
pub struct Commit {
    pub id: String,
    pub parent: Option<String>,
}

fn cannot_run(cause: io::Error) -> Error {
    Error::io("run git", cause).hint("install git, or give a patch with --diff")
}

/// A path as git prints it with `-z`.
pub fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

impl Git {
    /// The repository that holds `folder`.
    pub fn find(folder: &Path) -> Result<Self> {
        let here = Self {
            root: folder.to_owned(),
        };
        let root = here.run(&["rev-parse", "--show-toplevel"])?;
        Ok(Self {
            root: path_of(root.strip_suffix(b"\n").unwrap_or(&root)),
        })
    }

    fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new("git");
        command
            .current_dir(&self.root)
            .args(["--no-replace-objects", "--no-optional-locks"])
            .args(["--literal-pathspecs", "-c", "core.fsmonitor=false"])
            // Other values make git's check for changed files less strict.
            .args(["-c", "core.checkStat=default", "-c", "core.trustctime=true"])
            .args(arguments)
            .env("LC_ALL", "C")
            .stdin(Stdio::null());
        for name in CLEARED {
            command.env_remove(name);
        }
        command
    }

    /// Returns git's stdout. On failure, the error quotes its stderr.
    pub fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        Self::output_of(&mut self.command(arguments))
    }

    /// As [`Self::run`], with a folder in place of the repository's store of objects.
    pub fn run_with_objects(&self, objects: &Path, arguments: &[&OsStr]) -> Result<Vec<u8>> {
        Self::output_of(self.command(arguments).env("GIT_OBJECT_DIRECTORY", objects))
    }

    /// Writes files of a commit under `folder`, as a checkout would write them. The repository's own index is not used.
    pub fn check_out(&self, commit: &str, paths: &[&str], folder: &Path) -> Result<()> {
        let run = |arguments: &[&str]| {
            Self::output_of(
                self.command(arguments)
                    .env("GIT_INDEX_FILE", folder.join(".git")),
            )
        };
        run(&["read-tree", commit])?;
        let prefix = format!("--prefix={}/", folder.display());
        for some in paths.chunks(100) {
            run(&[&["checkout-index", &prefix, "--"], some].concat())?;
        }
        Ok(())
    }

    fn output_of(command: &mut Command) -> Result<Vec<u8>> {
        let output = command.output().map_err(cannot_run)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        Err(Error::input(format!("git failed: {}", complaint.trim()))
            .hint("run this in a git repository that git can read, or give a patch with --diff"))
    }

    fn text(&self, arguments: &[&str]) -> Result<String> {
        let output = self.run(arguments)?;
        Ok(String::from_utf8_lossy(&output).trim().to_owned())
    }

    /// Runs a git query. Exit code 1 means `None`.
    pub fn look_up(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.command(arguments).output().map_err(cannot_run)?;
        match output.status.code() {
            Some(0) => Ok(Some(String::from_utf8_lossy(&output.stdout).trim().into())),
            Some(1) => Ok(None),
            _ => self.text(arguments).map(Some),
        }
    }

    fn commit_named(&self, name: &str) -> Result<Option<String>> {
        let commit = format!("{name}^{{commit}}");
        self.look_up(&["rev-parse", "-q", "--verify", "--end-of-options", &commit])
    }

    /// The current commit. A new repository has none.
    pub fn head(&self) -> Result<Option<String>> {
        self.commit_named("HEAD")
    }

    /// The commits that are being merged into the current one.
    pub fn merge_heads(&self) -> Result<Vec<String>> {
        let path = self
            .root
            .join(self.text(&["rev-parse", "--git-path", "MERGE_HEAD"])?);
        match std::fs::read_to_string(&path) {
            Ok(ids) => ids.lines().map(|id| self.resolve(id)).collect(),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(crate::base::files::cannot_read(&path, cause)),
        }
    }

    /// Resolves `name` to a commit id.
    pub fn resolve(&self, name: &str) -> Result<String> {
        let commit = self.commit_named(name)?.ok_or_else(|| {
            Error::usage(format!("this clone has no commit or branch `{name}`")).hint(format!(
                "check the name, and fetch the branch. If the clone is shallow, {FETCH_HISTORY}"
            ))
        })?;
        // Git prefers a tag, so whoever could push one named `origin/main` would choose the base.
        for folder in ["refs/heads", "refs/remotes"] {
            let branch = format!("{folder}/{name}");
            if self.commit_named(&branch)?.is_some_and(|tip| tip != commit) {
                return Err(Error::usage(format!("`{name}` names more than one commit"))
                    .hint(format!("give the full name, as in `{branch}`")));
            }
        }
        Ok(commit)
    }

    /// The merge base of `base` and `head`. Errors call the base `name`.
    pub fn merge_base(&self, name: &str, base: &str, head: &str) -> Result<String> {
        if let Some(commit) = self.look_up(&["merge-base", base, head])? {
            return Ok(commit);
        }
        Err(if self.is_shallow()? {
            Error::input(format!(
                "this clone is shallow, and lacks the merge base of `{name}` and HEAD"
            ))
            .hint(FETCH_HISTORY)
        } else {
            Error::input(format!("`{name}` and HEAD have no history in common"))
                .hint("name the branch that this one will be merged into")
        })
    }

    fn is_shallow(&self) -> Result<bool> {
        Ok(self.text(&["rev-parse", "--is-shallow-repository"])? == "true")
    }

    /// Whether a tracked file differs from the last commit.
    pub fn has_uncommitted_work(&self) -> Result<bool> {
        let status = [
            "status",
            "--porcelain",
            "--untracked-files=no",
            "--ignore-submodules",
        ];
        Ok(!self.run(&status)?.is_empty())
    }

    /// The tree to compare with where there is no commit.
    pub fn empty_tree(&self) -> Result<String> {
        self.text(&["hash-object", "-t", "tree", "--stdin"])
    }

    /// The latest commits of this branch, newest first. A merge stands for all that it brought in.
    pub fn latest_commits(&self, count: u32) -> Result<Vec<Commit>> {
        let head = self.head()?.ok_or_else(no_commits)?;
        let limit = format!("--max-count={count}");
        let listing = self.text(&[
            "rev-list",
            "--first-parent",
            "--parents",
            &limit,
            &head,
            "--",
        ])?;
        let mut commits = Vec::new();
        for line in listing.lines() {
            let mut ids = line.split(' ').map(str::to_owned);
            commits.push(Commit {
                id: ids.next().unwrap_or_default(),
                parent: ids.next(),
            });
        }
        // The oldest commit of a shallow clone would seem to add the whole tree.
        if commits.iter().any(|commit| commit.parent.is_none()) && self.is_shallow()? {
            return Err(Error::input(format!(
                "this clone is shallow, and holds the changes of only {} of those commits",
                commits.len() - 1
            ))
            .hint(FETCH_HISTORY));
        }
        Ok(commits)
    }

    /// The bytes of a regular file in a commit, if it is there.
    pub fn file_in(&self, commit: &str, path: &str, limit: usize) -> Result<Option<Vec<u8>>> {
        let listing = self.text(&["ls-tree", "--full-tree", commit, "--", path])?;
        let fields: Vec<_> = listing.split([' ', '\t']).take(3).collect();
        match fields[..] {
            ["100644" | "100755", _, id] => self.blobs()?.read(id, limit).map(Some),
            [""] => Ok(None),
            _ => Err(Error::input(format!("{path} is not a regular file"))
                .hint("commit the file itself, not a link to it")),
        }
    }

    /// Starts a reader of git blobs.
    pub fn blobs(&self) -> Result<Blobs> {
        let mut child = self
            .command(&["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(cannot_run)?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe);
        let output = BufReader::new(output.map_err(|kind| cannot_run(kind.into()))?);
        Ok(Blobs { child, output })
    }
}

pub fn no_commits() -> Error {
    Error::input("this repository has no commits").hint("use --staged or --all")
}

/// One `git cat-file` that serves every file of a review.
pub struct Blobs {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Blobs {
    /// Reads at most `limit + 1` bytes of a blob, so that the caller can detect a larger one.
    pub fn read(&mut self, id: &str, limit: usize) -> Result<Vec<u8>> {
        self.request(id, limit).map_err(|cause| {
            Error::io(format!("read the object {id} from git"), cause)
                .hint("fetch again, or check the repository with `git fsck`")
        })
    }

    fn request(&mut self, id: &str, limit: usize) -> io::Result<Vec<u8>> {
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{id}\n").as_bytes())?;

        let mut header = String::new();
        self.output.read_line(&mut header)?;
        let size = header.trim_end().split_once(" blob ");
        let size: u64 = size
            .and_then(|(_, size)| size.parse().ok())
            .ok_or(io::ErrorKind::NotFound)?;

        // A line feed follows the content.
        let mut content = self.output.by_ref().take(size + 1);
        let mut bytes = Vec::new();
        let wanted = size.min(limit as u64 + 1);
        content.by_ref().take(wanted).read_to_end(&mut bytes)?;
        io::copy(&mut content, &mut io::sink())?;
        if content.limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Waiting closes git's input, which ends it.
        self.child.wait().ok();
    }
}
