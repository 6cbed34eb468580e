//! Where a model's API key comes from. None is ever written to a file.

use sightline_agent::Failure;
use sightline_exec::Environment;
use sightline_locale::say;
use sightline_settings::{Model, Provider};

use crate::config::AgentConfig;

/// The system's store for secrets. Its methods may block.
pub trait Keychain: Send + Sync {
    fn get(&self, account: &str) -> Result<Option<String>, String>;
    /// `None` deletes it.
    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String>;
}

/// It blocks. A key in the keychain belongs to an address, and one in the usual variable to the
/// provider's own, so that neither is sent anywhere else.
pub(super) fn find(
    model: &Model,
    config: &AgentConfig,
    environment: &Environment,
) -> Result<Option<String>, Failure> {
    if let Some(variable) = model.key_variable.clone() {
        let key = value_of(&variable, environment);
        return key.map(Some).ok_or(Failure::VariableUnset { model: model.id.clone(), variable });
    }
    let kept = config.keychain.as_ref().map_or(Ok(None), |it| it.get(&model.address));
    let is_at_home = model.provider.address(None).as_ref() == Some(&model.address);
    let usual = usual_variable(model.provider, environment).filter(|_| is_at_home);
    match (kept, usual) {
        (Ok(Some(key)), _) => Ok(Some(key)),
        (_, Some(variable)) => Ok(value_of(variable, environment)),
        _ if model.provider.key_variables().is_empty() => Ok(None),
        (Ok(None), None) => Err(Failure::NoKey { model: model.id.clone() }),
        (Err(cause), None) => Err(Failure::Keychain { cause }),
    }
}

/// It blocks.
pub(super) fn keep(config: &AgentConfig, address: &str, key: Option<&str>) -> Result<(), Failure> {
    let keychain = config.keychain.as_ref().ok_or_else(|| say("cause-no-keychain", &[]));
    keychain.and_then(|it| it.set(address, key)).map_err(|cause| Failure::Keychain { cause })
}

/// The one that is set.
pub(super) fn usual_variable(
    provider: Provider,
    environment: &Environment,
) -> Option<&'static str> {
    provider.key_variables().iter().copied().find(|name| value_of(name, environment).is_some())
}

pub(super) fn value_of(variable: &str, environment: &Environment) -> Option<String> {
    let value = environment.get(variable)?.to_str()?.trim();
    (!value.is_empty()).then(|| value.to_owned())
}
