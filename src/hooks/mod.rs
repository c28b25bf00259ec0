//! One adapter for each coding agent.
