//! Learns from a person's own labels.
