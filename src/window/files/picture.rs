//! The task that exports the board as a picture, a drawing or an animation, as it looks on the
//! screen.

use std::path::PathBuf;

use engine::Figure;

use super::transfer::start;
use crate::export::{self, Clip, ExportError, Look};
use crate::store::{Content, Destination};
use crate::task::{Label, Task};
use crate::window::action::Action;
use crate::window::session::{Notice, Overlay, Session};

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    Png,
    Svg,
    Gif(Clip),
}

pub fn export(
    path: PathBuf,
    picture: Picture,
    dark: bool,
    session: &mut Session,
) -> Option<Task<Notice>> {
    let (view, kind) = (session.view()?, session.kind());
    let (timeline, orientation) = (view.timeline().clone(), view.orientation);
    let (explain, skin) = (view.explainer(&session.settings), session.skin.clone());
    let tints = session.settings.overlays.contains(&Overlay::PartnerDistance);
    let has_rulers = session.settings.switch(Action::Coordinates, kind).is_some_and(|is_on| *is_on);
    let text = |figure: Figure| tr!("Exporting, {percent}%", percent = figure.value);
    start("export", Label { text, stop: Some(tr!("Stop the export")) }, session, move |worker| {
        let mut destination = Destination::new(&path);
        destination.check(Content::Picture(&[]))?;
        let (skin, monitor) = (skin.as_ref(), worker.monitor());
        let overlays = &|timeline: &_| explain(timeline, monitor);
        let look = Look { dark, orientation, skin, has_rulers, tints, overlays, ..Look::PLAIN };
        let report = |share: f32| {
            worker.report(Figure::new("%", (share * 100.0) as usize));
            !worker.is_cancelled()
        };
        let bytes = match picture {
            Picture::Png => export::png(&timeline, look),
            Picture::Svg => export::svg(&timeline, look),
            Picture::Gif(Clip { moves, speed }) => {
                // A search may have put a shorter solution on the board since the moves were chosen.
                let moves = moves.start.min(timeline.len())..moves.end.min(timeline.len());
                export::gif(timeline, look, &Clip { moves, speed }, report)
            }
        };
        let done = tr!("Exported {file}.", file = path.to_string_lossy());
        Ok(match bytes {
            Ok(bytes) => Notice::saved(done, destination.write(Content::Picture(&bytes))),
            Err(ExportError::Stopped) => Notice::plain(tr!("The export was stopped.")),
            Err(error) => Notice::error(error),
        })
    })
}
