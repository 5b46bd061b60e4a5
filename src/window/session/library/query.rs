//! A question to the library whose answer is kept up to date.

use super::LibraryLink;
use crate::library::Library;
use crate::store::FileError;
use crate::task::{self, Role, Task, Tasks};

/// A task asks the question again whenever it or the library has changed.
pub struct LiveQuery<Question, Answer> {
    /// With the version of the library at that time.
    asked: Option<(Question, i64)>,
    task: Option<Task<Result<Answer, FileError>>>,
}

impl<Question, Answer> Default for LiveQuery<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, task: None }
    }
}

impl<Question, Answer> LiveQuery<Question, Answer>
where
    Question: Clone + PartialEq + Send + 'static,
    Answer: Send + 'static,
{
    /// Call it in each tick while the answer is needed. Returns a new answer to `question`.
    pub fn follow(
        &mut self,
        question: &Question,
        link: &mut LibraryLink,
        tasks: &mut Tasks,
        ask: fn(&Library, &Question) -> Result<Answer, FileError>,
    ) -> Option<Answer> {
        if self.asked.as_ref().is_some_and(|(asked, _)| asked != question) {
            *self = Self::default();
        }
        let answer = task::poll(&mut self.task, drop).and_then(Result::ok);
        if self.task.is_none()
            && let Some(version) = link.read(Library::data_version)
            && self.asked.as_ref().is_none_or(|&(_, seen)| seen != version)
        {
            let (path, question) = (link.path()?.to_owned(), question.clone());
            self.asked = Some((question.clone(), version));
            let work = move |_: &task::Worker<'_, ()>| ask(&Library::open(&path)?, &question);
            self.task = Some(tasks.start("library query", Role::Helper, work));
        }
        answer?.map_err(|error| link.read_failure = Some(error)).ok()
    }
}
