//! The typeface: Inter, in two weights, with egui's own fonts and the system's behind it.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, VariationCoords};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak};

static INTER: &[u8] = include_bytes!("../../assets/fonts/InterVariable.ttf");
static DROID_SANS_FALLBACK: &[u8] = include_bytes!("../../assets/fonts/DroidSansFallback.ttf");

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
        let data = FontData::from_static(INTER).tweak(FontTweak { coords, ..Default::default() });
        fonts.font_data.insert(name.to_owned(), data.into());
        fonts.families.insert(family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(last_resort));
}

/// Shows Japanese on a system that has no font for it. The system's fonts come first, because this
/// one draws some kanji in their Chinese forms.
fn last_resort(_: &FallbackRequest<'_>) -> Option<FontInsert> {
    let font = FontData::from_static(DROID_SANS_FALLBACK);
    Some(FontInsert::new("Droid Sans Fallback", font, Vec::new()))
}

pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}
