//! The searches on the grid, against playing every four in every order on the whole board.

use std::collections::HashMap;

use goren_rules::{Color, Position, Rule, Size};

use super::{Fours, VcfOrThreats};
use crate::{
    board::{Board, Cell, Key},
    options::{Mode, Options},
    search::{
        Search, ThreadData,
        dead_ends::ANY_LENGTH,
        limits::{NodeCounter, SearchLimits},
    },
    strategy::Store,
    support::simd::Simd,
};

/// The plies of the shortest VCF, by position.
#[derive(Default)]
struct Plain(HashMap<Key, Option<u32>>);

impl Plain {
    /// A maze of fours would take too long. Nothing is asserted of it.
    fn has_given_up(&self) -> bool {
        self.0.len() > 400
    }

    fn shortest(&mut self, board: &mut Board, attacker: Color) -> Option<u32> {
        if board.threatens_five(attacker) {
            return Some(1);
        }
        if let Some(&known) = self.0.get(&board.key()) {
            return known;
        }
        if self.has_given_up() {
            return None;
        }
        let fours = board.reach(attacker, 3);
        let shortest = fours.iter().filter_map(|four| self.with_four(board, attacker, four)).min();
        self.0.insert(board.key(), shortest);
        shortest
    }

    fn with_four(&mut self, board: &mut Board, attacker: Color, four: Cell) -> Option<u32> {
        if !board.is_legal(attacker, four) {
            return None;
        }
        board.play(attacker, four);
        let mut rest = (!board.threatens_five(!attacker)).then_some(1);
        for block in board.blocks(attacker) {
            if rest.is_some() && board.is_legal(!attacker, block) {
                board.play(!attacker, block);
                rest = self.shortest(board, attacker).and_then(|plies| rest.max(Some(plies)));
                board.undo();
            }
        }
        board.undo();
        rest.map(|plies| plies + 2)
    }
}

/// Calls `check` on positions at the edge of a win, with the plies of their shortest VCF. Some leave the
/// defender a five.
fn each_position(boards: usize, mut check: impl FnMut(&mut Search<'_>, Option<u32>)) {
    let mut random = fastrand::Rng::with_seed(5);
    let options = Options::of_nodes(u64::MAX);
    let limits = SearchLimits::unwatched(&options);
    let mut threads = Simd::paths().map(ThreadData::new);
    let rules = Rule::ALL.iter().chain(&[Rule::Renju; 4]).cycle();
    for &rule in rules.take(boards) {
        let side = random.u8(7..12);
        let attacker = [Color::Black, Color::White][random.usize(..2)];
        let thread = &mut threads[random.usize(..3)];
        thread.dead_ends.reset(1 << 20);
        thread.board.load(&Position::new(rule, Size::new(side).unwrap()));
        let mut store = Store::new();
        store.set_room(1 << 16);
        let counter = NodeCounter::new(&limits);
        let mut search = Search { thread, store: &store, counter, attacker, mode: Mode::Vcf };
        for _ in 0..random.usize(20..90) {
            let board = &mut search.thread.board;
            let cell = Cell::new(random.u8(..side).into(), random.u8(..side).into());
            let color = [Color::Black, Color::White][random.usize(..2)];
            if !board.is_free(cell) {
                continue;
            }
            board.play(color, cell);
            let grid = board.grid.clone();
            let mut plain = Plain::default();
            let shortest = plain.shortest(board, attacker);
            let is_kept =
                shortest.is_none() && plain.0.len() < 40 && !board.threatens_five(!attacker);
            if !plain.has_given_up() {
                check(&mut search, shortest);
            }
            assert_eq!(search.thread.board.grid, grid);
            if !is_kept {
                search.thread.board.undo();
            }
        }
    }
}

#[test]
fn a_vcf_is_found_within_just_the_plies_that_it_needs() {
    let (mut long_wins, mut thinned) = (0, 0);
    each_position(1_500, |search, shortest| {
        let stones = Vec::from_iter(search.thread.board.played());
        let Some(shortest) = shortest else {
            for fours in [Fours::Quick, Fours::Useful, Fours::Every] {
                assert_eq!(search.vcf(fours, ANY_LENGTH), Ok(None), "{stones:?}");
            }
            return;
        };
        assert!(search.may_have_vcf(), "{stones:?}");
        assert_eq!(search.vcf(Fours::Every, shortest - 1), Ok(None), "{stones:?}");
        let quickest = search.vcf(Fours::Every, shortest).unwrap();
        assert_eq!(quickest.map(|vcf| search.store.length(vcf)), Some(shortest), "{stones:?}");
        assert_eq!(search.five_or_unstoppable(3).unwrap().is_some(), shortest <= 3, "{stones:?}");
        let any = search.any_vcf(ANY_LENGTH).unwrap().expect("there is one");
        if let Some(shorter) = search.without_needless_fours(any).unwrap() {
            assert!(search.store.length(shorter) >= shortest, "{stones:?}");
            thinned += 1;
        }
        long_wins += usize::from(shortest > 7);
    });
    assert!(long_wins > 100 && thinned > 10, "{long_wins}, {thinned}");
}

/// The plies of a win by the useful fours, in renju. A quick VCF, which tries no barren four, has none.
fn useful_win(attacker: Color, black: &str, white: &str) -> Option<u32> {
    let [black, white] = [black, white]
        .map(|points| points.split(' ').map(|point| point.parse().unwrap()).collect::<Vec<_>>());
    let position =
        Position::with_stones(Rule::Renju, Size::default(), &black, &white, Some(attacker));
    let options = Options::of_nodes(u64::MAX);
    let limits = SearchLimits::unwatched(&options);
    let thread = &mut ThreadData::new(Simd::detect());
    thread.dead_ends.reset(1 << 20);
    thread.board.load(&position.unwrap());
    let store = &Store::new();
    let counter = NodeCounter::new(&limits);
    let mut search = Search { thread, store, counter, attacker, mode: Mode::Vcf };
    assert_eq!(search.quick_vcf(), Ok(None));
    search.vcf(Fours::Useful, ANY_LENGTH).unwrap().map(|vcf| store.length(vcf))
}

#[test]
fn three_barren_fours_in_an_empty_row_are_useful() {
    // On f10, g10 and h10.
    let black = "e9 d8 c7 g9 g8 g7 h11 h12 h13";
    assert_eq!(useful_win(Color::Black, black, "g11 g5 a5 h9 h15"), Some(9));
}

#[test]
fn a_barren_four_that_spoils_a_counter_four_is_useful() {
    // The block of g7 makes a straight four, unless h6 or h11 has come first.
    let black = "d7 e7 f7 g8 g9 j11 k11 l11 j4 k3 l2";
    assert_eq!(useful_win(Color::Black, black, "c7 h8 h9 h10 m11 m1"), Some(9));
}

#[test]
fn a_barren_four_whose_block_makes_a_foul_is_useful() {
    // After i6 and i5, Black may not block f3.
    assert_eq!(useful_win(Color::White, "b3 g4 g5 h4 i10", "c3 d3 e3 i7 i8 i9"), Some(5));
}

#[test]
fn every_threat_is_listed() {
    let mut far_threats = 0;
    each_position(600, |search, shortest| {
        let attacker = search.attacker;
        let board = &search.thread.board;
        if shortest.is_some() || board.is_caro() || board.free_count() % 3 > 0 {
            return;
        }
        let Ok(VcfOrThreats::Threats(threats)) = search.vcf_or_threats(Fours::Every) else {
            panic!("there is no VCF");
        };
        let board = &mut search.thread.board;
        for cell in (board.free() - board.reach(attacker, 2)).iter() {
            board.play(attacker, cell);
            if Plain::default().shortest(board, attacker).is_some() {
                assert!(threats.contains(cell), "{:?}", Vec::from_iter(board.played()));
                far_threats += 1;
            }
            board.undo();
        }
    });
    assert!(far_threats > 100, "{far_threats}");
}
