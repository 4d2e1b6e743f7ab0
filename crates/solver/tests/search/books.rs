//! What comes out of a book is what went in, and verifies.

use std::fs;

use goren_rules::{Color, CompactProof, Move, Position, Proof, ProofNode, Rule, Symmetry};
use goren_solver::{Answer, Book, BookError, Cancel, InBook, Mode, Options, Outcome, Solver};
use proptest::{prelude::*, sample::select};
use tempfile::TempDir;

use crate::positions::{
    after, assert_borne_out, config, fives, options, played, points, set_up, strewn,
};

fn new_book() -> (TempDir, Book) {
    let folder = tempfile::tempdir().unwrap();
    let book = Book::open(folder.path().join("a.book")).unwrap();
    (folder, book)
}

fn with(book: &Book, mode: Mode, nodes: Option<u64>) -> Options {
    let mut options = options(mode);
    (options.book, options.nodes, options.proof) = (Some(book.clone()), nodes, true);
    options
}

/// With no nodes to search, only the book can answer.
fn recalled(book: &Book, position: &Position, mode: Mode) -> Answer {
    let answer = Solver::new().solve(position, &with(book, mode, Some(0)));
    assert_borne_out(position, &answer);
    assert!(book.failure().is_none(), "{:?}", book.failure());
    answer
}

fn check(book: &Book, into: Option<&Book>) -> Result<u64, BookError> {
    book.check(into, 1, &Cancel::default(), |_, _| {})
}

fn add(book: &Book, proof: &CompactProof) -> Result<InBook, BookError> {
    book.add(proof, 1, &Cancel::default())
}

/// The positions of a random line of `proof`, in which half of the replies are listed ones.
fn random_line(proof: &CompactProof, random: &mut fastrand::Rng) -> Vec<Position> {
    let (mut position, mut strategy, mut line) =
        (proof.position().clone(), proof.root(), Vec::new());
    loop {
        if let Some(point) = strategy.play {
            if fives(&position, proof.winner).next().is_some() {
                return line;
            }
            line.push(position.clone());
            position = after(&position, point);
        }
        line.push(position.clone());
        let legal: Vec<Move> =
            position.legal_points().map(Move::from).chain([Move::Pass]).collect();
        let listed: Vec<Move> = proof
            .replies(strategy.continuation)
            .map(|(reply, _)| reply)
            .filter(|reply| legal.contains(reply))
            .collect();
        let replies = if listed.is_empty() || random.u8(..3) == 0 { legal } else { listed };
        let reply = random.choice(replies).unwrap();
        let Some(answer) = proof.answer(strategy.continuation, reply) else { return line };
        (position, strategy) = (after(&position, reply), answer);
    }
}

fn assert_knows_inside(book: &Book, proof: &CompactProof, lines: usize) {
    let mut random = fastrand::Rng::with_seed(12);
    for position in (0..lines).flat_map(|_| random_line(proof, &mut random)).collect::<Vec<_>>() {
        let position = position.transformed(*random.choice(Symmetry::ALL).unwrap());
        let expected =
            if position.to_move() == proof.winner { Outcome::Win } else { Outcome::Loss };
        assert_eq!(recalled(book, &position, Mode::Full).result, expected, "{position}");
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_position_of_a_proof_comes_back_mirrored_with_a_proof(position in strewn(&[9, 15], 10..30), mode in select(&[Mode::Vcf, Mode::Vct, Mode::Full][..])) {
        let ((_first, own), (_second, other)) = (new_book(), new_book());
        let answer = Solver::new().solve(&position, &with(&own, mode, Some(30_000)));
        let Some(proof) = answer.proof else {
            prop_assert_eq!(own.summary().unwrap().positions, 0);
            return Ok(());
        };
        prop_assert_eq!(answer.book, Some(InBook::Stored));
        prop_assert_eq!(add(&other, &proof).unwrap(), InBook::Stored);
        prop_assert_eq!(add(&other, &proof).unwrap(), InBook::Found);
        for book in [&own, &other] {
            assert_knows_inside(book, &proof, 2);
            check(book, None).unwrap();
            // A narrower mode gets only what it allows.
            let by_fours = recalled(book, &position, Mode::Vcf).result;
            prop_assert!(by_fours != Outcome::Win || Solver::new().solve(&position, &options(Mode::Vcf)).result == Outcome::Win);
        }
        prop_assert_eq!(recalled(&own, &position, mode).result, answer.result);
    }
}

#[test]
fn a_deep_proof_is_known_inside_and_goes_whole_into_another_book() {
    let ((_first, book), (_second, other)) = (new_book(), new_book());
    let position = played(Rule::Freestyle, "h8 a1 i9 j10");
    let proof = Solver::new().solve(&position, &with(&book, Mode::Full, None)).proof.unwrap();
    assert!(check(&book, Some(&other)).unwrap() > 0);
    for book in [&book, &other] {
        assert_knows_inside(book, &proof, 4);
        assert_eq!(recalled(book, &position, Mode::Vct).result, Outcome::Unknown);
        assert_eq!(
            recalled(book, &played(Rule::Standard, "h8 a1 i9 j10"), Mode::Full).result,
            Outcome::Unknown
        );
    }
}

#[test]
fn a_search_reads_the_book_below_its_root_and_goes_on_from_a_stopped_one() {
    let position = played(Rule::Freestyle, "h8 h9 i9 g7");
    let plain = Solver::new().solve(&position, &options(Mode::Full)).nodes;
    let (_folder, book) = new_book();
    let stopped = Solver::new().solve(&position, &with(&book, Mode::Full, Some(plain * 9 / 10)));
    assert_eq!((stopped.result, stopped.book), (Outcome::Unknown, None));
    assert!(book.summary().unwrap().positions > 0);
    let answer = Solver::new().with_memory(4).solve(&position, &with(&book, Mode::Full, None));
    assert_borne_out(&position, &answer);
    assert_eq!(answer.book, Some(InBook::Stored));
    check(&book, None).unwrap();
}

#[test]
fn a_proof_with_a_cycle_is_taken_in_and_a_false_one_is_not() {
    // White can put the open four off with a four at either end of a row, and comes back to the same node.
    let position = set_up(Rule::Freestyle, 15, "g8 h8 i8 g10 h10 i10 a1", "b1 c1 d1", Color::White);
    let [e1, f1, f8, f10] = points("e1 f1 f8 f10")[..] else { unreachable!() };
    let mut replies = vec![(e1.into(), 3), (f1.into(), 4)];
    replies.extend(points("e8 f8 j8 k8").into_iter().map(|reply| (reply.into(), 2)));
    let waiting = |play: Option<Move>| ProofNode::new(play, replies.clone(), Some(1));
    let open_four = |play: goren_rules::Point| ProofNode::new(Some(play.into()), Vec::new(), None);
    let mut nodes = vec![
        waiting(None),
        open_four(f8),
        open_four(f10),
        waiting(Some(f1.into())),
        waiting(Some(e1.into())),
    ];
    let (_folder, book) = new_book();
    let proof = Proof::new(Color::Black, position.clone(), nodes.clone()).fold().unwrap();
    assert_eq!(add(&book, &proof).unwrap(), InBook::Stored);
    assert_eq!(recalled(&book, &position, Mode::Full).plies, Some(proof.verify().unwrap()));
    assert_knows_inside(&book, &proof, 20);

    nodes[2] = open_four(f8);
    let (_folder, book) = new_book();
    let false_one = Proof::new(Color::Black, position, nodes).fold().unwrap();
    assert!(matches!(add(&book, &false_one), Err(BookError::Unsound(..))));
    assert_eq!(book.summary().unwrap().positions, 0);
}

const FIXTURE: &[u8] = include_bytes!("../fixtures/book-1.book");

fn fixture_positions() -> [Position; 2] {
    [played(Rule::Renju, "h8 a1 i8 o1 i9 a15"), played(Rule::Caro, "h8 a1 i8 o1 i9 a15 j10")]
}

#[test]
fn a_book_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.book"), FIXTURE).unwrap();
    let book = Book::open(folder.path().join("old.book")).unwrap();
    check(&book, None).unwrap();
    assert_eq!(
        fixture_positions().map(|position| recalled(&book, &position, Mode::Full).result),
        [Outcome::Win, Outcome::Loss]
    );
}

#[test]
fn damage_anywhere_gives_a_failure_or_a_right_answer() {
    let (folder, mut random, mut failures) =
        (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(3), 0);
    let used: Vec<usize> = (0..FIXTURE.len()).filter(|&at| FIXTURE[at] != 0).collect();
    for number in 0..300 {
        let (path, mut bytes) = (folder.path().join(format!("{number}.book")), FIXTURE.to_vec());
        bytes[*random.choice(&used).unwrap()] ^= 1 << random.u8(..8);
        fs::write(&path, &bytes).unwrap();
        let Ok(book) = Book::open(&path) else {
            assert_eq!(fs::read(&path).unwrap(), bytes);
            continue;
        };
        let answers = fixture_positions().map(|position| {
            let answer = Solver::new().solve(&position, &with(&book, Mode::Full, Some(0)));
            assert_borne_out(&position, &answer);
            answer.result
        });
        let is_sound = check(&book, None).is_ok();
        assert!(!is_sound || answers == [Outcome::Win, Outcome::Loss], "{number}");
        failures += usize::from(!is_sound);
    }
    assert!(failures > 200, "{failures}");
}
