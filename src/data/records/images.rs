//! The `image` format: a picture is one record, with the fields `path` and `image`.

use super::{Record, Records, Source, Wanted, documents};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::data::picture;

const FIELDS: [&str; 2] = ["path", "image"];

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let Some(path) = source.path.clone() else {
        return Err(Error::usage("a batch cannot read an image from stdin").hint("name its file"));
    };
    if wanted.mentions("text") {
        wanted.require(&FIELDS.map(String::from), "an image")?;
    }
    let origin = source.origin();
    let observer = wanted.observer;
    documents::whole_file(FIELDS, "an image", wanted, move || {
        let image = picture::load(&path, observer);
        let reference = image.as_ref().map_or("", |image| &image.reference);
        let values = [Json::text(&origin.file), Json::text(reference)];
        let fields = FIELDS.map(String::from).into_iter().zip(values).collect();
        let mut record = Record::of_fields(origin, fields);
        match image {
            Ok(image) => record.image = Some(image),
            Err(problem) => record.problem = Some(problem),
        }
        Ok(record)
    })
}
