//! Draws against full minimax, and their checker against playing each certificate out.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use goren_rules::{
    Color, DrawNode, DrawProof, Fault, Game, Gproof, Move, Point, Position, Rule, Size, Symmetry,
};
use goren_solver::{Analyst, Book, InBook, Mode, Options, Outcome, Solver};

use crate::positions::{after, options, points, set_up};

fn with_certificate() -> Options {
    let mut options = options(Mode::Full);
    options.prove_draws = true;
    options
}

fn empty(rule: Rule, side: u8) -> Position {
    Position::new(rule, Size::new(side).unwrap())
}

/// Random play without a five, until so many points are free. It mostly leaves no four either.
pub fn nearly_full(random: &mut Rng, rule: Rule, free: usize) -> Option<Position> {
    let mut position = empty(rule, random.u8(5..9));
    let size = position.size();
    while size.points().filter(|&point| position.is_free(point)).count() > free {
        let mover = position.to_move();
        let is_quiet = |&point: &Point| {
            !position.wins(point, mover)
                && after(&position, point).winning_points(mover).next().is_none()
        };
        let is_own = |point: &Point| (2 * point.column() < size.get()) == (mover == Color::Black);
        let quiet: Vec<_> = position.legal_points().filter(is_quiet).collect();
        let tries = [0; 2].map(|_| random.choice(&quiet).copied());
        position = after(&position, tries.into_iter().flatten().max_by_key(is_own)?);
    }
    Some(position)
}

/// Whether `attacker` wins, by trying everything. Its own pass would only let the other side draw.
fn wins(position: &Position, attacker: Color, seen: &mut HashMap<Position, bool>) -> bool {
    let mover = position.to_move();
    if position.is_full() || position.winning_points(mover).next().is_some() {
        return !position.is_full() && mover == attacker;
    } else if let Some(&known) = seen.get(position) {
        return known;
    }
    let mut moves =
        position.legal_points().map(Move::Place).chain((mover != attacker).then_some(Move::Pass));
    let won = |next| wins(&after(position, next), attacker, seen);
    let found = if mover == attacker { moves.any(won) } else { moves.all(won) };
    seen.insert(position.clone(), found);
    found
}

/// A plan with its swaps and mirrors carried out.
#[derive(Clone)]
enum Part {
    Pair([Point; 2]),
    Choice(Vec<(Point, Vec<Part>)>),
}

fn unfold(proof: &DrawProof, node: u32, map: &dyn Fn(Point) -> Point) -> Vec<Part> {
    match &proof.nodes[node as usize] {
        DrawNode::Join(pairs, plans) => {
            let pairs = pairs.iter().map(|pair| Part::Pair(pair.map(map)));
            pairs.chain(plans.iter().flat_map(|&plan| unfold(proof, plan, map))).collect()
        }
        DrawNode::Choice(blocks) => vec![Part::Choice(
            blocks.iter().map(|&(block, plan)| (map(block), unfold(proof, plan, map))).collect(),
        )],
        &DrawNode::Swap(plan, old, new) => {
            unfold(proof, plan, &|point| map(if point == old { new } else { point }))
        }
        &DrawNode::Mirror(plan, symmetry) => unfold(proof, plan, &|point| {
            map(point.transformed(symmetry, proof.position.size()).unwrap())
        }),
        other => panic!("{other:?} is no plan"),
    }
}

fn uses(parts: &[Part], point: Point) -> bool {
    parts.iter().any(|part| match part {
        Part::Pair(pair) => pair.contains(&point),
        Part::Choice(blocks) => {
            blocks.iter().any(|(block, rest)| *block == point || uses(rest, point))
        }
    })
}

/// Plays a certificate against the attacks that `attacks` picks, and says whether it holds.
struct Player<'a> {
    proof: &'a DrawProof,
    attacks: &'a mut dyn FnMut(&Position) -> Vec<Point>,
}

impl Player<'_> {
    fn holds(&mut self) -> bool {
        let position = &self.proof.position;
        [Color::Black, Color::White].into_iter().all(|side| {
            match self.proof.defences[side as usize] {
                (first, node) if side == position.to_move() => {
                    self.defend(position, first, |player, after| player.node(after, node))
                }
                (_, node) => self.node(position, node),
            }
        })
    }

    fn defend(
        &mut self,
        position: &Position,
        next: Move,
        rest: impl FnOnce(&mut Self, &Position) -> bool,
    ) -> bool {
        let mut after = position.clone();
        after.play(next).is_ok() && (after.standing_row().is_some() || rest(self, &after))
    }

    fn each_attack(
        &mut self,
        position: &Position,
        mut answer: impl FnMut(&mut Self, &Position, Point) -> bool,
    ) -> bool {
        let attacker = position.to_move();
        (self.attacks)(position).into_iter().all(|attack| {
            let attacked = after(position, attack);
            let is_over = attacked.is_full() || attacked.winning_points(!attacker).next().is_some();
            !position.wins(attack, attacker) && (is_over || answer(self, &attacked, attack))
        })
    }

    fn node(&mut self, position: &Position, node: u32) -> bool {
        let proof = self.proof;
        let DrawNode::Turn(answers, blocks) = &proof.nodes[node as usize] else {
            return self.parts(position, &unfold(proof, node, &|point| point));
        };
        let blocks: Vec<_> = blocks
            .iter()
            .map(|&(block, plan)| (block, unfold(proof, plan, &|point| point)))
            .collect();
        self.each_attack(position, |player, attacked, attack| {
            let whole = blocks.iter().find(|(block, rest)| *block != attack && !uses(rest, attack));
            match (whole, answers.iter().find(|answer| answer.0 == attack)) {
                (Some((block, rest)), _) => {
                    player.defend(attacked, (*block).into(), |player, after| {
                        player.parts(after, rest)
                    })
                }
                (_, Some(&(_, next, node))) => {
                    player.defend(attacked, next, |player, after| player.node(after, node))
                }
                _ => false,
            }
        })
    }

    fn parts(&mut self, position: &Position, parts: &[Part]) -> bool {
        self.each_attack(position, |player, attacked, attack| {
            let mut rest = parts.to_vec();
            let touched = (0..parts.len()).find(|&at| uses(&parts[at..=at], attack));
            let block = match touched.map(|at| rest.remove(at)) {
                Some(Part::Pair(pair)) => pair.into_iter().find(|&other| other != attack),
                Some(Part::Choice(blocks)) => {
                    let whole = blocks
                        .into_iter()
                        .find(|(block, then)| *block != attack && !uses(then, attack));
                    whole.map(|(block, then)| (block, rest.extend(then)).0)
                }
                None => None,
            };
            let next =
                block.filter(|&block| attacked.is_free(block)).map_or(Move::Pass, Move::Place);
            player.defend(attacked, next, |player, after| player.parts(after, &rest))
        })
    }
}

fn holds_against_everything(proof: &DrawProof) -> bool {
    Player { proof, attacks: &mut |position| position.legal_points().collect() }.holds()
}

pub fn damage(proof: &mut DrawProof, random: &mut Rng) {
    let free: Vec<_> =
        proof.position.size().points().filter(|&point| proof.position.is_free(point)).collect();
    let (point, at) = (*random.choice(&free).unwrap(), random.usize(..proof.nodes.len()));
    let (position, count) = (&proof.position, proof.nodes.len() as u32);
    match (random.u8(..5), &mut proof.nodes[at]) {
        (0, _) => proof.defences[random.usize(..2)].1 = random.u32(..count),
        (1, _) => {
            // One more stone, for a side that the certificate does not expect it of.
            let mut stones =
                [Color::Black, Color::White].map(|side| position.stones(side).collect::<Vec<_>>());
            stones[random.usize(..2)].push(point);
            let changed = Position::with_stones(
                position.rule(),
                position.size(),
                &stones[0],
                &stones[1],
                Some(position.to_move()),
            );
            proof.position = changed.unwrap_or(position.clone());
        }
        (2, DrawNode::Join(pairs, plans)) => drop(pairs.pop().ok_or_else(|| plans.pop())),
        (_, DrawNode::Join(pairs, _)) => pairs.iter_mut().take(1).for_each(|pair| pair[0] = point),
        (2, DrawNode::Choice(blocks)) => drop(blocks.pop()),
        (_, DrawNode::Choice(blocks)) => {
            blocks.iter_mut().take(1).for_each(|block| block.0 = point)
        }
        (_, DrawNode::Swap(_, _, new)) => *new = point,
        (_, DrawNode::Mirror(_, symmetry)) => *symmetry = *random.choice(Symmetry::ALL).unwrap(),
        (2, DrawNode::Turn(answers, _)) => drop(answers.pop()),
        (_, DrawNode::Turn(answers, _)) => {
            answers.iter_mut().take(1).for_each(|answer| answer.1 = point.into())
        }
        _ => {}
    }
}

fn assert_comes_back(proof: &DrawProof) {
    let mut file = Vec::new();
    proof.write_gproof(&mut file).unwrap();
    assert!(matches!(Gproof::read(&file[..]), Ok(Gproof::Draw(read)) if read == *proof));
}

#[test]
fn answers_and_certificates_agree_with_trying_everything() {
    let (mut random, mut solver, mut kinds) = (Rng::with_seed(1), Solver::new(), HashSet::new());
    let (mut drawn, mut decided, mut refused, mut harmless) = (0, 0, 0, 0);
    for round in 0..600 {
        let free = random.usize(6..13);
        let Some(position) = nearly_full(&mut random, Rule::ALL[round % 5], free) else { continue };
        let (mover, answer) = (position.to_move(), solver.solve(&position, &with_certificate()));
        let winner = [mover, !mover].map(|side| wins(&position, side, &mut HashMap::new()));
        let wanted = [Outcome::Win, Outcome::Loss, Outcome::None]
            [winner.iter().position(|&wins| wins).unwrap_or(2)];
        assert_eq!(
            (answer.result, answer.certificate.is_some()),
            (wanted, wanted == Outcome::None),
            "{position}"
        );
        decided += usize::from(wanted != Outcome::None);
        let Some(proof) = answer.certificate else { continue };
        assert_eq!(
            proof.verify().and(proof.transformed(Symmetry::ALL[round % 8]).verify()),
            Ok(()),
            "{position}"
        );
        assert_comes_back(&proof);
        kinds.extend(proof.nodes.iter().map(std::mem::discriminant));
        drawn += 1;
        for times in (0..12).filter(|_| free <= 8).map(|attempt| attempt % 3) {
            let mut damaged = (*proof).clone();
            (0..times).for_each(|_| damage(&mut damaged, &mut random));
            let is_valid = damaged.verify().is_ok();
            assert!(!is_valid || holds_against_everything(&damaged), "{damaged:?}");
            *if is_valid { &mut harmless } else { &mut refused } += usize::from(times > 0);
        }
    }
    assert!(
        drawn > 100 && decided > 50 && refused > 100 && harmless > 20 && kinds.len() >= 2,
        "{drawn} {decided} {refused} {harmless} {kinds:?}"
    );
}

#[test]
fn a_small_empty_board_is_drawn_under_every_rule_and_its_certificate_survives_random_attacks() {
    let mut random = Rng::with_seed(2);
    for &rule in Rule::ALL {
        let side = if rule == Rule::Renju { 5 } else { 6 };
        let proof =
            *Solver::new().solve(&empty(rule, side), &with_certificate()).certificate.unwrap();
        assert_comes_back(&proof);
        for times in (0..150).map(|attempt| attempt % 3) {
            let mut damaged = proof.clone();
            (0..times).for_each(|_| damage(&mut damaged, &mut random));
            let is_valid = damaged.verify().is_ok();
            // Each move fills the fullest of a few live windows.
            let attacks = &mut |position: &Position| {
                let live: Vec<_> = position.live_windows(position.to_move()).collect();
                let free = |window: &[Point; 5]| {
                    window
                        .iter()
                        .copied()
                        .filter(|&point| position.is_free(point))
                        .collect::<Vec<_>>()
                };
                let window = (0..6)
                    .filter_map(|_| random.choice(&live).map(free))
                    .min_by_key(Vec::len)
                    .unwrap_or_default();
                random
                    .choice(window)
                    .filter(|&point| position.legal_points().any(|legal| legal == point))
                    .into_iter()
                    .collect()
            };
            assert!(is_valid || times > 0, "{rule}");
            assert!(!is_valid || Player { proof: &damaged, attacks }.holds(), "{damaged:?}");
        }
    }
}

#[test]
fn larger_draws_hold_with_any_threads_and_a_table_that_overflows() {
    let opening = |moves| {
        let mut position = empty(Rule::Freestyle, 8);
        points(moves).into_iter().for_each(|point| position.play(point.into()).unwrap());
        position
    };
    let positions = [
        empty(Rule::Freestyle, 7),
        empty(Rule::Standard, 7),
        opening("d4 e5 g2 d5 f6 e4"),
        opening("c4 d5 f5 f4"),
    ];
    for (position, (threads, megabytes)) in positions.iter().zip([(4, 1), (1, 1), (3, 64), (2, 1)])
    {
        let mut solver = Solver::new().with_threads(threads).with_memory(megabytes);
        let proof = solver.solve(position, &with_certificate()).certificate.unwrap();
        assert_eq!(proof.verify(), Ok(()), "{position}");
        assert!(proof.nodes.len() > 100, "{position}");
    }
}

#[test]
fn the_compact_form_refuses_what_it_cannot_hold() {
    let off_the_board = DrawNode::Join(vec![points("a1 a6").try_into().unwrap()], Vec::new());
    for node in [off_the_board, DrawNode::Join(Vec::new(), vec![0])] {
        let proof = DrawProof::new(empty(Rule::Freestyle, 5), [(Move::Pass, 0); 2], vec![node]);
        assert!(proof.write_gproof(Vec::new()).unwrap_err().to_string().contains("node 0"));
    }
}

#[test]
fn black_may_not_count_on_a_point_that_could_be_a_foul() {
    // White needs c3 and c2, and Black's c3 would make an overline.
    let pair = || vec![DrawNode::Join(vec![points("c2 c3").try_into().unwrap()], Vec::new())];
    let full = |rule| {
        let position = set_up(
            rule,
            6,
            "a3 b3 d3 e3 f3 c1 a1 e1 a2 b2 f2 a5 e5 f5 b6 f6 b4 e4",
            "c4 c5 c6 b1 d1 f1 d2 e2 a4 d4 f4 b5 d5 a6 d6 e6",
            Color::White,
        );
        let mut proof = DrawProof::new(position, [(Move::Pass, 0); 2], pair());
        proof.defences[1].0 = "c3".parse().unwrap();
        proof.verify().map_err(|error| error.fault)
    };
    assert_eq!(full(Rule::Standard), Ok(()));
    assert_eq!(full(Rule::Renju), Err(Fault::MayBeFoul("c3".parse().unwrap())));
}

#[test]
fn no_point_outside_the_possible_fouls_ever_becomes_one() {
    let mut random = Rng::with_seed(3);
    let (mut safe, mut fouls) = (0, 0);
    for _ in 0..3000 {
        let kinds: Vec<(Point, u8)> =
            Size::new(8).unwrap().points().map(|point| (point, random.u8(..12))).collect();
        let of = |wanted: &[u8]| {
            kinds
                .iter()
                .filter(|(_, kind)| wanted.contains(kind))
                .map(|&(point, _)| point)
                .collect::<Vec<_>>()
        };
        let with = |black: &[u8], white: &[u8]| {
            Position::with_stones(
                Rule::Renju,
                Size::new(8).unwrap(),
                &of(black),
                &of(white),
                Some(Color::Black),
            )
        };
        let (Ok(now), Ok(later)) = (with(&[0, 1], &[2]), with(&[0, 1, 3, 4], &[2, 7])) else {
            continue;
        };
        let possible = now.possible_fouls(&of(&[3, 4, 5, 6]));
        for point in of(&[5, 6]) {
            assert!(later.foul(point).is_none() || possible.contains(&point), "{point} in {later}");
            (safe, fouls) = (
                safe + usize::from(!possible.contains(&point)),
                fouls + usize::from(later.foul(point).is_some()),
            );
        }
    }
    assert!(safe > 1000 && fouls > 1000, "{safe} {fouls}");
}

#[test]
fn a_book_knows_a_draw_in_any_image_and_a_review_marks_the_dead_game() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), with_certificate());
    let book = Book::open(folder.path().join("a.book")).unwrap();
    options.book = Some(book.clone());
    let mut game = Game::new(empty(Rule::Freestyle, 6));
    points("c3 a2 d4").into_iter().for_each(|point| game.play(point.into()).unwrap());
    assert_eq!(Solver::new().solve(game.position(), &options).book, Some(InBook::Stored));
    for &symmetry in Symmetry::ALL {
        let image = game.position().transformed(symmetry);
        let answer = Solver::new().solve(&image, &options);
        let proof = answer.certificate.unwrap();
        assert_eq!(
            (answer.book, answer.nodes, proof.verify(), &proof.position),
            (Some(InBook::Found), 0, Ok(()), &image)
        );
    }
    let copy = Book::open(folder.path().join("b.book")).unwrap();
    assert_eq!(book.check(Some(&copy), 1, &Default::default(), |_, _| {}).unwrap(), 1);
    assert_eq!(copy.summary().unwrap().draws, 1);
    assert_eq!(Analyst::new().review(&game, &options).drawn_from, Some(0));
}
