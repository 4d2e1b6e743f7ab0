//! The search of a position without some of its moves, which other machines search.

use super::{Prover, node::Value, side::Side};
use crate::{board::CellSet, search::limits::Stop, strategy::Continuation};

/// What is left of the position. A win against it lacks the replies that are set aside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest {
    /// With their mirror images. Under one salt the set may only grow.
    pub set_aside: CellSet,
    /// Keeps its node apart from that of the whole position.
    pub salt: u64,
}

impl Rest {
    /// As [`Prover::visit`], for what is left.
    pub fn visit(
        &self,
        prover: &mut Prover<'_>,
        to_move: Side,
        budget: u32,
    ) -> Result<Value, Stop> {
        if self.lacks_block(prover, to_move) {
            return Ok(match to_move {
                Side::Attacker => Value::FAILED,
                Side::Defender => Value::won_against_any_reply(Continuation::UNSTOPPABLE, 0.0),
            });
        }
        let table = prover.table;
        let whole = prover.key(to_move);
        let at = match table.find(whole ^ self.salt) {
            Some(at) => at,
            // It starts as a copy of the whole position's node.
            None => {
                let value = prover.visit(to_move, None, 1)?;
                let Some(at) = table.find(whole).filter(|_| value.is_open()) else {
                    return Ok(value);
                };
                let mut copy = table.lock(at).copy();
                copy.edges.iter_mut().for_each(|edge| edge.busy = 0);
                table.add(whole ^ self.salt, copy.node, &copy.edges)?
            }
        };
        let mut node = table.lock(at);
        let left = node.edges().iter().filter(|edge| !self.set_aside.contains(edge.cell));
        let edges = Vec::from_iter(left);
        node.set_edges(&edges)?;
        drop(node);
        prover.scope.set_aside(to_move, self.set_aside);
        prover.work_on(at, None, budget)
    }

    /// Whether the side to move faces a four, and has no legal block left.
    fn lacks_block(&self, prover: &mut Prover<'_>, to_move: Side) -> bool {
        let mover = prover.color(to_move);
        let board = &mut prover.search.thread.board;
        if !board.threatens_five(!mover) {
            return false;
        }
        let mut blocks = board.blocks(!mover);
        blocks.all(|block| self.set_aside.contains(block) || !board.is_legal(mover, block))
    }
}
