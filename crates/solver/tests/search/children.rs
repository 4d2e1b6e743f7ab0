//! On the full-size board, a game's answer agrees with those after each of its moves.

use fastrand::Rng;
use goren_rules::{Game, Move, Point, Position, Rule, Size};
use goren_solver::{Answer, Mode, Options, Outcome, Solver};

use crate::positions::{fives, options};

/// Stones near the centre that leave nobody a five to play, and now and then a pass.
fn random_game(rule: Rule, random: &mut Rng) -> Game {
    let (mut game, length) = (Game::new(Position::new(rule, Size::default())), random.usize(8..26));
    while game.moves().len() < length {
        let point = Point::new(random.u8(4..11), random.u8(4..11)).unwrap();
        let next = if random.u8(..12) == 0 { Move::Pass } else { point.into() };
        let mover = game.position().to_move();
        if game.try_play(next).is_ok()
            && (game.is_over() || fives(game.position(), mover).next().is_some())
        {
            game.undo();
        }
    }
    game
}

fn within(solver: &mut Solver, game: &Game, depth: u32) -> Answer {
    let mut options = options(Mode::Full);
    (options.depth, options.all, options.proof) = (Some(depth), true, false);
    solver.solve(game, &options)
}

/// What each move leads to, as the result and the plies for the one who makes it.
fn children(game: &Game, mut solve: impl FnMut(&Game) -> Answer) -> Vec<(Move, Outcome, u32)> {
    let child = |next| {
        let mut child = game.clone();
        child.try_play(next).unwrap();
        let answer = solve(&child);
        let result = match answer.result {
            Outcome::Over if child.verdict().unwrap().winner.is_some() => Outcome::Win,
            Outcome::Over => Outcome::None,
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
            other => other,
        };
        (next, result, 1 + answer.plies.unwrap_or(0))
    };
    game.legal_moves().map(child).collect()
}

/// Plain minimax over the children: the result, its plies, and the quickest winning moves.
fn minimax(children: &[(Move, Outcome, u32)]) -> (Outcome, Option<u32>, Vec<Move>) {
    let wins = children.iter().filter(|child| child.1 == Outcome::Win);
    if let Some(least) = wins.clone().map(|child| child.2).min() {
        let moves = wins.filter(|child| child.2 == least).map(|child| child.0).collect();
        (Outcome::Win, Some(least), moves)
    } else if children.iter().all(|child| child.1 == Outcome::Loss) {
        (Outcome::Loss, children.iter().map(|child| child.2).max(), Vec::new())
    } else {
        (Outcome::None, None, Vec::new())
    }
}

/// The game, and if it is won, the one after the winning move and the one after a pass instead.
fn with_continuations(solver: &mut Solver, game: Game) -> Vec<Game> {
    let first = within(solver, &game, 7).line.first().copied();
    let continued = first.into_iter().chain([Move::Pass]).map(|next| {
        let mut further = game.clone();
        further.try_play(next).unwrap();
        further
    });
    continued.chain([game.clone()]).filter(|game| !game.is_over()).collect()
}

#[test]
fn an_exact_answer_is_the_minimax_of_its_children() {
    let (mut random, mut solver) = (Rng::with_seed(9), Solver::new());
    for &rule in Rule::ALL {
        let (mut results, mut saved_by_a_pass) = (Vec::new(), 0);
        let starts = (0..10).map(|_| random_game(rule, &mut random));
        let mut games: Vec<_> =
            starts.flat_map(|game| with_continuations(&mut solver, game)).collect();
        games.push(format!("{rule} 15x15 g8 a1 h8 a3 i8 a5 j8 o15 pass").parse().unwrap());
        for game in games {
            let answer = within(&mut solver, &game, 7);
            let children = children(&game, |child| within(&mut solver, child, 6));
            let moves = answer.moves.iter().map(|&point| point.into()).collect();
            assert_eq!((answer.result, answer.plies, moves), minimax(&children), "{game}");
            assert_eq!(answer.pass_draws, game.pass_would_draw());
            results.push(answer.result);
            let holding = children.iter().filter(|child| child.1 != Outcome::Loss);
            saved_by_a_pass += usize::from(holding.map(|child| child.0).eq([Move::Pass]));
        }
        for result in [Outcome::Win, Outcome::Loss, Outcome::None] {
            assert!(results.contains(&result), "no {result} under {rule}");
        }
        assert!(saved_by_a_pass > 0);
    }
}

/// With no depth the proof search answers, and a node limit may leave any of them unknown.
#[test]
fn a_proved_answer_is_contradicted_by_no_child() {
    let (mut random, mut solver) = (Rng::with_seed(10), Solver::new());
    let limited = |nodes| {
        let mut options: Options = options(Mode::Full);
        (options.nodes, options.proof) = (Some(nodes), false);
        options
    };
    for &rule in Rule::ALL {
        let mut deep = 0;
        while deep < 2 {
            let mut game = random_game(rule, &mut random);
            let win = solver.solve(&game, &limited(20_000));
            if win.result != Outcome::Win || win.plies < Some(11) {
                continue;
            }
            deep += 1;
            let mut solve = |game: &Game| solver.solve(game, &limited(1_500));
            for (next, result, _) in children(&game, &mut solve) {
                let is_possible = match next {
                    Move::Pass => result != Outcome::Win,
                    _ => next != win.line[0] || matches!(result, Outcome::Win | Outcome::Unknown),
                };
                assert!(is_possible, "{next} is a {result} in {game}");
            }
            game.try_play(win.line[0]).unwrap();
            let replies = children(&game, &mut solve);
            assert!(
                replies.iter().all(|reply| matches!(reply.1, Outcome::Loss | Outcome::Unknown)),
                "{game}"
            );
            assert!(
                replies.iter().filter(|reply| reply.1 == Outcome::Loss).count() > 100,
                "{game}"
            );
        }
    }
}
