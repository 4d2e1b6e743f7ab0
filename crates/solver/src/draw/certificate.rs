//! The certificate of a position that is known to be drawn.

use goren_rules::{DrawNode, DrawProof, Move, Position};

use super::{
    DrawTable, Holding, Workers,
    plans::PlanSearch,
    tuning::FIRST_CERTIFICATE_WORK,
    turns::{KnownTurns, Turns},
};

/// It searches again, along the hints that the first search has left in `table`, so that only the nodes of the
/// certificate take memory. `is_won` may tell, quickly, that the side to move wins.
pub(crate) fn certificate(
    position: &Position,
    after_pass: bool,
    table: &DrawTable,
    workers: &mut Workers<'_, '_>,
    is_won: &mut dyn FnMut(&Position) -> bool,
) -> Option<DrawProof> {
    table.keep_nodes();
    let defences = defences(position, after_pass, table, workers, is_won);
    let nodes = table.take_nodes();
    let mut defences = defences?;
    let nodes = needed(nodes, &mut defences);
    let mut proof = DrawProof::new(position.clone(), defences, nodes);
    proof.after_pass = after_pass;
    Some(proof)
}

fn defences(
    position: &Position,
    after_pass: bool,
    table: &DrawTable,
    workers: &mut Workers<'_, '_>,
    is_won: &mut dyn FnMut(&Position) -> bool,
) -> Option<[(Move, u32); 2]> {
    let mover = position.to_move();
    let mut defences = [(Move::Pass, 0); 2];
    for attacker in [mover, !mover].into_iter().take(2 - usize::from(after_pass)) {
        let mut plans = PlanSearch::new(position, attacker);
        let turns = &mut KnownTurns::new();
        let mut round = 1_u64;
        // Nobody knows which of the two ways ends first, so they take turns.
        defences[!attacker as usize] = loop {
            let work = round.saturating_mul(FIRST_CERTIFICATE_WORK);
            let holding = match plans.as_mut().map(|plans| plans.advance(table, work, workers)) {
                Some(held @ Holding::Held(..)) => held,
                _ => Turns { table, attacker, turns, turns_left: round, workers, is_won }
                    .defend(position),
            };
            match holding {
                Holding::Held(first, node, _) => break (first, node),
                Holding::Unfinished if workers.tick() => round = round.saturating_mul(4),
                _ => return None,
            }
        };
    }
    Some(defences)
}

fn links(node: &mut DrawNode) -> Vec<&mut u32> {
    match node {
        DrawNode::Join(_, plans) => plans.iter_mut().collect(),
        DrawNode::Choice(blocks) => blocks.iter_mut().map(|block| &mut block.1).collect(),
        DrawNode::Swap(plan, ..) | DrawNode::Mirror(plan, _) => vec![plan],
        DrawNode::Turn(answers, blocks) => answers
            .iter_mut()
            .map(|answer| &mut answer.2)
            .chain(blocks.iter_mut().map(|block| &mut block.1))
            .collect(),
        _ => unreachable!("the search makes no other kind"),
    }
}

/// The nodes that the `defences` lead to, numbered anew.
fn needed(mut nodes: Vec<DrawNode>, defences: &mut [(Move, u32); 2]) -> Vec<DrawNode> {
    let mut is_needed = vec![false; nodes.len()];
    defences.iter().for_each(|&(_, node)| is_needed[node as usize] = true);
    for (at, node) in nodes.iter_mut().enumerate().rev() {
        if is_needed[at] {
            links(node).into_iter().for_each(|&mut link| is_needed[link as usize] = true);
        }
    }
    let mut kept = Vec::new();
    let mut numbers = Vec::with_capacity(nodes.len());
    for (mut node, is_needed) in nodes.into_iter().zip(is_needed) {
        numbers.push(kept.len() as u32);
        if is_needed {
            links(&mut node).into_iter().for_each(|link| *link = numbers[*link as usize]);
            kept.push(node);
        }
    }
    defences.iter_mut().for_each(|(_, node)| *node = numbers[*node as usize]);
    kept
}
