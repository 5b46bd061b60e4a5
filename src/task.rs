//! The one way to work in the background. A [`Task`] is a thread with a name, progress, a cancel
//! flag and a result, which may be a panic. [`Tasks`] lists those that the window has started.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use engine::{Figure, Monitor, Progress};
use parking_lot::Mutex;

/// What Stop and quitting do with a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It keeps something up to date unasked. Stop leaves it alone, and quitting cancels it.
    Helper,
    /// Stop and quitting cancel it.
    Search,
    /// A search that runs other programs. Quitting also waits until it has killed them.
    Supervisor,
    /// It runs until it is told to end. Stop leaves it alone, and quitting cancels it and waits.
    Service,
    /// It writes the user's data, so quitting waits until it is done. Only its own button in the
    /// status bar cancels it.
    Writer,
}

/// How the status bar shows a task.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    /// It is given the figure that the work last reported.
    pub text: fn(Figure) -> String,
    /// The name of the button that cancels the task, if it has one.
    pub stop: Option<&'static str>,
}

/// Why a task has no result.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    NoThread(String),
    Panic(String),
}

error_messages!(Failure {
    Self::NoThread(cause) => message!("cannot start the worker threads: {cause}", cause),
    Self::Panic(cause) => {
        message!("a background thread failed, which is a bug in pushturn: {cause}", cause)
    },
});

#[derive(Debug)]
pub(crate) enum Event<T, U> {
    Update(U),
    /// Always the last event.
    Finished(Result<T, Failure>),
}

/// Called from a task's thread whenever the task has a new event.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a task's thread, its owner and the list all see of it.
#[derive(Debug)]
pub(crate) struct TaskState {
    role: Role,
    monitor: Monitor,
    /// For work that runs one search after another: the monitor of the current search.
    step_monitor: Mutex<Arc<Monitor>>,
    label: OnceLock<Label>,
    started: Instant,
    ended: OnceLock<Instant>,
    has_owner: AtomicBool,
    unreported_failure: Mutex<Option<Failure>>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl TaskState {
    pub fn label(&self) -> Option<Label> {
        self.label.get().copied()
    }

    /// Asks the work to end soon. Its result still arrives.
    pub fn cancel(&self) {
        self.monitor.cancel();
        self.step_monitor.lock().cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    pub fn progress(&self) -> Progress {
        self.monitor.progress()
    }

    /// The clock stops when the work does, however late its owner looks.
    pub fn elapsed(&self) -> Duration {
        self.ended.get().copied().unwrap_or_else(Instant::now) - self.started
    }

    /// Blocks until the thread has ended.
    pub fn wait(&self) {
        self.thread.lock().take().map(JoinHandle::join);
    }

    /// Records that the work has ended, and returns the event that tells its owner.
    fn finish<T, U>(&self, result: Result<T, Failure>) -> Event<T, U> {
        *self.unreported_failure.lock() = result.as_ref().err().cloned();
        self.ended.get_or_init(Instant::now);
        Event::Finished(result)
    }
}

/// The work's side of its task.
pub(crate) struct Worker<'a, U> {
    pub state: &'a TaskState,
    send: &'a (dyn Fn(U) + Sync),
}

impl<U> Worker<'_, U> {
    pub fn send(&self, update: U) {
        (self.send)(update);
    }

    pub fn report(&self, figure: Figure) {
        self.monitor().set_headline(figure);
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.is_cancelled()
    }

    /// Lets a search see the task's cancel flag and report the task's progress.
    pub fn monitor(&self) -> &Monitor {
        &self.state.monitor
    }

    /// A fresh monitor for the next of several searches. Cancelling the task cancels it too.
    pub fn step_monitor(&self) -> Arc<Monitor> {
        let mut current = self.state.step_monitor.lock();
        *current = Arc::default();
        if self.is_cancelled() {
            current.cancel();
        }
        Arc::clone(&current)
    }
}

/// The owner's side of work that sends updates of type `U` and ends with a `T`. Events reach only
/// this handle, so work that was replaced cannot deliver a late result. Dropping it cancels the
/// work without waiting, unless that is a [`Role::Writer`].
#[derive(Debug)]
pub(crate) struct Task<T, U = ()> {
    state: Arc<TaskState>,
    events: Receiver<Event<T, U>>,
}

impl<T: Send + 'static, U: Send + 'static> Task<T, U> {
    /// Starts a task that no list knows of. The window uses [`Tasks::start`].
    pub fn start(
        name: &str,
        role: Role,
        waker: Option<Waker>,
        work: impl FnOnce(&Worker<'_, U>) -> T + Send + 'static,
    ) -> Self {
        let state = Arc::new(TaskState {
            role,
            monitor: Monitor::new(),
            step_monitor: Mutex::default(),
            label: OnceLock::new(),
            started: Instant::now(),
            ended: OnceLock::new(),
            has_owner: AtomicBool::new(true),
            unreported_failure: Mutex::default(),
            thread: Mutex::default(),
        });
        let (sender, events) = mpsc::channel();
        let send = move |event| {
            // It fails only if the owner has dropped the task.
            sender.send(event).ok();
            if let Some(wake) = &waker {
                wake();
            }
        };
        let (own_state, own_send) = (Arc::clone(&state), send.clone());
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            let worker = Worker { state: &own_state, send: &|it| own_send(Event::Update(it)) };
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&worker)));
            let result = result.map_err(|payload| Failure::Panic(panic_text(&*payload)));
            own_send(own_state.finish(result));
        });
        match thread {
            Ok(thread) => *state.thread.lock() = Some(thread),
            Err(error) => send(state.finish(Err(Failure::NoThread(error.to_string())))),
        }
        Self { state, events }
    }
}

impl<T, U> Task<T, U> {
    /// Shows it in the status bar.
    pub fn labelled(self, label: Label) -> Self {
        self.state.label.get_or_init(|| label);
        self
    }

    pub fn state(&self) -> &TaskState {
        &self.state
    }

    /// The next event, if one comes within `patience`.
    pub fn next_event(&self, patience: Duration) -> Option<Event<T, U>> {
        self.events.recv_timeout(patience).ok()
    }

    /// Hands over the updates so far, and returns the result if the work has ended.
    pub fn poll(&self, mut take: impl FnMut(U)) -> Option<Result<T, Failure>> {
        loop {
            match self.events.try_recv().ok()? {
                Event::Update(update) => take(update),
                Event::Finished(result) => return Some(result),
            }
        }
    }
}

/// Polls the task in `slot`, if there is one, and empties the slot once the task has ended.
pub(crate) fn poll<T, U>(
    slot: &mut Option<Task<T, U>>,
    take: impl FnMut(U),
) -> Option<Result<T, Failure>> {
    slot.as_ref()?.poll(take).inspect(|_| *slot = None)
}

impl<T, U> Drop for Task<T, U> {
    fn drop(&mut self) {
        self.state.has_owner.store(false, Relaxed);
        if self.state.role != Role::Writer {
            self.state.cancel();
        }
    }
}

/// The list that Stop, the status bar and quitting go over. Dropping it is quitting: it cancels or
/// waits for each task, as the task's [`Role`] says.
#[derive(Default)]
pub(crate) struct Tasks {
    waker: Option<Waker>,
    list: Vec<Arc<TaskState>>,
}

impl Tasks {
    pub fn new(waker: Waker) -> Self {
        Self { waker: Some(waker), list: Vec::new() }
    }

    pub fn start<T: Send + 'static, U: Send + 'static>(
        &mut self,
        name: &str,
        role: Role,
        work: impl FnOnce(&Worker<'_, U>) -> T + Send + 'static,
    ) -> Task<T, U> {
        let task = Task::start(name, role, self.waker.clone(), work);
        self.list.push(Arc::clone(&task.state));
        task
    }

    /// The tasks whose owners still wait for a result.
    pub fn active(&self) -> impl Iterator<Item = &TaskState> {
        self.list.iter().map(|task| &**task).filter(|task| task.has_owner.load(Relaxed))
    }

    fn searches(&self) -> impl Iterator<Item = &TaskState> {
        self.active().filter(|task| matches!(task.role, Role::Search | Role::Supervisor))
    }

    pub fn is_searching(&self) -> bool {
        self.searches().next().is_some()
    }

    pub fn is_writing(&self) -> bool {
        self.active().any(|task| task.role == Role::Writer)
    }

    pub fn stop_searches(&self) {
        self.searches().for_each(TaskState::cancel);
    }

    /// Forgets the tasks that are over. Returns the failures since the last call, so that they are
    /// reported whatever each owner makes of its own.
    pub fn take_failures(&mut self) -> Vec<Failure> {
        let mut failures = Vec::new();
        self.list.retain(|task| {
            let is_over = task.ended.get().is_some() && !task.has_owner.load(Relaxed);
            failures.extend(task.unreported_failure.lock().take());
            !is_over
        });
        failures
    }
}

impl Drop for Tasks {
    fn drop(&mut self) {
        for task in self.list.iter().filter(|task| task.role != Role::Writer) {
            task.cancel();
        }
        for task in &self.list {
            if matches!(task.role, Role::Supervisor | Role::Service | Role::Writer) {
                task.wait();
            }
        }
    }
}

pub(crate) fn panic_text(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("it panicked").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn until_cancelled(worker: &Worker<'_, ()>) {
        let monitor = worker.step_monitor();
        while !monitor.is_cancelled() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_panic_reaches_the_owner_after_its_updates_and_is_reported_once() {
        let mut tasks = Tasks::default();
        let task: Task<(), u8> = tasks.start("test", Role::Helper, |worker| {
            worker.send(7);
            panic!("out of ideas");
        });
        task.state().wait();
        let mut updates = Vec::new();
        let result = task.poll(|update| updates.push(update));
        assert!(matches!(result, Some(Err(Failure::Panic(text))) if text == "out of ideas"));
        drop(task);
        assert_eq!(updates, [7]);
        assert_eq!([tasks.take_failures().len(), tasks.take_failures().len()], [1, 0]);
        assert!(tasks.list.is_empty());
    }

    #[test]
    fn stop_cancels_searches_down_to_their_current_step_and_nothing_else() {
        let mut tasks = Tasks::default();
        let roles = [Role::Helper, Role::Search, Role::Supervisor, Role::Writer, Role::Service];
        let all = roles.map(|role| tasks.start("test", role, until_cancelled));
        tasks.stop_searches();
        let cancelled = all.each_ref().map(|task| task.state().is_cancelled());
        all[3].state().cancel();
        all[1].state().wait();
        assert_eq!(cancelled, [false, true, true, false, false]);
    }

    #[test]
    fn quitting_lets_a_writer_finish_even_if_its_owner_is_gone() {
        let (mut tasks, (sender, outcome)) = (Tasks::default(), mpsc::channel());
        // It ends only when the list is dropped, and so holds the writer up until then.
        let helper = tasks.start("test", Role::Helper, until_cancelled);
        drop(tasks.start("test", Role::Writer, move |worker: &Worker<'_, ()>| {
            helper.state().wait();
            sender.send(worker.is_cancelled())
        }));
        drop(tasks);
        assert_eq!(outcome.try_recv(), Ok(false));
    }
}
