//! A proof as a game tree, for a person to browse.

use goren_records::{Annotation, Format, Info, NodeId, Record, Tree};
use goren_rules::{CompactProof, Continuation, Game, Move, Strategy};

use super::{
    explore::{ProofExplorer, heights},
    unfolding::{ALIKE, Answers, LEFT_OUT, Place, Step, Strategies, Style, UNSTOPPABLE, Unfolding},
};

/// Shared nodes unfold exponentially, so no side line is begun in a tree of this size.
const MOST_NODES: usize = 20_000;
/// The same for a .db, and for a whole book. It makes a file of a few megabytes.
pub(crate) const MOST_VALUED_NODES: usize = 100_000;
/// The comment at which a proof begins is the winner, this, and a line that counts its moves.
const TITLE: &str = " wins against every defence.";
const COUNT: &str = "Moves in this proof: ";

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
    proof_tree_for(Format::Sgf, game, proof, main_line)
}

/// As [`game_proof_tree`], as it suits `format`. For a .db each move has its value, no move is a
/// pass, and there is room for 100,000 nodes.
pub fn proof_tree_for(
    format: Format,
    game: &Game,
    proof: &CompactProof,
    main_line: Option<&[Move]>,
) -> (Record, bool) {
    let (style, most) = match format {
        Format::Db => (Style::with_values(format), MOST_VALUED_NODES),
        _ => (Style::PLAIN, MOST_NODES),
    };
    let mut record = Record::from_game(game);
    record.id.clone_from(&proof.id);
    let tree = &mut record.tree;
    let (at, before) = (tree.main_end(), tree.node_count());
    let is_whole = unfold_in(style, tree, at, proof, main_line, most);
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
    unfold_in(Style::PLAIN, tree, at, proof, main_line, most)
}

fn unfold_in(
    style: Style,
    tree: &mut Tree,
    at: NodeId,
    proof: &CompactProof,
    main_line: Option<&[Move]>,
    most: usize,
) -> bool {
    let stubborn = || ProofExplorer::from(proof.clone()).after(&[]).line;
    let main_line = main_line.map_or_else(stubborn, Vec::from);
    let end = tree.node_count() + most;
    let measured = style.has_values.then(|| heights(proof)).filter(|it| !it.has_cycle);
    let mut source = Source { proof, heights: measured.map(|it| it.of_lists) };
    let step = source.step(proof.root());
    let start = Place { at, position: proof.position().clone(), winner: proof.winner, step };
    let mut unfolding = Unfolding::new(&mut source, tree, style);
    unfolding.follow(start, &main_line);
    unfolding.fill(end) == 0
}

/// Whether a tree that [`proof_tree_for`] made begins somewhere in `record`.
pub fn has_a_proof(record: &Record) -> bool {
    let tree = &record.tree;
    let mut notes = tree.nodes().flat_map(|node| tree.notes(node));
    notes.any(|note| matches!(note, Annotation::Comment(text) if text.contains(TITLE)))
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

struct Source<'a> {
    proof: &'a CompactProof,
    /// For each list, the most lists on a path from it, if they are wanted and bound its length.
    heights: Option<Vec<u32>>,
}

impl Source<'_> {
    fn step(&self, Strategy { play, continuation }: Strategy) -> Step<Continuation> {
        // Each list takes a reply and a move.
        let plies_after = self.heights.as_ref().map(|heights| 2 * heights[continuation.index()]);
        Step { play, plies_after, rest: continuation }
    }
}

impl Strategies for Source<'_> {
    type Rest = Continuation;

    fn answers(&mut self, rest: Continuation) -> Option<Answers<Continuation>> {
        let listed = self.proof.replies(rest).map(|(reply, answer)| (Some(reply), answer));
        let otherwise = self.proof.otherwise(rest).map(|answer| (None, answer));
        Some(listed.chain(otherwise).map(|(reply, answer)| (reply, self.step(answer))).collect())
    }
}
