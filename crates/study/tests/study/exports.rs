//! A book as trees for players' tools.

use goren_records::{Annotation, Format};
use goren_rules::{Color, Position};
use goren_solver::{Book, BookError, Cancel, Options, Solver};
use goren_study::BookExport;

fn book_of(positions: &[&str]) -> Book {
    let book = Book::in_memory();
    let mut options = Options::default();
    options.book = Some(book.clone());
    for position in positions {
        Solver::new().solve(&position.parse::<Position>().unwrap(), &options);
    }
    book
}

#[test]
fn a_cut_export_counts_what_it_lacks_and_answers_each_defence() {
    let book = book_of(&["h8 a1 i8 o1 i9 a15", "h8 c3 i8 n2 i9 b14"]);
    let mut export = BookExport::new(Format::Sgf);
    let (_, whole) = export.records(&book, &Cancel::default()).unwrap();
    assert_eq!((whole.proofs, whole.cut()), (2, None));

    export.most_nodes = 10;
    let (records, cut) = export.records(&book, &Cancel::default()).unwrap();
    assert_eq!((cut.proofs, cut.cut_positions), (1, 1));
    let tree = &records[0].tree;
    let is_cut =
        |note: &&Annotation| matches!(note, Annotation::Comment(it) if it.contains("left out"));
    let marked = tree.nodes().flat_map(|node| tree.notes(node)).filter(is_cut).count();
    assert!(marked > 0 && marked as u64 == cut.cut_lines);
    let mut ends = tree.nodes().filter(|&node| tree.children(node).next().is_none());
    assert!(ends.all(|node| tree.played(node).unwrap().0 == Color::Black));
}

#[test]
fn a_start_inside_a_proof_has_the_rest_of_it() {
    let book = book_of(&["h8 a1 i8 o1 i9 a15"]);
    let mut export = BookExport::new(Format::Sgf);
    let (whole, _) = export.records(&book, &Cancel::default()).unwrap();
    let main_line = whole[0].game().unwrap();
    export.start = main_line.moves()[..8].to_vec();
    let (part, report) = export.records(&book, &Cancel::default()).unwrap();
    assert_eq!((part[0].game().unwrap(), report.proofs), (main_line, 1));
    assert!(part[0].tree.node_count() < whole[0].tree.node_count());
}

#[test]
fn a_stop_gives_no_records() {
    let book = book_of(&["h8 a1 i8 o1 i9 a15"]);
    let stopped = BookExport::new(Format::Db).records(&book, &Cancel::polling(|| true));
    assert!(matches!(stopped, Err(BookError::Cancelled)));
}
