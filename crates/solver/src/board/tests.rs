//! The search board against the plain rules, after random play and undo.

use std::collections::BTreeSet;

use goren_rules::{Color, Point, Position, Rule, Size};
use proptest::{
    collection::vec,
    prelude::any,
    proptest,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::{Board, Cell, CellSet, Three, cells_on};
use crate::support::simd::Simd;

const COLORS: [Color; 2] = [Color::Black, Color::White];

fn plain(rule: Rule, size: Size, stones: &[(Color, Cell)]) -> Option<Position> {
    let [black, white] = COLORS.map(|color| {
        stones
            .iter()
            .filter(|stone| stone.0 == color)
            .map(|stone| point(stone.1))
            .collect::<Vec<_>>()
    });
    Position::with_stones(rule, size, &black, &white, Some(Color::Black)).ok()
}

fn point(cell: Cell) -> Point {
    cell.point().unwrap()
}

fn assert_agrees(board: &mut Board, stones: &[(Color, Cell)], position: &Position) {
    let free = board.free();
    let with =
        |stone| plain(position.rule(), position.size(), &[stones, &[stone]].concat()).unwrap();
    let fives = |position: &Position, color| -> BTreeSet<Cell> {
        free.iter()
            .filter(|&cell| position.is_free(point(cell)) && position.wins(point(cell), color))
            .collect()
    };
    for cell in free.iter() {
        let is_foul = position.foul(point(cell)).is_some();
        assert_eq!(board.is_legal(Color::Black, cell), !is_foul, "{cell:?} in {position:?}");
        if board.has_fouls(Color::Black) {
            assert_eq!(
                board.grid.foul(cell),
                position.foul(point(cell)),
                "{cell:?} in {position:?}"
            );
        }
        assert_eq!(board.fouls().contains(cell), is_foul, "{cell:?} in {position:?}");
        assert!(!is_foul || board.possible_fouls().contains(cell), "{cell:?} in {position:?}");
    }
    for color in COLORS {
        let wanted = fives(position, color);
        assert_eq!(board.fives(color).collect::<BTreeSet<_>>(), wanted, "{position:?}");
        assert_eq!(board.threatens_five(color), !wanted.is_empty());
        let near = board.reach(Color::Black, 0) | board.reach(Color::White, 0);
        if !wanted.is_empty() {
            let stops = |&cell: &Cell| {
                let after = with((!color, cell));
                wanted.iter().all(|&five| five == cell || !after.wins(point(five), color))
            };
            let blocks: BTreeSet<Cell> = free.iter().filter(stops).collect();
            assert_eq!(board.blocks(color).collect::<BTreeSet<_>>(), blocks, "{position:?}");
            continue;
        }
        let mut threes = Vec::new();
        board.threes(color, &mut threes);
        let fours: CellSet = threes.iter().flat_map(|three| three.cells).collect();
        assert_eq!((fours, board.four_cells(color)), (board.reach(color, 3), fours));
        for cell in (free & (board.reach(color, 1) | (free - near))).iter() {
            let made = fives(&with((color, cell)), color);
            let seen: BTreeSet<Cell> =
                cells_on(cell, board.grid.star(color, cell).fives()).collect();
            assert_eq!(seen, made, "{cell:?} in {position:?}");
            assert_eq!(fours.contains(cell), !made.is_empty());
        }
        threes.iter().for_each(|three| assert_foresees_both_fours(board, color, three));
    }
}

/// What is read from the stars, against playing each four and its block.
fn assert_foresees_both_fours(board: &mut Board, color: Color, three: &Three) {
    let pairs = |board: &Board| {
        let mut threes = Vec::new();
        board.threes(color, &mut threes);
        threes.iter().map(|three| three.cells).collect::<BTreeSet<_>>()
    };
    let before = pairs(board);
    for (simd, end) in
        [Simd::detect(), Simd::PORTABLE].into_iter().flat_map(|simd| [(simd, 0), (simd, 1)])
    {
        let both = board.grid.two_fours(simd, color, three);
        let (cell, gap) = (three.cells[end], three.cells[1 - end]);
        let blocks: BTreeSet<Cell> = board.grid.star(color, cell).blocks().collect();
        assert!(both.are_live(three) && (both.may_be_foul(end) || board.is_legal(color, cell)));
        board.play(color, cell);
        assert_eq!(blocks, board.blocks(color).collect());
        assert_eq!(both.is_double(end), board.fives(color).any(|five| five != gap));
        assert!(both.may_block_be_foul(end) || board.is_legal(!color, gap));
        if both.are_plain {
            assert!(blocks == [gap].into() && board.is_legal(!color, gap));
            assert!(!both.prospect(end).makes_open_three());
        }
        if !both.is_double(end) && !board.threatens_five(!color) {
            board.play(!color, gap);
            assert_eq!(both.counters(end) != 0, board.threatens_five(!color));
            let made = both.prospect(end).threes(cell).map(|three| three.cells).collect();
            assert!((&pairs(board) - &before).is_subset(&made));
            assert!(board.is_caro() || made.is_subset(&pairs(board)));
            board.undo();
        }
        board.undo();
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn play_and_undo_agree_with_the_plain_rules(
        rule in select(Rule::ALL),
        side in select(&[5_u8, 6, 9, 15, 16, 17, 20, 26][..]),
        corner in any::<(bool, bool)>(),
        steps in vec((0..9_usize, 0..9_usize, 0..10_u8), 20..90),
    ) {
        let size = Size::new(side).unwrap();
        let mut boards = Simd::paths().map(Board::new);
        boards.iter_mut().for_each(|board| assert!(board.load(&Position::new(rule, size))));
        let mut stones: Vec<(Color, Cell)> = Vec::new();
        for (number, (column, row, die)) in steps.into_iter().enumerate() {
            let side = usize::from(side);
            let place = |at: usize, far: bool| if far { side - 1 - at % side } else { at % side };
            let (cell, color) = (
                Cell::new(place(column, corner.0), place(row, corner.1)),
                COLORS[usize::from(die > 6)],
            );
            if die == 0 && stones.pop().is_some() {
                boards.iter_mut().for_each(Board::undo);
            } else if boards[0].is_free(cell) && boards[0].fives(color).all(|five| five != cell) {
                boards.iter_mut().for_each(|board| board.play(color, cell));
                stones.push((color, cell));
            }
            if number % 10 != 9 {
                continue;
            }
            let position = plain(rule, size, &stones).unwrap();
            let mut fresh = Board::new(Simd::PORTABLE);
            fresh.load(&position);
            for board in &boards {
                assert_eq!(
                    (board.key, board.active, &board.grid),
                    (fresh.key, fresh.active, &fresh.grid)
                );
                assert!(
                    (0..4).all(|stones| board.reach(color, stones) == fresh.reach(color, stones))
                );
            }
            assert_agrees(&mut boards[0], &stones, &position);
        }
    }
}

/// Rules 4 and 5 of the zones, for every single stone on crowded boards.
#[test]
fn no_stone_outside_a_fouls_zone_changes_its_verdict() {
    let (mut random, mut board) = (fastrand::Rng::with_seed(2), Board::new(Simd::detect()));
    let (mut forbidden_by_white, mut lifted_by_black) = (0, 0);
    for _ in 0..400 {
        board.load(&Position::new(Rule::Renju, Size::default()));
        for cell in board.free().iter() {
            match random.u8(..24) {
                0 => board.play(Color::White, cell),
                1..6 => board.play(Color::Black, cell),
                _ => {}
            }
        }
        let free = board.free();
        for cell in free.iter() {
            if !board.grid.has_apparent_double_three(cell) {
                continue;
            }
            let (was_legal, mut zone) = (board.is_legal(Color::Black, cell), CellSet::default());
            if was_legal {
                board.grid.add_extension_stars(cell, &mut zone);
            } else {
                board.grid.add_foul_zone(cell, 1, &mut zone);
            }
            for stone in free.iter().filter(|&stone| stone != cell) {
                board.play(if was_legal { Color::White } else { Color::Black }, stone);
                // A stone that makes the foul a five makes a four, which rule 3 covers.
                let is_five = board.fives(Color::Black).any(|five| five == cell);
                if board.is_legal(Color::Black, cell) != was_legal && !is_five {
                    assert!(zone.contains(stone), "{stone:?} changes {cell:?}");
                    *if was_legal { &mut forbidden_by_white } else { &mut lifted_by_black } += 1;
                }
                board.undo();
            }
        }
    }
    assert!(forbidden_by_white > 100 && lifted_by_black > 100);
}
