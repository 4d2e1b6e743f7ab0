//! The requests that keep a library, and judge a move in practice.

use goren_study::service::ErrorKind;
use serde_json::{Value, json};

use crate::host::{Host, ID};

/// With comments, and lines that end before their variations.
fn random_tree(random: &mut fastrand::Rng, depth: u8) -> String {
    let (color, row) = (["B", "W"][usize::from(depth % 2)], char::from(b'a' + depth));
    let columns = ('a'..).take(if depth < 9 { random.usize(2..4) } else { 0 });
    let ends = if depth < 9 && random.u8(..9) == 0 { "(;)" } else { "" };
    let lines = columns.map(|column| {
        let comment = if random.bool() { format!("C[{}]", random.u16(..)) } else { String::new() };
        format!("(;{color}[{column}{row}]{comment}{})", random_tree(random, depth + 1))
    });
    ends.to_owned() + &lines.collect::<String>()
}

#[test]
fn a_library_read_in_any_part_is_exported_as_the_whole_tree_is() {
    let mut random = fastrand::Rng::with_seed(1);
    let file = format!("(;SZ[15]{})", random_tree(&mut random, 0));
    let page = Host::new();
    let wanted = page.sgf(&page.json("record", &file));
    let mut tree = page.json("open", &file);
    assert!(tree["library"] == ID && tree["nodes"].as_array().unwrap().len() < 100);
    for _ in 0..20 {
        assert!(page.sgf(&tree) == wanted);
        let nodes = tree["nodes"].as_array_mut().unwrap();
        let unread: Vec<_> = (0..nodes.len()).filter(|&at| nodes[at]["unread"].is_u64()).collect();
        let (at, before) = (random.choice(unread).unwrap(), nodes.len() as u64 - 1);
        let asked = json!({"library": ID, "node": nodes[at]["unread"].take()});
        for mut node in page.json("branch", asked)["nodes"].as_array().unwrap()[1..].iter().cloned()
        {
            node["parent"] = node["parent"]
                .as_u64()
                .filter(|&parent| parent > 0)
                .map_or(at as u64, |parent| before + parent)
                .into();
            nodes.push(node);
        }
    }
    let refusal = |body: &str| page.refusal("branch", body).kind();
    assert_eq!(refusal(r#"{"library":8,"node":0}"#), ErrorKind::LibraryGone);
    assert_eq!(refusal(r#"{"library":7,"node":99999999}"#), ErrorKind::Invalid);
    tree["library"] = Value::Null;
    assert!(page.bytes("export?to=sgf", tree).is_err(), "nothing is dropped in silence");
}

#[test]
fn an_attempt_wins_loses_or_fails() {
    let page = Host::new();
    let attempt = |size: u8, black: &str, white: &str| {
        let [black, white] = [black, white].map(|points| points.split(' ').collect::<Vec<_>>());
        let body = json!({"size": size, "black": black, "white": white, "to_move": "white", "nodes": 20_000, "time": 0});
        let answer = page.json("attempt", body);
        format!("{} {}", answer["verdict"].as_str().unwrap(), answer["line"][0].as_str().unwrap())
    };
    assert_eq!(attempt(15, "b8 c8 d8 e8 e9 e10", "a8 o1"), "wins f8");
    assert_eq!(
        attempt(15, "b8 c8 d8 e8", "a8 m2 m3 m4 m5 o15 l15").split(' ').next(),
        Some("loses")
    );
    assert_eq!(attempt(6, "a3 b3 c3 d3", "c4 d4 c2"), "fails e3");
}
