//! The models that run inside this process.
//!
//! The `judge` answers questions for `--local`, and the `encoder` turns texts into vectors that can be compared. Each
//! is a `tokenizer` and a `network`, whose files are pinned in the `registry` and fetched by the `store` on first use.

mod encoder;
mod judge;
mod network;
mod registry;
mod store;
mod tokenizer;

pub use encoder::Encoder;
pub use encoder::kinds::{DIMENSIONS, Embedding, EncoderModel, similarity};
pub use judge::{MODEL, ask_judge, open};
pub use store::Store;

/// One line for `jev doctor`, on the judge's files in the model folder.
pub fn status(dir: &std::path::Path) -> String {
    store::status(dir, &registry::JUDGE)
}
