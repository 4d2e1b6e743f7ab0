//! A proof as a game tree, for a person to browse.

use std::collections::VecDeque;

use goren_records::{NodeId, Note, Record, Tree};
use goren_rules::{CompactProof, Move, Point, Position, Proof, Strategy};

use super::explore::{ProofExplorer, folded};

/// Shared nodes unfold exponentially, so no side line is begun in a tree of this size.
const MOST_NODES: usize = 20_000;
/// Up to this many replies that share one answer are each shown; more are shown by one of them.
const FEW: usize = 3;

/// `proof` as a record to browse, with `main_line` first, and whether all of it is there. Past
/// 20,000 nodes the remotest side lines are left out.
pub fn proof_tree(proof: &Proof, main_line: &[Move]) -> (Record, bool) {
    compact_proof_tree(&folded(proof), Some(main_line))
}

/// As [`proof_tree`]. Without a `main_line`, that is the most stubborn defence.
pub fn compact_proof_tree(proof: &CompactProof, main_line: Option<&[Move]>) -> (Record, bool) {
    let stubborn = || ProofExplorer::from(proof.clone()).after(&[]).line;
    let main_line = main_line.map_or_else(stubborn, Vec::from);
    let mut record = Record::from_position(proof.position());
    record.id.clone_from(&proof.id);
    let title = format!("{} wins against every defence.", proof.winner().title());
    record.tree.note(Tree::ROOT, Note::Comment(title));

    let mut unfolding = Unfolding { proof, tree: &mut record.tree, waiting: VecDeque::new() };
    let root = Place { at: Tree::ROOT, position: proof.position().clone(), strategy: proof.root() };
    unfolding.follow(root, &main_line);
    // Side lines nearest the main line come first.
    while unfolding.tree.node_count() < MOST_NODES
        && let Some(place) = unfolding.waiting.pop_front()
    {
        unfolding.follow(place, &[]);
    }
    for place in &unfolding.waiting {
        let remark = "This loses too; the line is left out to keep the tree small.";
        unfolding.tree.note(place.at, Note::Comment(remark.to_owned()));
    }
    let whole = unfolding.waiting.is_empty();
    (record, whole)
}

/// A place in the tree, and the strategy that goes on from there.
#[derive(Clone)]
struct Place {
    at: NodeId,
    position: Position,
    strategy: Strategy,
}

struct Unfolding<'a> {
    proof: &'a CompactProof,
    tree: &'a mut Tree,
    waiting: VecDeque<Place>,
}

impl Unfolding<'_> {
    /// Adds one line down to its winning row, and queues the other replies on the way.
    fn follow(&mut self, mut place: Place, preferred: &[Move]) -> Option<()> {
        let mut preferred = preferred.iter().copied();
        loop {
            let Strategy { play, continuation } = place.strategy;
            if place.position.to_move() == self.proof.winner() {
                let wins = place.position.wins(play?, self.proof.winner());
                place = self.add(&place, play?.into())?;
                preferred.next();
                if wins {
                    return None;
                }
            }
            let preferred = preferred.next();
            let fives = place.position.winning_points(self.proof.winner()).collect::<Vec<_>>();
            let listed = Vec::from_iter(self.proof.replies(continuation).map(|(reply, _)| reply));
            let (replies, stand_in) = replies(&place.position, &listed, &fives, preferred);
            if replies.is_empty() {
                return self.finish(&place, &fives, preferred);
            }
            let mut first = None;
            for reply in replies {
                let strategy = self.proof.answer(continuation, reply)?;
                let next = Place { strategy, ..self.add(&place, reply)? };
                if stand_in == Some(reply) {
                    let remark =
                        "Every reply that is not shown is answered the same way, or by five.";
                    self.tree.note(next.at, Note::Comment(remark.to_owned()));
                }
                match first {
                    None => first = Some(next),
                    Some(_) => self.waiting.push_back(next),
                }
            }
            place = first?;
        }
    }

    /// Where every reply loses at once, one of them is shown with the five that follows.
    fn finish(&mut self, place: &Place, fives: &[Point], preferred: Option<Move>) -> Option<()> {
        self.tree.note(place.at, Note::Comment("No reply stops five in a row.".to_owned()));
        let mut blocks = preferred
            .into_iter()
            .chain(fives.iter().map(|&point| point.into()))
            .chain([Move::Pass]);
        let blocked = blocks.find_map(|reply| self.add(place, reply))?;
        let five =
            fives.iter().find(|&&point| blocked.position.wins(point, self.proof.winner()))?;
        self.add(&blocked, (*five).into()).map(drop)
    }

    /// Plays `next` if it is legal.
    fn add(&mut self, place: &Place, next: Move) -> Option<Place> {
        let mut position = place.position.clone();
        position.play(next).ok()?;
        let at = self.tree.add(place.at, place.position.to_move(), next);
        Some(Place { at, position, strategy: place.strategy })
    }
}

/// The replies to show, `preferred` first, and the one that stands for many.
fn replies(
    position: &Position,
    listed: &[Move],
    fives: &[Point],
    preferred: Option<Move>,
) -> (Vec<Move>, Option<Move>) {
    let needs_an_answer = |&reply: &Move| {
        let mut after = position.clone();
        after.play(reply).is_ok() && !fives.iter().any(|&point| after.wins(point, after.to_move()))
    };
    let every = [Move::Pass].into_iter().chain(position.size().points().map(Move::from));
    let (mut shown, mut alike): (Vec<_>, Vec<_>) =
        every.filter(needs_an_answer).partition(|reply| listed.contains(reply));
    alike.sort_by_key(|&reply| Some(reply) != preferred);
    let stand_in = alike.first().copied().filter(|_| alike.len() > FEW);
    alike.truncate(if stand_in.is_some() { 1 } else { FEW });
    shown.extend(alike);
    shown.sort_by_key(|&reply| (Some(reply) != preferred, reply == Move::Pass));
    (shown, stand_in)
}
