//! The tasks that import into and export the library.
//! Each ends with the notice that says how it went.

use std::path::PathBuf;

use engine::Figure;

use crate::library::{Import, Library, Report};
use crate::store::{Content, Destination, FileError, file};
use crate::task::{Label, Role, Task, Worker};
use crate::window::session::{DocumentSource, Notice, Request, Session, Tone};
use crate::window::text::{self, counted};

pub fn start(
    name: &str,
    label: Label,
    session: &mut Session,
    work: impl FnOnce(&Worker<'_, ()>) -> Result<Notice, FileError> + Send + 'static,
) -> Option<Task<Notice>> {
    session.notice = None;
    let task = session.tasks.start(name, Role::Writer, |it| work(it).unwrap_or_else(Notice::error));
    Some(task.labelled(label))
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
        let (collection, left_out) = Library::open(&library())?.export_all(&path)?;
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
