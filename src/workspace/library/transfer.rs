//! Importing an archive and exporting the library, while the window goes on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::language::counted;
use crate::library::{Import, Library, Report};
use crate::store::{Content, Destination, FileError, file};
use crate::workspace::document::DocumentSource;
use crate::workspace::files::saved_notice;
use crate::workspace::{BackgroundTask, Command, Notice, Workspace};

#[derive(Debug)]
pub(crate) struct Transfer {
    task: BackgroundTask<Notice>,
    /// None for an export.
    import: Option<Arc<ImportProgress>>,
}

#[derive(Debug, Default)]
struct ImportProgress {
    puzzles: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Transfer {
    /// For an import, the puzzles that it has taken in so far.
    pub fn imported(&self) -> Option<usize> {
        Some(self.import.as_ref()?.puzzles.load(Relaxed))
    }
}

impl Workspace {
    pub fn transfer(&self) -> Option<&Transfer> {
        self.transfer.as_ref()
    }

    /// Whether `.sok` text can hold all of the library.
    pub fn library_has_only_levels(&mut self) -> bool {
        self.flush_library();
        self.library.read(Library::has_only_levels).unwrap_or(true)
    }

    /// Where the library is, once it has everything, unless a transfer is under way.
    fn free_library(&mut self) -> Option<PathBuf> {
        self.flush_library();
        self.library.path.clone().filter(|_| self.transfer.is_none())
    }

    pub(in crate::workspace) fn import(&mut self, archive: PathBuf) {
        let Some(library) = self.free_library() else { return };
        let progress = Arc::<ImportProgress>::default();
        let shared = Arc::clone(&progress);
        let work = move || import(&library, &archive, &shared).unwrap_or_else(Notice::error);
        let task = BackgroundTask::start(&self.waker, work);
        (self.transfer, self.notice) = (Some(Transfer { task, import: Some(progress) }), None);
    }

    pub(in crate::workspace) fn stop_import(&self) {
        if let Some(Transfer { import: Some(progress), .. }) = &self.transfer {
            progress.is_stopped.store(true, Relaxed);
        }
    }

    pub(in crate::workspace) fn export_library(&mut self, path: PathBuf) {
        let Some(library) = self.free_library() else { return };
        let work = move || export(&library, &path).unwrap_or_else(Notice::error);
        let task = BackgroundTask::start(&self.waker, work);
        (self.transfer, self.notice) = (Some(Transfer { task, import: None }), None);
    }

    pub(super) fn follow_transfer(&mut self) {
        let Some(result) = self.transfer.as_ref().and_then(|it| it.task.finished()) else { return };
        if self.transfer.take().is_some_and(|transfer| transfer.import.is_some()) {
            match self.document.as_ref().map(|document| document.source()) {
                Some(DocumentSource::Library) => self.open_source(DocumentSource::Library),
                _ => self.read_library_again(),
            }
        }
        self.tell(result.unwrap_or_else(Notice::error));
    }
}

fn import(library: &Path, archive: &Path, progress: &ImportProgress) -> Result<Notice, FileError> {
    let listener = |report: &Report| {
        progress.puzzles.store(report.puzzles, Relaxed);
        !progress.is_stopped.load(Relaxed)
    };
    let mut library = Library::open(library)?;
    let mut import = Import::new(&mut library, &listener);
    import.path(archive)?;
    let report = import.report;
    let mut problems = report.failures.iter().chain(&report.left_out);
    let notice = match (problems.next(), problems.count()) {
        (Some(only), 0) if report.files == 0 => return Err(only.clone()),
        (None, _) => Notice::success(&report),
        (Some(only), 0) => Notice::warning(tr!("{report} {problem}.", report, problem = only)),
        (Some(first), more) => Notice::warning(tr!(
            "{report} {first}. “pushturn library import” lists {problems}.",
            report,
            first,
            problems = counted(more, "more problem")
        )),
    };
    Ok(notice.offering(tr!("Browse the library"), Command::OpenSource(DocumentSource::Library)))
}

fn export(library: &Path, path: &Path) -> Result<Notice, FileError> {
    let (collection, left_out) = Library::open(library)?.export(None, path)?;
    let written = &Destination::new(path).write(Content::Collection(&collection))?;
    let text = tr!(
        "Exported {contents} to {file}.",
        contents = collection.contents(),
        file = file::name(path)
    );
    Ok(match left_out {
        Some(warning) => Notice::error(
            saved_notice(tr!("{report} {problem}.", report = text, problem = warning), written)
                .text,
        ),
        None => saved_notice(text, written),
    })
}
