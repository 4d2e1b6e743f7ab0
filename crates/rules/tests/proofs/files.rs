//! The compact file form.

use goren_rules::{CompactProof, GproofError, Proof};

use crate::folding::spare_fours;

const SUBJECT: &str = r#"{"winner":"black","position":{"rule":"freestyle","size":15,"black":["g8","h8","i8"],"white":["a1","a3","a5"],"to_move":"black"}}"#;

fn solved() -> CompactProof {
    let proof: Proof = serde_json::from_str(include_str!("../fixtures/proof-v1.json")).unwrap();
    proof.fold().unwrap()
}

fn written(proof: &CompactProof) -> Vec<u8> {
    let mut bytes = Vec::new();
    proof.write_gproof(&mut bytes).unwrap();
    bytes
}

/// A file with a right checksum, whose header says that `body` has `length` bytes.
fn sealed(claim: u8, body: &[u8], length: usize) -> Vec<u8> {
    let stored = [&[1][..], &(body.len() as u16 - 1).to_be_bytes(), body, &[0]].concat();
    let lengths = [stored.len(), length].map(|length| (length as u32).to_le_bytes());
    let mut bytes =
        [&CompactProof::MAGIC[..], &[1, claim], lengths.as_flattened(), &stored].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn with_lists(lists: &[u8]) -> Result<CompactProof, GproofError> {
    let body = [SUBJECT.as_bytes(), b"\n", lists].concat();
    CompactProof::read_gproof(&sealed(1, &body, body.len())[..])
}

#[test]
fn version_1_opens() {
    let proof = CompactProof::read_gproof(&include_bytes!("../fixtures/proof-v1.gproof")[..]);
    assert_eq!(proof.unwrap().unfold(), solved().unfold());
}

/// The example of docs/proofs.md.
#[test]
fn a_link_turns_its_list_and_not_its_move() {
    let subject = br#"{"winner":"black","position":{"rule":"freestyle","size":15,"black":["b3","c3","d3","e4","e5","k4","k5","l3","m3","n3"],"white":["a3","o3"],"to_move":"white"}}"#;
    let mut body = [&subject[..], b"\n\x00\x01\x06\x00\x40\x01\x01\x4f\x43\x00"].concat();
    body.extend([0x3f, 0x40, 0x43, 0x44, 0x4f].map(|reply| [reply, 0x9a, 9, 1]).as_flattened());
    let proof = CompactProof::read_gproof(&sealed(1, &body, body.len())[..]).unwrap();
    assert_eq!(proof.verify(), Ok(6));
    assert_eq!(
        serde_json::to_string(&proof.unfold().nodes).unwrap(),
        r#"[{"replies":{"e2":1,"e3":1,"e6":1,"e7":1,"f3":1},"otherwise":2},{"move":"k3","replies":{"j3":3}},{"move":"e3","replies":{"f3":4}},{"move":"k6"},{"move":"e6"}]"#
    );
}

#[test]
fn proofs_come_back_one_after_another() {
    let (mut first, second) = (solved(), spare_fours(3).fold().unwrap());
    first.id = Some(serde_json::json!({"name": "two\nlines"}));
    let file = [written(&first), written(&second)].concat();
    let mut rest = &file[..];
    assert_eq!(CompactProof::read_gproof(&mut rest).unwrap().unfold(), first.unfold());
    assert_eq!(CompactProof::read_gproof(&mut rest).unwrap().verify(), Ok(11));
    assert_eq!(rest, b"");
}

#[test]
fn every_cut_and_every_changed_bit_is_refused() {
    let bytes = written(&spare_fours(1).fold().unwrap());
    for at in 0..bytes.len() {
        assert!(matches!(CompactProof::read_gproof(&bytes[..at]), Err(GproofError::CutOff)));
        for bit in 0..8 {
            let mut changed = bytes.clone();
            changed[at] ^= 1 << bit;
            let error = CompactProof::read_gproof(&changed[..]).unwrap_err();
            let is_right = match error {
                GproofError::NoProof => at < 8,
                GproofError::Version(_) => at == 8,
                GproofError::TooLarge | GproofError::CutOff => (10..18).contains(&at),
                GproofError::Checksum => at > 8,
                _ => false,
            };
            assert!(is_right, "{at} {error}");
        }
    }
}

#[test]
fn a_right_checksum_excuses_nothing() {
    assert_eq!(with_lists(&[84, 0]).unwrap().verify(), Ok(3));
    for (lists, cause) in [
        (&[84][..], "ends too soon"),
        (&[84, 0, 0], "more follows"),
        (&[227, 0], "227 is no move"),
        (&[1, 0], "the winner passes"),
        (&[84, 2], "2 is no kind of link"),
        (&[84, 8, 0], "has not begun"),
        (&[84, 1, 1, 0, 9, 8, 255, 255, 255, 255, 255], "has not begun"),
        (&[84, 1, 2, 5, 9, 0, 5, 9, 0], "listed twice"),
    ] {
        let message = with_lists(lists).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let refusal = |bytes: Vec<u8>| CompactProof::read_gproof(&bytes[..]).unwrap_err().to_string();
    assert!(refusal(sealed(2, b"{}", 2)).contains("claims of kind 2; try a newer goren"));
    assert!(refusal(sealed(1, b"{}", 2)).contains("missing field `winner`"));
    assert!(refusal(sealed(1, b"{}", 1)).contains("does not unpack"));
    assert!(refusal(sealed(1, b"{}", 3)).contains("does not unpack"));
    assert!(refusal(sealed(1, b"{}", (1 << 24) + 1)).contains("past the limit"));
}

#[test]
fn random_lists_are_refused_or_checked_as_their_nodes_are() {
    let (mut rng, mut read) = (fastrand::Rng::with_seed(6), 0);
    while read < 2000 {
        let mut lists = vec![84, 1];
        lists.extend(
            (0..rng.usize(..16)).map(|_| [0, 0, 0, 1, 1, 2, 8, 13, 69, 144][rng.usize(..10)]),
        );
        let Ok(proof) = with_lists(&lists) else { continue };
        let again = CompactProof::read_gproof(&written(&proof)[..]).unwrap();
        assert_eq!(again.verify().ok(), proof.unfold().verify().ok());
        read += 1;
    }
}
