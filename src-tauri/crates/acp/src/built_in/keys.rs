//! Finds and stores a model's API key. No key is ever written to a file.

use sightline_agent::BuiltInAgentError;
use sightline_exec::Environment;
use sightline_locale::translate;
use sightline_settings::{Model, Provider};

use crate::config::AgentConfig;

/// Finds a model's key, which may block. A key in the keychain belongs to one address, and a key in
/// a provider's default variable to the provider's own address, so neither is sent anywhere else.
pub(super) fn find(
    model: &Model,
    config: &AgentConfig,
    environment: &Environment,
) -> Result<Option<String>, BuiltInAgentError> {
    if let Some(variable) = model.key_variable.clone() {
        let key = read_variable(&variable, environment);
        return key
            .map(Some)
            .ok_or(BuiltInAgentError::VariableUnset { model: model.id.clone(), variable });
    }
    let stored = config.keychain.as_ref().map_or(Ok(None), |it| it.get(&model.address));
    let has_default_address = model.provider.address(None).as_ref() == Some(&model.address);
    let variable = default_variable(model.provider, environment).filter(|_| has_default_address);
    match (stored, variable) {
        (Ok(Some(key)), _) => Ok(Some(key)),
        (_, Some(variable)) => Ok(read_variable(variable, environment)),
        _ if model.provider.key_variables().is_empty() => Ok(None),
        (Ok(None), None) => Err(BuiltInAgentError::NoKey { model: model.id.clone() }),
        (Err(cause), None) => Err(BuiltInAgentError::Keychain { cause }),
    }
}

/// Stores the key for an address in the keychain, or deletes it if `key` is `None`. This may block.
pub(super) fn store(
    config: &AgentConfig,
    address: &str,
    key: Option<&str>,
) -> Result<(), BuiltInAgentError> {
    let keychain = config.keychain.as_ref().ok_or_else(|| translate("cause-no-keychain", &[]));
    keychain
        .and_then(|it| it.set(address, key))
        .map_err(|cause| BuiltInAgentError::Keychain { cause })
}

/// Whether the keychain has a key for an address. This may block.
pub(super) fn is_stored(config: &AgentConfig, address: &str) -> bool {
    config.keychain.as_ref().is_some_and(|keychain| matches!(keychain.get(address), Ok(Some(_))))
}

/// The first of the provider's well-known variables for a key that is set.
pub(super) fn default_variable(
    provider: Provider,
    environment: &Environment,
) -> Option<&'static str> {
    provider.key_variables().iter().copied().find(|name| read_variable(name, environment).is_some())
}

/// The trimmed value of a variable, or `None` if it is unset or blank.
pub(super) fn read_variable(name: &str, environment: &Environment) -> Option<String> {
    let value = environment.get(name)?.to_str()?.trim();
    (!value.is_empty()).then(|| value.to_owned())
}
