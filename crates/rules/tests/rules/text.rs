use std::{
    fmt::{Debug, Display},
    str::FromStr,
};

use goren_rules::{Color, Move, Point, Position, Rule, Size};
use serde::{Serialize, de::DeserializeOwned};

fn round_trip<T>(value: T)
where
    T: Display + FromStr<Err: Debug> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    assert_eq!(value.to_string().to_uppercase().parse::<T>().unwrap(), value);
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
}

#[test]
fn every_value_survives_as_text_and_json() {
    Size::MAX.points().for_each(round_trip);
    Size::MAX.points().map(Move::Place).chain([Move::Pass]).for_each(round_trip);
    (5..=26).filter_map(Size::new).for_each(round_trip);
    Rule::ALL.iter().copied().for_each(round_trip);
    [Color::Black, Color::White].into_iter().for_each(round_trip);
}

#[test]
fn no_letter_is_skipped_and_rows_count_from_one() {
    let name = |column, row| Point::new(column, row).unwrap().to_string();
    assert_eq!([name(0, 0), name(8, 8), name(9, 9), name(25, 25)], ["a1", "i9", "j10", "z26"]);
}

#[test]
fn nonsense_is_refused_with_a_mend() {
    for text in ["", "h", "8", "h0", "h08", "h27", "h100", "8h", "{1", "é1", "h8 "] {
        assert!(text.parse::<Move>().unwrap_err().to_string().contains("such as h8"), "{text}");
    }
    for text in ["4", "27", "261", "-1", "x"] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains("5 to 26"), "{text}");
    }
    assert!("go".parse::<Rule>().unwrap_err().to_string().contains("renju"));
}

#[test]
fn a_position_survives_as_json() {
    let position = crate::set_up(Rule::Caro, "a1 h8", "o15", Color::Black);
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(
        json,
        r#"{"rule":"caro","size":15,"black":["a1","h8"],"white":["o15"],"to_move":"black"}"#
    );
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);
}
