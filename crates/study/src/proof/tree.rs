//! A proof as a game tree, for a person to browse.

use std::collections::VecDeque;

use goren_records::{Annotation, Info, NodeId, Record, Tree};
use goren_rules::{CompactProof, Game, Move, Point, Position, Strategy};

use super::explore::ProofExplorer;

/// Shared nodes unfold exponentially, so no side line is begun in a tree of this size.
const MOST_NODES: usize = 20_000;
/// Up to this many replies that share one answer are each shown; more are shown by one of them.
const FEW: usize = 3;
/// The comment at which a proof begins is the winner, this, and a line that counts its moves.
const TITLE: &str = " wins against every defence.";
const COUNT: &str = "Moves in this proof: ";
const LEFT_OUT: &str = "This loses too; the line is left out to keep the tree small.";
const ALIKE: &str = "Every reply that is not shown is answered the same way, or by five.";
const UNSTOPPABLE: &str = "No reply stops five in a row.";

/// `proof` as a record to browse, and whether all of it is there. Past 20,000 nodes the remotest
/// side lines are left out.
///
/// It stands under the moves of `game`, which leads to the proof's position, so that it merges into
/// a library that has those moves. `main_line` comes first, or else the most stubborn defence.
pub fn game_proof_tree(
    game: &Game,
    proof: &CompactProof,
    main_line: Option<&[Move]>,
) -> (Record, bool) {
    let mut record = Record::from_game(game);
    record.id.clone_from(&proof.id);
    let tree = &mut record.tree;
    let (at, before) = (tree.main_end(), tree.node_count());
    let is_whole = unfold(tree, at, proof, main_line, MOST_NODES);
    let (winner, count) = (proof.winner.title(), tree.node_count() - before);
    tree.remark(at, &format!("{winner}{TITLE}\n{COUNT}{count}"));
    (record, is_whole)
}

/// Adds `proof` below `at` in about `most` nodes, and says whether all of it is there.
pub(crate) fn unfold(
    tree: &mut Tree,
    at: NodeId,
    proof: &CompactProof,
    main_line: Option<&[Move]>,
    most: usize,
) -> bool {
    let stubborn = || ProofExplorer::from(proof.clone()).after(&[]).line;
    let (main_line, end) = (main_line.map_or_else(stubborn, Vec::from), tree.node_count() + most);
    let mut unfolding = Unfolding { proof, tree, waiting: VecDeque::new() };
    unfolding.follow(
        Place { at, position: proof.position().clone(), strategy: proof.root() },
        &main_line,
    );
    // Side lines nearest the main line come first.
    while unfolding.tree.node_count() <= end
        && let Some(place) = unfolding.waiting.pop_front()
    {
        unfolding.follow(place, &[]);
    }
    for place in &unfolding.waiting {
        unfolding.tree.remark(place.at, LEFT_OUT);
    }
    unfolding.waiting.is_empty()
}

/// Whether `record` has no line, name or note but those that [`game_proof_tree`] made.
pub fn holds_only_proofs(record: &Record) -> bool {
    let tree = &record.tree;
    let mut notes = tree.nodes().flat_map(|node| tree.notes(node));
    if record.info != Info::default() || !notes.all(is_note_of_a_proof) {
        return false;
    }
    let (mut is_inside, mut counted) = (vec![false; tree.node_count()], 0_usize);
    let mut is_titled = is_inside.clone();
    for node in tree.nodes() {
        for note in tree.notes(node) {
            let Annotation::Comment(text) = note else { continue };
            let Some((_, rest)) = text.split_once(TITLE) else { continue };
            // The first release set the position up, and gave no count.
            let uncounted = if node == Tree::ROOT && rest.is_empty() { usize::MAX } else { 0 };
            let counts = rest.lines().filter_map(|line| line.strip_prefix(COUNT)?.parse().ok());
            counted = counts.chain([uncounted]).fold(counted, usize::saturating_add);
            is_titled[node.index()] = true;
        }
        is_inside[node.index()] = tree
            .parent(node)
            .is_some_and(|above| is_inside[above.index()] || is_titled[above.index()]);
    }
    tree.nodes().all(|node| is_inside[node.index()] || tree.children(node).next().is_some())
        && is_inside.iter().filter(|&&is| is).count() <= counted
}

fn is_note_of_a_proof(note: &Annotation) -> bool {
    let is_own_line = |line: &str| {
        [LEFT_OUT, ALIKE, UNSTOPPABLE].contains(&line)
            || matches!(line.strip_suffix(TITLE), Some("Black" | "White"))
            || line.strip_prefix(COUNT).is_some_and(|count| count.parse::<usize>().is_ok())
    };
    match note {
        Annotation::Comment(text) => text.lines().all(is_own_line),
        Annotation::Stone(..) | Annotation::ToMove(_) => true,
        _ => false,
    }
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
            if place.position.to_move() == self.proof.winner {
                let wins = place.position.wins(play?, self.proof.winner);
                place = self.add(&place, play?.into())?;
                preferred.next();
                if wins {
                    return None;
                }
            }
            let preferred = preferred.next();
            let fives = place.position.winning_points(self.proof.winner).collect::<Vec<_>>();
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
                    self.tree.remark(next.at, ALIKE);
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
        self.tree.remark(place.at, UNSTOPPABLE);
        let mut blocks = preferred
            .into_iter()
            .chain(fives.iter().map(|&point| point.into()))
            .chain([Move::Pass]);
        let blocked = blocks.find_map(|reply| self.add(place, reply))?;
        let five = fives.iter().find(|&&point| blocked.position.wins(point, self.proof.winner))?;
        self.add(&blocked, (*five).into()).map(drop)
    }

    /// Plays `next` if it is legal.
    fn add(&mut self, place: &Place, next: Move) -> Option<Place> {
        let mut position = place.position.clone();
        position.play(next).ok()?;
        let at = self.tree.child(place.at, place.position.to_move(), next);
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
