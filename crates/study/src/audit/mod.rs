//! Is this library sound?

mod library;
mod merge;

use goren_records::Record;
use goren_rules::{Color, CompactProof, Game, Move, Rule, Size};
use goren_solver::{Analyst, Audit, AuditProgress, Finding, FindingKind, Options};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::{
    library::{LibraryError, LibraryRecord},
    merge::MergedRecords,
};
use crate::{
    proof::unfold,
    words::{count, plies, spaced},
};

/// A repair is written as a variation of about this many moves. A later audit proves the rest again.
const REPAIR_NODES: usize = 300;

/// A library with its audit. As JSON it has the keys that the program's `audit` prints.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditReport {
    rule: Rule,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rule_assumed: bool,
    size: Size,
    /// The game up to the position that is claimed to be won. As JSON it is its moves.
    #[serde(serialize_with = "moves_of")]
    #[schemars(with = "Vec<Move>")]
    pub start: Game,
    /// What was found.
    #[serde(flatten)]
    pub audit: Audit,
    #[serde(skip)]
    library: LibraryRecord,
}

fn moves_of<S: serde::Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    game.moves().serialize(serializer)
}

impl LibraryRecord {
    /// As [`Analyst::audit`], from a game that [`start`](Self::start) has given.
    pub fn audit(
        self,
        analyst: &Analyst,
        start: Game,
        winner: Color,
        options: &Options,
        watch: &mut (dyn FnMut(&AuditProgress) + Send),
    ) -> AuditReport {
        let audit = analyst.audit_watched(self.library(), &start, winner, options, watch);
        let (rule, size) = (start.position().rule(), start.position().size());
        AuditReport {
            rule,
            rule_assumed: self.record.rule.is_none(),
            size,
            start,
            audit,
            library: self,
        }
    }
}

impl AuditReport {
    /// Whether nobody named the rule.
    pub fn rule_assumed(&self) -> bool {
        self.rule_assumed
    }

    /// As [`Audit::proof`], with the library's own moves to the start.
    pub fn proof(&self) -> Option<CompactProof> {
        let mut proof = self.audit.proof()?;
        let own_line = self.library.library().line_to(&self.start);
        proof.played = own_line.unwrap_or_else(|| self.start.moves().to_vec());
        Some(proof)
    }

    /// The verdict as one sentence.
    pub fn headline(&self) -> String {
        let (audit, winner) = (&self.audit, self.audit.winner.title());
        let from = match self.start.moves() {
            [] => "from the first position".to_owned(),
            moves => format!("after {}", spaced(moves)),
        };
        let tally = |is: fn(&Finding) -> bool| {
            audit.findings.iter().filter(|finding| is(finding)).count() as u64
        };
        let (holes, length) = (tally(|finding| finding.hole), plies(audit.plies.unwrap_or(0)));
        match audit.sound {
            Some(true) if holes == 0 => format!("Sound: {winner} wins {from}, within {length}."),
            Some(true) => format!(
                "Sound once mended: {winner} wins {from}, within {length}. The library has {}.",
                count(holes, "hole")
            ),
            Some(false) => format!("Refuted: {winner} has no forced win {from}."),
            None if audit.unfinished > 0 => {
                format!(
                    "Not finished: {} still to be searched, for {winner}'s win {from}.",
                    count(audit.unfinished, "position")
                )
            }
            None => format!(
                "Not proved: {winner}'s win {from} rests on {} that nothing mends.",
                count(tally(|finding| finding.remains), "hole")
            ),
        }
    }

    /// The game up to the last move of `finding`, or before it if that is illegal or has a better one.
    pub fn game_of(&self, finding: &Finding) -> Game {
        let is_instead = finding.kind == FindingKind::Illegal
            || finding.kind == FindingKind::Losing
            || (finding.kind == FindingKind::Open && finding.better.is_some());
        self.game_after(&finding.line[..finding.line.len().saturating_sub(usize::from(is_instead))])
    }

    fn game_after(&self, moves: &[Move]) -> Game {
        let mut game = Game::new(self.start.start().clone());
        _ = moves.iter().try_for_each(|&next| game.play(next));
        game
    }

    /// What is wrong, and what would be right, in a sentence or two.
    pub fn describe(&self, finding: &Finding) -> String {
        let (winner, loser) = (self.audit.winner.title(), (!self.audit.winner).title());
        let Some((&last, before)) = finding.line.split_last() else {
            return format!("No win for {winner} was found from here.");
        };
        let what = match finding.kind {
            FindingKind::Losing => format!("{last} loses: {loser} then wins by force."),
            FindingKind::Missing if last == Move::Pass => {
                format!("No win was found even against a pass by {loser}.")
            }
            FindingKind::Missing if finding.better.is_none() => {
                format!("The defence {last} is missing, and no win was found against it.")
            }
            FindingKind::Missing => format!("The defence {last} is missing."),
            FindingKind::Illegal => match self.game_after(before).try_play(last) {
                Err(refusal) => format!("The move is illegal: {refusal}."),
                Ok(()) => format!("{last} is illegal."),
            },
            _ => format!("The line ends at {last}, and no win for {winner} was found from there."),
        };
        match finding.better {
            Some(better) if finding.kind == FindingKind::Missing => {
                format!("{what} {better} wins against it.")
            }
            Some(better) => format!("{what} {better} wins instead."),
            None if finding.hole && !finding.remains => {
                format!("{what} {winner} can win by leaving this line earlier.")
            }
            None => what,
        }
    }

    /// The library with each finding as a comment and each repair as a variation. All that it held stays.
    pub fn annotated(&self) -> Record {
        let (mut record, nodes, audit) =
            (self.library.record.clone(), &self.library.nodes, &self.audit);
        let tree = &mut record.tree;
        for finding in &audit.findings {
            let mut at = nodes[finding.node];
            if let (FindingKind::Missing, Some(&defence @ Move::Place(_))) =
                (finding.kind, finding.line.last())
            {
                at = tree.child(at, !audit.winner, defence);
            }
            tree.remark(at, &format!("goren: {}", self.describe(finding)));
        }
        for repair in &audit.repairs {
            let Some(proof) = audit.proof_of(repair) else { continue };
            let at = repair.defence.map_or(nodes[repair.node], |defence| {
                tree.child(nodes[repair.node], !audit.winner, defence)
            });
            unfold(tree, at, &proof, None, REPAIR_NODES);
            if let Some(first) = proof.root().play {
                let first = tree.child(at, audit.winner, first.into());
                tree.remark(first, "goren: This is proved to win.");
            }
        }
        record
    }
}
