//! What must hold for any record, however it came about. The fuzz targets use this too.

use goren_records::{Annotation, Format, Loss, ReadOptions, Reader, Record, Shown, Writer};
use goren_rules::{Game, Symmetry};

/// Reads `bytes`, and checks every record that they give in every format that is written.
pub fn check_input(bytes: &[u8], options: &ReadOptions) {
    let Ok(reader) = Reader::new(bytes, options) else { return };
    for (count, read) in reader.enumerate() {
        assert!(count <= 2 * bytes.len() + 1 || bytes[0] == 0x1f, "the reader does not advance");
        if let (Ok(mut record), ..3) = (read, count) {
            record.warn_of_guessed_encoding(Shown::In(Format::Sgf));
            Format::WRITABLE.iter().for_each(|&format| check_round_trip(&record, format));
        }
    }
}

/// Whatever is not named as lost must come back, with the format told from the content.
pub fn check_round_trip(record: &Record, format: Format) {
    let mut writer = Writer::new(Vec::new(), format).unwrap();
    let Ok(losses) = writer.write(record) else {
        assert!(format != Format::Sgf, "SGF holds everything");
        return;
    };
    let (bytes, kept) = (writer.finish().unwrap(), |loss| !losses.contains(&loss));
    let text = String::from_utf8_lossy(&bytes);
    if format == Format::Svg {
        return check_svg(&text);
    }
    let mut options = ReadOptions::default();
    options.size = Some(record.size).filter(|_| !kept(Loss::Size));
    options.rule = record.rule.filter(|_| !kept(Loss::Rule));
    // Openings that stay right of the centre and below it look like any other numbers.
    options.from = Some(format).filter(|_| format == Format::Offsets);
    let reader =
        Reader::new(&bytes[..], &options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(reader.format(), format, "{text}");
    let read: Vec<_> =
        reader.map(|read| read.unwrap_or_else(|error| panic!("{error}\n{text}"))).collect();
    let [back] = &read[..] else { panic!("{} records in\n{text}", read.len()) };
    assert_eq!(
        (back.size, back.rule.unwrap_or_default()),
        (record.size, record.rule.unwrap_or_default()),
        "{text}"
    );
    if format == Format::Sgf {
        assert_eq!((&back.info, &back.id, losses), (&record.info, &record.id, vec![]), "{text}");
        assert!(outline(back).eq(outline(record)), "{text}");
        return;
    }
    if format == Format::Db {
        return check_database(record, back, kept(Loss::TakenPoints) && kept(Loss::Variations));
    }
    let Ok(game) = record.game() else { return };
    let returned: Game = back.game().unwrap();
    match format {
        Format::Diagram => assert_eq!(returned.position(), game.position(), "{text}"),
        _ if !kept(Loss::Passes) || !kept(Loss::LateSetup) || !kept(Loss::MainLineEnd) => {}
        _ if !kept(Loss::Setup) => assert!(returned.moves().ends_with(game.moves()), "{text}"),
        _ => assert_eq!(returned, game, "{text}"),
    }
}

/// A database has the last position in some image, and no longer changes once all are linked.
fn check_database(record: &Record, back: &Record, is_whole: bool) {
    let linked = back.write(Format::Db).unwrap().bytes;
    let again = Reader::new(&linked[..], &ReadOptions::default()).unwrap().next().unwrap().unwrap();
    assert_eq!(again.write(Format::Db).unwrap().bytes, linked);

    let Some(game) = record.game().ok().filter(|game| is_whole && !game.is_over()) else { return };
    let images = Vec::from_iter(Symmetry::ALL.iter().map(|&it| game.position().transformed(it)));
    let games = Vec::from_iter(back.tree.nodes().map(|node| back.game_to(node).unwrap()));
    // A line that was made up may have ended its game early.
    let is_there = |reached: &Game| reached.is_over() || images.contains(reached.position());
    assert!(games.iter().any(is_there), "{game}");
}

/// The tree without the game's rule and result in its writer's words, which give way to newer ones.
fn outline(record: &Record) -> impl Iterator<Item = impl PartialEq> {
    let tree = &record.tree;
    let is_restated = |note: &Annotation| matches!(note, Annotation::Other(kept) if matches!(kept.name(), "RU" | "RE"));
    tree.depth_first().map(move |node| {
        let notes: Vec<_> = tree.notes(node).filter(|note| !is_restated(note)).cloned().collect();
        (tree.played(node), tree.children(node).count(), notes)
    })
}

fn check_svg(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    let known = ["svg", "title", "rect", "path", "text", "circle", "line"];
    for tag in text.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap();
        assert!(known.contains(&name) && tag.matches('>').count() == 1, "{tag}");
    }
}
