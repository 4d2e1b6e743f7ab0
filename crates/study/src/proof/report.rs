//! Does this proof hold?

use goren_rules::{Color, Move, Position, ProofError, Rule, Size, Verification};
use serde::Serialize;

/// What a proof claims, and what its check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifyReport {
    /// Whether the proof holds.
    pub valid: bool,
    /// The length of its longest line, if it holds and claims a win.
    pub plies: Option<u32>,
    /// What is claimed: `win` or `draw`.
    pub claim: &'static str,
    /// Who is claimed to win, unless a draw is claimed.
    pub winner: Option<Color>,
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
    /// The report of a check, unless that was cancelled.
    pub(super) fn of(
        winner: Option<Color>,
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
            plies: checked.as_ref().ok().copied().filter(|_| winner.is_some()),
            claim: if winner.is_some() { "win" } else { "draw" },
            winner,
            rule: position.rule(),
            size: position.size(),
            reason: checked.as_ref().err().map(ProofError::to_string),
            line: checked.err().map(|error| error.line),
        })
    }
}
