//! Parses JSON5 with a limit on its depth. The `json5` crate recurses without one, and a project's
//! file of nothing but brackets would overflow the stack, which ends the app.

use serde::de::Error;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

const MAX_DEPTH: u32 = 64;

pub(crate) fn parse(text: &str) -> Option<Value> {
    DepthLimit(MAX_DEPTH).deserialize(&mut json5::Deserializer::from_str(text)).ok()?;
    json5::from_str(text).ok()
}

/// A visitor that accepts any value which is nested less deeply than its number.
#[derive(Clone, Copy)]
struct DepthLimit(u32);

impl<'de> DeserializeSeed<'de> for DepthLimit {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        let inner = self.0.checked_sub(1).ok_or_else(|| D::Error::custom("nested too deeply"))?;
        source.deserialize_any(Self(inner))
    }
}

macro_rules! accept {
    ($($visit:ident($($type:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for DepthLimit {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("any value")
    }

    accept!(visit_unit(), visit_bool(bool), visit_str(&str));
    accept!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while members.next_key::<String>()?.is_some() {
            members.next_value_seed(self)?;
        }
        Ok(())
    }
}
