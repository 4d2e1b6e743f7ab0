//! A record of variations, as the solver's [`Library`].

use goren_records::{Annotation, GameResult, NodeId, Record, Tree};
use goren_rules::{Color, Game, Move, Point, Position, Refusal};
use goren_solver::Library;

/// Why records make no library, or moves no start in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    /// The set-up stones make no position, or the first move is off the board.
    #[error(transparent)]
    Record(#[from] goren_records::Error),
    /// A further record cannot be merged into the first.
    #[error("it has another board, rule or set-up position than the first; take it on its own")]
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

fn sets_up(tree: &Tree, node: NodeId) -> bool {
    tree.notes(node).any(|note| matches!(note, Annotation::Stone(..)))
}

/// The position before the first move, and the node of that move.
fn root(record: &Record) -> Result<(Position, NodeId), LibraryError> {
    let tree = &record.tree;
    let first = tree
        .main_line()
        .find(|&node| tree.played(node).is_some())
        .unwrap_or_else(|| tree.main_end());
    Ok((record.game_to(first)?.start().clone(), first))
}

/// All that `record` says of its game, as one line.
fn particulars(record: &Record) -> String {
    let info = &record.info;
    let points = |points: &[Point]| {
        (!points.is_empty()).then(|| points.iter().map(Point::to_string).collect::<String>())
    };
    // A result such as `W+R` says more in its writer's own words.
    let result_as_written = record.tree.notes(Tree::ROOT).find_map(|note| match note {
        Annotation::Other(property) if property.name() == "RE" => Some(property.value().to_owned()),
        _ => None,
    });
    let result = info.result.map(|result| match result {
        GameResult::Win(color) => format!("{} won", color.title()),
        GameResult::Draw => "a draw".to_owned(),
    });
    let parts = [
        ("Title", info.title.clone()),
        ("Black", info.black.clone()),
        ("White", info.white.clone()),
        ("Result", result_as_written.or(result)),
        ("Event", info.event.clone()),
        ("Date", info.date.clone()),
        ("Id", record.id.as_ref().map(ToString::to_string)),
        ("Task", info.task.map(|task| task.to_string())),
        ("Answer", points(&info.answer)),
        ("Rejected fifths", points(&info.rejected_fifths)),
    ];
    let named = parts.into_iter().filter_map(|(name, value)| Some(format!(" {name}: {}.", value?)));
    format!("A game ends here.{}", named.collect::<String>())
}

impl LibraryRecord {
    /// Adds the variations and notes of `other` to those of `record`, and loses nothing of either.
    /// A record has room for one game's players and result, so those of `other` become a comment at
    /// the end of its main line.
    ///
    /// # Errors
    ///
    /// They do not begin with the same position.
    pub fn merge(record: &mut Record, other: &Record) -> Result<(), LibraryError> {
        if record.rule.zip(other.rule).is_some_and(|(one, other)| one != other) {
            return Err(LibraryError::OtherRoot);
        }
        let ((ours, _), (theirs, first)) = (root(record)?, root(other)?);
        let is_alike = |color| ours.stones(color).eq(theirs.stones(color));
        if (ours.size(), ours.to_move()) != (theirs.size(), theirs.to_move())
            || ![Color::Black, Color::White].into_iter().all(is_alike)
        {
            return Err(LibraryError::OtherRoot);
        }
        record.rule = record.rule.or(other.rule);
        let has_other_id = other.id.is_some() && other.id != record.id;
        let says_more = has_other_id || !record.info.includes(&other.info);
        let (tree, source, mut places) = (&mut record.tree, &other.tree, Vec::<NodeId>::new());
        for node in source.nodes() {
            let before = source.parent(node).map_or(Tree::ROOT, |parent| places[parent.index()]);
            let is_late = node > first && sets_up(source, node);
            let place = match source.played(node) {
                Some((color, next)) if is_late => tree.add(before, color, next),
                Some((color, next)) => tree.child(before, color, next),
                None if is_late => tree.add_empty(before),
                None => before,
            };
            places.push(place);
            for note in source.notes(node) {
                match note {
                    Annotation::Comment(text) if tree.notes(place).all(|held| held != note) => {
                        tree.remark(place, text)
                    }
                    Annotation::Stone(..) | Annotation::ToMove(_) if node <= first => {}
                    _ if tree.notes(place).any(|held| held == note) => {}
                    _ => tree.note(place, note.clone()),
                }
            }
        }
        if says_more {
            tree.remark(places[source.main_end().index()], &particulars(other));
        }
        Ok(())
    }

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
