//! Seeded random records through every writer and back.

use goren_records::{Annotation, Format, GameResult, Loss, Property, Record, Tree, Writer};
use goren_rules::{Color, Move, Point, Position, Rule, Size};
use proptest::{
    collection::vec,
    option,
    prelude::{ProptestConfig, Strategy, any, prop_oneof, proptest},
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{fixture, one, oracle::check_round_trip, read};

fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "]", "[", "\\", ":", ";B[hh", "(;", "<b>", "&", "\"", "\n", " ", "表", "Я", "1,2",
        "\x1b[2J",
    ];
    vec(select(pieces.to_vec()), 0..6).prop_map(|pieces| format!("{}x", pieces.concat()))
}

fn point(size: Size) -> impl Strategy<Value = Point> {
    (0..size.get(), 0..size.get()).prop_map(|(column, row)| Point::new(column, row).unwrap())
}

fn note(size: Size) -> impl Strategy<Value = Annotation> {
    prop_oneof![
        text().prop_map(Annotation::Comment),
        (point(size), text()).prop_map(|(at, label)| Annotation::Label(at, label)),
        select(vec![("5A", "hh"), ("XY", r"a\:b:\]"), ("TE", "1")])
            .prop_map(|(name, value)| Annotation::Other(Property::new(name, value).unwrap())),
    ]
}

fn record() -> impl Strategy<Value = Record> {
    let size = prop_oneof![select(vec![5, 15, 15, 20, 26]), 5..=26_u8]
        .prop_map(|side| Size::new(side).unwrap());
    let parts = size.prop_flat_map(|size| {
        let start = (
            select(Rule::ALL),
            option::weighted(0.3, (vec(point(size), 0..4), vec(point(size), 0..4), any::<bool>())),
        );
        let start = start.prop_filter_map("two stones on a point", move |(rule, stones)| {
            let (black, white, white_begins) = stones.unwrap_or_default();
            let first = if white_begins { Color::White } else { Color::Black };
            Position::with_stones(rule, size, &black, &white, Some(first)).ok()
        });
        let node = (
            option::weighted(0.1, any::<Index>()),
            option::weighted(0.98, point(size)),
            option::weighted(0.2, note(size)),
        );
        (
            start,
            vec(node, 0..60),
            [(); 3].map(|()| option::of(text())),
            option::of(select(vec![GameResult::Draw, GameResult::Win(Color::White)])),
        )
    });
    parts.prop_map(|(start, nodes, [black, white, id], result)| {
        let mut record = Record::from_position(&start);
        (record.info.black, record.info.white, record.info.result) = (black, white, result);
        record.id = id.map(Into::into);
        let mut grown = vec![(Tree::ROOT, start.to_move())];
        for (fork, point, note) in nodes {
            let (parent, color) =
                grown[fork.map_or(grown.len() - 1, |index| index.index(grown.len()))];
            let next = point.map_or(Move::Pass, Move::Place);
            if record
                .tree
                .children(parent)
                .all(|child| record.tree.played(child) != Some((color, next)))
            {
                let node = record.tree.add(parent, color, next);
                note.into_iter().for_each(|note| record.tree.note(node, note));
                grown.push((node, !color));
            }
        }
        record
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn what_is_not_named_as_lost_comes_back(record in record()) {
        Format::WRITABLE.iter().for_each(|&format| check_round_trip(&record, format));
    }

    #[test]
    fn sgf_loses_nothing(record in record()) {
        assert_eq!(one(record.write(Format::Sgf).unwrap().bytes), record);
    }

    #[test]
    fn a_library_keeps_variations_comments_and_labels(record in record()) {
        let is_set_up = record.tree.notes(Tree::ROOT).next().is_some();
        if record.size <= Size::default() && !is_set_up {
            let outline = |tree: &Tree| {
                let notes = |node| {
                    tree.notes(node)
                        .filter(|note| !matches!(note, Annotation::Other(_)))
                        .cloned()
                        .collect::<Vec<_>>()
                };
                tree.depth_first()
                    .map(|node| (tree.played(node), tree.children(node).count(), notes(node)))
                    .collect::<Vec<_>>()
            };
            assert_eq!(
                outline(&one(record.write(Format::Lib).unwrap().bytes).tree),
                outline(&record.tree)
            );
        }
    }

    #[test]
    fn several_records_stay_apart(records in vec(record(), 2..4)) {
        for format in [Format::Sgf, Format::Jsonl, Format::Diagram] {
            let mut writer = Writer::new(Vec::new(), format).unwrap();
            records.iter().for_each(|record| drop(writer.write(record).unwrap()));
            let position = |record: &Record| record.game().unwrap().position().clone();
            let back: Vec<_> = read(writer.finish().unwrap())
                .into_iter()
                .map(|read| position(&read.unwrap()))
                .collect();
            assert_eq!(back, records.iter().map(position).collect::<Vec<_>>());
        }
    }
}

#[test]
fn each_loss_is_named() {
    use Loss::{Comments, Labels, MoveOrder, Players, Properties, Result, Rule, Variations};

    for (format, lost) in [
        (Format::Sgf, vec![]),
        (Format::Lib, vec![Rule, Players, Result, Properties]),
        (Format::Psq, vec![Variations, Result, Comments, Labels, Properties]),
        (Format::Jsonl, vec![Variations, Players, Result, Comments, Labels, Properties]),
        (Format::Moves, vec![Variations, Rule, Players, Result, Comments, Labels, Properties]),
        (
            Format::Diagram,
            vec![Variations, MoveOrder, Players, Result, Comments, Labels, Properties],
        ),
        (Format::Svg, vec![Variations, Comments, Labels, Properties]),
    ] {
        let mut writer = Writer::new(Vec::new(), format).unwrap();
        assert_eq!(writer.write(&one(fixture!("game.sgf"))), Ok(lost), "{format}");
    }
}

#[test]
fn a_picture_has_numbers_coordinates_and_the_winning_row() {
    let mut record = one(fixture!("game.sgf"));
    record.info.black = Some("<script>&".into());
    let svg = String::from_utf8(record.write(Format::Svg).unwrap().bytes).unwrap();
    assert_eq!(
        (svg.matches("class=\"black\"").count(), svg.matches("class=\"white\"").count()),
        (5, 4)
    );
    // i9 is one step right of the centre, 306, and one step up; the row runs from e8 to i8.
    for part in [
        r#"class="white" cx="342" cy="270""#,
        r#"x1="198" y1="306" x2="342" y2="306""#,
        "\">9</text>\n",
        ">o</text>",
        "&lt;script&gt;&amp;",
    ] {
        assert!(svg.contains(part), "{part}");
    }
}
