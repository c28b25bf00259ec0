//! One yes/no question about many items, packed into few requests where the backend can read a pack.
//!
//! Items join an open pack, which leaves when it is full or has waited long enough. Each answer is then stored as if
//! its item had been asked alone, so that it is found again whichever pack the item falls in next time.

use super::{Fingerprint, Judge, Prepared, Strength};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{Content, Json};
use crate::base::memo::Memo;
use crate::base::sync::lock;
use crate::data::secrets::redact_text;
use crate::engine::backend::Purpose;
use crate::question::system_one::{Assessment, Questions, Reply, Request, Usage, estimate_tokens};
use std::borrow::Cow;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::oneshot;

const MAX_PACK_TOKENS: u64 = 32_000;
/// How long a pack waits for more items. A lone line from `tail -f` is late by this much.
const LINGER: Duration = Duration::from_millis(25);
const MAX_READ_AHEAD: usize = 8192;

/// Builds the requests: the query is the state, and each item is the data of its own noul.
#[derive(Clone)]
pub struct Layout {
    query: String,
    purpose: Purpose,
    /// For a backend that reads no packs: the item is the state, and this is asked about it.
    direct: Option<Arc<Questions>>,
    pack: usize,
    pack_tokens: u64,
}

impl Layout {
    /// `pack` overrides the backend's number of items a request.
    pub fn new(judge: &Judge, purpose: Purpose, query: &str, pack: Option<usize>) -> Result<Self> {
        if query.trim().is_empty() {
            return Err(Error::usage("the question is empty").hint("say what to look for"));
        }
        let profile = judge.backend.profile();
        let query = if judge.masking.strength == Strength::Secrets {
            redact_text(query)
        } else {
            query.to_owned()
        };
        // Half of the limit, since tokens are only estimated.
        let pack_tokens = profile.token_limits.map_or(0, |limits| limits.total / 2);
        Ok(Self {
            direct: judge.backend.item_question(purpose, &query).map(Arc::new),
            pack: profile.pack.map_or(1, |default| pack.unwrap_or(default)),
            pack_tokens: pack_tokens.min(MAX_PACK_TOKENS),
            query,
            purpose,
        })
    }

    /// The most items in one request.
    pub fn pack(&self) -> usize {
        self.pack
    }

    /// Scales a read-ahead of `records` by the pack size, so that every request in flight can be full.
    pub fn read_ahead(&self, records: usize) -> usize {
        (records * self.pack / 2).clamp(records, MAX_READ_AHEAD)
    }

    /// Whether an item still fits a pack that holds `count` items of `tokens` in all.
    pub fn admits(&self, count: usize, tokens: u64, item_tokens: u64) -> bool {
        count == 0 || (count < self.pack && tokens + item_tokens <= self.pack_tokens)
    }

    /// The estimated tokens that an item adds to a pack.
    pub fn tokens(item: &str) -> u64 {
        const PER_QUESTION: u64 = 40;
        PER_QUESTION + estimate_tokens(item)
    }

    /// The request for these items, already masked.
    pub fn request(&self, items: &[&str]) -> Result<Request> {
        if let (Some(questions), [item]) = (&self.direct, items) {
            return Request::new(Json::text(item), questions.clone());
        }
        let proposition = Json::text(match self.purpose {
            Purpose::Filter => "Asked about `item`, the question in the state has the answer yes.",
            Purpose::Rank => "`item` is relevant to the query in the state.",
        });
        let instructions = items.iter().map(|item| {
            Content::object([("proposition", &proposition), ("item", &Json::text(item))])
        });
        Request::new(
            Json::text(&self.query),
            Arc::new(Questions::nouls(instructions)),
        )
    }

    pub fn prepare(&self, judge: &Judge, items: &[&str]) -> Result<Prepared<'static>> {
        judge.prepare_masked(Cow::Owned(self.request(items)?), 0)
    }

    /// Names the question in the log.
    pub fn fingerprint(&self) -> String {
        Questions::noul(Content::text(&self.query)).fingerprint()
    }
}

/// An item in a pack, and where its answer goes.
struct Waiting {
    item: String,
    fingerprint: Fingerprint,
    reply: oneshot::Sender<Result<Reply>>,
}

#[derive(Default)]
struct OpenPack {
    waiting: Vec<Waiting>,
    tokens: u64,
    /// Tells a timer whether its pack has left already.
    number: u64,
}

pub struct ItemJudge {
    judge: Arc<Judge>,
    layout: Layout,
    open: Mutex<OpenPack>,
    /// Recent short items with their answers. A log repeats its lines, and this spares masking and hashing each copy.
    answered: Mutex<Memo<String, Assessment>>,
}

impl ItemJudge {
    pub fn new(judge: Arc<Judge>, layout: Layout) -> Arc<Self> {
        Arc::new(Self {
            judge,
            layout,
            open: Mutex::default(),
            answered: Mutex::default(),
        })
    }

    pub async fn ask(self: Arc<Self>, item: String) -> Result<Assessment> {
        const LONGEST_KEPT: usize = 1024;
        if let Some(answer) = lock(&self.answered).get(&item) {
            return Ok(answer);
        }
        let key = (item.len() <= LONGEST_KEPT).then(|| item.clone());
        let answer = self.ask_anew(item).await?;
        if let Some(key) = key {
            lock(&self.answered).insert(key, answer.clone());
        }
        Ok(answer)
    }

    async fn ask_anew(self: &Arc<Self>, item: String) -> Result<Assessment> {
        let item = self.judge.masking.item(item)?;
        let alone = self.layout.prepare(&self.judge, &[&item])?;
        let fetch = || async {
            if self.layout.direct.is_some() {
                return self.judge.send_and_keep(&alone).await;
            }
            let (reply, answered) = oneshot::channel();
            self.enqueue(Waiting {
                item,
                fingerprint: alone.fingerprint,
                reply,
            });
            answered.await.unwrap_or_else(|_| Err(Error::interrupted()))
        };
        let reply = self.judge.once(&alone, fetch).await?;
        let answer = reply.answers.into_iter().next();
        answer.ok_or_else(|| Error::new(ErrorKind::BadReply, "the answer is missing"))
    }

    fn enqueue(self: &Arc<Self>, waiting: Waiting) {
        let tokens = Layout::tokens(&waiting.item);
        let mut open = lock(&self.open);
        if !self.layout.admits(open.waiting.len(), open.tokens, tokens) {
            self.dispatch(&mut open);
        }
        open.waiting.push(waiting);
        open.tokens += tokens;
        if open.waiting.len() >= self.layout.pack {
            self.dispatch(&mut open);
        } else if open.waiting.len() == 1 {
            tokio::spawn(self.clone().dispatch_later(open.number));
        }
    }

    async fn dispatch_later(self: Arc<Self>, number: u64) {
        tokio::time::sleep(LINGER).await;
        let mut open = lock(&self.open);
        if open.number == number {
            self.dispatch(&mut open);
        }
    }

    fn dispatch(self: &Arc<Self>, open: &mut OpenPack) {
        let next = OpenPack {
            number: open.number + 1,
            ..OpenPack::default()
        };
        let full = std::mem::replace(open, next);
        tokio::spawn(self.clone().send(full.waiting));
    }

    /// Sends a pack. One that is refused for its size or content is halved, until only the item at fault fails.
    fn send(self: Arc<Self>, mut pack: Vec<Waiting>) -> Pin<Box<dyn Future<Output = ()> + Send>> {
        Box::pin(async move {
            match self.ask_pack(&pack).await {
                Ok(reply) => self.deliver(pack, reply),
                Err(error) if pack.len() > 1 && may_be_about_one_item(&error) => {
                    let second_half = pack.split_off(pack.len() / 2);
                    tokio::join!(self.clone().send(pack), self.clone().send(second_half));
                }
                Err(error) => {
                    for waiting in pack {
                        let _ = waiting.reply.send(Err(error.clone()));
                    }
                }
            }
        })
    }

    async fn ask_pack(&self, pack: &[Waiting]) -> Result<Reply> {
        let items: Vec<_> = pack.iter().map(|waiting| waiting.item.as_str()).collect();
        let prepared = self.layout.prepare(&self.judge, &items)?;
        self.judge.send(&prepared, &|| true).await
    }

    fn deliver(&self, pack: Vec<Waiting>, reply: Reply) {
        for (waiting, answer) in pack.into_iter().zip(reply.answers) {
            let own = Reply::new(vec![answer], reply.model.clone(), Usage::default());
            self.judge.keep(&waiting.fingerprint, &own);
            let _ = waiting.reply.send(Ok(own));
        }
    }
}

fn may_be_about_one_item(error: &Error) -> bool {
    matches!(
        error.kind,
        ErrorKind::TooLarge | ErrorKind::Firewall | ErrorKind::Declined
    )
}
