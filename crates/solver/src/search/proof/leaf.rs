//! The first look at a position, by short searches that may decide it before it gets a node.

use super::{
    breadth::Breadth,
    edge::Edge,
    node::{Node, Value},
    scope::Scope,
    side::Side,
};
use crate::{
    board::{Board, Cell},
    net::Stage,
    search::{
        Fours, Search,
        limits::Stop,
        tuning::{bound::EXACT_PLIES, widening::FEW_CELLS},
    },
    strategy::Strategy,
};

/// What the short searches make of a position.
pub(super) enum Look {
    Decided(Value),
    Open {
        stage: Stage,
        /// The VCF that follows a pass, if the defender is to move against one.
        after_pass: Option<Strategy>,
    },
}

#[inline(always)]
pub(super) fn look(search: &mut Search<'_>, scope: &Scope, to_move: Side) -> Result<Look, Stop> {
    match to_move {
        Side::Attacker => look_at_attack(search, scope.bound.plies),
        Side::Defender => look_at_defence(search, scope.breadth, scope.bound.after_move().plies),
    }
}

fn look_at_attack(search: &mut Search<'_>, plies: u32) -> Result<Look, Stop> {
    if let Some(strategy) = search.vcf(Fours::Quick, plies)? {
        return Ok(Look::Decided(Value::won(strategy, 0.0)));
    }
    if plies <= EXACT_PLIES {
        return Ok(Look::Decided(match search.attack(plies)? {
            Some(strategy) => Value::won(strategy, search.store.size(strategy.continuation)),
            None => Value::FAILED,
        }));
    }
    let board = &search.thread.board;
    if board.free_count() <= FEW_CELLS && board.cannot_make_five(search.attacker) {
        return Ok(Look::Decided(Value::FAILED));
    }
    Ok(Look::Open { stage: Stage::Attack, after_pass: None })
}

/// `plies` are those that are left after the reply.
fn look_at_defence(search: &mut Search<'_>, breadth: Breadth, plies: u32) -> Result<Look, Stop> {
    if search.thread.board.threatens_five(search.attacker) {
        return Ok(Look::Open { stage: Stage::Threat, after_pass: None });
    }
    let mut after_pass = search.vcf(Fours::Quick, plies)?;
    if after_pass.is_none() && breadth == Breadth::PlainThreats {
        return Ok(Look::Decided(Value::FAILED));
    }
    // A defender with a VCF of its own has no need to defend.
    if search.with_sides_exchanged(Search::quick_vcf)?.is_some() {
        return Ok(Look::Decided(Value::FAILED));
    }
    let needs_threat = breadth != Breadth::Everything;
    if after_pass.is_none() && needs_threat && search.may_have_vcf() {
        search.thread.dead_ends.start_small_search();
        after_pass = search.vcf(Fours::Every, plies)?;
    }
    Ok(match after_pass {
        Some(_) => Look::Open { stage: Stage::Threat, after_pass },
        None if needs_threat => Look::Decided(Value::FAILED),
        None => Look::Open { stage: Stage::Quiet, after_pass },
    })
}

/// Returns the first edge of a new node of the defender, the pass. Against a four it has none.
#[inline(always)]
pub(super) fn prepare_defence(
    node: &mut Node,
    board: &Board,
    after_pass: Option<Strategy>,
    has_model: bool,
) -> Option<Edge> {
    let untried = Edge::new(Cell::PASS, 0);
    if let Some(vcf) = after_pass {
        Some(Edge { value: Value::won(vcf, 0.0), work: 1, ..untried })
    } else if node.stage == Stage::Quiet {
        node.symmetries = board.symmetries().count() as u8;
        // With a model the pass need not wait for the replies that are likeliest to hold, since none did.
        Some(if has_model { Edge { value: node.value, work: 1, ..untried } } else { untried })
    } else {
        None
    }
}
