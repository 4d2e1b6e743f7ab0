//! From a source to its proofs.

use std::{iter, sync::Arc};

use goren_study::{AnyProof, ProofReadError, StoredProof, read_proofs};

use crate::input::{
    BadRecord, Origin,
    sources::{Kind, Source},
};

/// A proof, or why there is none in its place.
pub type Unparsed = (Origin, Result<StoredProof, String>);

fn describe(error: ProofReadError) -> String {
    format!("{error} (`goren solve --proof FILE.jsonl` writes proofs)")
}

/// There is at least one, since a source without a proof is bad input.
pub fn proofs_of(Source { name, input, kind }: Source) -> impl Iterator<Item = Unparsed> + Send {
    let opened = match kind {
        Kind::Word => Err("there is no such file or folder; check the name".to_owned()),
        _ => input.and_then(|input| {
            read_proofs(input)
                .map_err(|error| format!("it cannot be read: {error}; check the file"))
        }),
    };
    let (first, rest) = match opened {
        Ok(mut proofs) => (proofs.next().map(|proof| proof.map_err(describe)), Some(proofs)),
        Err(cause) => (Some(Err(cause)), None),
    };
    let empty = "it holds no proof; `goren solve --proof FILE` writes one for each win or loss";
    let rest = rest.into_iter().flatten().map(|proof| proof.map_err(describe));
    let proofs = iter::once(first.unwrap_or_else(|| Err(empty.to_owned()))).chain(rest);
    let source: Arc<str> = name.into();
    let origin = move |index| Origin { source: source.clone(), index, id: None };
    proofs.enumerate().map(move |(index, proof)| (origin(index), proof))
}

/// The proof, and its origin with its `id`.
pub fn parse((origin, stored): Unparsed) -> Result<(Origin, AnyProof), BadRecord> {
    match stored.map(StoredProof::parse) {
        Ok(Ok(proof)) => Ok((Origin { id: proof.id().cloned(), ..origin }, proof)),
        Ok(Err(error)) => {
            Err(BadRecord::new(Origin { id: error.id.clone(), ..origin }, describe(error)))
        }
        Err(cause) => Err(BadRecord::new(origin, cause)),
    }
}
