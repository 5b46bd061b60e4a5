//! Every colour, for the light and the dark theme.

use egui::Color32;

#[derive(Debug)]
pub(crate) struct Palette {
    /// Behind the board.
    pub backdrop: Color32,
    pub panel: Color32,
    /// Buttons and fields.
    pub control: Color32,
    pub border: Color32,
    pub text: Color32,
    pub weak_text: Color32,
    pub accent: Color32,
    /// Text on `accent`, `pair` and the other strong fills.
    pub on_strong: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
    pub shadow: Color32,

    /// Under a rotation board's cells.
    pub tray: Color32,
    pub cell: Color32,
    /// Pairs that lie across, and pairs that stand upright.
    pub pair: [Color32; 2],
    pub fresh_pair: Color32,
    /// Joins a cell to its partner, and rings the player on a large level.
    pub link: Color32,

    /// The two shades of the chequered floor.
    pub floor: [Color32; 2],
    pub wall: Color32,
    pub wall_side: Color32,
    pub loose_box: Color32,
    pub packed_box: Color32,
    pub player: Color32,
    pub corral: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const LIGHT: Palette = Palette {
    backdrop: rgb(0xf1f3f6),
    panel: rgb(0xffffff),
    control: rgb(0xeceff4),
    border: rgb(0xdadfe7),
    text: rgb(0x1d2430),
    weak_text: rgb(0x636e80),
    accent: rgb(0x2f66e0),
    on_strong: rgb(0xffffff),
    good: rgb(0x0f8268),
    warning: rgb(0xb4620a),
    bad: rgb(0xd13b45),
    shadow: Color32::from_black_alpha(60),
    tray: rgb(0xdde2ea),
    cell: rgb(0xffffff),
    pair: [rgb(0x11836f), rgb(0x17669c)],
    fresh_pair: rgb(0xb55b00),
    link: rgb(0xe0359c),
    floor: [rgb(0xffffff), rgb(0xf6f7fa)],
    wall: rgb(0x5a6477),
    wall_side: rgb(0x3e4757),
    loose_box: rgb(0xf0a93c),
    packed_box: rgb(0x27b08b),
    player: rgb(0x3a72ee),
    corral: rgb(0x9256e0),
};

const DARK: Palette = Palette {
    backdrop: rgb(0x111419),
    panel: rgb(0x191d24),
    control: rgb(0x272d38),
    border: rgb(0x2d3440),
    text: rgb(0xe3e8f0),
    weak_text: rgb(0x909bad),
    accent: rgb(0x6ea3ff),
    on_strong: rgb(0x0b1519),
    good: rgb(0x43cba5),
    warning: rgb(0xf0b34e),
    bad: rgb(0xff7078),
    shadow: Color32::from_black_alpha(150),
    tray: rgb(0x1a1e26),
    cell: rgb(0x2a313d),
    pair: [rgb(0x4fd1a5), rgb(0x58b7e6)],
    fresh_pair: rgb(0xffcb5c),
    link: rgb(0xff5cb8),
    floor: [rgb(0x222833), rgb(0x1f242e)],
    wall: rgb(0x7c879b),
    wall_side: rgb(0x566074),
    loose_box: rgb(0xeda944),
    packed_box: rgb(0x38c29b),
    player: rgb(0x5b95ff),
    corral: rgb(0xb48aff),
};

impl Palette {
    pub fn new(dark: bool) -> &'static Self {
        if dark { &DARK } else { &LIGHT }
    }

    /// The panel's colour with a little of `color` in it.
    pub fn wash(&self, color: Color32) -> Color32 {
        self.panel.lerp_to_gamma(color, 0.15)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the Web Content Accessibility Guidelines define it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b]
            .map(egui::Rgba::from)
            .map(|color| 0.2126 * color.r() + 0.7152 * color.g() + 0.0722 * color.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn walls_stand_out_from_the_floor_and_numbers_from_their_cells() {
        for palette in [&LIGHT, &DARK] {
            assert!(palette.floor.iter().all(|&floor| contrast(palette.wall, floor) > 4.0));
            for fill in palette.pair.into_iter().chain([palette.fresh_pair]) {
                assert!(contrast(palette.on_strong, fill) > 4.5, "{fill:?}");
            }
        }
    }
}
