//! The tasks that import into and export the library.
//! Each ends with the notice that says how it went.

use std::path::PathBuf;

use engine::Figure;

use super::exchange::{ExportForm, ImportForm};
use crate::library::{CollectionId, Import, Library, Report};
use crate::store::{Content, Destination, FileError, file};
use crate::task::{Label, Role, Task, Worker};
use crate::window::session::{Notice, Session, Tone};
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

/// Its task also gives the first collection that it has made or updated.
pub fn import(
    form: ImportForm,
    session: &mut Session,
) -> Option<Task<(Notice, Option<CollectionId>)>> {
    let library = session.library.when_stored()?;
    let import = move |worker: &Worker<'_, ()>| {
        let listener = |report: &Report| {
            worker.report(Figure::new("", report.puzzles));
            !worker.is_cancelled()
        };
        let mut library = Library::open(&library())?;
        let mut import = Import::new(&mut library, &listener);
        import.is_mine = form.is_mine;
        import.path(&form.path)?;
        Ok((import_notice(&import.report)?, import.report.collections.first().copied()))
    };
    session.notice = None;
    let task = session.tasks.start("import", Role::Writer, |worker| {
        import(worker).unwrap_or_else(|error: FileError| (Notice::error(error), None))
    });
    let text = |done: Figure| tr!("Importing: {puzzles}", puzzles = counted(done.value, "puzzle"));
    Some(task.labelled(Label { text, stop: Some(tr!("Stop the import")) }))
}

fn import_notice(report: &Report) -> Result<Notice, FileError> {
    let mut problems = report.failures.iter().chain(&report.left_out);
    let (has_read_nothing, report) = (report.files == 0, text::of(report));
    Ok(match (problems.next(), problems.count()) {
        (Some(only), 0) if has_read_nothing => return Err(only.clone()),
        (None, _) => Notice::success(report),
        (Some(only), 0) => Notice::warning(tr!("{report} {problem}.", report, problem = only)),
        (Some(first), more) => Notice::warning(tr!(
            "{report} {first}. “pushturn library import” lists {problems}.",
            report,
            first,
            problems = counted(more, "more problem")
        )),
    })
}

/// Exports the levels of `form`, or else the whole library.
pub fn export(
    form: Option<ExportForm>,
    path: PathBuf,
    session: &mut Session,
) -> Option<Task<Notice>> {
    let library = session.library.when_stored()?;
    let lack = message!("The latest changes are missing, since the library could not store them");
    let lack = session.library.failure().map(|_| lack);
    let label = Label { text: |_| tr!("Exporting…").to_owned(), stop: None };
    start("export", label, session, move |_| {
        let (levels, selection) = form.map(|form| (form.levels, form.selection)).unzip();
        let library = Library::open(&library())?;
        let (collection, left_out) =
            library.export(levels, &path, selection.unwrap_or_default())?;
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
