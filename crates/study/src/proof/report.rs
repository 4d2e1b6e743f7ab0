//! Does this proof hold?

use goren_rules::{Color, Move, Position, Proof, ProofError, Rule, Size, Verification};
use serde::Serialize;

/// What a proof claims, and what its check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifyReport {
    /// Whether the proof holds.
    pub valid: bool,
    /// The length of its longest line, if it holds.
    pub plies: Option<u32>,
    /// What is claimed: `win`.
    pub claim: &'static str,
    /// Who is claimed to win.
    pub winner: Color,
    /// The rule of its position.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// The moves that lead to where it fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Move>>,
    /// Where and why it fails, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl VerifyReport {
    /// The report of a check of `proof`, unless that was cancelled.
    pub fn new(proof: &Proof, verification: Verification) -> Option<Self> {
        Self::of(proof.winner, &proof.position, verification)
    }

    pub(super) fn of(
        winner: Color,
        position: &Position,
        verification: Verification,
    ) -> Option<Self> {
        let checked = match verification {
            Verification::Valid(plies) => Ok(plies),
            Verification::Invalid(error) => Err(error),
            _ => return None,
        };
        Some(Self {
            valid: checked.is_ok(),
            plies: checked.as_ref().ok().copied(),
            claim: "win",
            winner,
            rule: position.rule(),
            size: position.size(),
            reason: checked.as_ref().err().map(ProofError::to_string),
            line: checked.err().map(|error| error.line),
        })
    }
}
