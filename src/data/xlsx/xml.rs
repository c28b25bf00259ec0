//! An XML tree that round-trips, including unknown content.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer, escape};
use std::fmt;
use std::io::{self, BufRead};

const MAX_DEPTH: usize = 100;
/// The most nodes in memory. A sheet's rows are streamed.
const MAX_NODES: usize = 2_000_000;
pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

#[derive(Clone)]
pub enum Node {
    Element(Element),
    /// Text, a comment or the like, as it is written.
    Raw(String),
}

#[derive(Clone, Default)]
pub struct Element {
    /// With its prefix.
    name: String,
    /// The values are escaped.
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
}

pub fn invalid(cause: impl fmt::Display) -> io::Error {
    io::Error::other(cause.to_string())
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

impl Element {
    pub fn parse(source: impl BufRead) -> io::Result<Self> {
        let mut parser = Parser::new(source);
        let mut root = parser.root()?;
        parser.fill(&mut root, 0)?;
        Ok(root)
    }

    fn of_tag(tag: &BytesStart) -> io::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(invalid)?;
            attributes.push((
                attribute.key.0.to_owned(),
                attribute.value.replace('"', "&quot;"),
            ));
        }
        Ok(Self {
            name: tag.name().0.to_owned(),
            attributes,
            children: Vec::new(),
        })
    }

    /// A new element in the namespace of this one.
    pub fn make(&self, name: &str) -> Self {
        let prefix = &self.name[..self.name.len() - self.local_name().len()];
        Self {
            name: format!("{prefix}{name}"),
            ..Self::default()
        }
    }

    /// The namespace that an outermost element is in.
    pub fn namespace(&self) -> Option<&str> {
        let declaration = self
            .name
            .split_once(':')
            .map_or("xmlns".to_owned(), |(prefix, _)| format!("xmlns:{prefix}"));
        self.attributes
            .iter()
            .find(|(key, _)| *key == declaration)
            .map(|(_, value)| value.as_str())
    }

    /// This element and all within it.
    pub fn descendants(&self) -> Vec<&Self> {
        [self]
            .into_iter()
            .chain(self.elements().flat_map(Self::descendants))
            .collect()
    }

    pub fn area(&self) -> Option<super::Area> {
        super::Area::parse(&self.get("ref")?)
    }

    pub fn local_name(&self) -> &str {
        local(&self.name)
    }

    /// The value of an attribute, whatever its prefix.
    pub fn get(&self, name: &str) -> Option<String> {
        let (_, value) = self.attributes.iter().find(|(key, _)| local(key) == name)?;
        Some(escape::unescape(value).ok()?.into_owned())
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        let value = escape::escape(value.to_string()).into_owned();
        match self.attributes.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = value,
            None => self.attributes.push((name.to_owned(), value)),
        }
    }

    pub fn unset(&mut self, name: &str) {
        self.attributes.retain(|(key, _)| key != name);
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    pub fn holding(mut self, child: Self) -> Self {
        self.push(child);
        self
    }

    pub fn holding_text(mut self, text: &str) -> Self {
        self.children
            .push(Node::Raw(escape::partial_escape(text).into_owned()));
        self
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(Node::Element(child));
    }

    /// Adds a child, and keeps the `count` that such lists have.
    pub fn push_counted(&mut self, child: Self) {
        self.push(child);
        self.set("count", self.elements().count());
    }

    /// Adds a child before the first that has one of the `later` names, since the format fixes their order.
    pub fn insert_before(&mut self, later: &[&str], child: Self) {
        let is_later = |node: &Node| matches!(node, Node::Element(other) if later.contains(&other.local_name()));
        let place = self
            .children
            .iter()
            .position(is_later)
            .unwrap_or(self.children.len());
        self.children.insert(place, Node::Element(child));
    }

    /// Takes out the child of this name, or else makes one.
    pub fn take(&mut self, name: &str) -> Self {
        let is_wanted =
            |node: &Node| matches!(node, Node::Element(child) if child.local_name() == name);
        match self
            .children
            .iter()
            .position(is_wanted)
            .map(|place| self.children.remove(place))
        {
            Some(Node::Element(child)) => child,
            _ => self.make(name),
        }
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Raw(_) => None,
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Raw(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|child| child.local_name() == name)
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.elements_mut().find(|child| child.local_name() == name)
    }

    /// The elements in the child of this name.
    pub fn list(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.child(name).into_iter().flat_map(Self::elements)
    }

    pub fn start_tag(&self) -> String {
        let attributes = self
            .attributes
            .iter()
            .map(|(key, value)| format!(" {key}=\"{value}\""));
        format!("<{}{}>", self.name, attributes.collect::<String>())
    }

    pub fn end_tag(&self) -> String {
        format!("</{}>", self.name)
    }

    pub fn contents(&self) -> String {
        self.children.iter().map(Node::to_string).collect()
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let start = self.start_tag();
        if self.children.is_empty() {
            return write!(f, "{}/>", &start[..start.len() - 1]);
        }
        write!(f, "{start}{}{}", self.contents(), self.end_tag())
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Element(element) => element.fmt(f),
            Self::Raw(text) => f.write_str(text),
        }
    }
}

/// Reads a document one element at a time, so that a long list need not be held.
pub struct Parser<R> {
    reader: Reader<R>,
    buffer: Vec<u8>,
    nodes: usize,
}

impl<R: BufRead> Parser<R> {
    pub fn new(source: R) -> Self {
        let mut reader = Reader::from_reader(source);
        reader.config_mut().expand_empty_elements = true;
        Self {
            reader,
            buffer: Vec::new(),
            nodes: 0,
        }
    }

    /// The outermost element, without its children.
    pub fn root(&mut self) -> io::Result<Element> {
        self.open_next()?.ok_or_else(|| invalid("a part is empty"))
    }

    /// Opens the next element at this level. Read its children with [`Self::fill`], or by calling this again.
    pub fn open_next(&mut self) -> io::Result<Option<Element>> {
        self.nodes = 0;
        while let Some(node) = self.next_node()? {
            if let Node::Element(element) = node {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next element at this level, whole.
    pub fn next_whole(&mut self) -> io::Result<Option<Element>> {
        let Some(mut element) = self.open_next()? else {
            return Ok(None);
        };
        self.fill(&mut element, 0)?;
        Ok(Some(element))
    }

    /// Reads the rest of an element that is open.
    pub fn fill(&mut self, parent: &mut Element, depth: usize) -> io::Result<()> {
        while let Some(mut node) = self.next_node()? {
            self.nodes += 1;
            if depth > MAX_DEPTH || self.nodes > MAX_NODES {
                return Err(invalid("a part is too deep or too large"));
            }
            if let Node::Element(child) = &mut node {
                self.fill(child, depth + 1)?;
            }
            parent.children.push(node);
        }
        Ok(())
    }

    /// `None` at an end tag.
    fn next_node(&mut self) -> io::Result<Option<Node>> {
        self.buffer.clear();
        match self
            .reader
            .read_event_into(&mut self.buffer)
            .map_err(invalid)?
        {
            Event::Start(tag) => Ok(Some(Node::Element(Element::of_tag(&tag)?))),
            Event::End(_) => Ok(None),
            Event::Eof => Err(invalid("a part is cut short")),
            other => {
                let mut writer = Writer::new(Vec::new());
                writer.write_event(other)?;
                Ok(Some(Node::Raw(
                    String::from_utf8(writer.into_inner()).map_err(invalid)?,
                )))
            }
        }
    }
}
