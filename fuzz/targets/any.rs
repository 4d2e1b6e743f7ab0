#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| goren_fuzz::check(bytes, None));
