//! Finds secrets in text, and puts [`MASK`] in their place.
//!
//! A secret is one of four things:
//!
//! - a token that a rule knows by its format (`rule_set`);
//! - the value that a text assigns to a secret name (`assignments`);
//! - a private key (`private_keys`);
//! - a value that this process has registered (`registered`).
//!
//! No pattern is compiled before its first use. This crate is internal, and its interface changes
//! without notice.

mod assignments;
mod detection;
mod masking;
mod names;
mod patterns;
mod private_keys;
mod registered;
mod rule;
mod rule_set;
mod spans;
mod stream;
mod truncation;
mod values;

pub use detection::{contains_token, find_secrets};
pub use masking::{mask, mask_command, mask_excerpt, mask_json, mask_registered};
pub use private_keys::has_private_key_header;
pub use registered::{is_secret_variable, register_secret, register_variable};
pub use spans::{MASK, Span, mask_spans};
pub use stream::{MaskedStream, mask_unfinished};
pub use truncation::{head, tail};
