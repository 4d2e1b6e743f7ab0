//! A record of variations, as the solver's [`Library`].

use goren_records::{Annotation, NodeId, Record, Tree};
use goren_rules::{Game, Move, Position, Refusal};
use goren_solver::Library;

/// Why records make no library, or moves no start in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    /// The set-up stones make no position, or the first move is off the board.
    #[error(transparent)]
    Record(#[from] goren_records::Error),
    /// A further record cannot be merged into the first.
    #[error(
        "it has another board, rule or set-up position than the first; take it on its own, or for a .db name the rule and size"
    )]
    OtherRoot,
    /// The move of the start with this number cannot be played.
    #[error("move {0} of the start cannot be played: {1}")]
    Illegal(usize, Refusal),
    /// The start is no position of the library.
    #[error(
        "the library does not have the position of the start, in any order or mirrored; give the moves from its root"
    )]
    NotInLibrary,
}

/// One record or several, merged as far as they begin alike.
#[derive(Clone, Debug)]
pub struct LibraryRecord {
    pub(super) record: Record,
    root: Position,
    library: Library,
    /// For each node of the library. A pass that the record only implies has the node before it.
    pub(super) nodes: Vec<NodeId>,
    set_ups: usize,
}

pub(super) fn sets_up(tree: &Tree, node: NodeId) -> bool {
    tree.notes(node).any(|note| matches!(note, Annotation::Stone(..)))
}

/// The position before the first move, and the node of that move.
pub(super) fn root(record: &Record) -> Result<(Position, NodeId), LibraryError> {
    let tree = &record.tree;
    let first = tree
        .main_line()
        .find(|&node| tree.played(node).is_some())
        .unwrap_or_else(|| tree.main_end());
    Ok((record.game_to(first)?.start().clone(), first))
}

impl LibraryRecord {
    /// # Errors
    ///
    /// The record has no first position.
    pub fn new(record: Record) -> Result<Self, LibraryError> {
        let ((root, first), tree) = (root(&record)?, &record.tree);
        let (mut nodes, mut moves, mut set_ups) =
            (vec![tree.parent(first).unwrap_or(first)], Vec::new(), 0);
        // For each node, the moves up to it and who is to move, unless its line is left out.
        let mut states = vec![None; tree.node_count()];
        for node in tree.depth_first() {
            let before = tree
                .parent(node)
                .map_or(Some((0, root.to_move())), |parent| states[parent.index()]);
            let Some((mut depth, mut turn)) = before else { continue };
            if node > first && sets_up(tree, node) {
                set_ups += 1;
                continue;
            }
            if let Some((color, next)) = tree.played(node) {
                let implied =
                    tree.parent(node).filter(|_| color != turn).map(|parent| (parent, Move::Pass));
                for (node, next) in implied.into_iter().chain([(node, next)]) {
                    nodes.push(node);
                    moves.push((depth, next));
                    depth += 1;
                }
                turn = !color;
            }
            states[node.index()] = Some((depth, turn));
        }
        Ok(Self { library: Library::new(&root, moves), record, root, nodes, set_ups })
    }

    /// Its moves, for the solver.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// How many variations are left out, since they set up stones.
    pub fn set_ups(&self) -> usize {
        self.set_ups
    }

    /// The game after `moves` from the root, or else up to where the tree first branches.
    ///
    /// # Errors
    ///
    /// The moves cannot be played, or lead out of the library.
    pub fn start(&self, moves: Option<&[Move]>) -> Result<Game, LibraryError> {
        let mut game = Game::new(self.root.clone());
        let Some(moves) = moves else {
            _ = self.library.trunk().into_iter().try_for_each(|next| game.try_play(next));
            return Ok(game);
        };
        for (number, &next) in (1..).zip(moves) {
            game.try_play(next).map_err(|refusal| LibraryError::Illegal(number, refusal))?;
        }
        self.library.has(game.position()).then_some(game).ok_or(LibraryError::NotInLibrary)
    }
}
