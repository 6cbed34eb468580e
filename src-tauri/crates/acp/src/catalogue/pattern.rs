//! A regular expression that is compiled as the catalogue is read.

use regex::Regex;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct CataloguePattern(pub Regex);

impl TryFrom<String> for CataloguePattern {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, regex::Error> {
        Regex::new(&pattern).map(Self)
    }
}
