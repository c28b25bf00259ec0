//! Tells code from lock files, minified files and binaries.
//!
//! Whatever is left out is a place to hide, so each test asks for more than one sign. A long line does not make a file
//! minified, and a NUL byte does not make it binary.

use encoding_rs::Encoding;

const LOCK_FILES: &str = "Cargo.lock package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock \
    bun.lockb deno.lock poetry.lock uv.lock pdm.lock Pipfile.lock pixi.lock conda-lock.yml Gemfile.lock composer.lock \
    go.sum go.work.sum flake.lock mix.lock pubspec.lock Podfile.lock Package.resolved packages.lock.json paket.lock \
    gradle.lockfile MODULE.bazel.lock .terraform.lock.hcl Chart.lock renv.lock stack.yaml.lock conan.lock";
const MINIFIED_ENDINGS: &str = ".min.js .min.mjs .min.cjs .min.css .js.map .mjs.map .css.map";
/// Extensions of languages in which a value needs quotes.
const PROGRAMS: &str = "c cc cjs clj cpp cs cxx dart erl ex exs go gradle groovy h hh hpp hs java js jsx kt kts lua m \
    mjs ml mm nix php pl pm py r rb rs scala svelte swift tf ts tsx vue zig";
/// The extensions, and names without one, of other files that are read as text whatever bytes they hold.
const OTHER_SOURCES: &str = "bash bat cfg cmake cmd conf css csv dockerfile env fish gemfile htm html ini ipynb \
    jenkinsfile json makefile md mk properties ps1 psm1 rakefile rst scss sh sql svg toml txt xml yaml yml zsh";
/// No one writes lines this long on average.
const MINIFIED_LINE_BYTES: usize = 200;

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// In lower case. A name without a dot is its own extension.
pub fn extension(path: &str) -> String {
    let name = file_name(path);
    name.rsplit('.').next().unwrap_or(name).to_lowercase()
}

pub fn is_lock_file(path: &str) -> bool {
    LOCK_FILES.split(' ').any(|name| name == file_name(path))
}

pub fn has_minified_name(path: &str) -> bool {
    let mut endings = MINIFIED_ENDINGS.split(' ');
    endings.any(|ending| path.ends_with(ending))
}

pub fn has_program_name(path: &str) -> bool {
    has_extension_in(PROGRAMS, path)
}

pub fn has_source_name(path: &str) -> bool {
    has_program_name(path) || has_extension_in(OTHER_SOURCES, path)
}

fn has_extension_in(list: &str, path: &str) -> bool {
    let extension = extension(path);
    list.split(' ').any(|known| known == extension)
}

/// Whether text of this size has the shape of a minifier's output: one line, or very long ones.
pub fn has_minified_shape(bytes: usize, lines: usize) -> bool {
    lines <= 1 || bytes / lines > MINIFIED_LINE_BYTES
}

/// Whether this stands in for a file that Git LFS keeps elsewhere.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    let is_field = |line: &[u8]| {
        let keys: [&[u8]; 3] = [b"oid ", b"size ", b"ext-"];
        line.is_empty() || keys.iter().any(|key| line.starts_with(key))
    };
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
        && bytes.split(|byte| *byte == b'\n').skip(1).all(is_field)
}

/// Whether neither the name nor the bytes suggest text.
pub fn is_binary(path: &str, bytes: &[u8]) -> bool {
    let is_script = bytes.starts_with(b"#!");
    if !bytes.contains(&0) || is_script || has_source_name(path) || utf16(bytes).is_some() {
        return false;
    }
    let is_junk = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let junk: usize = bytes
        .utf8_chunks()
        .map(|chunk| chunk.invalid().len() + chunk.valid().bytes().filter(is_junk).count())
        .sum();
    junk * 10 > bytes.len()
}

/// The encoding that a byte order mark names, unless the mark is only a disguise for plain text.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (encoding, _) = Encoding::for_bom(bytes)?;
    let is_plain =
        |run: &[u8]| run[8] == b' ' && run.iter().all(|byte| (b' '..=b'~').contains(byte));
    if encoding == encoding_rs::UTF_8 || bytes.windows(24).any(is_plain) {
        return None;
    }
    Some(encoding)
}

/// The text to judge. Bad bytes become U+FFFD, and NULs are dropped, as a shell drops them.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = utf16(bytes).unwrap_or(encoding_rs::UTF_8);
    encoding.decode_with_bom_removal(bytes).0.replace('\0', "")
}
