//! A link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc};

/// A QR code as an SVG path in a square of `size` modules, its quiet margin included.
pub struct Qr {
    pub size: i32,
    pub path: String,
}

impl Qr {
    /// `None` if the text is too long for a QR code.
    pub fn of(text: &str) -> Option<Self> {
        const MARGIN: i32 = 4;
        let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
        let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
        let squares: Vec<String> = modules
            .filter(|&(x, y)| code.get_module(x, y))
            .map(|(x, y)| format!("M{} {}h1v1h-1z", x + MARGIN, y + MARGIN))
            .collect();
        Some(Self { size: code.size() + 2 * MARGIN, path: squares.concat() })
    }
}
