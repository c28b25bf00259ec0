//! Runs the neural networks that live inside jev.
//!
//! A model is a `tokenizer` and a `network`, whose files are pinned in the `registry` and fetched by the `store` on first
//! use. Jobs get embeddings through [`Embedder`], and work on them with [`vectors`].

#[cfg(not(feature = "local"))]
mod absent;
mod embedder;
#[cfg(feature = "local")]
mod encoder;
mod kinds;
#[cfg(feature = "local")]
pub mod network;
pub mod registry;
mod sentence;
mod stand_in;
#[cfg(feature = "local")]
pub mod store;
#[cfg(feature = "local")]
pub mod tokenizer;
mod vector_store;
pub mod vectors;

#[cfg(not(feature = "local"))]
pub use absent::{Encoder, Store, lacking};
pub use embedder::{CachedEmbedder, Embedder, MAX_CHARACTERS, embed_all, is_full_batch};
pub use kinds::EncoderModel;
pub use vector_store::VectorStore;
pub use vectors::{Embedding, similarity};
#[cfg(feature = "local")]
pub use {encoder::Encoder, store::Store};
