//! Version 1 of the `goren-draw` format.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{DrawNode, DrawProof};
use crate::{
    Move,
    header::{Format, Name, Version, header},
    proof::start::Start,
};

impl Format for DrawProof {
    const NAME: &str = "goren-draw";
    const HOLDS: &str = "certificates of draws";
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a goren-draw object")]
struct Stored<'a> {
    format: Name<DrawProof>,
    version: Version<DrawProof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "crate::proof::id::read")]
    id: Option<serde_json::Value>,
    position: Start<'a>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    after_pass: bool,
    black: (Move, u32),
    white: (Move, u32),
    nodes: Cow<'a, [DrawNode]>,
}

impl Serialize for DrawProof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ((format, version), [black, white]) = (header(), self.defences);
        let stored = Stored {
            format,
            version,
            id: self.id.clone(),
            position: self.start(),
            after_pass: self.after_pass,
            black,
            white,
            nodes: Cow::from(&self.nodes),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DrawProof {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Stored { id, position: start, after_pass, black, white, nodes, .. } =
            Stored::deserialize(input)?;
        let proof = Self {
            id,
            position: start.position.into_owned(),
            moves: start.moves.into_owned(),
            after_pass,
            defences: [black, white],
            nodes: nodes.into_owned(),
        };
        proof.require_within_limit().map_err(D::Error::custom)?;
        Ok(proof)
    }
}

/// By its number, as in the compact form.
pub mod symmetry {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::Symmetry;

    pub fn serialize<S: Serializer>(symmetry: &Symmetry, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(symmetry.number())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Symmetry, D::Error> {
        match u8::deserialize(input)? {
            number @ 0..8 => Ok(Symmetry::numbered(number)),
            number => {
                Err(D::Error::custom(format_args!("{number} is no symmetry, which is from 0 to 7")))
            }
        }
    }
}
