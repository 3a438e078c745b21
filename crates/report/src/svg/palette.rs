//! The colours of plots. They are drawn for white paper, and a page's dark mode swaps each for its partner.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colour {
    light: u32,
    dark: u32,
}

pub(super) const PAPER: Colour = Colour { light: 0xFFFFFF, dark: 0x15181C };
pub(super) const INK: Colour = Colour { light: 0x1C2127, dark: 0xE6E9ED };
pub(super) const MUTED: Colour = Colour { light: 0x59636E, dark: 0xA3ADB8 };
pub(super) const GRID: Colour = Colour { light: 0xE3E6EA, dark: 0x2C323A };

/// Okabe and Ito's colours for colour-blind readers, with wine and grey for their yellow and black.
const SERIES: [Colour; 8] = [
    Colour { light: 0x0072B2, dark: 0x4DA3E8 },
    Colour { light: 0xD55E00, dark: 0xF5803E },
    Colour { light: 0x009E73, dark: 0x2FC79B },
    Colour { light: 0xCC79A7, dark: 0xE79CC6 },
    Colour { light: 0xE69F00, dark: 0xF0D050 },
    Colour { light: 0x56B4E9, dark: 0xA5DCFA },
    Colour { light: 0x882255, dark: 0xC4558C },
    Colour { light: 0x777777, dark: 0x999999 },
];

/// Even steps along viridis, whose lightness rises steadily, so that it reads in grey too.
const HEAT: [u32; 9] =
    [0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725];

impl Colour {
    pub fn series(index: usize) -> Self {
        SERIES[index % SERIES.len()]
    }

    /// The colour of a heat map at `level`, from 0 to 1.
    pub fn heat(level: f64) -> Self {
        let place = level.clamp(0.0, 1.0) * (HEAT.len() - 1) as f64;
        let step = (place as usize).min(HEAT.len() - 2);
        let (from, to) = (HEAT[step].to_be_bytes(), HEAT[step + 1].to_be_bytes());
        Self::fixed(u32::from_be_bytes(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(from[channel]), f64::from(to[channel]));
            (from + (to - from) * (place - step as f64)).round() as u8
        })))
    }

    /// The colour of text on [`Colour::heat`].
    pub fn on_heat(level: f64) -> Self {
        Self::fixed(if level < 0.45 { 0xFAFAFA } else { 0x000000 })
    }

    fn fixed(colour: u32) -> Self {
        Self { light: colour, dark: colour }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.light)
    }
}

/// CSS that repaints plots for a dark page.
pub(crate) fn dark_rules() -> String {
    let rules = |Colour { light, dark }| {
        ["fill", "stroke"].map(|paint| format!("[{paint}=\"#{light:06X}\"]{{{paint}:#{dark:06X}}}"))
    };
    [PAPER, INK, MUTED, GRID].into_iter().chain(SERIES).flat_map(rules).collect()
}
