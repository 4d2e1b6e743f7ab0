//! An old proof is kept by a new one of the same claim that is no longer.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    ops::ControlFlow,
    path::Path,
    thread,
};

use goren_rules::{Color, Position, within_limits};
use goren_study::{AnyProof, read_proofs};

use crate::Refusal;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Claim {
    position: Position,
    winner: Option<Color>,
    after_pass: bool,
    /// As JSON.
    id: Option<String>,
}

impl Claim {
    fn of(proof: &AnyProof) -> Self {
        Self {
            position: proof.position().clone(),
            winner: proof.winner(),
            after_pass: proof.is_after_pass(),
            id: proof.id().map(ToString::to_string),
        }
    }

    /// Itself, and the claim without an id, which it keeps too.
    fn kept(&self) -> [Self; 2] {
        [self.clone(), Self { id: None, ..self.clone() }]
    }
}

/// What `take` makes of each proof, if it takes all and the file holds nothing else. A blank file has none.
fn each_proof<T>(path: &Path, take: impl Fn(&AnyProof) -> Option<T>) -> Option<Vec<T>> {
    let mut taken = Vec::new();
    for stored in read_proofs(File::open(path).ok()?).ok()? {
        let stored = stored.ok().filter(|stored| !stored.has_unknown_keys())?;
        taken.push(take(&stored.parse().ok()?)?);
    }
    Some(taken)
}

pub fn claims(path: &Path) -> Option<Vec<Claim>> {
    each_proof(path, |proof| Some(Claim::of(proof)))
}

/// The place of the first of `wanted` that `held` does not keep.
fn first_missing(wanted: &[Claim], held: &[Claim]) -> Option<usize> {
    let kept: HashSet<Claim> = held.iter().flat_map(Claim::kept).collect();
    wanted.iter().position(|claim| !kept.contains(claim))
}

/// Only its check tells how long a proof is. A draw has no length, and one that fails has no end.
/// The length of one that is past the limits of a check is not known.
fn plies(proof: &AnyProof) -> Option<u32> {
    if proof.winner().is_none() {
        return Some(0);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let go_on = |_| ControlFlow::Continue(());
    let report = within_limits(go_on, |watch| proof.verify(threads, watch)).ok()?;
    Some(report.and_then(|report| report.plies).unwrap_or(u32::MAX))
}

/// `old_claims` are those of the file `old`.
pub fn loss(old_claims: &[Claim], old: &Path, new: &Path) -> Option<Refusal> {
    if old_claims.is_empty() {
        return None;
    }
    let new_claims = claims(new).unwrap_or_default();
    if let Some(missing) = first_missing(old_claims, &new_claims) {
        return Some(Refusal::Proof(missing + 1));
    }

    let (Some(old_plies), Some(new_plies)) = (each_proof(old, plies), each_proof(new, plies))
    else {
        return Some(Refusal::Unknown);
    };
    let mut shortest = HashMap::new();
    for (claim, plies) in new_claims.iter().zip(new_plies) {
        for kept in claim.kept() {
            let least = shortest.entry(kept).or_insert(plies);
            *least = plies.min(*least);
        }
    }
    let is_shorter = |(claim, plies)| shortest.get(claim).is_none_or(|&new| plies < new);
    let shorter = old_claims.iter().zip(old_plies).position(is_shorter)?;
    match first_missing(&new_claims, old_claims) {
        None => Some(Refusal::ShorterProof),
        Some(_) => Some(Refusal::Proof(shorter + 1)),
    }
}
