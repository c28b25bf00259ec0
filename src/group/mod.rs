//! Groups records by meaning.
