#![no_main]

use goren_rules::CompactProof;

/// A header and a checksum around `packed`, which a fuzzer would never find by itself.
fn sealed(packed: &[u8], length: usize) -> Vec<u8> {
    let lengths = [packed.len(), length].map(|length| (length as u32).to_le_bytes());
    let mut bytes = [&CompactProof::MAGIC[..], &[1, 1], lengths.as_flattened(), packed].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

const SUBJECT: &[u8] = br#"{"winner":"black","position":{"rule":"renju","size":6,"black":["c3","d3","c4"],"white":["a1"],"to_move":"black"}}
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    goren_study::read_proofs(bytes).into_iter().flatten().for_each(drop);
    drop(CompactProof::read_gproof(&sealed(bytes, 4096)[..]));

    // As the lists of a body that LZMA2 stores unpacked.
    let body = [SUBJECT, &bytes[..bytes.len().min(60_000)]].concat();
    let stored = [&[1][..], &(body.len() as u16 - 1).to_be_bytes(), &body, &[0]].concat();
    if let Ok(proof) = CompactProof::read_gproof(&sealed(&stored, body.len())[..]) {
        let mut written = Vec::new();
        proof.write_gproof(&mut written).unwrap();
        let again = CompactProof::read_gproof(&written[..]).unwrap();
        assert_eq!(again.verify().ok(), proof.unfold().verify().ok());
    }
});
