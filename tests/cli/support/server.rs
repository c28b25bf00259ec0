//! A loopback server that keeps what it was sent.

use serde_json::{Map, Value, json};
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Seen {
    /// Counted from 0.
    pub number: usize,
    pub method: String,
    pub path: String,
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Seen {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

#[derive(Clone)]
pub struct Response {
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
    /// The wait before each byte of the body.
    drip: Option<Duration>,
}

impl Response {
    pub fn new(status: u16, body: impl ToString) -> Self {
        let body = body.to_string();
        let kind = if body.starts_with('<') {
            "text/html"
        } else {
            "application/json"
        };
        Self {
            status,
            headers: Vec::new(),
            body,
            drip: None,
        }
        .header("content-type", kind)
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn dripping(self, drip: Duration) -> Self {
        Self {
            drip: Some(drip),
            ..self
        }
    }

    pub fn replace(self, from: &str, to: &str) -> Self {
        Self {
            body: self.body.replace(from, to),
            ..self
        }
    }

    fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let headers: String = self
            .headers
            .iter()
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let head = format!(
            "HTTP/1.1 {} Status\r\n{headers}content-length: {}\r\n\r\n",
            self.status,
            self.body.len()
        );
        let Some(drip) = self.drip else {
            return stream.write_all((head + &self.body).as_bytes());
        };
        stream.write_all(head.as_bytes())?;
        self.body.bytes().try_for_each(|byte| {
            std::thread::sleep(drip);
            stream.write_all(&[byte])
        })
    }
}

/// The number after `name` in `text`.
fn marked(text: &str, name: &str) -> Option<f64> {
    text.split_once(name)?
        .1
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next()?
        .parse()
        .ok()
}

/// Answers as the text directs. A noul is the number after `ID=` or `p=` in its instructions or the state, or 0.9. A
/// choice is the option that the state names, or the first. A score is the level after `level=`, or the first. The
/// chosen option or level gets `p=`, or 0.9, and the others share the rest.
pub fn answer(seen: &Seen) -> Response {
    let request = seen.json();
    let (state, questions) = (
        request["state"].to_string(),
        request["questions"].as_object().unwrap(),
    );
    let keys: Vec<_> = request
        .as_object()
        .unwrap()
        .keys()
        .filter(|key| *key != "providerOptions")
        .collect();
    assert_eq!(keys, ["model", "state", "questions"]);
    assert_eq!(
        (seen.method.as_str(), seen.headers["content-type"].as_str()),
        ("POST", "application/json")
    );
    let answers = questions.iter().map(|(id, question)| {
        let text = question["instructions"].to_string() + &state;
        let p = marked(&text, &format!("{id}=")).or(marked(&text, "p=")).unwrap_or(0.9);
        let spread = |keys: &[String], top: usize| -> Vec<(String, f64)> {
            keys.iter().enumerate().map(|(index, key)| (key.clone(), if index == top { p } else { (1.0 - p) / (keys.len() - 1) as f64 })).collect()
        };
        let reversed = |shares: Vec<(String, f64)>| shares.into_iter().rev().map(|(key, share)| (key, json!(share))).collect::<Map<_, _>>();
        let answer = match &question["criteria"] {
            _ if question["type"] == "noul" => json!({"type": "noul", "noul": p}),
            Value::Object(options) => {
                let names: Vec<_> = options.keys().cloned().collect();
                let top = names.iter().position(|name| state.contains(name)).unwrap_or(0);
                json!({"type": "choice", "choice": names[top], "probabilities": reversed(spread(&names, top)), "confidence": 0.8})
            }
            levels => {
                let numbers: Vec<_> = (0..levels.as_array().unwrap().len()).map(|level| level.to_string()).collect();
                let shares = spread(&numbers, marked(&state, "level=").unwrap_or(0.0) as usize);
                let score: f64 = shares.iter().enumerate().map(|(level, (_, share))| level as f64 * share).sum();
                json!({"type": "score", "score": (score * 100.0).round() / 100.0, "probabilities": reversed(shares), "confidence": 0.8})
            }
        };
        (id.clone(), answer)
    });
    Response::new(
        200,
        json!({"model": "jev-1.14.0", "answers": answers.collect::<Map<_, _>>(), "usage": {"input_tokens": 300, "output_tokens": 20}}),
    )
}

pub struct Server {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    pub fn answering() -> Self {
        Self::new(answer)
    }

    pub fn always(response: Response) -> Self {
        Self::new(move |_| response.clone())
    }

    pub fn new(respond: impl Fn(&Seen) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            seen: Arc::default(),
        };
        let (seen, respond) = (server.seen.clone(), Arc::new(respond));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (seen, respond) = (seen.clone(), respond.clone());
                std::thread::spawn(move || {
                    let mut reader = BufReader::new(&stream);
                    while let Some(mut request) = read_request(&mut reader) {
                        let mut all = seen.lock().unwrap();
                        request.number = all.len();
                        all.push(request.clone());
                        drop(all);
                        respond(&request).write(&stream).ok();
                    }
                });
            }
        });
        server
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    /// The bodies of all requests, joined.
    pub fn sent(&self) -> String {
        self.seen().into_iter().map(|seen| seen.body).collect()
    }

    pub fn count(&self) -> usize {
        self.seen.lock().unwrap().len()
    }

    pub fn last(&self) -> Seen {
        self.seen().pop().expect("a request")
    }
}

fn read_request(reader: &mut BufReader<&TcpStream>) -> Option<Seen> {
    let mut lines = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty());
    let first = lines.next()?;
    let headers: HashMap<_, _> = lines
        .filter_map(|line| {
            line.split_once(": ")
                .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        })
        .collect();
    let mut body = vec![
        0;
        headers
            .get("content-length")
            .map_or(0, |length| length.parse().unwrap())
    ];
    reader.read_exact(&mut body).ok()?;
    let mut words = first.split(' ').map(str::to_owned);
    Some(Seen {
        number: 0,
        method: words.next()?,
        path: words.next()?,
        headers,
        body: String::from_utf8(body).unwrap(),
    })
}
