//! The thread that answers. Texts that arrive while it is busy make its next batch.

use crate::base::error::{Error, Result};
use crate::jobs::measure::learn::{Classifier, Featuriser, Task, Text};
use crate::models::is_full_batch;
use crate::question::system_one::{Assessment, Certainty, Doubt, Reply, Usage};
use std::sync::mpsc;
use tokio::sync::oneshot;

/// A learned file, ready to answer.
pub struct Model {
    pub name: String,
    pub questions: Vec<(Task, Classifier)>,
    pub featuriser: Featuriser,
}

impl Model {
    fn answer(&self, texts: &[Text]) -> Result<Vec<Reply>> {
        let words: Vec<_> = texts.iter().map(|text| text.words.as_str()).collect();
        let readings = self.featuriser.read(&words)?;
        let empty = Reply::new(Vec::new(), self.name.clone(), Usage::default());
        let mut replies = vec![empty; texts.len()];
        for (task, classifier) in &self.questions {
            let predictions = self
                .featuriser
                .predict(task, classifier, texts, &readings)?;
            for (reply, prediction) in replies.iter_mut().zip(predictions) {
                let certainty = if prediction.is_sure {
                    Certainty::Sure
                } else {
                    Certainty::Unsure(Doubt::BelowCut)
                };
                reply.answers.push(Assessment {
                    answer: prediction.answer,
                    certainty,
                });
            }
        }
        Ok(replies)
    }
}

struct Job {
    text: Text,
    reply: oneshot::Sender<Result<Reply>>,
}

/// The thread ends when this is dropped.
pub struct Worker(mpsc::Sender<Job>);

impl Worker {
    pub fn start(model: Model) -> Result<Self> {
        let (sender, jobs) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || serve(&model, &jobs))
            .map_err(|cause| Error::io("start the learned model", cause))?;
        Ok(Self(sender))
    }

    pub async fn ask(&self, text: Text) -> Result<Reply> {
        let stopped = || Error::io("ask the learned model", "it has stopped");
        let (reply, answered) = oneshot::channel();
        self.0.send(Job { text, reply }).map_err(|_| stopped())?;
        answered.await.map_err(|_| stopped())?
    }
}

fn serve(model: &Model, jobs: &mpsc::Receiver<Job>) {
    while let Ok(first) = jobs.recv() {
        let mut texts = Vec::new();
        let mut waiting = Vec::new();
        let mut bytes = 0;
        let arrived = [first].into_iter().chain(jobs.try_iter());
        for job in arrived.filter(|job| !job.reply.is_closed()) {
            bytes += job.text.words.len();
            texts.push(job.text);
            waiting.push(job.reply);
            if is_full_batch(texts.len(), bytes) {
                break;
            }
        }
        let replies = match model.answer(&texts) {
            Ok(replies) => replies.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error); waiting.len()],
        };
        for (caller, reply) in waiting.into_iter().zip(replies) {
            // A caller that has given up needs no answer.
            let _ = caller.send(reply);
        }
    }
}
