//! Follows a proof along the moves that a person tries.

use std::cmp::Reverse;

use goren_rules::{CompactProof, Continuation, Move, Position, Strategy};
use schemars::JsonSchema;
use serde::Serialize;

/// Answers any defence from a proof, and tells which defences hold out longest.
#[derive(Debug)]
pub struct ProofExplorer {
    proof: CompactProof,
    /// For each list, the most lists on a path from it.
    heights: Vec<u32>,
}

/// What a proof says about one position.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ProofStep {
    /// Whose turn it is, if the position belongs to the proof.
    pub state: ProofState,
    /// The rest of the game, with the most stubborn defence.
    pub line: Vec<Move>,
    /// The loser's moves that need an answer of their own, the most stubborn first.
    pub replies: Vec<Move>,
}

/// How a position stands to a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ProofState {
    /// The winner is to move.
    Attack,
    /// The loser is to move.
    Defence,
    /// The winner has made the row.
    Won,
    /// The moves are not the proof's.
    Outside,
}

#[derive(Clone)]
struct Place {
    position: Position,
    state: ProofState,
    /// The strategy whose move is due, or whose replies are. A win at once has none.
    strategy: Option<Strategy>,
}

impl From<CompactProof> for ProofExplorer {
    fn from(proof: CompactProof) -> Self {
        Self { heights: heights(&proof).of_lists, proof }
    }
}

impl ProofExplorer {
    pub(crate) fn node_count(&self) -> usize {
        self.proof.node_count()
    }

    /// The position that `moves` lead to from the proof's.
    pub fn after(&self, moves: &[Move]) -> ProofStep {
        let position = self.proof.position().clone();
        let attacks = position.to_move() == self.proof.winner;
        let state = if attacks { ProofState::Attack } else { ProofState::Defence };
        let start = Place { position, state, strategy: Some(self.proof.root()) };
        let Some(mut place) = moves.iter().try_fold(start, |place, &next| self.play(&place, next))
        else {
            return ProofStep { state: ProofState::Outside, line: Vec::new(), replies: Vec::new() };
        };
        let mut step = ProofStep { state: place.state, line: Vec::new(), replies: Vec::new() };
        if place.state == ProofState::Defence {
            let defences = self.defences(&place).into_iter();
            step.replies = defences.filter(|defence| defence.1).map(|defence| defence.0).collect();
        }
        while let Some(next) = self.best(&place) {
            let Some(after) = self.play(&place, next) else { break };
            step.line.push(next);
            place = after;
        }
        step
    }

    fn play(&self, place: &Place, next: Move) -> Option<Place> {
        let mut position = place.position.clone();
        position.play(next).ok()?;
        let wins = next.point().is_some_and(|point| position.wins(point, self.proof.winner));
        let (state, strategy) = match place.state {
            ProofState::Attack if wins => (ProofState::Won, None),
            ProofState::Attack if self.best(place) == Some(next) => {
                (ProofState::Defence, place.strategy)
            }
            ProofState::Defence => {
                (ProofState::Attack, self.proof.answer(place.strategy?.continuation, next))
            }
            _ => return None,
        };
        Some(Place { position, state, strategy })
    }

    fn best(&self, place: &Place) -> Option<Move> {
        let at_once = place.position.winning_points(self.proof.winner).next().map(Move::Place);
        match place.state {
            ProofState::Attack => at_once.or_else(|| place.strategy?.play.map(Move::Place)),
            ProofState::Defence => {
                self.defences(place).first().map(|defence| defence.0).or_else(|| {
                    // Every reply loses at once. A block, where it is legal, is what people try.
                    let block = at_once.filter(|&block| place.position.clone().play(block).is_ok());
                    block.or(Some(Move::Pass))
                })
            }
            ProofState::Won | ProofState::Outside => None,
        }
    }

    /// The legal replies that do not lose at once, the most stubborn first, each with whether it
    /// has an answer of its own.
    fn defences(&self, place: &Place) -> Vec<(Move, bool)> {
        let Some(Strategy { continuation, .. }) = place.strategy else { return Vec::new() };
        let (answer, otherwise) =
            (|reply| self.proof.answer(continuation, reply), self.proof.otherwise(continuation));
        // The loser's stone can spoil a winning point, but never make one.
        let threats = place.position.winning_points(self.proof.winner).collect::<Vec<_>>();
        let points = place.position.size().points().map(Move::Place);
        let holds = |&reply: &Move| {
            let mut after = place.position.clone();
            after.play(reply).is_ok()
                && !threats.iter().any(|&point| after.wins(point, self.proof.winner))
        };
        let mut defences: Vec<_> = (points.chain([Move::Pass]).filter(holds))
            .map(|reply| (reply, !threats.is_empty() || answer(reply) != otherwise))
            .collect();
        defences.sort_by_cached_key(|&(reply, is_special)| {
            let height = answer(reply).map(|it| self.heights[it.continuation.index()]);
            Reverse((height, is_special))
        });
        defences
    }
}

pub(super) struct Heights {
    /// For each list, the most lists on a path from it.
    pub of_lists: Vec<u32>,
    /// If so, a line may be longer than its height.
    pub has_cycle: bool,
}

/// Depth-first with a stack of its own. Shared lists may form a cycle that no game can follow,
/// so a list still being measured counts as one.
pub(super) fn heights(proof: &CompactProof) -> Heights {
    let children = |continuation: Continuation| {
        let listed = proof.replies(continuation).map(|(_, answer)| answer);
        listed.chain(proof.otherwise(continuation)).map(|answer| answer.continuation)
    };
    let mut heights = vec![0; proof.node_count()];
    let mut is_measured = vec![false; proof.node_count()];
    let mut has_cycle = false;
    let mut stack = vec![(proof.root().continuation, false)];
    while let Some((list, is_leaving)) = stack.pop() {
        if is_leaving {
            has_cycle |= children(list).any(|it| !is_measured[it.index()]);
            is_measured[list.index()] = true;
            heights[list.index()] =
                1 + children(list).map(|it| heights[it.index()]).max().unwrap_or(0);
        } else if heights[list.index()] == 0 {
            heights[list.index()] = 1;
            stack.push((list, true));
            stack
                .extend(children(list).filter(|it| heights[it.index()] == 0).map(|it| (it, false)));
        }
    }
    Heights { of_lists: heights, has_cycle }
}

#[cfg(test)]
mod tests {
    use goren_rules::{Game, Move, Proof, ProofNode};

    use super::{ProofExplorer, ProofState, heights};

    /// Black makes two open threes with h8, and White's four on the edge only delays the end.
    const TWO_THREES: &str = r#"{"format":"goren-proof","version":1,"winner":"black",
        "position":{"rule":"freestyle","size":15,"to_move":"black",
                    "black":["f8","g8","h9","h10"],"white":["a1","a2","a3"]},
        "nodes":[{"move":"h8","otherwise":1,
                  "replies":{"d8":2,"e8":2,"i8":2,"j8":2,"a4":3,"a5":4}},
                 {"move":"i8"},{"move":"h7"},
                 {"move":"a5","otherwise":1,"replies":{"e8":2,"i8":2,"j8":2}},
                 {"move":"a4","otherwise":1,"replies":{"e8":2,"i8":2,"j8":2}}]}"#;

    fn two_threes() -> Proof {
        let proof: Proof = serde_json::from_str(TWO_THREES).unwrap();
        assert_eq!(proof.verify(), Ok(7));
        proof
    }

    fn moves(text: &str) -> Vec<Move> {
        text.split_whitespace().map(|word| word.parse().unwrap()).collect()
    }

    #[test]
    fn every_defence_is_followed_to_a_win() {
        let (proof, explorer) = (two_threes(), ProofExplorer::from(two_threes().fold().unwrap()));
        let mut game = Game::new(proof.position);
        game.play("h8".parse().unwrap()).unwrap();
        for reply in game.position().legal_points().map(Move::Place).chain([Move::Pass]) {
            let mut game = game.clone();
            game.play(reply).unwrap();
            let step = explorer.after(game.moves());
            assert_eq!(step.state, ProofState::Attack);
            step.line.iter().for_each(|&next| game.play(next).unwrap());
            let verdict = game.verdict().unwrap();
            assert_eq!((verdict.winner, verdict.at), (Some(proof.winner), game.moves().len()));
            assert_eq!(explorer.after(game.moves()).state, ProofState::Won);
        }
    }

    #[test]
    fn the_longest_defences_come_first() {
        let explorer = ProofExplorer::from(two_threes().fold().unwrap());
        assert_eq!(explorer.after(&moves("h8")).replies, moves("a4 a5 d8 e8 i8 j8"));
        assert_eq!(explorer.after(&[]).line.len(), 7);
    }

    #[test]
    fn other_attacks_and_illegal_defences_are_outside() {
        let explorer = ProofExplorer::from(two_threes().fold().unwrap());
        for line in ["i8", "h8 h8", "h8 z26", "h8 o1 i8 e8 j8 o2"] {
            assert_eq!(explorer.after(&moves(line)).state, ProofState::Outside, "{line}");
        }
    }

    #[test]
    fn a_million_nodes_in_a_ring_are_measured_without_recursion() {
        let count = 1_000_000_u32;
        let play = "h8".parse().ok();
        let link = |index: u32| ProofNode::new(play, Vec::new(), Some((index + 1) % count));
        let mut proof = two_threes();
        proof.nodes = (0..count).map(link).collect();
        let ring = heights(&proof.fold().unwrap());
        assert_eq!(ring.of_lists.into_iter().max(), Some(count + 1));
        assert!(ring.has_cycle);
        assert!(!heights(&two_threes().fold().unwrap()).has_cycle);
    }
}
