//! One message as a person would read it.

use crate::base::error::{Error, Result};
use crate::data::records::FileKind;
use encoding_rs::Encoding;
use mail_parser::{Addr, Address, MessageParser, MessagePart, MimeHeaders, PartType};
use std::collections::HashSet;

pub(super) struct Message {
    pub from: String,
    pub to: String,
    /// As RFC 3339.
    pub date: String,
    pub subject: String,
    pub body: String,
    pub attachments: Vec<Attachment>,
}

pub(super) struct Attachment {
    pub name: String,
    pub may_hold_text: bool,
}

impl Message {
    /// `encoding` is for a message that does not name its own.
    pub fn parse(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Self> {
        let mail = MessageParser::default().parse(bytes);
        let has_header = |mail: &mail_parser::Message| {
            mail.headers().iter().any(|header| !header.name.is_other())
        };
        let mail = mail.filter(has_header).ok_or_else(|| {
            Error::input("it has no mail headers")
                .hint("if it is plain text, add --input-format text")
        })?;
        if mail.parts.iter().any(|part| part.is_encoding_problem) {
            let error = Error::input("a part of the message is damaged or cut short");
            return Err(error.hint("export it again"));
        }
        let message = Self {
            from: addresses(mail.from()),
            to: addresses(mail.to()),
            date: mail
                .date()
                .map(|date| date.to_rfc3339())
                .unwrap_or_default(),
            subject: mail.subject().unwrap_or_default().to_owned(),
            body: body(&mail)?,
            attachments: mail.attachments().map(Attachment::of).collect(),
        };
        let is_misread = message.body.contains('\u{FFFD}') && str::from_utf8(bytes).is_err();
        match encoding {
            _ if !is_misread => Ok(message),
            Some(encoding) => Self::parse(encoding.decode(bytes).0.as_bytes(), None),
            None => Err(
                Error::input("the message is not in the character set that it names")
                    .hint("name the right one, as in --encoding windows-1252"),
            ),
        }
    }

    pub fn attachment_names(&self) -> String {
        let names: Vec<_> = self
            .attachments
            .iter()
            .map(|attachment| attachment.name.as_str())
            .collect();
        names.join(", ")
    }

    /// The whole message, under its main headers.
    pub fn text(&self) -> String {
        let headers = [
            ("From", &self.from),
            ("To", &self.to),
            ("Date", &self.date),
            ("Subject", &self.subject),
            ("Attachments", &self.attachment_names()),
        ];
        let given = headers.iter().filter(|(_, value)| !value.is_empty());
        let headers: String = given
            .map(|(name, value)| format!("{name}: {value}\n"))
            .collect();
        format!("{headers}\n{}", self.body)
    }
}

fn addresses(list: Option<&Address>) -> String {
    let spelled = |address: &Addr| match (address.name(), address.address()) {
        (Some(name), Some(address)) => format!("{name} <{address}>"),
        (name, address) => name.or(address).unwrap_or_default().to_owned(),
    };
    let all: Vec<_> = list
        .iter()
        .flat_map(|list| list.iter())
        .map(spelled)
        .collect();
    all.join(", ")
}

/// The plain body, or the HTML one, which people see, if that has over 1.5 times the words. If they say different things, both.
fn body(mail: &mail_parser::Message) -> Result<String> {
    let plain = text_of(mail.text_bodies())?;
    if mail.html_body == mail.text_body {
        return Ok(plain);
    }
    let shown = text_of(mail.html_bodies())?;
    let (in_plain, in_html) = (words(&plain), words(&shown));
    if 2 * in_html.len() > 3 * in_plain.len() {
        return Ok(shown);
    }
    let known: HashSet<_> = in_plain.into_iter().collect();
    let new = in_html.iter().filter(|word| !known.contains(*word)).count();
    Ok(if 2 * new > in_html.len() {
        format!("{shown}\n\n{plain}")
    } else {
        plain
    })
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect()
}

fn text_of<'a>(parts: impl Iterator<Item = &'a MessagePart<'a>>) -> Result<String> {
    let mut texts = Vec::new();
    for part in parts {
        let text = match &part.body {
            PartType::Text(text) => text.replace("\r\n", "\n"),
            PartType::Html(html) => without_markup(html)?,
            _ => continue,
        };
        texts.push(text.trim().to_owned());
    }
    Ok(texts.join("\n\n"))
}

fn without_markup(html: &str) -> Result<String> {
    /// So wide that no paragraph is wrapped.
    const WIDTH: usize = 1 << 20;
    // Mail is laid out with tables, whose cells are to be read one after another.
    let config = html2text::config::plain_no_decorate().raw_mode(true);
    let text = config.string_from_read(html.as_bytes(), WIDTH);
    text.map_err(|cause| Error::input(format!("its HTML cannot be read: {cause}")))
}

impl Attachment {
    fn of(part: &MessagePart) -> Self {
        let (kind, subtype) = part.content_type().map_or(("text", "plain"), |kind| {
            (kind.ctype(), kind.subtype().unwrap_or_default())
        });
        let name = part
            .attachment_name()
            .map_or_else(|| format!("unnamed.{subtype}"), String::from);
        let is_media = match FileKind::of_name(&name) {
            FileKind::Picture | FileKind::Binary => kind != "text",
            FileKind::Unknown => matches!(kind, "image" | "audio" | "video"),
            _ => false,
        };
        Self {
            may_hold_text: !is_media && !subtype.ends_with("-signature") && !part.is_empty(),
            name,
        }
    }
}
