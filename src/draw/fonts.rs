//! The typeface: Inter, in two weights, with egui's own fonts behind it.

use damascene_fonts_inter::INTER_VARIABLE;
use egui::epaint::text::VariationCoords;
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak};

const STRONG: &str = "strong";

/// Takes effect from the next frame.
pub(crate) fn install_fonts(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, weight) in [
        ("Inter", FontFamily::Proportional, 420.0),
        ("Inter Semibold", FontFamily::Name(STRONG.into()), 600.0),
    ] {
        let coords = VariationCoords::new([(b"wght", weight)]);
        let data =
            FontData::from_static(INTER_VARIABLE).tweak(FontTweak { coords, ..Default::default() });
        fonts.font_data.insert(name.to_owned(), data.into());
        fonts.families.insert(family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    context.set_fonts(fonts);
}

pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}
