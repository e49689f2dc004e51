#![no_main]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| twinscape_fuzz::tiled(bytes));
