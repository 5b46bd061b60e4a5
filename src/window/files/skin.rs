//! Choosing the skin. A picture that is refused leaves the look and the settings as they are.

use std::path::{self, Path};

use crate::draw::Skin;
use crate::store::{FileError, file};
use crate::window::action::Action;
use crate::window::session::{Notice, Session, Tone};

fn read(path: &Path) -> Result<Skin, FileError> {
    Skin::decode(&file::read(path)?).map_err(|error| FileError::new(path, error))
}

/// With no `path`, it goes back to the built-in look.
pub fn choose(path: Option<&Path>, session: &mut Session) {
    let Some(path) = path else {
        (session.skin, session.settings.skin, session.notice) = (None, None, None);
        return;
    };
    match read(path) {
        Ok(skin) => {
            session.skin = Some(skin);
            // JSON cannot hold a path that is not Unicode.
            session.settings.skin = path::absolute(path).ok().filter(|it| it.to_str().is_some());
            session.tell(Notice::success(tr!(
                "Levels are drawn with {file}.",
                file = file::name(path)
            )));
        }
        Err(error) => session.tell(Notice::error(error)),
    }
}

/// Loads the skin that the settings name. If that fails they still name it, since its disk may be
/// back at the next start.
pub fn resume(session: &mut Session) {
    let has_error = session.notice.as_ref().is_some_and(|notice| notice.tone == Tone::Error);
    match session.settings.skin.as_deref().map(read) {
        Some(Ok(skin)) => session.skin = Some(skin),
        Some(Err(error)) if !has_error => {
            let notice = Notice::warning(tr!("The skin is not used. {error}", error));
            session.tell(notice.offering(tr!("Forget it"), Action::BuiltInSkin));
        }
        _ => {}
    }
}
