//! Damages a file as disks, editors and people do.

const NUMBERS: [&str; 12] =
    ["0", "-1", "1", "7", "65536", "2147483647", "-2147483648", "4294967295", "1e30", "NaN", "0.001", ""];

pub fn mutated(original: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..40));
        match random.u8(..12) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(start..end)),
            2 => bytes.insert(start, random.u8(..)),
            3 => {
                let piece = bytes[start..end].to_vec();
                let place = random.usize(..=bytes.len());
                bytes.splice(place..place, piece);
            }
            _ => {
                let start = start + bytes[start..].iter().position(u8::is_ascii_digit).unwrap_or(0);
                let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(start..start + length, NUMBERS[random.usize(..NUMBERS.len())].bytes());
            }
        }
    }
    bytes
}
