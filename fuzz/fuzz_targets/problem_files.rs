//! Any problem file, a zero byte, and any input: a file that loads must solve as the `cases` target asks.

#![no_main]

use canter::{Format, Landing};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == 0);
    let Ok(file) = str::from_utf8(parts.next().unwrap_or_default()) else { return };
    let Ok(format) = Format::from_toml("fuzz", file) else { return };
    let text = parts.next().unwrap_or_default();
    canter::twins::assert_agree(text, format, Landing::Allowed, 1, 1 + text.len() / 2);
});
