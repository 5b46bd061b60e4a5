//! One puzzle's solutions during a transaction. They are read once and written once, however many
//! copies of the puzzle edit them.

use std::collections::{BTreeSet, HashMap, HashSet};

use engine::{Canonical, Metric, Provenance};
use rusqlite::{Connection, params};

use super::database::Fault;
use super::lookup::{SolutionRow, across_copies, solution_rows};

/// What to do about a solution or a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolutionEdit {
    /// Stores it, or restores it if it was deleted.
    Add,
    /// Stores it, unless it was deleted: it stands in a file that was merely opened.
    AddUnlessDeleted,
    /// Stores it, unless the same moves are stored already.
    AddIfNew,
    Rename,
    Delete,
    /// Removes for good what the program itself stored and has since bettered, unless something
    /// else has been learnt about it meanwhile.
    Withdraw,
}

#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<SolutionRow>,
    /// The indices of the rows, by the part of their scripts that is the same on every copy.
    by_pushes: HashMap<String, Vec<usize>>,
    /// The lines of a row's notes, so that adding to long notes takes no search through them.
    noted: HashMap<usize, HashSet<String>>,
    changed: BTreeSet<usize>,
    withdrawn: BTreeSet<usize>,
    last_deletion: i64,
}

impl Rows {
    pub fn read(connection: &Connection, puzzle: i64) -> Result<Self, Fault> {
        let mut rows = Self::default();
        for row in solution_rows(connection, puzzle)? {
            rows.last_deletion = rows.last_deletion.max(row.deleted.unwrap_or(0));
            rows.push(row);
        }
        Ok(rows)
    }

    fn push(&mut self, row: SolutionRow) -> usize {
        let (index, key) = (self.rows.len(), Canonical::after_opening(&row.script));
        self.by_pushes.entry(key.to_owned()).or_default().push(index);
        self.rows.push(row);
        index
    }

    /// The rows that have the moves of `script` once they are fitted to `copy`.
    fn twins(&self, copy: &Canonical, script: &str) -> Result<Vec<usize>, Fault> {
        let mut twins = Vec::new();
        for &index in self.by_pushes.get(Canonical::after_opening(script)).into_iter().flatten() {
            let fitted = copy.fitted(&self.rows[index].script).ok_or(Fault::Damaged)?;
            if fitted == script && !self.withdrawn.contains(&index) {
                twins.push(index);
            }
        }
        Ok(twins)
    }

    /// Returns whether the library has gained the `new` move list.
    pub fn edit(
        &mut self,
        copy: &Canonical,
        edit: SolutionEdit,
        new: &SolutionRow,
    ) -> Result<bool, Fault> {
        let twins = self.twins(copy, &new.script)?;
        let was_kept = twins.iter().any(|&index| self.rows[index].deleted.is_none());
        let deleted = match edit {
            SolutionEdit::Withdraw => {
                let is_untouched = |&index: &usize| self.rows[index].provenance == new.provenance;
                self.withdrawn.extend(twins.into_iter().filter(is_untouched));
                return Ok(false);
            }
            SolutionEdit::AddIfNew if !twins.is_empty() => return Ok(false),
            SolutionEdit::AddUnlessDeleted if !was_kept && !twins.is_empty() => return Ok(false),
            SolutionEdit::Delete => Some(self.last_deletion + 1),
            _ => None,
        };
        self.last_deletion = self.last_deletion.max(deleted.unwrap_or(0));
        for &index in &twins {
            let row = &mut self.rows[index];
            let mut notes = std::mem::take(&mut row.provenance.notes);
            let before = (row.provenance.clone(), row.deleted);
            if edit == SolutionEdit::Rename {
                row.provenance.name.clone_from(&new.provenance.name);
            }
            let has_same_start = row.script == new.script;
            row.provenance.absorb(&across_copies(new.provenance.clone(), has_same_start));
            row.deleted = deleted;
            let offered = std::mem::take(&mut row.provenance.notes);
            let noted = self.noted.entry(index);
            let noted = noted.or_insert_with(|| notes.lines().map(str::to_owned).collect());
            let news: Vec<_> = offered.lines().filter(|&it| noted.insert(it.to_owned())).collect();
            if !news.is_empty() || (&row.provenance, row.deleted) != (&before.0, before.1) {
                self.changed.insert(index);
            }
            for line in news {
                notes.extend((!notes.is_empty()).then_some('\n'));
                notes += line;
            }
            row.provenance.notes = notes;
        }
        // A proof of the fewest moves needs a row with its own opening walk.
        let needs_own_row = new.provenance.proofs().any(|metric| metric == Metric::Moves);
        if !twins.iter().any(|&index| !needs_own_row || self.rows[index].script == new.script) {
            let index = self.push(SolutionRow { deleted, ..new.clone() });
            self.changed.insert(index);
        }
        Ok(!was_kept && deleted.is_none())
    }

    pub fn write(self, connection: &Connection, puzzle: i64) -> Result<(), Fault> {
        for &index in &self.withdrawn {
            connection.execute("DELETE FROM solution WHERE id = ?", [self.rows[index].id])?;
        }
        for &index in self.changed.difference(&self.withdrawn) {
            let SolutionRow { id, solves, deleted, provenance, script } = &self.rows[index];
            let Provenance { name, origin, date, notes, .. } = provenance;
            let proofs: Vec<_> = provenance.proofs().map(Metric::name).collect();
            let optimal = (!proofs.is_empty()).then(|| proofs.join(" "));
            let (origin, date) = (origin.to_string(), date.map(u64::cast_signed));
            let replace = "REPLACE INTO solution VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
            let values =
                params![id, puzzle, solves, deleted, name, origin, optimal, date, notes, script];
            connection.prepare_cached(replace)?.execute(values)?;
        }
        Ok(())
    }
}
