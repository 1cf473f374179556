//! A device's progress as a link carries it: a version, the bytes, and a check of them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::link::{Key, Parsed, diagnose};

pub const PROGRESS: Key = Key::new("progress", "Progress", "");

/// A change to the bytes takes a new version, and every earlier one must still be read.
const VERSION: u32 = 1;

pub(super) fn write_progress(bytes: &[u8]) -> String {
    format!("{VERSION}.{}.{}", URL_SAFE_NO_PAD.encode(bytes), check(bytes))
}

pub(super) fn read_progress(text: &str) -> Parsed<Vec<u8>> {
    // A mail program may have broken the line.
    let text = text.replace(' ', "");
    let parts: Vec<&str> = text.split('.').collect();
    let cause = match (parts[0].parse(), &parts[1..]) {
        (Ok(VERSION), &[bytes, sum])
            if let Ok(bytes) = URL_SAFE_NO_PAD.decode(bytes)
                && check(&bytes) == sum =>
        {
            return Ok(bytes);
        }
        (Ok(version), [_, ..]) if version > VERSION => {
            "This link comes from a newer release. Reload the page while you are online."
        }
        _ => "This link was cut short or changed on its way. Copy the whole of it again.",
    };
    let refusal = diagnose!("{cause} The progress on this device is as it was.");
    Err(refusal.offer("Go on without it", ""))
}

fn check(bytes: &[u8]) -> String {
    format!("{:08x}", Digest::of(bytes).0 as u32)
}

/// An FNV-1a hash. It is stored and sent, so unlike the standard hashers it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(0xcbf2_9ce4_8422_2325).and(bytes)
    }

    pub fn and(self, bytes: &[u8]) -> Self {
        let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.iter().fold(self.0, step))
    }
}
