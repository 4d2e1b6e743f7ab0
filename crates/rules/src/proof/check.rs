use crate::{Fault, Move, Position, Proof, ProofError};

pub(super) fn verify(proof: &Proof, _threads: usize) -> Result<u32, ProofError> {
    let mut line = Vec::new();
    let start = &proof.position;
    let outcome = match proof.nodes.first() {
        _ if start.standing_row().is_some() || start.is_full() => Err(Fault::AlreadyOver),
        None => Err(Fault::NoSuchNode(0)),
        Some(_) if start.to_move() == proof.winner => attack(proof, start, 0, &mut line),
        Some(node) if node.play.is_some() => Err(Fault::MoveOutOfTurn),
        Some(_) => defend(proof, start, 0, &mut line),
    };
    outcome.map_err(|fault| ProofError { line, fault })
}

fn attack(
    proof: &Proof,
    before: &Position,
    index: u32,
    line: &mut Vec<Move>,
) -> Result<u32, Fault> {
    let node = proof.nodes.get(index as usize).ok_or(Fault::NoSuchNode(index))?;
    let play = node.play.ok_or(Fault::NoMove(index))?;
    let mut position = before.clone();
    position.play(play).map_err(Fault::Illegal)?;
    line.push(play);
    let point = play.point().ok_or(Fault::Drawn)?;
    let plies =
        if position.wins(point, proof.winner) { 0 } else { defend(proof, &position, index, line)? };
    line.pop();
    Ok(plies + 1)
}

fn defend(
    proof: &Proof,
    before: &Position,
    index: u32,
    line: &mut Vec<Move>,
) -> Result<u32, Fault> {
    let winning = |position: &Position, p| position.is_free(p) && position.wins(p, proof.winner);
    let threats: Vec<_> = before.size().points().filter(|&p| winning(before, p)).collect();
    let mut longest = 0;
    for reply in before.legal_points().map(Move::Place).chain([Move::Pass]) {
        let mut position = before.clone();
        position.play_unchecked(reply);
        line.push(reply);
        if reply.point().is_some_and(|point| position.wins(point, !proof.winner)) {
            return Err(Fault::LoserWins);
        }
        let plies = if threats.iter().any(|&point| winning(&position, point)) {
            1
        } else {
            let next = proof.nodes[index as usize].answer(reply).ok_or(Fault::NoAnswer)?;
            attack(proof, &position, next, line)?
        };
        longest = longest.max(plies + 1);
        line.pop();
    }
    Ok(longest)
}
