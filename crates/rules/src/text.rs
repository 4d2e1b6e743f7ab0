//! What the small types share as text: one error, and serde by way of their names.

/// A word that does not name a point, move, colour, rule or size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {kind}; {mend}")]
pub struct ParseError {
    found: String,
    kind: &'static str,
    mend: &'static str,
}

impl ParseError {
    pub(crate) fn new(found: &str, kind: &'static str, mend: &'static str) -> Self {
        Self { found: found.chars().take(40).collect(), kind, mend }
    }
}

macro_rules! serde_as_text {
    ($type:ty, $expecting:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                struct Word;
                impl serde::de::Visitor<'_> for Word {
                    type Value = $type;
                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expecting)
                    }
                    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<$type, E> {
                        text.parse().map_err(E::custom)
                    }
                }
                input.deserialize_str(Word)
            }
        }
    };
}
pub(crate) use serde_as_text;
