//! The house rules of docs/style.md and docs/architecture.md, as tests of the source text.
//!
//! Each rule has two tests. One applies it to the checkout, and lists every violation as `path:line`.
//! The other applies it to made-up source, to show that it can fail.

mod comments;
mod cycles;
mod impls;
mod layers;
mod modules;
mod source;
mod statements;
