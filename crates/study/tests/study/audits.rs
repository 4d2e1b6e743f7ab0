//! Libraries made from the solver's own proofs, as they are and with holes planted in them.

use std::{
    iter::successors,
    sync::atomic::{AtomicI64, Ordering::Relaxed},
};

use goren_records::{Format, NodeId, ReadOptions, Reader, Record, Tree};
use goren_rules::{Color, Game, Move, Position, Rule, Size, Symmetry};
use goren_solver::{Analyst, Book, Cancel, Finding, FindingKind, Options, Outcome, Solver};
use goren_study::{AuditReport, LibraryRecord, game_proof_tree};
use serde_json::{Value, json};

use crate::host::Host;

/// Black wins each by threats, and White has a closed three or a two to play with.
const GAMES: [&str; 3] =
    ["h8 b2 i8 c2 i9 d2 a2 n14", "h8 h9 i9 g7 j8 b13 i7 c13", "g8 h9 h8 i8 g7 o1 f6 e5"];

fn limit(nodes: u64) -> Options {
    let mut options = Options::default();
    (options.time, options.nodes, options.proof) = (None, Some(nodes), true);
    options
}

struct Made {
    game: Game,
    record: Record,
}

/// The proof of Black's win after `moves`, if so many `nodes` find one. A very large one is cut short.
fn library(rule: Rule, moves: &str, nodes: u64) -> Option<Made> {
    let mut game = Game::new(Position::new(rule, Size::default()));
    moves.split(' ').for_each(|next| game.try_play(next.parse().unwrap()).unwrap());
    let answer = Solver::new().solve(game.position(), &limit(nodes));
    let proof = answer.proof.filter(|_| answer.result == Outcome::Win)?;
    let (record, _) = game_proof_tree(&game, &proof, None);
    Some(Made { game, record })
}

fn libraries() -> Vec<Made> {
    let made: Vec<Made> = (Rule::ALL.iter().flat_map(|&rule| GAMES.map(|moves| (rule, moves))))
        .filter_map(|(rule, moves)| library(rule, moves, 20_000))
        .filter(|made| made.record.tree.node_count() < 3000)
        .collect();
    assert!(
        Rule::ALL.iter().all(|&rule| made.iter().any(|made| made.game.position().rule() == rule))
    );
    made
}

fn audit(record: &Record, start: &Game, options: &Options) -> AuditReport {
    let library = LibraryRecord::new(record.clone()).unwrap();
    let start = library.start(Some(start.moves())).unwrap();
    let report =
        library.audit(&Analyst::new().with_threads(2), start, Color::Black, options, &mut |_| {});
    assert_eq!(
        report.audit.proof().map(|proof| proof.verify().is_ok()),
        report.audit.sound.filter(|&sound| sound)
    );
    for repair in &report.audit.repairs {
        report.audit.proof_of(repair).unwrap().verify().unwrap();
    }
    report
}

fn line(tree: &Tree, node: NodeId) -> Vec<Move> {
    let mut line: Vec<_> = successors(Some(node), |&node| tree.parent(node))
        .filter_map(|node| Some(tree.played(node)?.1))
        .collect();
    line.reverse();
    line
}

/// A copy without the positions that `cut` has, however they are reached, and all below them.
fn without(record: &Record, cut: NodeId) -> Record {
    let position = |node| record.game_to(node).unwrap().position().clone();
    let (mut copy, mut places, gone) = (record.clone(), vec![Some(Tree::ROOT)], position(cut));
    copy.tree = Tree::new();
    for node in record.tree.nodes().skip(1) {
        let (color, next) = record.tree.played(node).unwrap();
        let before =
            places[record.tree.parent(node).unwrap().index()].filter(|_| position(node) != gone);
        places.push(before.map(|before| copy.tree.add(before, color, next)));
    }
    copy
}

/// Whether every line to the position of `node` comes from the same position.
fn has_one_parent(record: &Record, node: NodeId) -> bool {
    let position = |node| record.game_to(node).unwrap().position().clone();
    let before = |node| position(record.tree.parent(node).unwrap());
    let (own, own_before) = (position(node), before(node));
    let mut twins = record.tree.nodes().filter(|&other| position(other) == own);
    twins.all(|twin| before(twin) == own_before)
}

fn graft(record: &mut Record, moves: &[Move]) {
    let colors = [Color::Black, Color::White].into_iter().cycle();
    moves
        .iter()
        .zip(colors)
        .fold(Tree::ROOT, |at, (&next, color)| record.tree.child(at, color, next));
}

#[track_caller]
fn found<'a>(report: &'a AuditReport, kind: FindingKind, moves: &[Move]) -> &'a Finding {
    let end = |moves: &[Move]| {
        let mut game = Game::new(report.start.start().clone());
        moves.iter().for_each(|&next| game.play(next).unwrap());
        game.position().clone()
    };
    let is_it = |finding: &&Finding| {
        finding.kind == kind
            && finding.line.len() == moves.len()
            && end(&finding.line) == end(moves)
    };
    report
        .audit
        .findings
        .iter()
        .find(is_it)
        .unwrap_or_else(|| panic!("no {kind} at {moves:?} in {:?}", report.audit))
}

/// Black's moves from the start on, at random, other than fives and those behind a pass.
fn attacks(made: &Made, random: &mut fastrand::Rng) -> Vec<NodeId> {
    let tree = &made.record.tree;
    let is_attack = |&node: &NodeId| {
        let moves = line(tree, node);
        moves.len() > made.game.moves().len()
            && moves.len() % 2 == 1
            && !moves.contains(&Move::Pass)
            && tree.children(node).next().is_some()
    };
    let mut nodes: Vec<_> = tree.nodes().filter(is_attack).collect();
    random.shuffle(&mut nodes);
    nodes
}

#[test]
fn an_untouched_library_has_no_finding_in_either_format() {
    for Made { game, record } in libraries() {
        for format in [Format::Lib, Format::Sgf] {
            let (bytes, mut options) =
                (record.write(format).unwrap().bytes, ReadOptions::default());
            options.rule = record.rule;
            let read = Reader::new(&bytes[..], &options).unwrap().next().unwrap().unwrap();
            assert_eq!(
                LibraryRecord::new(read.clone()).unwrap().library().favourite(),
                Color::Black
            );
            let report = audit(&read, &game, &limit(1_000_000));
            assert_eq!((report.audit.sound, &report.audit.findings[..]), (Some(true), &[][..]));
        }
    }
}

#[test]
fn planted_losing_and_illegal_moves_are_found_and_mended() {
    let (mut random, mut planted) = (fastrand::Rng::with_seed(1), 0);
    for made in libraries() {
        let (tree, corner) = (&made.record.tree, "o8".parse::<Move>().unwrap());
        let loses = |&node: &NodeId| {
            let mut game = made.record.game_to(tree.parent(node).unwrap()).unwrap();
            game.try_play(corner).is_ok()
                && Solver::new().solve(game.position(), &limit(500)).result == Outcome::Win
        };
        for node in attacks(&made, &mut random).into_iter().filter(loses).take(2) {
            let before = line(tree, tree.parent(node).unwrap());
            let [bad, taken] = [corner, before[random.usize(..before.len())]]
                .map(|last| [&before[..], &[last]].concat());
            for is_hole in [false, true] {
                let mut record =
                    if is_hole { without(&made.record, node) } else { made.record.clone() };
                graft(&mut record, &bad);
                graft(&mut record, &taken);
                let report = audit(&record, &made.game, &limit(1_000_000));
                let finding = found(&report, FindingKind::Losing, &bad);
                assert_eq!(
                    (finding.hole, finding.remains, finding.better.is_some()),
                    (is_hole, false, true)
                );
                assert!(!found(&report, FindingKind::Illegal, &taken).hole);
                assert_eq!((report.audit.sound, report.audit.findings.len()), (Some(true), 2));

                let mended = audit(&report.annotated(), &made.game, &limit(1_000_000));
                assert!(
                    mended.audit.findings.iter().all(|finding| !finding.hole),
                    "{:?}",
                    mended.audit
                );
                assert_eq!(mended.annotated().tree, report.annotated().tree);
            }
            planted += 1;
        }
    }
    assert!(planted >= 10, "{planted}");
}

#[test]
fn planted_open_lines_and_missing_defences_are_found_or_filled() {
    // So few nodes prove a short win by fours, and little else.
    const NODES: u64 = 40;
    let (mut random, mut planted) = (fastrand::Rng::with_seed(2), 0);
    for made in libraries() {
        let tree = &made.record.tree;
        let is_hard = |&node: &NodeId| {
            let defence = tree.parent(node).unwrap();
            let mut by_fours = limit(100_000);
            by_fours.mode = goren_solver::Mode::Vcf;
            let game = made.record.game_to(defence).unwrap();
            let is_choice = game.moves().len() > made.game.moves().len()
                && tree.children(tree.parent(defence).unwrap()).count() > 2;
            is_choice && Solver::new().solve(game.position(), &by_fours).result == Outcome::None
        };
        let attacks = attacks(&made, &mut random).into_iter().filter(is_hard);
        // Cutting a position that two others lead to would plant two holes.
        for node in attacks.filter(|&node| has_one_parent(&made.record, node)).take(4) {
            let defence = tree.parent(node).unwrap();
            for (cut, kind) in [(node, FindingKind::Open), (defence, FindingKind::Missing)] {
                let record = without(&made.record, cut);
                let report = audit(&record, &made.game, &limit(NODES));
                if report.audit.sound.is_none() {
                    assert!(found(&report, kind, &line(tree, defence)).remains);
                    planted += 1;
                }
                let report = audit(&record, &made.game, &limit(1_000_000));
                assert_eq!((report.audit.sound, report.audit.findings.len()), (Some(true), 0));
                assert!(kind == FindingKind::Open || report.audit.filled > 0);
            }
        }
    }
    assert!(planted >= 10, "{planted}");
}

#[test]
fn a_mirrored_copy_adds_no_position_and_a_false_claim_is_refuted() {
    let Made { game, record } = libraries().swap_remove(0);
    let mut doubled = record.clone();
    for node in record.tree.nodes() {
        let mirror = |next: &Move| next.transformed(Symmetry::Rotate90, record.size).unwrap();
        graft(&mut doubled, &line(&record.tree, node).iter().map(mirror).collect::<Vec<_>>());
    }
    let [one, two] = [&record, &doubled].map(|record| audit(record, &game, &limit(100_000)).audit);
    assert_eq!((one.positions, one.leaves, one.sound), (two.positions, two.leaves, two.sound));

    let report = LibraryRecord::new(record).unwrap().audit(
        &Analyst::new(),
        game,
        Color::White,
        &limit(100_000),
        &mut |_| {},
    );
    assert_eq!(report.audit.sound, Some(false));
    assert!(report.audit.proof().is_none() && report.headline().starts_with("Refuted"));
}

#[test]
fn with_a_book_a_second_audit_searches_nothing_and_says_the_same() {
    let folder = tempfile::tempdir().unwrap();
    audit_each_twice(Book::open(folder.path().join("a.book")).unwrap());
    audit_each_twice(Book::in_memory());
}

fn audit_each_twice(book: Book) {
    let mut options = limit(1_000_000);
    options.book = Some(book);
    let mut searched = 0;
    for Made { game, record } in libraries() {
        let mut short = Record::from_game(&game);
        for moves in record.tree.nodes().map(|node| line(&record.tree, node)) {
            graft(&mut short, &moves[..moves.len().min(game.moves().len() + 3)]);
        }
        let [first, second] = [(); 2].map(|()| audit(&short, &game, &options).audit);
        searched += first.nodes;
        assert_eq!(
            (second.sound, second.plies, &second.findings, second.nodes),
            (Some(true), first.plies, &first.findings, 0)
        );
    }
    assert!(searched > 0);
}

#[test]
fn the_page_goes_on_with_an_audit_that_was_stopped() {
    static LOOKS_LEFT: AtomicI64 = AtomicI64::new(0);
    // Its defences take so long to refute that some are worth keeping.
    let Made { game, record } = library(Rule::Freestyle, "h8 i9 i7 g9 j7 k7", 2_000_000).unwrap();
    let mut short = Record::from_game(&game);
    for moves in record.tree.nodes().map(|node| line(&record.tree, node)) {
        graft(&mut short, &moves[..moves.len().min(game.moves().len() + 2)]);
    }
    let page = Host::new();
    let mut tree =
        page.json("record", String::from_utf8(short.write(Format::Sgf).unwrap().bytes).unwrap());
    (tree["winner"], tree["time"]) = (json!("black"), json!(0));
    let audit_with = |looks: i64| -> Value {
        LOOKS_LEFT.store(looks, Relaxed);
        let cancel = Cancel::polling(|| LOOKS_LEFT.fetch_sub(1, Relaxed) <= 0);
        serde_json::from_slice(&page.bytes_until(cancel, "audit", &tree).unwrap()).unwrap()
    };

    let whole = audit_with(i64::MAX);
    let looks = i64::MAX - LOOKS_LEFT.load(Relaxed);
    assert_eq!(audit_with(looks * 3 / 4)["sound"], Value::Null);
    let rest = audit_with(i64::MAX);
    assert_eq!((&rest["sound"], &whole["sound"]), (&json!(true), &json!(true)));
    assert!(rest["nodes"].as_u64() < whole["nodes"].as_u64(), "{rest}\n{whole}");
}

#[test]
fn a_missing_defence_stays_a_finding_once_the_book_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = limit(u64::MAX);
    options.book = Some(Book::open(folder.path().join("a.book")).unwrap());
    let mut game = Game::new(Position::new(Rule::Freestyle, Size::default()));
    "h8 a1 i9 a2 j10".split(' ').for_each(|next| game.play(next.parse().unwrap()).unwrap());
    let [listed, lacking] =
        ["g7", "k11"].map(|reply| [game.moves(), &[reply.parse().unwrap()]].concat());
    let mut record = Record::from_game(&game);
    graft(&mut record, &listed);
    // The book has the lacking defence as a position of its own, as it would after a long search.
    let mut after = game.clone();
    after.play(lacking[5]).unwrap();
    assert_eq!(Solver::new().solve(after.position(), &options).result, Outcome::Win);
    for _ in 0..2 {
        let report = audit(&record, &game, &options);
        assert!(found(&report, FindingKind::Missing, &lacking).better.is_some());
    }
}

#[test]
fn hints_prove_sooner_and_false_ones_decide_nothing() {
    // Its win is hard to find and small. Hints gain little on a proof that the record cuts far short.
    let moves = "k5 k9 h9 h6 f9 g5 g10 f7 k8 i8 i11 g9 e10 i9 k11 f11";
    let mut game = Game::new(Position::new(Rule::Freestyle, Size::default()));
    moves.split(' ').for_each(|next| game.play(next.parse().unwrap()).unwrap());
    let mut options = limit(u64::MAX);
    let plain = Solver::new().solve(game.position(), &options);
    let (record, _) = game_proof_tree(&game, &plain.proof.unwrap(), None);
    options.hints = Some(LibraryRecord::new(record).unwrap().library().clone());
    let hinted = Solver::new().solve(&game.position().transformed(Symmetry::FlipUpDown), &options);
    assert_eq!(hinted.proof.unwrap().verify().ok(), hinted.plies);
    assert!(hinted.nodes < plain.nodes, "{} against {}", hinted.nodes, plain.nodes);

    for wrong in [format!("{moves} a1"), format!("{moves} a1 a2")] {
        let mut record = Record::from_game(&game);
        graft(&mut record, &wrong.split(' ').map(|next| next.parse().unwrap()).collect::<Vec<_>>());
        options.hints = Some(LibraryRecord::new(record).unwrap().library().clone());
        let answer = Solver::new().solve(game.position(), &options);
        assert_eq!(answer.result, Outcome::Win);
        answer.proof.unwrap().verify().unwrap();
    }
}
