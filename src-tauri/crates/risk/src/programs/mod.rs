//! What programs do, from the `.rules` files under `data/`. `docs/risk.md` gives their format.

pub mod arguments;
pub mod effect;
pub mod pattern;
pub mod registry;
pub mod spec;
pub mod walker;
