//! The keys in force: the defaults, and what the user has changed.

use std::collections::BTreeMap;

use egui::{Context, Id};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::{Action, DEFAULT_KEYS, Scope, Shortcut};

/// It holds only the actions whose keys differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(BTreeMap<Action, Vec<Shortcut>>);

impl Keymap {
    /// Makes these the keys that menus, tooltips and texts show.
    pub fn install(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self.clone()));
    }

    pub(super) fn installed(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn keys(&self, action: Action) -> &[Shortcut] {
        self.0.get(&action).map_or(DEFAULT_KEYS[action as usize], Vec::as_slice)
    }

    pub fn is_changed(&self, action: Action) -> bool {
        self.0.contains_key(&action)
    }

    fn set(&mut self, action: Action, keys: Vec<Shortcut>) {
        if keys == DEFAULT_KEYS[action as usize] {
            self.reset(action);
        } else {
            self.0.insert(action, keys);
        }
    }

    pub fn reset(&mut self, action: Action) {
        self.0.remove(&action);
    }

    /// Gives `action` the key `new`, in place of `old` or else beside its others.
    pub fn bind(&mut self, action: Action, old: Option<Shortcut>, new: Shortcut) {
        // Shift turns any step into a pull.
        let new = if action.scope() == Scope::Walking { new.without_shift() } else { new };
        let mut keys = self.keys(action).to_vec();
        let place = keys.iter().position(|&key| Some(key) == old).unwrap_or(keys.len());
        keys.retain(|&key| Some(key) != old && key != new);
        keys.insert(place.min(keys.len()), new);
        self.set(action, keys);
    }

    pub fn unbind(&mut self, action: Action, old: Shortcut) {
        self.set(action, self.keys(action).iter().copied().filter(|&key| key != old).collect());
    }

    /// The actions that have this key. Those that the user gave it to come first.
    pub fn actions_of(&self, pressed: Shortcut) -> Vec<Action> {
        let has_it = |action, keys: &[Shortcut]| keys.iter().any(|&it| takes(action, it, pressed));
        let mut actions: Vec<_> = Action::all().filter(|&it| has_it(it, self.keys(it))).collect();
        actions.sort_by_key(|&action| has_it(action, DEFAULT_KEYS[action as usize]));
        actions
    }

    /// The other actions that compete with `action` for its `key`, each with its own key.
    pub fn clashes(&self, action: Action, key: Shortcut) -> Vec<(Action, Shortcut)> {
        let bindings = Action::all().flat_map(|it| self.keys(it).iter().map(move |&own| (it, own)));
        bindings
            .filter(|&(other, own)| takes(action, key, own) || takes(other, own, key))
            .filter(|&(other, _)| other != action && !action.can_share_key_with(other))
            .collect()
    }
}

/// Whether `pressed` counts as the key `own` of `action`. Walking takes its keys with Shift too.
fn takes(action: Action, own: Shortcut, pressed: Shortcut) -> bool {
    own == pressed || own == pressed.without_shift() && action.scope() == Scope::Walking
}

impl Serialize for Keymap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = |keys: &[Shortcut]| keys.iter().map(Shortcut::to_string).collect::<Vec<_>>();
        serializer.collect_map(self.0.iter().map(|(action, keys)| (action, names(keys))))
    }
}

/// An entry that cannot be read leaves its action with the default keys.
impl<'de> Deserialize<'de> for Keymap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |(name, keys): (String, Value)| {
            let keys = keys.as_array()?.iter().map(|key| key.as_str()?.parse().ok());
            Some((Action::deserialize(Value::from(name)).ok()?, keys.collect::<Option<_>>()?))
        };
        let mut keymap = Self::default();
        for (action, keys) in Map::deserialize(deserializer)?.into_iter().filter_map(read) {
            keymap.set(action, keys);
        }
        Ok(keymap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> Shortcut {
        name.parse().unwrap()
    }

    #[test]
    fn no_two_default_keys_clash() {
        let keymap = Keymap::default();
        for action in Action::all() {
            for &key in keymap.keys(action) {
                assert_eq!(keymap.clashes(action, key), [], "{action:?}");
            }
        }
    }

    #[test]
    fn every_name_that_users_may_have_stored_is_still_read() {
        const NAMES: &str = "\
            walk-up walk-left walk-down walk-right switch-mode play-from-here undo redo restart \
            go-on snapshot reverse hint find-mistake demonstrate timer forward back replay \
            replay-backwards first last slower faster solve solve-from-here complete solve-all \
            shorten shorten-all batch-results watch stop previous-level next-level next-unsolved \
            find rename delete restore first-difference swap-compared explain-ops edit-ops \
            insert-op delete-op zoom-in zoom-out zoom-to-fit turn-view mirror-view board-only \
            choose-skin built-in-skin coordinates follow-player level-panel side-panel \
            thumbnails larger-interface smaller-interface usual-interface help dead-squares \
            corrals matching packing-order reach partner-distance copy-puzzle copy-with-dashes \
            copy-with-solution copy-position copy-moves paste shelf new-collection \
            add-to-collection export-solutions import import-folder export-library open \
            open-solution name-symbols save save-as save-solution export-png export-svg \
            export-gif save-report close quit new-board compare-solvers compare-again \
            save-comparison set-up-solvers play-match rehearse stop-match submit new-level edit-puzzle \
            resume-draft generate analyze describe move-earlier move-later remove-level \
            undo-collection-change discard-changes wall-brush goal-brush box-brush player-brush \
            floor-brush paint-tool fill-tool select-tool apply-tool erase select-all cut rotate \
            mirror arrange test show-solution trim close-editor";
        for name in NAMES.split(' ') {
            assert!(Action::deserialize(Value::from(name)).is_ok(), "{name}");
        }
    }

    #[test]
    fn the_key_that_the_user_chose_wins_a_clash() {
        let mut keymap = Keymap::default();
        keymap.bind(Action::NextUnsolved, Some(key("N")), key("H"));
        assert_eq!(keymap.clashes(Action::Hint, key("H")), [(Action::NextUnsolved, key("H"))]);
        assert_eq!(keymap.actions_of(key("H")), [Action::NextUnsolved, Action::Hint]);
        keymap.bind(Action::NextUnsolved, Some(key("H")), key("N"));
        assert_eq!(keymap, Keymap::default());
    }

    #[test]
    fn a_key_for_walking_clashes_with_its_shifted_form_too() {
        let mut keymap = Keymap::default();
        keymap.bind(Action::WalkUp, None, key("Shift+O"));
        assert_eq!(keymap.keys(Action::WalkUp), ["Up", "W", "O"].map(key));
        assert_eq!(
            keymap.clashes(Action::WalkUp, key("O")),
            [(Action::Shorten, key("O")), (Action::ShortenAll, key("Shift+O"))]
        );
    }
}
