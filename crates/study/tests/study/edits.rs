use goren_records::{Annotation, Format, Record};
use goren_rules::Move;
use goren_study::{cut, with_main_line};

use crate::record;

fn comments(record: &Record) -> Vec<&str> {
    let notes = record.tree.nodes().flat_map(|node| record.tree.notes(node));
    let mut found: Vec<_> = notes
        .filter_map(|note| if let Annotation::Comment(text) = note { Some(&**text) } else { None })
        .collect();
    found.sort_unstable();
    found
}

#[test]
fn a_cut_keeps_the_notes_so_far_and_one_past_the_end_changes_nothing() {
    let whole = record("(;RE[B+R]C[0];B[hh]C[1](;W[ig]C[2];B[jh]C[3])(;W[aa]C[aside]))");
    let mut short = whole.clone();
    assert_eq!((cut(&mut short, 4).unwrap_err().length, &short), (3, &whole));
    cut(&mut short, 2).unwrap();
    assert_eq!((comments(&short), short.info.result), (vec!["0", "1", "2"], None));
}

#[test]
fn any_moves_taken_back_and_played_on_become_the_main_line_and_cost_no_note() {
    for text in [
        "(;C[0])",
        "(;C[0];B[hh]C[1](;W[ig]C[2];C[empty];B[jh]C[3])(;W[aa]C[aside]))",
        "(;B[hh]C[1];B[ig]C[after an implied pass];W[jh]C[4])",
        "(;B[hh]C[before];AB[cc]AW[dd]C[set up];W[ig]C[1];B[jh]C[2])",
        "(;B[hh]C[1];PL[B]C[White has passed])",
    ] {
        let old = record(text);
        let game = old.game().unwrap();
        for kept in 0..=game.moves().len() {
            for more in ["", "b2", "b2 c2"] {
                let mut game = game.truncated(kept);
                more.split_whitespace()
                    .for_each(|next| game.play(next.parse::<Move>().unwrap()).unwrap());
                let saved = with_main_line(&old, &game).write(Format::Sgf).unwrap().bytes;
                let new = record(str::from_utf8(&saved).unwrap());
                assert_eq!(new.game().unwrap(), game, "{text} {kept} {more}");
                assert_eq!(comments(&new), comments(&old), "{text} {kept} {more}");
            }
        }
    }
}
