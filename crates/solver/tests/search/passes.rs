//! The checker of wins and draws against the referee, which tries every reply and knows what two
//! passes do. Each proof is given with every kind of history that could have led to its position.

use std::collections::HashMap;

use fastrand::Rng;
use goren_rules::{Color, DrawProof, Game, Gproof, Move, Position, Proof, Rule};
use goren_solver::{Mode, Solver};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::{
    draws::{damage, nearly_full},
    positions::options,
};

/// The last moves, in their order: `p` for a pass and `s` for a stone.
const HISTORIES: [&str; 7] = ["", "s", "p", "pp", "ps", "sp", "spp"];

/// A game of such moves that ends in `position`, if the random stones make a legal one.
fn game_to(position: &Position, history: &str, random: &mut Rng) -> Option<Game> {
    let mut stones = [Color::Black, Color::White].map(|side| Vec::from_iter(position.stones(side)));
    let mut mover = position.to_move();
    let mut moves = Vec::new();
    for kind in history.chars().rev() {
        mover = !mover;
        let own = &mut stones[mover as usize];
        let last = match kind {
            'p' => Move::Pass,
            _ => own.swap_remove(random.usize(..own.len())).into(),
        };
        moves.insert(0, last);
    }
    let [black, white] = &stones;
    let start = Position::with_stones(position.rule(), position.size(), black, white, Some(mover));
    let mut game = Game::new(start.ok()?);
    moves.into_iter().try_for_each(|next| game.try_play(next)).ok()?;
    Some(game)
}

/// `proof` as it is read from JSON that gives its position as the start and moves of `game`.
fn told_as<T: Serialize + DeserializeOwned>(proof: &T, game: &Game) -> T {
    let mut text = json!(proof);
    text["position"] = json!(game.start());
    text["position"]["moves"] = json!(game.moves());
    serde_json::from_value(text).unwrap()
}

fn after(game: &Game, next: Move) -> Option<Game> {
    let mut game = game.clone();
    game.try_play(next).ok().map(|()| game)
}

fn has_won(game: &Game, side: Color) -> bool {
    game.verdict().is_some_and(|verdict| verdict.winner == Some(side))
}

/// Whether the winner, who is to move, wins by following `node`.
fn attack_wins(proof: &Proof, game: &Game, node: u32) -> bool {
    let play = proof.nodes.get(node as usize).and_then(|node| node.play);
    let Some(game) = play.and_then(|play| after(game, play)) else { return false };
    has_won(&game, proof.winner) || every_reply_loses(proof, &game, node)
}

fn every_reply_loses(proof: &Proof, game: &Game, node: u32) -> bool {
    let loses = |reply| {
        let game = after(game, reply).unwrap();
        let answer = proof.nodes[node as usize].answer(reply);
        !game.is_over()
            && (game.position().winning_points(proof.winner).next().is_some()
                || answer.is_some_and(|next| attack_wins(proof, &game, next)))
    };
    !game.is_over() && game.legal_moves().all(loses)
}

fn strategy_wins(proof: &Proof, game: &Game) -> bool {
    if game.position().to_move() == proof.winner {
        attack_wins(proof, game, 0)
    } else {
        proof.nodes[0].play.is_none() && every_reply_loses(proof, game, 0)
    }
}

/// Who wins with best play. Both sides try every move, and the pass.
fn winner(game: &Game, seen: &mut HashMap<(Position, bool), Option<Color>>) -> Option<Color> {
    if let Some(verdict) = game.verdict() {
        return verdict.winner;
    }
    let key = (game.position().clone(), game.pass_would_draw());
    if let Some(&known) = seen.get(&key) {
        return known;
    }
    let mover = game.position().to_move();
    let mut best = Some(!mover);
    for next in game.legal_moves() {
        let result = winner(&after(game, next).unwrap(), seen);
        if result != Some(!mover) {
            best = result;
        }
        if best == Some(mover) {
            break;
        }
    }
    seen.insert(key, best);
    best
}

fn change_a_pass(proof: &mut Proof, random: &mut Rng) {
    let count = proof.nodes.len() as u32;
    let node = &mut proof.nodes[random.usize(..count as usize)];
    node.replies.retain(|&(reply, _)| reply != Move::Pass);
    match random.u8(..3) {
        0 => node.play = Some(Move::Pass),
        1 => node.otherwise = None,
        _ => node.replies.push((Move::Pass, random.u32(..count))),
    }
}

/// The verdict must not change with the form.
fn is_valid_win(proof: &Proof) -> bool {
    let is_valid = proof.verify().is_ok();
    if let Ok(compact) = proof.fold() {
        let mut file = Vec::new();
        compact.write_gproof(&mut file).unwrap();
        let Ok(Gproof::Win(read)) = Gproof::read(&file[..]) else { panic!("{proof:?}") };
        let again: Proof = serde_json::from_value(json!(read)).unwrap();
        assert_eq!([read.verify().is_ok(), again.verify().is_ok()], [is_valid; 2], "{proof:?}");
    }
    is_valid
}

fn is_valid_draw(proof: &DrawProof) -> bool {
    let is_valid = proof.verify().is_ok();
    let mut file = Vec::new();
    proof.write_gproof(&mut file).unwrap();
    let Ok(Gproof::Draw(read)) = Gproof::read(&file[..]) else { panic!("{proof:?}") };
    assert_eq!(read.verify().is_ok(), is_valid, "{proof:?}");
    is_valid
}

/// Late positions under every rule, some of them with a four on the board.
fn positions(tries: usize, random: &mut Rng) -> Vec<Position> {
    let late = |round: usize| {
        let free = random.usize(5..10);
        let mut position = nearly_full(random, Rule::ALL[round % Rule::ALL.len()], free)?;
        for _ in 0..round % 3 {
            let next = random.choice(Vec::from_iter(position.legal_points()))?;
            position.play(next.into()).unwrap();
        }
        Some(position).filter(|position| position.standing_row().is_none())
    };
    (0..tries).filter_map(late).collect()
}

#[test]
fn a_win_is_valid_just_when_its_strategy_beats_every_reply() {
    let mut random = Rng::with_seed(1);
    let mut solver = Solver::new();
    let (mut valid, mut spoilt_by_history, mut damaged) = (0, 0, 0);
    for position in positions(1500, &mut random) {
        let Some(sound) = solver.solve(&position, &options(Mode::Full)).proof else { continue };
        let sound = sound.unfold();
        let mut changed = sound.clone();
        change_a_pass(&mut changed, &mut random);
        for history in HISTORIES {
            let Some(game) = game_to(&position, history, &mut random) else { continue };
            let verdicts = [&sound, &changed].map(|proof| {
                let proof = told_as(proof, &game);
                assert_eq!(is_valid_win(&proof), strategy_wins(&proof, &game), "{proof:?}");
                strategy_wins(&proof, &game)
            });
            valid += usize::from(verdicts[0]);
            spoilt_by_history += usize::from(!verdicts[0] && !game.is_over());
            damaged += usize::from(verdicts == [true, false]);
        }
    }
    let counts = [valid, spoilt_by_history, damaged];
    assert!(counts.iter().all(|&count| count >= 50), "{counts:?}");
}

#[test]
fn a_draw_is_valid_only_when_neither_side_wins_by_trying_everything() {
    let mut random = Rng::with_seed(2);
    let mut solver = Solver::new();
    let mut options = options(Mode::Full);
    options.prove_draws = true;
    let (mut valid, mut false_claims) = (0, 0);
    for position in positions(500, &mut random) {
        let seen = &mut HashMap::new();
        // Made for the position after a pass, it says nothing of the side to move.
        let passed = game_to(&position, "p", &mut random).unwrap();
        for made_for in [Game::new(position.clone()), passed.clone()] {
            let Some(sound) = solver.solve(&made_for, &options).certificate else { continue };
            assert!(is_valid_draw(&told_as(&*sound, &made_for)), "{made_for}");
            for history in HISTORIES {
                let Some(game) = game_to(&position, history, &mut random) else { continue };
                let mut proof = told_as(&*sound, &game);
                proof.after_pass ^= random.u8(..4) == 0;
                if random.u8(..4) == 0 {
                    damage(&mut proof, &mut random);
                }
                if proof.position != position {
                    continue;
                }
                // Without moves, only the certificate says whether a pass came before.
                let claimed = if history.is_empty() && proof.after_pass { &passed } else { &game };
                let is_true = !claimed.is_over() && winner(claimed, seen).is_none();
                let is_valid = is_valid_draw(&proof);
                assert!(is_true || !is_valid, "{claimed}: {proof:?}");
                valid += usize::from(is_valid);
                false_claims += usize::from(!is_true && !claimed.is_over() && proof.after_pass);
            }
        }
    }
    assert!(valid >= 200 && false_claims >= 20, "{valid} {false_claims}");
}
