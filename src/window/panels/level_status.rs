//! How far a level is, for the list of levels and for the shelf.

use egui::Color32;

use crate::draw::Palette;
use crate::window::session::Document;
use crate::window::text::{self, translate};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::style::credit_mark;

/// A level's status, as an icon and in words.
pub struct Mark {
    pub icon: Icon,
    pub color: Color32,
    pub text: String,
}

pub fn mark(palette: &Palette, document: &Document, index: usize, is_searched: bool) -> Mark {
    let (entry, status) = (&document.entries()[index], document.status(index));
    let solved = status.summary.best.zip(status.summary.credit);
    let ((icon, color), text) = match (&entry.puzzle, solved, &status.last_search) {
        (Err(invalid), ..) => ((Icon::Cross, palette.bad), text::of(&invalid.reason)),
        _ if is_searched => ((Icon::Dots, palette.accent), tr!("searching").into()),
        (_, Some((best, credit)), _) => {
            (credit_mark(palette, credit), text::of(entry.kind().game().counts(best)))
        }
        _ if status.is_unsolvable => ((Icon::Cross, palette.bad), tr!("unsolvable").into()),
        _ if status.summary.is_begun => ((Icon::HalfRing, palette.accent), tr!("begun").into()),
        (.., Some(summary)) => ((Icon::Alert, palette.warning), summary.headline.clone()),
        _ => ((Icon::Ring, palette.weak_text), tr!("not solved yet").into()),
    };
    Mark { icon, color, text }
}

/// What a tooltip and a screen reader say of a level whose status is `status`.
pub fn label(document: &Document, index: usize, status: &str) -> String {
    let credit = document.status(index).summary.credit;
    let by = credit.map(|credit| format!(" ({})", translate(credit.name()))).unwrap_or_default();
    format!("{}. {}: {status}{by}", index + 1, document.title(index))
}

/// "12 of 90 solved, 3 by you".
pub fn totals(solved: usize, own: usize, count: usize) -> String {
    let own = if own > 0 { tr!(", {own} by you", own) } else { String::new() };
    tr!("{solved} of {count} solved{own}", solved, count, own)
}
