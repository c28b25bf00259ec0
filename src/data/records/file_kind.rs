//! Classifies a file by its name and first bytes, for every command that chooses files.
//!
//! A skipped file could hide content from a gate, so each test needs several signs. A word in a name does not make a
//! credential file, a long line does not make a file minified, and a NUL byte does not make it binary.

use super::credentials;
use super::left_out::Reason;
use crate::base::files;
use crate::data::comments;
use std::io::Read;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Program,
    Prose,
    /// Settings, tables, logs and markup.
    Data,
    LockFile,
    Credentials,
    /// What an office program keeps beside a document that is open.
    Temporary,
    Picture,
    /// Sound, video, a font or compiled code, none of which holds text.
    Binary,
    /// A document, an archive or a database: text, but not plain text.
    Packed,
    Unknown,
}

/// How much of a file is looked at.
pub const HEAD_BYTES: usize = 64 << 10;

/// The extensions of each kind. A name without a dot is its own extension.
#[rustfmt::skip]
const EXTENSIONS: [(FileKind, &[&str]); 6] = [
    (FileKind::Program, &[
        "bash", "bat", "c", "cc", "cjs", "clj", "cmake", "cmd", "cpp", "cs", "cxx", "dart", "dockerfile", "erl",
        "ex", "exs", "fish", "gemfile", "go", "gradle", "groovy", "h", "hh", "hpp", "hs", "java", "jenkinsfile",
        "js", "jsx", "kt", "kts", "lua", "m", "makefile", "mjs", "mk", "ml", "mm", "nix", "php", "pl", "pm", "ps1",
        "psm1", "py", "r", "rakefile", "rb", "rs", "scala", "sh", "sql", "svelte", "swift", "tf", "ts", "tsx",
        "vue", "zig", "zsh",
    ]),
    (FileKind::Prose, &[
        "adoc", "eml", "htm", "html", "markdown", "mbox", "md", "mdx", "org", "rst", "srt", "tex", "text", "vtt",
    ]),
    (FileKind::Data, &[
        "cfg", "conf", "css", "csv", "diff", "ini", "ipynb", "json", "jsonl", "log", "ndjson", "patch",
        "properties", "psv", "scss", "svg", "tab", "toml", "tsv", "txt", "xml", "yaml", "yml",
    ]),
    (FileKind::Picture, &[
        "avif", "bmp", "gif", "heic", "heif", "jpeg", "jpg", "png", "tif", "tiff", "webp",
    ]),
    (FileKind::Binary, &[
        "a", "avi", "bin", "class", "dll", "dylib", "eot", "exe", "flac", "icns", "ico", "m4a", "mkv", "mov", "mp3",
        "mp4", "o", "obj", "ogg", "otf", "pyc", "so", "ttf", "wasm", "wav", "webm", "woff", "woff2",
    ]),
    (FileKind::Packed, &[
        "7z", "arrow", "avro", "bz2", "db", "doc", "docx", "duckdb", "epub", "feather", "gz", "jar", "msg", "numbers", "odp",
        "ods", "odt", "orc", "pages", "sqlite3",
        "parquet", "pdf", "ppt", "pptx", "rar", "rtf", "sqlite", "tar", "tgz", "whl", "xls", "xlsb", "xlsm", "xlsx", "xz",
        "zip", "zst",
    ]),
];

#[rustfmt::skip]
const LOCK_FILES: &[&str] = &[
    "Cargo.lock", "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock",
    "bun.lockb", "deno.lock", "poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock", "pixi.lock", "conda-lock.yml",
    "Gemfile.lock", "composer.lock", "go.sum", "go.work.sum", "flake.lock", "mix.lock", "pubspec.lock",
    "Podfile.lock", "Package.resolved", "packages.lock.json", "paket.lock", "gradle.lockfile", "MODULE.bazel.lock",
    ".terraform.lock.hcl", "Chart.lock", "renv.lock", "stack.yaml.lock", "conan.lock",
];

const MINIFIED_ENDINGS: &[&str] = &[
    ".min.js", ".min.mjs", ".min.cjs", ".min.css", ".js.map", ".mjs.map", ".css.map",
];
/// No one writes lines this long.
const MINIFIED_LINE_BYTES: usize = 200;

/// Folders that only a package manager or a compiler makes.
#[rustfmt::skip]
const DEPENDENCY_FOLDERS: &[&str] = &[
    "node_modules", "bower_components", "site-packages", "__pycache__",
];
/// Build folders, but only in a source tree. Among documents, `vendor` holds contracts.
#[rustfmt::skip]
const BUILD_FOLDERS: &[&str] = &[
    "vendor", "third_party", "venv", "Pods", "target", "build", "dist", "coverage",
];
#[rustfmt::skip]
const MANIFESTS: &[&str] = &[
    "Cargo.toml", "package.json", "go.mod", "pyproject.toml", "requirements.txt", "composer.json", "pom.xml",
    "Podfile", "CMakeLists.txt",
];

fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

impl FileKind {
    pub fn of_name(path: impl AsRef<Path>) -> Self {
        let name = name_of(path.as_ref());
        if LOCK_FILES.contains(&&*name) {
            return Self::LockFile;
        }
        if credentials::is_named_so(&name) {
            return Self::Credentials;
        }
        let extension = files::extension_or_name(path.as_ref());
        let found = EXTENSIONS
            .iter()
            .find(|(_, known)| known.contains(&extension.as_str()));
        match found.map_or(Self::Unknown, |(kind, _)| *kind) {
            Self::Packed if name.starts_with("~$") => Self::Temporary,
            Self::Binary | Self::Packed | Self::Picture if !name.contains('.') => Self::Unknown,
            kind => kind,
        }
    }

    /// Whether the name implies plain text, so skipping the file as binary would hide content.
    pub fn promises_text(self) -> bool {
        matches!(self, Self::Program | Self::Prose | Self::Data)
    }

    /// Whether the name implies a binary file. A diff's word is not enough: a change can make git call any file binary.
    pub fn promises_binary(self) -> bool {
        matches!(
            self,
            Self::Picture | Self::Binary | Self::Packed | Self::Temporary | Self::LockFile
        )
    }
}

/// Why a file found in a folder should be skipped, if so. `head` is its first bytes.
///
/// A text file with NUL bytes is not skipped: the reader refuses it.
pub fn reason_to_leave_out(path: &Path, head: &[u8]) -> Option<Reason> {
    /// With less than this, `head` is the whole file.
    const SHORT: usize = 1024;
    let unpacked = if files::extension(path) == "gz" {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    let kind = FileKind::of_name(&unpacked);
    let is_text = !head.contains(&0) && !head.starts_with(b"%PDF-");
    Some(match kind {
        FileKind::LockFile => Reason::LockFile,
        FileKind::Credentials => Reason::Credentials,
        FileKind::Temporary => Reason::Temporary,
        FileKind::Picture => Reason::Picture,
        _ if head.len() < SHORT && head.trim_ascii().is_empty() => Reason::Empty,
        FileKind::Packed => Reason::NotPlainText,
        FileKind::Binary if !is_text => Reason::Binary,
        FileKind::Unknown if head.starts_with(b"\x7FELF") => Reason::Binary,
        FileKind::Unknown if !is_text => Reason::NotPlainText,
        _ if holds_credentials(&unpacked, head) => Reason::Credentials,
        _ if has_minified_name(path) && is_minified(String::from_utf8_lossy(head).lines()) => {
            Reason::Minified
        }
        _ => return None,
    })
}

/// Whether a file is a document, an archive or a database, whose text only another program can get at.
pub fn needs_converter(path: &Path) -> bool {
    let is_packed = match FileKind::of_name(path) {
        // jev unpacks gzip itself.
        FileKind::Packed if files::extension(path) == "gz" => return false,
        FileKind::Packed => true,
        FileKind::Unknown => false,
        _ => return false,
    };
    let mut head = Vec::new();
    // Reading a pipe here would consume it.
    if path.is_file()
        && let Ok(file) = std::fs::File::open(path)
    {
        file.take(16).read_to_end(&mut head).ok();
    }
    let signatures: [&[u8]; 3] = [b"%PDF-", b"PK\x03\x04", b"SQLite format 3"];
    is_packed
        || signatures
            .iter()
            .any(|signature| head.starts_with(signature))
}

/// Whether a file is there to hold credentials, by its name or by how it begins.
pub fn holds_credentials(path: &Path, head: &[u8]) -> bool {
    match FileKind::of_name(path) {
        FileKind::Credentials => true,
        FileKind::Program => false,
        FileKind::Prose => {
            crate::data::secrets::starts_with_private_key(&String::from_utf8_lossy(head))
        }
        _ => credentials::are_in(&name_of(path), &String::from_utf8_lossy(head)),
    }
}

pub fn has_minified_name(path: impl AsRef<Path>) -> bool {
    let name = name_of(path.as_ref());
    MINIFIED_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether most lines of code are as a minifier writes them: very long, with few spaces.
pub fn is_minified<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut minified, mut written) = (0, 0);
    for line in lines.map(str::trim) {
        if line.len() > MINIFIED_LINE_BYTES && line.matches(' ').count() * 10 < line.len() {
            minified += 1;
        } else if !line.is_empty() && !comments::fills(line) && line != "*" {
            written += 1;
        }
    }
    minified > written
}

/// Whether neither the name nor the whole of the bytes suggests text.
pub fn is_binary(path: impl AsRef<Path>, bytes: &[u8]) -> bool {
    let is_script = bytes.starts_with(b"#!");
    bytes.contains(&0)
        && !is_script
        && !FileKind::of_name(path).promises_text()
        && is_mostly_junk(bytes)
}

/// Whether more than a tenth of the bytes are not text.
pub fn is_mostly_junk(bytes: &[u8]) -> bool {
    let is_junk = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let junk_in = |chunk: std::str::Utf8Chunk| {
        chunk.invalid().len() + chunk.valid().bytes().filter(is_junk).count()
    };
    bytes.utf8_chunks().map(junk_in).sum::<usize>() * 10 > bytes.len()
}

/// Whether a folder holds a project's dependencies, or what its build made.
pub fn is_generated_folder(folder: &Path) -> bool {
    let name = name_of(folder);
    let is_source = |entry: std::fs::DirEntry| {
        let path = entry.path();
        MANIFESTS.contains(&&*name_of(&path))
            || LOCK_FILES.contains(&&*name_of(&path))
            || (FileKind::of_name(&path) == FileKind::Program && path.is_file())
    };
    let is_in_source_tree = || {
        folder
            .join("..")
            .read_dir()
            .is_ok_and(|entries| entries.flatten().any(is_source))
    };
    DEPENDENCY_FOLDERS.contains(&&*name) || (BUILD_FOLDERS.contains(&&*name) && is_in_source_tree())
}
