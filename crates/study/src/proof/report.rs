//! Does this proof hold?

use goren_rules::{Color, Game, Move, Position, Rule, Size, Symmetry, Verification};
use schemars::JsonSchema;
use serde::Serialize;

use super::stored::AnyProof;

/// What a proof claims, and what its check found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VerifyReport {
    /// Whether the proof holds.
    pub valid: bool,
    /// The length of its longest line, if it holds and claims a win.
    pub plies: Option<u32>,
    /// What is claimed: `win` or `draw`.
    #[schemars(extend("enum" = ["win", "draw"]))]
    pub claim: &'static str,
    /// Who is claimed to win, unless a draw is claimed.
    pub winner: Option<Color>,
    /// The rule of its position.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// The position that the claim is about.
    pub position: Position,
    /// The claim is about that position straight after a pass, when another would draw.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub after_pass: bool,
    /// The moves that lead to where it fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Move>>,
    /// Where and why it fails, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl VerifyReport {
    /// The claim of `proof`, with no verdict yet.
    fn unchecked(proof: &AnyProof) -> Self {
        let position = proof.position();
        Self {
            valid: false,
            plies: None,
            claim: if proof.winner().is_some() { "win" } else { "draw" },
            winner: proof.winner(),
            rule: position.rule(),
            size: position.size(),
            position: position.clone(),
            after_pass: proof.is_after_pass(),
            line: None,
            reason: None,
        }
    }

    /// The report of a check, unless that was cancelled.
    pub(super) fn of(proof: &AnyProof, verification: Verification) -> Option<Self> {
        let report = Self::unchecked(proof);
        match verification {
            Verification::Valid(plies) => {
                Some(Self { valid: true, plies: report.winner.map(|_| plies), ..report })
            }
            Verification::Invalid(error) => {
                Some(Self { reason: Some(error.to_string()), line: Some(error.line), ..report })
            }
            Verification::Cancelled => None,
        }
    }

    /// The failure of a proof that says nothing of where `game` stands, whether or not it holds.
    /// `None` if it is about that position, and only its check remains.
    pub fn of_another_position(proof: &AnyProof, game: &Game) -> Option<Self> {
        let reason = format!("at the start: {}", difference(proof, game)?);
        Some(Self { reason: Some(reason), line: Some(Vec::new()), ..Self::unchecked(proof) })
    }
}

fn difference(proof: &AnyProof, game: &Game) -> Option<String> {
    let proved = proof.position();
    let given = game.position();
    let is_image = || Symmetry::ALL.iter().any(|&symmetry| proved.transformed(symmetry) == *given);
    let loser_is_to_move = proof.winner().is_some_and(|winner| winner != given.to_move());
    let rests_on_pass = matches!(proof, AnyProof::Draw(draw) if draw.after_pass);

    Some(if proved.rule() != given.rule() {
        format!("its rule is {}, and that of the given position is {}", proved.rule(), given.rule())
    } else if proved != given && is_image() {
        "it is of a mirror image of the given position".to_owned()
    } else if proved != given {
        format!("it is of another position than {given}")
    } else if game.is_over() {
        "the given game is over".to_owned()
    } else if loser_is_to_move && game.pass_would_draw() {
        "the given game's last move was a pass, so the supposed loser draws by passing too"
            .to_owned()
    } else if rests_on_pass && !game.pass_would_draw() {
        "it rests on the last move being a pass, which in the given game it was not".to_owned()
    } else {
        return None;
    })
}
