//! Gives the requests to remote MCP servers their headers and OAuth tokens.
//!
//! | module          | holds                                                         |
//! | --------------- | ------------------------------------------------------------- |
//! | `authenticator` | the entry point, with an account for each server              |
//! | `client`        | the HTTP client of a connection, which repeats after a 401    |
//! | `sign_in`       | the steps of a sign-in, from discovery to the first tokens    |
//! | `callback`      | the loopback listener that the browser is sent back to        |
//! | `account`       | one server's tokens, and the one refresh at a time            |
//! | `account_facts` | what is known of a sign-in, and the state that follows        |
//! | `token_store`   | the tokens' entry in the keychain                             |
//! | `tokens`        | the tokens themselves, and their refresh and revocation       |
//! | `server_http`   | the headers, and the rules on where a request may go          |

mod account;
mod account_facts;
mod authenticator;
mod callback;
mod client;
mod server_http;
mod sign_in;
mod token_store;
mod tokens;

pub use account_facts::SignInState;
pub use authenticator::Authenticator;
pub use client::{AuthenticatedClient, find_refusal};
