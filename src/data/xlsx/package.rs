//! The parts of an `.xlsx` archive, and the links between them.

use super::xml::{DECLARATION, Element, Parser, invalid};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub struct Package {
    archive: ZipArchive<BufReader<File>>,
    /// The parts that are changed or new, each in a temporary file.
    changed: BTreeMap<String, File>,
    /// The name of the part that lists the sheets.
    pub workbook: String,
}

/// One part's link to another.
pub struct Link {
    pub id: String,
    /// The last word of its type, such as `table`.
    pub kind: String,
    pub part: String,
}

/// The part that holds the links of `part`.
pub fn links_part(part: &str) -> String {
    match part.rsplit_once('/') {
        Some((folder, name)) => format!("{folder}/_rels/{name}.rels"),
        None => format!("_rels/{part}.rels"),
    }
}

fn resolve(from: &str, target: &str) -> String {
    let mut path: Vec<_> = if target.starts_with('/') {
        Vec::new()
    } else {
        from.split('/').collect()
    };
    path.pop();
    for step in target.split(['/', '\\']) {
        match step {
            ".." => drop(path.pop()),
            "" | "." => {}
            name => path.push(name),
        }
    }
    path.join("/")
}

/// Names of parts ignore letter case, and some programs write them with backslashes or a leading slash.
fn is_named(entry: &[u8], part: &str) -> bool {
    let entry = String::from_utf8_lossy(entry).replace('\\', "/");
    entry.trim_start_matches('/').eq_ignore_ascii_case(part)
}

impl Package {
    pub fn open(file: File) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        let mut package = Self {
            archive,
            changed: BTreeMap::new(),
            workbook: String::new(),
        };
        package.workbook = package
            .linked("", "officeDocument")?
            .pop()
            .unwrap_or("xl/workbook.xml".into());
        Ok(package)
    }

    fn index(&mut self, part: &str) -> Option<usize> {
        (0..self.archive.len()).find(|index| {
            self.archive
                .by_index_raw(*index)
                .is_ok_and(|entry| is_named(entry.name_raw(), part))
        })
    }

    pub fn has(&mut self, part: &str) -> bool {
        self.index(part).is_some()
    }

    /// A part as it was when the file was opened.
    pub fn read(&mut self, part: &str) -> io::Result<impl BufRead> {
        let index = self
            .index(part)
            .ok_or_else(|| invalid(format!("it lacks {part}")))?;
        Ok(BufReader::new(self.archive.by_index(index)?))
    }

    /// A part as it is now.
    pub fn parse(&mut self, part: &str) -> io::Result<Element> {
        if let Some(changed) = self.changed.get_mut(part) {
            changed.rewind()?;
            return Element::parse(BufReader::new(changed));
        }
        Element::parse(self.read(part)?)
    }

    pub fn shared_string(&mut self, index: usize) -> io::Result<Element> {
        let missing = || invalid("a cell names a string that is not there");
        let part = self
            .linked(&self.workbook.clone(), "sharedStrings")?
            .pop()
            .ok_or_else(missing)?;
        let mut parser = Parser::new(self.read(&part)?);
        parser.root()?;
        for _ in 0..index {
            parser.next_whole()?.ok_or_else(missing)?;
        }
        parser.next_whole()?.ok_or_else(missing)
    }

    pub fn links(&mut self, from: &str) -> io::Result<Vec<Link>> {
        if !self.has(&links_part(from)) {
            return Ok(Vec::new());
        }
        let link = |element: &Element| {
            Some(Link {
                id: element.get("Id")?,
                kind: element.get("Type")?.rsplit('/').next()?.to_owned(),
                part: resolve(from, &element.get("Target")?),
            })
        };
        Ok(self
            .parse(&links_part(from))?
            .elements()
            .filter_map(link)
            .collect())
    }

    /// The parts of one kind that `from` links to. A link may outlive its part.
    pub fn linked(&mut self, from: &str, kind: &str) -> io::Result<Vec<String>> {
        let links = self.links(from)?.into_iter();
        Ok(links
            .filter(|link| link.kind == kind && self.has(&link.part))
            .map(|link| link.part)
            .collect())
    }

    /// The part of the sheet with this name, if there is one.
    pub fn sheet(&mut self, name: &str) -> io::Result<Option<String>> {
        let part = self.workbook.clone();
        let workbook = self.parse(&part)?;
        let is_named = |sheet: &&Element| {
            sheet
                .get("name")
                .is_some_and(|own| own.to_lowercase() == name.to_lowercase())
        };
        let id = workbook
            .list("sheets")
            .find(is_named)
            .and_then(|sheet| sheet.get("id"));
        let mut links = self.links(&part)?.into_iter();
        Ok(links
            .find(|link| Some(&link.id) == id.as_ref())
            .map(|link| link.part))
    }

    pub fn replace(&mut self, part: &str, contents: File) {
        self.changed.insert(part.to_owned(), contents);
    }

    pub fn replace_xml(&mut self, part: &str, root: &Element) -> io::Result<()> {
        let mut file = tempfile::tempfile()?;
        file.write_all(format!("{DECLARATION}{root}").as_bytes())?;
        self.replace(part, file);
        Ok(())
    }

    /// The parts that were not changed are copied without being unpacked.
    pub fn save(mut self, out: &mut impl Write) -> io::Result<()> {
        let mut zip = ZipWriter::new(BufWriter::new(tempfile::tempfile()?));
        let pack = |zip: &mut ZipWriter<_>, name: &str, mut contents: File| -> io::Result<()> {
            zip.start_file(name, SimpleFileOptions::default())?;
            contents.rewind()?;
            io::copy(&mut contents, zip).map(drop)
        };
        for index in 0..self.archive.len() {
            let entry = self.archive.by_index_raw(index)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            match self
                .changed
                .extract_if(.., |part, _| is_named(name.as_bytes(), part))
                .next()
            {
                Some((_, contents)) => pack(&mut zip, &name, contents)?,
                None => zip.raw_copy_file(entry)?,
            }
        }
        for (name, contents) in self.changed {
            pack(&mut zip, &name, contents)?;
        }
        let mut packed = zip.finish()?.into_inner()?;
        packed.rewind()?;
        io::copy(&mut packed, out).map(drop)
    }
}
