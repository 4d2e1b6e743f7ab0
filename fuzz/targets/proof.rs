#![no_main]

#[allow(dead_code)]
#[path = "../../src/verify/read.rs"]
mod read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for proof in read::Proofs::new(bytes).flatten().flat_map(read::ProofText::parse) {
        let again: goren_rules::Proof =
            serde_json::from_str(&serde_json::to_string(&proof).unwrap()).unwrap();
        assert_eq!(proof.verify().ok(), again.verify().ok());
    }
});
