//! Questions, requests and answers of the System One API, valid by construction. No I/O.

mod answer;
mod image;
mod node;
mod normalise;
mod question;
mod reply;
mod request;

pub use answer::{Answer, Assessment, Certainty, Doubt, Reply, Usage};
pub use image::{Image, ImageFormat, Region, Size};
pub use node::{Entry, Fields, Node, Value};
pub use normalise::{QUESTION_KEYS, questions_from};
pub use question::{Choice, Criteria, Question, QuestionType, Questions};
pub use reply::{Breach, LEAST_LABEL_MASS, LOW_LABEL_MASS, WireAnswer, WireReply, WireUsage};
pub use request::{Request, estimate_tokens};
