#![no_main]

use goren_study::{ProofReader, ProofText};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for proof in ProofReader::new(bytes).flatten().flat_map(ProofText::parse) {
        let again: goren_rules::Proof =
            serde_json::from_str(&serde_json::to_string(&proof).unwrap()).unwrap();
        assert_eq!(proof.verify().ok(), again.verify().ok());
        if let Ok(folded) = proof.fold() {
            assert_eq!(folded.game().position(), &proof.position);
        }
    }
});
