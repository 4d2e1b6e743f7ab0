//! Which moves a position of the proof search has, and when they get edges.

use super::{
    Locked, Prover,
    breadth::Breadth,
    edge::{Edge, Edges},
    guide::Candidates,
    mirror,
    model::Model,
    node::{Node, State, Value},
    side::Side,
};
use crate::{
    board::{Cell, CellSet, stone_key},
    options::Mode,
    search::{
        Fours, VcfOrThreats,
        limits::Stop,
        tuning::widening::{FIRST_MOVES, GROWTH},
    },
    strategy::Strategy,
};

/// The outcome of listing a position's moves.
pub(crate) enum Listing {
    /// Every move that must be tried, with their mirror images, and some that are fouls.
    Moves(CellSet),
    /// The search for threats came upon a VCF that the quick one had missed.
    Won(Strategy),
}

impl Prover<'_> {
    /// Who wins depends on this list, so nothing in it is guessed. `pass` is the node's edge for one.
    pub(crate) fn list_moves(&mut self, side: Side, pass: Option<Edge>) -> Result<Listing, Stop> {
        let mover = self.color(side);
        let breadth = self.scope.breadth;
        let search = &mut self.search;
        let board = &search.thread.board;
        let pass = pass.map(|pass| pass.value.state());

        let moves = if board.threatens_five(!mover) {
            board.blocks(!mover).collect()
        } else if let Some(State::Won(after_pass)) = pass {
            search.zone(after_pass)?
        } else if pass.is_none() && breadth != Breadth::Everything {
            let fours = if breadth == Breadth::Threats { Fours::Every } else { Fours::Quick };
            search.thread.dead_ends.start_small_search();
            match search.vcf_or_threats(fours)? {
                VcfOrThreats::Vcf(vcf) if self.scope.bound.allows(search.store.length(vcf)) => {
                    return Ok(Listing::Won(vcf));
                }
                // The VCF is too long, so try the fours and threes for a quicker win.
                VcfOrThreats::Vcf(_) => search.thread.board.reach(mover, 2),
                VcfOrThreats::Threats(threats) => threats,
            }
        } else {
            board.free()
        };
        Ok(Listing::Moves(self.scope.narrow(&search.thread.board, side, moves)))
    }

    /// Progressive widening: gives the node edges for its next moves, the likeliest first.
    pub(super) fn widen(
        &mut self,
        node: &mut Locked<'_>,
        model: Option<Model>,
    ) -> Result<(), Stop> {
        match self.list_moves(node.side(), node.edges().pass())? {
            Listing::Won(strategy) => self.settle(node, Value::won(strategy, 0.0)),
            Listing::Moves(moves) => {
                // The node must not count moves as listed whose edges find no room.
                let mut widened = **node;
                node.set_edges(self.next_edges(&mut widened, node.edges(), moves, model))?;
                **node = widened;
            }
        }
        Ok(())
    }

    /// Those of the `old` edges that are among `moves`, and then new ones. `node` counts them as listed.
    pub(super) fn next_edges(
        &mut self,
        node: &mut Node,
        old: Edges<'_>,
        moves: CellSet,
        model: Option<Model>,
    ) -> &mut [Edge] {
        self.search.thread.board.simd.run(
            #[inline(always)]
            |_| self.rank_edges(node, old, moves, model),
        );
        &mut self.edges
    }

    #[inline(always)]
    fn rank_edges(
        &mut self,
        node: &mut Node,
        old: Edges<'_>,
        moves: CellSet,
        model: Option<Model>,
    ) {
        let candidates = self.candidates(node, old, moves, model);
        let ranking = self.guide.rank(&mut self.search, &candidates);
        node.unlisted = ranking.left_over as u16;

        // A new zone may have made some of the old edges needless.
        let is_needed = |cell| cell == Cell::PASS || candidates.moves.contains(cell);
        self.edges.clear();
        self.edges.extend(old.iter().filter(|edge| is_needed(edge.cell)));
        let first_new = self.edges.len();
        self.edges.extend(ranking.edges());
        if first_new == 0
            && let Some(cell) = self.attack_on_route(node, model)
        {
            self.edges.retain(|edge| edge.cell != cell);
            self.edges.insert(0, Edge::new(cell, 0));
            node.counselled = Node::ON_ROUTE;
        }

        // Ask memory early for the position that comes next.
        if let Some(next) = self.edges.get(first_new) {
            let stone = stone_key(self.color(node.side()), next.cell);
            self.table.prefetch(self.key(!node.side()) ^ stone);
        }
    }

    /// The attack that the atlas or a verified proof has for `node`, which is on the board.
    #[inline(always)]
    fn attack_on_route(&mut self, node: &Node, model: Option<Model>) -> Option<Cell> {
        let board = &mut self.search.thread.board;
        let of_atlas = self.route.and_then(|route| route.attack(board.key()));
        let cell = of_atlas.or(model.filter(|model| model.is_route).map(|model| model.cell))?;
        let is_legal = board.is_free(cell) && board.is_legal(self.search.attacker, cell);
        (node.side().is_attacker() && self.scope.breadth == Breadth::Everything && is_legal)
            .then_some(cell)
    }

    /// Which of `moves` may get an edge, and how many of them now.
    #[inline(always)]
    fn candidates(
        &self,
        node: &Node,
        old: Edges<'_>,
        mut moves: CellSet,
        model: Option<Model>,
    ) -> Candidates {
        let board = &self.search.thread.board;
        let listed: CellSet = old.iter().map(|edge| edge.cell).collect();
        let advised = model.map(|model| model.cell);
        let advised = advised.filter(|&cell| node.side().is_attacker() && board.is_free(cell));
        if board.symmetries().next().is_some() && self.scope.has_whole_board() {
            moves = mirror::one_of_each(board, moves, listed.iter().chain(advised));
        }

        // Threats and zones are costly to find, so all their moves get edges at once.
        let is_zone = old.pass().is_some_and(|pass| !pass.is_open());
        let takes_all = self.search.mode == Mode::Vct || is_zone;
        let most = if takes_all { moves.len() } else { FIRST_MOVES.max(GROWTH * old.len()) };
        // Most nodes are never widened again, so the first time a short shortlist will do.
        let is_first = old.iter().all(|edge| edge.cell == Cell::PASS);
        let least = if is_first && !takes_all { 1 } else { most };
        let listed = listed & moves;
        Candidates { stage: node.stage, moves, listed, advised, is_first, least, most }
    }
}
