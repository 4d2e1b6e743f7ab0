//! Times a book: look-ups in a small one and a large one, and searches with and without one.
//!
//!     cargo bench --bench book

use std::time::{Duration, Instant};

use goren_rules::{Color, Point, Position, Rule, Size};
use goren_solver::{Book, InBook, Options, Outcome, Solver};

const SIZES: [usize; 2] = [100_000, 1_000_000];
const LOOK_UPS: usize = 20_000;
const ROUNDS: usize = 5;
const SEARCHES: [&str; 3] = ["h8 h9 i9 g7", "h8 h10", "h8 a1"];

/// Stones strewn around the centre, as in a game, in which the side to move wins within a few plies.
fn won(seed: u64) -> Position {
    let mut random = fastrand::Rng::with_seed(seed);
    let (column, row) = (random.u8(4..8), random.u8(4..11));
    let mut stones =
        [(0..4).filter_map(|step| Point::new(column + step, row)).collect(), Vec::new()];
    while stones[1].len() < 10 {
        let mut near = || random.u8(0..5) + random.u8(0..5) + 3;
        let point = Point::new(near(), near()).unwrap();
        if point.row() != row && !stones.iter().any(|side: &Vec<Point>| side.contains(&point)) {
            let side = usize::from(stones[1].len() < stones[0].len());
            stones[side].push(point);
        }
    }
    let position = Position::with_stones(
        Rule::Freestyle,
        Size::default(),
        &stones[0],
        &stones[1],
        Some(Color::Black),
    );
    position
        .ok()
        .filter(|position| position.standing_row().is_none())
        .unwrap_or_else(|| won(seed + (1 << 40)))
}

fn options(book: Option<&Book>, nodes: Option<u64>) -> Options {
    let mut options = Options::default();
    (options.book, options.nodes, options.time) = (book.cloned(), nodes, None);
    options
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// The median time of each, when they take turns.
fn side_by_side(mut work: impl FnMut(usize, usize) -> Duration) -> [Duration; 2] {
    let rounds: Vec<_> = (0..ROUNDS).map(|round| [work(0, round), work(1, round)]).collect();
    [0, 1].map(|side| {
        let mut times: Vec<_> = rounds.iter().map(|pair| pair[side]).collect();
        times.sort_unstable();
        times[ROUNDS / 2]
    })
}

fn main() {
    let (folder, mut solver) = (tempfile::tempdir().unwrap(), Solver::new());
    let paths = SIZES.map(|size| folder.path().join(format!("{size}.book")));
    let books = paths.clone().map(|path| Book::open(path).unwrap());
    for (book, size) in books.iter().zip(SIZES) {
        let options = options(Some(book), None);
        let time = timed(|| {
            (0..size)
                .for_each(|seed| assert!(solver.solve(&won(seed as u64), &options).book.is_some()))
        });
        book.flush();
        println!("{size} positions are stored in {time:.1?}");
    }

    for (name, count, is_there) in
        [("is there", LOOK_UPS, true), ("is not, sought inside every proof", LOOK_UPS / 20, false)]
    {
        let [small, large] = side_by_side(|side, round| {
            let mut random = fastrand::Rng::with_seed(round as u64);
            let first = if is_there { 0 } else { SIZES[1] };
            let positions: Vec<_> =
                (0..count).map(|_| won((first + random.usize(..SIZES[side])) as u64)).collect();
            // With no nodes, only the book can answer.
            let options = options(Some(&books[side]), Some(0));
            let is_found =
                |position: &&Position| solver.solve(position, &options).book == Some(InBook::Found);
            timed(|| {
                // A few of the others are in the book by chance.
                let found = positions.iter().filter(is_found).count();
                assert!(if is_there { found == count } else { found < count / 10 }, "{found}");
            })
        });
        let [one, other] = [small, large].map(|time| time / count as u32);
        println!(
            "a position that {name}: {one:.1?} and {other:.1?}, {:.2} times as long",
            large.div_duration_f64(small)
        );
    }

    let [plain, with_book] = side_by_side(|side, _| {
        let copy = folder.path().join("copy.book");
        std::fs::copy(&paths[1], &copy).unwrap();
        std::fs::File::open(&copy).unwrap().sync_all().unwrap();
        let book = (side == 1).then(|| Book::open(&copy).unwrap());
        let options = options(book.as_ref(), None);
        timed(|| {
            SEARCHES.iter().for_each(|moves| {
                assert_eq!(
                    solver.solve(&moves.parse::<Position>().unwrap(), &options).result,
                    Outcome::Win
                )
            })
        })
    });
    println!(
        "three deep wins: {plain:.2?}, and {with_book:.2?} while reading the large book and storing them, {:.3} times as long",
        with_book.div_duration_f64(plain)
    );
}
