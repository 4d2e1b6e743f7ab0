//! In a long proof search, the search that plays gives a second opinion. It decides only where the work goes.
//!
//! The prover's network sees the size of a proof, and takes a lost cause for a large one. The judge sees who stands better.

use goren_rules::{Color, Position};

use super::{
    heavy::{each_heavy_node, tried_moves},
    runner::Runner,
    target::Target,
};
use crate::{
    board::{Cell, CellSet, without_mirror_images},
    judge::weights::Weights,
    play::{Choice, Player, Weighing, score},
    search::{
        limits::{Allowance, SearchLimits},
        proof::{Locked, edge::Edge},
        tuning::counsel::{
            BEST_MOVES, CLEAR_LEAD, HEAVY_PART, LEAST_WORK, MOST_NODES, NODES_A_POSITION,
            SURPRISAL_A_LEAD,
        },
    },
    strategy::OutOfRoom,
};

/// The side that seems to stand clearly better on the runner's board, after so much `work`.
pub(super) fn favoured_side(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    to_move: Color,
    work: u32,
) -> Option<Color> {
    let position = runner.threads.board().position(to_move);
    let weighing = Weighing { best: 1, among: CellSet::ALL, named: CellSet::default() };
    let choices = weigh(&mut player(runner), limits, &position, &weighing, work);
    let lead = score::lead(choices.first()?.score);
    (lead.abs() >= CLEAR_LEAD).then_some(if lead > 0.0 { to_move } else { !to_move })
}

/// Reorders the attacks of each heavy position of the search for `target` whose work has doubled since it last had that.
pub(super) fn reorder_attacks(runner: &mut Runner, limits: &SearchLimits<'_>, target: Target) {
    let mut player = player(runner);
    let nodes = &runner.tables.nodes;
    each_heavy_node(runner.threads.board(), nodes, target, LEAST_WORK, &mut |board, _, node| {
        let doublings = node.work.ilog2() as u8;
        if node.side().is_attacker() && node.work >= LEAST_WORK && node.counselled < doublings {
            let position = board.position(target.attacker);
            let choices =
                weigh(&mut player, limits, &position, &rivals(&position, node), node.work);
            // Without room for its edges, the position is weighed again the next time.
            if heed(node, choices).is_ok() {
                node.counselled = doublings;
            }
        }
    });
}

fn player(runner: &Runner) -> Player {
    Player::new(Weights::BuiltIn, runner.threads.count, runner.tables.memory.for_estimates())
}

fn weigh(
    player: &mut Player,
    limits: &SearchLimits<'_>,
    position: &Position,
    weighing: &Weighing,
    work: u32,
) -> Vec<Choice> {
    let nodes = ((work as f32 * NODES_A_POSITION) as u64).min(MOST_NODES);
    let (choices, spent) = player.weigh(position, weighing, &limits.part(nodes));
    limits.book(spent);
    choices
}

/// The attacks that take the work, and the best few of all.
fn rivals(position: &Position, node: &Locked<'_>) -> Weighing {
    let mut heavy = tried_moves(node);
    heavy.retain(|edge| edge.work > node.work / HEAVY_PART);
    // Of its mirror images, a move with an edge stands for all.
    let listed = node.edges().iter().filter_map(|edge| edge.cell.point());
    let among = without_mirror_images(position, listed.chain(position.legal_points()));
    let failed = node.edges().iter().filter(|edge| !edge.is_open()).map(|edge| edge.cell).collect();
    Weighing {
        best: BEST_MOVES,
        among: among.into_iter().map(Cell::from).collect::<CellSet>() - failed,
        named: heavy.iter().map(|edge| edge.cell).collect(),
    }
}

/// Gives each of the `choices` an edge, and a surprisal by how far it is behind the first.
fn heed(node: &mut Locked<'_>, choices: Vec<Choice>) -> Result<(), OutOfRoom> {
    let (Some(best), Some(last)) = (choices.first(), choices.iter().take(BEST_MOVES).next_back())
    else {
        return Ok(());
    };
    let behind = |choice: &Choice| score::lead(best.score) - score::lead(choice.score);
    let eighths = |choice| (8.0 * SURPRISAL_A_LEAD * behind(choice)) as u8;
    let mut edges = Vec::from_iter(node.edges().iter());
    // A move that was not among the best is no better than the last of them.
    edges.iter_mut().for_each(|edge| edge.surprisal = edge.surprisal.max(eighths(last)));
    for choice in &choices {
        match edges.iter_mut().find(|edge| edge.cell == choice.best) {
            Some(edge) => edge.surprisal = eighths(choice),
            None => edges.push(Edge::new(choice.best, eighths(choice))),
        }
    }
    // Untried moves must come last.
    edges.sort_by_key(|edge| (edge.work == 0, edge.surprisal));
    node.set_edges(&edges)
}
