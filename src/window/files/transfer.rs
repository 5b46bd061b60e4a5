//! The tasks that export a picture, and that import into and export the library.
//! Each ends with the notice that says how it went.

use std::path::PathBuf;

use engine::Figure;

use crate::export::{self, Clip, ExportError, Look};
use crate::library::{Import, Library, Report};
use crate::store::{Content, Destination, FileError, file};
use crate::task::{Label, Role, Task, Worker};
use crate::window::session::{DocumentSource, Notice, Request, Session, Tone};
use crate::window::text::{self, counted};

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    Png,
    Svg,
    Gif(Clip),
}

fn start(
    name: &str,
    label: Label,
    session: &mut Session,
    work: impl FnOnce(&Worker<'_, ()>) -> Result<Notice, FileError> + Send + 'static,
) -> Option<Task<Notice>> {
    session.notice = None;
    let task = session.tasks.start(name, Role::Writer, |it| work(it).unwrap_or_else(Notice::error));
    Some(task.labelled(label))
}

pub fn export_picture(
    path: PathBuf,
    picture: Picture,
    dark: bool,
    session: &mut Session,
) -> Option<Task<Notice>> {
    let timeline = session.view()?.timeline().clone();
    let text = |figure: Figure| tr!("Exporting, {percent}%", percent = figure.value);
    start("export", Label { text, stop: Some(tr!("Stop the export")) }, session, move |worker| {
        let mut destination = Destination::new(&path);
        destination.check(Content::Picture(&[]))?;
        let look = Look { size: Look::DEFAULT_SIZE, dark };
        let report = |share: f32| {
            worker.report(Figure::new("%", (share * 100.0) as usize));
            !worker.is_cancelled()
        };
        let bytes = match picture {
            Picture::Png => export::png(&timeline, look),
            Picture::Svg => Ok(export::svg(&timeline, look)),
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

pub fn import(archive: PathBuf, session: &mut Session) -> Option<Task<Notice>> {
    let library = session.library.when_stored()?;
    let text = |done: Figure| tr!("Importing: {puzzles}", puzzles = counted(done.value, "puzzle"));
    start("import", Label { text, stop: Some(tr!("Stop the import")) }, session, move |worker| {
        let listener = |report: &Report| {
            worker.report(Figure::new("", report.puzzles));
            !worker.is_cancelled()
        };
        let mut library = Library::open(&library())?;
        let mut import = Import::new(&mut library, &listener);
        import.path(&archive)?;
        import_notice(&import.report)
    })
}

fn import_notice(report: &Report) -> Result<Notice, FileError> {
    let mut problems = report.failures.iter().chain(&report.left_out);
    let (has_read_nothing, report) = (report.files == 0, text::of(report));
    let notice = match (problems.next(), problems.count()) {
        (Some(only), 0) if has_read_nothing => return Err(only.clone()),
        (None, _) => Notice::success(report),
        (Some(only), 0) => Notice::warning(tr!("{report} {problem}.", report, problem = only)),
        (Some(first), more) => Notice::warning(tr!(
            "{report} {first}. “pushturn library import” lists {problems}.",
            report,
            first,
            problems = counted(more, "more problem")
        )),
    };
    Ok(notice.offering(tr!("Browse the library"), Request::Open(DocumentSource::Library)))
}

pub fn export_library(path: PathBuf, session: &mut Session) -> Option<Task<Notice>> {
    let library = session.library.when_stored()?;
    let lack = message!("The latest changes are missing, since the library could not store them");
    let lack = session.library.failure().map(|_| lack);
    let label = Label { text: |_| tr!("Exporting the library…").to_owned(), stop: None };
    start("export", label, session, move |_| {
        let (collection, left_out) = Library::open(&library())?.export(None, &path)?;
        let written = Ok(Destination::new(&path).write(Content::Collection(&collection))?);
        let (contents, file) = (collection.contents(), file::name(&path));
        let report = tr!("Exported {contents} to {file}.", contents, file);
        Ok(match lack.or(left_out) {
            Some(problem) => Notice {
                tone: Tone::Error,
                ..Notice::saved(tr!("{report} {problem}.", report, problem), written)
            },
            None => Notice::saved(report, written),
        })
    })
}
