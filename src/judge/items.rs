//! One yes/no question about many items, packed into few requests for a hosted judge.

use super::{Backend, Judge, lock, redact::redact_text};
use crate::error::{Error, ErrorKind, Result};
use crate::system_one::{Content, Json, Questions, Reply, Request, Usage, estimate_tokens};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::oneshot;

/// Half of the service's 64k, since tokens are only estimated.
const PACK_TOKENS: u64 = 32_000;
/// How long a pack waits for more items. A lone line from `tail -f` is late by this much.
const LINGER: Duration = Duration::from_millis(25);
const MAX_LOOKAHEAD: usize = 8192;

#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The query is a yes/no question about each item.
    Filter,
    /// The query says what is being looked for.
    Rank,
}

/// Spells the requests: the query is the state, and each item is the data of its own noul.
#[derive(Clone)]
pub struct Layout {
    query: String,
    purpose: Purpose,
    redact: bool,
    /// The embedded judge reads the item as the state, and is asked this.
    direct: Option<Arc<Questions>>,
    pack: usize,
}

impl Layout {
    pub fn new(
        settings: &crate::settings::Settings,
        purpose: Purpose,
        query: &str,
        pack: Option<usize>,
    ) -> Result<Self> {
        if query.trim().is_empty() {
            return Err(Error::usage("the question is empty").hint("say what to look for"));
        }
        let (provider, redact) = (settings.provider.value, settings.redact.value);
        let query = if redact {
            redact_text(query)
        } else {
            query.to_owned()
        };
        let direct = provider.is_embedded().then(|| match purpose {
            Purpose::Filter => Questions::noul(Content::text(&query)),
            Purpose::Rank => super::embedded::relevance_question(&query),
        });
        let pack = if provider.is_embedded() {
            1
        } else {
            pack.unwrap_or(provider.pack)
        };
        Ok(Self {
            query,
            purpose,
            redact,
            direct: direct.map(Arc::new),
            pack,
        })
    }

    pub fn pack(&self) -> usize {
        self.pack
    }

    /// How many items to read ahead, in place of so many `records`, so that every request in flight can be full.
    pub fn lookahead(&self, records: usize) -> usize {
        (records * self.pack / 2).clamp(records, MAX_LOOKAHEAD)
    }

    /// Whether an item still fits a pack that holds `count` items of `tokens` in all.
    pub fn admits(&self, count: usize, tokens: u64, item_tokens: u64) -> bool {
        count == 0 || (count < self.pack && tokens + item_tokens <= PACK_TOKENS)
    }

    pub fn tokens(item: &str) -> u64 {
        const PER_QUESTION: u64 = 40;
        PER_QUESTION + estimate_tokens(item)
    }

    pub fn request(&self, items: &[&str]) -> Result<Request> {
        let text = |item: &str| {
            if self.redact {
                Json::text(&redact_text(item))
            } else {
                Json::text(item)
            }
        };
        if let (Some(questions), [item]) = (&self.direct, items) {
            return Request::new(text(item), questions.clone());
        }
        let proposition = Json::text(match self.purpose {
            Purpose::Filter => "Asked about `item`, the question in the state has the answer yes.",
            Purpose::Rank => "`item` is relevant to the query in the state.",
        });
        let instructions = items
            .iter()
            .map(|item| Content::object([("proposition", &proposition), ("item", &text(item))]));
        Request::new(
            Json::text(&self.query),
            Arc::new(Questions::nouls(instructions)),
        )
    }

    pub fn fingerprint(&self) -> String {
        Questions::noul(Content::text(&self.query)).fingerprint()
    }
}

struct Waiting {
    item: String,
    fingerprint: super::Fingerprint,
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
}

impl ItemJudge {
    pub fn new(judge: Arc<Judge>, layout: Layout) -> Arc<Self> {
        Arc::new(Self {
            judge,
            layout,
            open: Mutex::default(),
        })
    }

    /// The probability of yes. An answer is kept by its item, whichever pack it travelled in.
    pub async fn ask(self: Arc<Self>, item: String) -> Result<f64> {
        let request = self.layout.request(&[&item])?;
        let body = self.judge.wording.body(&request)?;
        let fingerprint = self.judge.fingerprint(&body, 0);
        let fetch = || async {
            if !matches!(self.judge.backend, Backend::Http(_)) {
                return self
                    .judge
                    .send_and_keep(&request, &body, &fingerprint)
                    .await;
            }
            let (reply, answered) = oneshot::channel();
            self.enqueue(Waiting {
                item,
                fingerprint,
                reply,
            });
            answered
                .await
                .unwrap_or_else(|_| Err(Error::new(ErrorKind::Interrupted, "interrupted")))
        };
        let reply = self
            .judge
            .once(&fingerprint, request.questions(), fetch)
            .await?;
        reply
            .answers
            .first()
            .map(|answer| answer.number())
            .ok_or_else(|| Error::new(ErrorKind::BadReply, "the answer is missing"))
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
            let (this, number) = (self.clone(), open.number);
            tokio::spawn(async move {
                tokio::time::sleep(LINGER).await;
                let mut open = lock(&this.open);
                if open.number == number {
                    this.dispatch(&mut open);
                }
            });
        }
    }

    fn dispatch(self: &Arc<Self>, open: &mut OpenPack) {
        let pack = std::mem::replace(
            open,
            OpenPack {
                number: open.number + 1,
                ..OpenPack::default()
            },
        );
        tokio::spawn(self.clone().send(pack.waiting));
    }

    /// Sends a pack. One that is refused for its size or content is halved until only the guilty item fails.
    fn send(self: Arc<Self>, mut pack: Vec<Waiting>) -> Pin<Box<dyn Future<Output = ()> + Send>> {
        Box::pin(async move {
            let items: Vec<_> = pack.iter().map(|waiting| waiting.item.as_str()).collect();
            let result = async {
                let request = self.layout.request(&items)?;
                self.judge
                    .send(&request, &self.judge.wording.body(&request)?, &|| true)
                    .await
            };
            match result.await {
                Err(error)
                    if pack.len() > 1
                        && matches!(
                            error.kind,
                            ErrorKind::TooLarge | ErrorKind::Firewall | ErrorKind::Declined
                        ) =>
                {
                    let second = pack.split_off(pack.len() / 2);
                    tokio::join!(self.clone().send(pack), self.clone().send(second));
                }
                Err(error) => pack
                    .into_iter()
                    .for_each(|waiting| drop(waiting.reply.send(Err(error.clone())))),
                Ok(Reply { answers, model, .. }) => {
                    for (waiting, answer) in pack.into_iter().zip(answers) {
                        let reply = Reply::new(vec![answer], model.clone(), Usage::default());
                        self.judge.keep(&waiting.fingerprint, &reply);
                        drop(waiting.reply.send(Ok(reply)));
                    }
                }
            }
        })
    }
}
