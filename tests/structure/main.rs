//! The house rules of docs/style.md and docs/architecture.md, as tests of the source text.
