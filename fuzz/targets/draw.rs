#![no_main]

use goren_fuzz::stored;
use goren_rules::{Gproof, Symmetry};
use goren_study::{AnyProof, read_proofs};

const SUBJECT: &[u8] = br#"{"format":"goren-draw","version":1,"position":{"rule":"renju","size":5,"black":["c3","c4","d2"],"white":["b2","b3","c2"]},"black":["pass",1],"white":["pass",2],"nodes":[]}
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &stored(2, SUBJECT, bytes)] {
        for stored in read_proofs(file).into_iter().flatten().flatten() {
            let Ok(AnyProof::Draw(proof)) = stored.parse() else { continue };
            let image = proof.transformed(Symmetry::ALL[5]);
            assert_eq!(proof.verify().is_ok(), image.verify().is_ok());
            let mut written = Vec::new();
            if proof.write_gproof(&mut written).is_ok() {
                let again = Gproof::read(&written[..]);
                assert!(matches!(again, Ok(Gproof::Draw(again)) if again.nodes == proof.nodes));
            }
        }
    }
});
