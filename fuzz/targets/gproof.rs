#![no_main]

use goren_fuzz::{sealed, stored};
use goren_rules::CompactProof;

const SUBJECT: &[u8] = br#"{"winner":"black","position":{"rule":"renju","size":6,"black":["c3","d3","c4"],"white":["a1"],"to_move":"black"}}
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    goren_study::read_proofs(bytes).into_iter().flatten().for_each(drop);
    drop(CompactProof::read_gproof(&sealed(1, bytes, 4096)[..]));

    if let Ok(proof) = CompactProof::read_gproof(&stored(1, SUBJECT, bytes)[..]) {
        let mut written = Vec::new();
        proof.write_gproof(&mut written).unwrap();
        let again = CompactProof::read_gproof(&written[..]).unwrap();
        assert_eq!(again.verify().ok(), proof.unfold().verify().ok());
    }
});
