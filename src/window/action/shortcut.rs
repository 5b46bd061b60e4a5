//! A key with its modifiers: as it is pressed, shown and stored.

use std::fmt;
use std::str::FromStr;

use egui::{Context, Key, KeyboardShortcut, ModifierNames, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub key: Key,
    /// Cmd on a Mac.
    ctrl: bool,
    shift: bool,
    alt: bool,
}

impl Shortcut {
    pub const fn new(modifiers: Modifiers, key: Key) -> Self {
        Self { key, ctrl: modifiers.command, shift: modifiers.shift, alt: modifiers.alt }
    }

    /// None for a modifier on its own, and for anything with the Control key of a Mac.
    pub fn pressed(modifiers: Modifiers, key: Key) -> Option<Self> {
        use Key::*;
        match key {
            _ if modifiers.ctrl && !modifiers.command => None,
            ShiftLeft | ShiftRight | ControlLeft | ControlRight => None,
            AltLeft | AltRight | SuperLeft | SuperRight => None,
            // Whether these need Shift depends on the keyboard.
            Plus | Equals => Some(Self::new(modifiers, Plus).without_shift()),
            Num0 | Num1 | Num2 | Num3 | Num4 | Num5 | Num6 | Num7 | Num8 | Num9 => {
                Some(Self::new(modifiers, key).without_shift())
            }
            _ => Some(Self::new(modifiers, key)),
        }
    }

    pub fn without_shift(self) -> Self {
        Self { shift: false, ..self }
    }

    fn for_egui(self) -> KeyboardShortcut {
        let Self { key, ctrl, shift, alt } = self;
        KeyboardShortcut::new(Modifiers { command: ctrl, shift, alt, ..Modifiers::NONE }, key)
    }

    /// As this system's menus write it.
    pub fn text(self, context: &Context) -> String {
        let (text, symbol) = (context.format_shortcut(&self.for_egui()), self.key.symbol_or_name());
        // Punctuation is easier to find on the keyboard by its sign than by its name.
        if symbol.is_ascii() || self.key == Key::Minus {
            text.replace(self.key.name(), symbol)
        } else {
            text
        }
    }
}

/// As the settings store it, which is the same on every system: `Ctrl+Shift+Z`.
impl fmt::Display for Shortcut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.for_egui().format(&ModifierNames::NAMES, false))
    }
}

impl FromStr for Shortcut {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut parts = text.rsplit('+');
        let key = parts.next().and_then(Key::from_name).ok_or(())?;
        let mut modifiers = Modifiers::NONE;
        for name in parts {
            modifiers |= match name.to_lowercase().as_str() {
                "ctrl" => Modifiers::COMMAND,
                "shift" => Modifiers::SHIFT,
                "alt" => Modifiers::ALT,
                _ => return Err(()),
            };
        }
        Self::pressed(modifiers, key).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_can_be_pressed_is_read_back_as_it_was_stored() {
        let all = Modifiers::COMMAND | Modifiers::SHIFT | Modifiers::ALT;
        for modifiers in [Modifiers::NONE, Modifiers::SHIFT, all] {
            for shortcut in Key::ALL.iter().filter_map(|&key| Shortcut::pressed(modifiers, key)) {
                assert_eq!(shortcut.to_string().parse(), Ok(shortcut));
            }
        }
    }
}
