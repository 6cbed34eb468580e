//! Makes arbitrary domain values for the tests. The tables supply the structs and the enums, so a
//! new field or variant is covered as soon as it has a row.

use std::collections::BTreeMap;
use std::iter::Cycle;
use std::vec;

use serde_json::{Number, Value};
use sightline_model::{
    AgentSession, AttachmentId, ChangeRecordId, Chips, DeviceId, ProcessId, ProjectPath, ThreadId,
};

/// The random numbers of one test case, which are used again when they run out.
pub struct Randomness(Cycle<vec::IntoIter<u32>>);

impl Randomness {
    pub fn new(numbers: Vec<u32>) -> Self {
        Self(numbers.into_iter().cycle())
    }

    pub fn sample<T: Sample>(&mut self) -> T {
        T::sample(self)
    }

    /// Makes a value in one of several ways.
    pub fn pick<T>(&mut self, ways: Vec<fn(&mut Self) -> T>) -> T {
        let index = self.below(ways.len());
        ways[index](self)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next().unwrap() as usize % limit
    }
}

pub trait Sample {
    fn sample(source: &mut Randomness) -> Self;
}

macro_rules! samples {
    ($($type:ty => |$source:ident| $value:expr,)*) => {$(
        impl Sample for $type {
            fn sample($source: &mut Randomness) -> Self {
                $value
            }
        }
    )*};
}

const TEXTS: [&str; 6] = ["", "null", "type", "a \"quoted\"\nline", "\\\0", "购物车 🛒"];
/// The last path has a byte that is not Unicode.
const PATHS: [&str; 3] = ["", "src/cart.ts", "caf\u{0}00e9"];

samples! {
    bool => |source| source.below(2) == 1,
    u32 => |source| source.0.next().unwrap(),
    u64 => |source| u64::from(source.sample::<u32>()) << 32,
    i64 => |source| source.sample::<u64>() as i64,
    usize => |source| source.below(1000),
    f64 => |source| source.below(1000) as f64 / 4.0,
    String => |source| TEXTS[source.below(TEXTS.len())].to_owned(),
    Number => |source| source.pick(vec![
        |source| source.sample::<i64>().into(),
        |source| Number::from_f64(source.sample()).unwrap(),
    ]),
    Value => |source| source.pick(vec![
        |source| Value::String(source.sample()),
        |source| Value::Number(source.sample()),
    ]),
    ProjectPath => |source| PATHS[source.below(PATHS.len())].to_owned().try_into().unwrap(),
    AttachmentId => |source| Self(source.sample()),
    DeviceId => |source| Self(source.sample()),
    ChangeRecordId => |source| Self(source.sample()),
    ProcessId => |source| Self(source.sample()),
    ThreadId => |source| Self(source.sample()),
    Chips => |source| source.sample::<Vec<_>>().into_iter().collect(),
}

impl<T: Sample> Sample for Box<T> {
    fn sample(source: &mut Randomness) -> Self {
        Box::new(source.sample())
    }
}

impl<T: Sample> Sample for Option<T> {
    fn sample(source: &mut Randomness) -> Self {
        if source.below(4) == 0 { None } else { Some(source.sample()) }
    }
}

impl<T: Sample> Sample for Vec<T> {
    fn sample(source: &mut Randomness) -> Self {
        (0..source.below(4)).map(|_| source.sample()).collect()
    }
}

impl<A: Sample, B: Sample> Sample for (A, B) {
    fn sample(source: &mut Randomness) -> Self {
        (source.sample(), source.sample())
    }
}

impl<K: Sample + Ord, V: Sample> Sample for BTreeMap<K, V> {
    fn sample(source: &mut Randomness) -> Self {
        source.sample::<Vec<(K, V)>>().into_iter().collect()
    }
}

impl Sample for AgentSession {
    fn sample(source: &mut Randomness) -> Self {
        Self { id: source.sample(), sent_context: source.sample() }
    }
}
