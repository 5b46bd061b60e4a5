//! What the mouse and the keys do to the draft.

use std::mem;

use engine::rotation::{Board, Op, Turn, generate};
use engine::sokoban::Direction;
use engine::sokoban::design::{Area, Brush, Draft, Point};

use super::draft::{AnyDraft, Selection, Version};
use super::sheet::{Effect, Sheet, Stroke, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Choose(Tool),
    ChooseBrush(Brush),
    Press {
        at: Point,
        erases: bool,
    },
    Drag(Point),
    Release,
    MoveCursor {
        way: Direction,
        selects: bool,
    },
    /// Uses the tool at the cursor, or the brush on the selection.
    Apply,
    Erase,
    SelectAll,
    Deselect,
    /// This and the next two act on the selection, or else on everything.
    Move(Direction),
    Rotate,
    Mirror,
    /// Puts each value of a rotation board beside its partner.
    Arrange,
}

impl Sheet {
    pub fn selection(&self) -> Option<Area> {
        self.version.selection.as_ref().map(|selection| selection.area)
    }

    /// The square of a rotation board that is being dragged out.
    pub fn chosen_op(&self) -> Option<Op> {
        let (AnyDraft::Board(board), Tool::Select) = (self.draft(), self.tool) else { return None };
        let Stroke { first, last, .. } = self.stroke?;
        let op = Op::between(cell(first), cell(last), board.size())?;
        // It turns counterclockwise, so that one op of the contest undoes it.
        Some(Op { turn: Turn::Counterclockwise, ..op })
    }

    pub fn follow(&mut self, gesture: Gesture) {
        let Area { min, max } = self.canvas;
        let on_canvas =
            |Point { x, y }: Point| Point::new(x.clamp(min.x, max.x), y.clamp(min.y, max.y));
        let middle = Point::new(min.x.midpoint(max.x), min.y.midpoint(max.y));
        let cursor = on_canvas(self.cursor.unwrap_or(middle));
        match gesture {
            Gesture::Choose(tool) => (self.tool, self.version.selection) = (tool, None),
            Gesture::ChooseBrush(brush) if self.tool == Tool::Select => {
                (self.brush, self.tool) = (brush, Tool::Paint)
            }
            Gesture::ChooseBrush(brush) => self.brush = brush,
            Gesture::Press { at, erases } => self.press(on_canvas(at), erases),
            Gesture::Drag(to) => self.drag(on_canvas(to)),
            Gesture::Release => self.release(),
            Gesture::MoveCursor { way, selects } => {
                self.move_cursor(cursor, on_canvas(cursor.step(way)), selects)
            }
            Gesture::Apply | Gesture::Erase => {
                self.cursor = Some(cursor);
                let brush = if gesture == Gesture::Erase { Brush::Floor } else { self.brush };
                self.apply_at(cursor, brush);
            }
            Gesture::SelectAll => self.version.selection = Some(self.draft().bounds().into()),
            Gesture::Deselect => self.version.selection = None,
            Gesture::Move(way) => self.transform(|_, point| point.step(way)),
            Gesture::Rotate => {
                self.transform(|Area { min, max }, at| min.moved(max.y - at.y, at.x - min.x));
                if self.selection().is_none() {
                    self.fit_canvas();
                }
            }
            Gesture::Mirror => {
                self.transform(|Area { min, max }, at| Point::new(min.x + max.x - at.x, at.y))
            }
            Gesture::Arrange => self.change_board(|board| {
                let solved = generate::scrambled(board.size(), 0, Turn::Clockwise, 0);
                *board = solved.expect("the size is a board's").0;
            }),
        }
    }

    /// Moves each square of the selection, or else of the whole draft, to where `map` says.
    fn transform(&mut self, map: impl Fn(Area, Point) -> Point) {
        self.change(|Version { draft, selection, .. }| {
            let AnyDraft::Level(draft) = draft else { return };
            let was_selected = selection.is_some();
            let Selection { area, beneath } = selection.take().unwrap_or(draft.bounds().into());
            let part = draft.take(area).mapped(|point| map(area, point));
            draft.put(beneath);
            let area = Area::of(map(area, area.min)).including(map(area, area.max));
            let beneath = draft.take(area);
            *selection = was_selected.then_some(Selection { area, beneath });
            draft.put(part);
        });
    }

    fn change_board(&mut self, edit: impl FnOnce(&mut Board)) {
        self.change(|version| {
            if let AnyDraft::Board(board) = &mut version.draft {
                edit(board);
            }
        });
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Draft)) {
        self.change(|version| {
            if let AnyDraft::Level(draft) = &mut version.draft {
                draw(draft);
            }
        });
    }

    fn press(&mut self, at: Point, erases: bool) {
        let brush = if erases { Brush::Floor } else { self.brush };
        let effect = match self.tool {
            _ if !self.is_level() => Effect::None,
            Tool::Select if !erases && self.selection().is_some_and(|it| it.contains(at)) => {
                Effect::Carry
            }
            Tool::Select if !erases => Effect::Select,
            Tool::Fill => Effect::None,
            _ => Effect::Paint(brush),
        };
        self.stroke = Some(Stroke { first: at, last: at, effect, has_changed: false });
        self.cursor = self.cursor.and(Some(at));
        if self.is_level() && effect != Effect::Carry {
            self.version.selection = None;
        }
        if self.is_level() && self.tool == Tool::Fill {
            self.apply_at(at, brush);
        }
        self.drag(at);
    }

    fn drag(&mut self, to: Point) {
        let Some(stroke) = &mut self.stroke else { return };
        let from = mem::replace(&mut stroke.last, to);
        match stroke.effect {
            Effect::Paint(brush) => {
                self.draw(|draft| from.line_to(to).for_each(|point| draft.paint(point, brush)))
            }
            Effect::Select => {
                self.version.selection = Some(Area::of(stroke.first).including(to).into())
            }
            Effect::Carry => self.transform(|_, point| point.moved(to.x - from.x, to.y - from.y)),
            Effect::None => {}
        }
    }

    fn release(&mut self) {
        let op = self.chosen_op();
        let Some(Stroke { first, last, .. }) = self.stroke.take() else { return };
        if let Some(op) = op {
            self.change_board(|board| board.apply(op).expect("the square was chosen to fit"));
        } else if !self.is_level() && self.tool != Tool::Select {
            if first != last {
                self.version.selection = Some(Area::of(first).into());
            }
            self.swap_with(last);
        }
    }

    fn move_cursor(&mut self, from: Point, to: Point, selects: bool) {
        self.cursor = Some(to);
        if self.is_level() {
            // The corner of the selection that is opposite the cursor stays where it is.
            let Area { min, max } = self.selection().unwrap_or(Area::of(from));
            let anchor = Point::new(
                if from.x == min.x { max.x } else { min.x },
                if from.y == min.y { max.y } else { min.y },
            );
            self.version.selection = selects.then(|| Area::of(anchor).including(to).into());
        }
    }

    fn apply_at(&mut self, point: Point, brush: Brush) {
        let canvas = self.canvas;
        match self.selection() {
            _ if !self.is_level() => self.swap_with(point),
            Some(area) if brush != Brush::Player => {
                self.draw(|draft| area.points().for_each(|point| draft.paint(point, brush)))
            }
            None if self.tool == Tool::Fill => self.draw(|draft| draft.fill(point, brush, canvas)),
            _ => self.draw(|draft| draft.paint(point, brush)),
        }
    }

    /// Picks a cell of a rotation board, or swaps it with the one that is picked.
    fn swap_with(&mut self, point: Point) {
        match self.version.selection.take() {
            Some(picked) => self.change_board(|it| it.swap(cell(picked.area.min), cell(point))),
            None => self.version.selection = Some(Area::of(point).into()),
        }
    }

    /// Lays `part` over the draft, selected so that it can be moved into place.
    pub fn paste(&mut self, part: &Draft) {
        let chosen = self.selection().map(|area| area.min).or(self.cursor);
        let corner = chosen.unwrap_or(self.draft().bounds().min);
        let offset = part.bounds().min;
        let part = part.mapped(|point| point.moved(corner.x - offset.x, corner.y - offset.y));
        self.tool = Tool::Select;
        self.change(|version| {
            if let AnyDraft::Level(draft) = &mut version.draft {
                version.selection =
                    Some(Selection { area: part.bounds(), beneath: draft.take(part.bounds()) });
                draft.put(part);
            }
        });
    }

    pub fn wall_up(&mut self, points: &[Point]) {
        self.draw(|draft| points.iter().for_each(|&point| draft.paint(point, Brush::Wall)));
    }
}

fn cell(point: Point) -> (usize, usize) {
    (point.x as usize, point.y as usize)
}

#[cfg(test)]
mod tests {
    use super::Gesture::*;
    use super::*;
    use crate::timeline::Heading;

    fn after(picture: &str, gestures: &[Gesture]) -> Sheet {
        let mut sheet =
            Sheet::new(Version::new(AnyDraft::read(&picture.replace('|', "\n"))), Vec::new());
        sheet.fit_canvas();
        gestures.iter().for_each(|&gesture| sheet.follow(gesture));
        sheet
    }

    fn picture(sheet: &Sheet) -> String {
        sheet.draft().picture().replace('\n', "|")
    }

    fn press(x: i32, y: i32) -> Gesture {
        Press { at: Point::new(x, y), erases: false }
    }

    #[test]
    fn a_quick_stroke_has_no_gaps_and_is_undone_as_one() {
        let mut sheet =
            after("@", &[press(-3, 1), Drag(Point::new(0, 1)), Drag(Point::new(1, 1)), Release]);
        assert_eq!(picture(&sheet), "   @ |#####");
        sheet.undo(Heading::Backward);
        assert_eq!(picture(&sheet), "@");
    }

    #[test]
    fn a_moved_selection_spares_what_it_passes_over() {
        let carry = [
            Choose(Tool::Select),
            press(0, 0),
            Release,
            press(0, 0),
            Drag(Point::new(1, 0)),
            Release,
        ];
        assert_eq!(picture(&after("$#.", &carry)), "$.");
        let onwards = [Move(Direction::Right); 2];
        assert_eq!(picture(&after("$#.", &[&carry[..], &onwards].concat())), "#.$");
    }

    #[test]
    fn everything_or_a_selection_is_rotated_and_mirrored() {
        assert_eq!(picture(&after("#$.|@", &[Rotate])), "@#| $| .");
        let select = [Choose(Tool::Select), press(1, 0), Drag(Point::new(2, 0)), Release, Mirror];
        assert_eq!(picture(&after("#$.|@", &select)), "#.$|@  ");
    }
}
