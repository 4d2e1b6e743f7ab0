//! Version 1 of the `goren-proof` format.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};

use super::start::Start;
use crate::{
    Color, CompactProof, Move, Proof, ProofNode,
    header::{Format, Name, Version},
};

impl Format for Proof {
    const NAME: &str = "goren-proof";
    const HOLDS: &str = "proofs";
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(serializer, self.id.as_ref(), self.winner, &self.start(), &self.played, &self.nodes)
    }
}

/// Writes what [`unfold`](CompactProof::unfold) gives, a node at a time.
impl Serialize for CompactProof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Nodes<'a>(&'a CompactProof);
        impl Serialize for Nodes<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.nodes())
            }
        }
        write(serializer, self.id.as_ref(), self.winner, &self.start(), &self.played, &Nodes(self))
    }
}

fn write<S: Serializer>(
    serializer: S,
    id: Option<&serde_json::Value>,
    winner: Color,
    start: &Start<'_>,
    played: &[Move],
    nodes: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    map.serialize_entry("format", Proof::NAME)?;
    map.serialize_entry("version", &Proof::VERSION)?;
    if let Some(id) = id {
        map.serialize_entry("id", id)?;
    }
    map.serialize_entry("winner", &winner)?;
    map.serialize_entry("position", start)?;
    if !played.is_empty() {
        map.serialize_entry("played", played)?;
    }
    map.serialize_entry("nodes", nodes)?;
    map.end()
}

impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a goren-proof object")]
        struct Stored {
            #[serde(rename = "format")]
            _format: Name<Proof>,
            #[serde(rename = "version")]
            _version: Version<Proof>,
            #[serde(default, deserialize_with = "super::id::read")]
            id: Option<serde_json::Value>,
            winner: Color,
            position: Start<'static>,
            #[serde(default)]
            played: Vec<Move>,
            nodes: Vec<ProofNode>,
        }
        let Stored { id, winner, position: start, played, nodes, .. } = Stored::deserialize(input)?;
        let position = start.position.into_owned();
        Ok(Self { id, played, winner, position, moves: start.moves.into_owned(), nodes })
    }
}

impl Serialize for ProofNode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Replies<'a>(&'a [(Move, u32)]);
        impl Serialize for Replies<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().copied())
            }
        }
        let mut map = serializer.serialize_map(None)?;
        if let Some(play) = self.play {
            map.serialize_entry("move", &play)?;
        }
        if !self.replies.is_empty() {
            map.serialize_entry("replies", &Replies(&self.replies))?;
        }
        if let Some(otherwise) = self.otherwise {
            map.serialize_entry("otherwise", &otherwise)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for ProofNode {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a proof node")]
        struct Stored {
            #[serde(rename = "move")]
            play: Option<Move>,
            #[serde(default, deserialize_with = "replies")]
            replies: Vec<(Move, u32)>,
            otherwise: Option<u32>,
        }
        let Stored { play, replies, otherwise } = Stored::deserialize(input)?;
        Ok(Self { play, replies, otherwise })
    }
}

fn replies<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<(Move, u32)>, D::Error> {
    struct Replies;
    impl<'de> Visitor<'de> for Replies {
        type Value = Vec<(Move, u32)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object from replies to node numbers")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut replies = Self::Value::new();
            while let Some((reply, node)) = map.next_entry()? {
                // Checkers could disagree on which of the two counts.
                if replies.iter().any(|&(earlier, _)| earlier == reply) {
                    return Err(A::Error::custom(format_args!(
                        "the reply {reply} is listed twice"
                    )));
                }
                replies.push((reply, node));
            }
            replies.shrink_to_fit();
            Ok(replies)
        }
    }
    input.deserialize_map(Replies)
}
