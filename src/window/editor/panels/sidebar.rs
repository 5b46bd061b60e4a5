//! Beside the draft: its title, the solver's verdict, the generator, and where the draft is to go.

use egui::{Button, DragValue, Label, RichText, ScrollArea, TextEdit, Ui, vec2};
use engine::Analysis;
use engine::sokoban::design::Draft;
use engine::sokoban::design::generator::BOXES;

use super::Shown;
use crate::window::action::Action;
use crate::window::editor::{AnyDraft, Command, Placement, keeping};
use crate::window::panels::PanelContext;
use crate::window::session::Tone;
use crate::window::text::{self, counted, sentence, translate};
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, primary_button, strong};

/// Room for the longest verdict, so that the buttons below it hold still.
const VERDICT_HEIGHT: f32 = 104.0;

#[derive(Default)]
pub struct Sidebar {
    /// The number of boxes for the generator, once the user has chosen one.
    boxes: Option<usize>,
}

impl Sidebar {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        editor: &Shown<'_>,
        commands: &mut Vec<Command>,
    ) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::section(ui, tr!("Draft"), |ui| {
                let close = Button::new(tr!("Close")).frame_when_inactive(false);
                cx.add_for(ui, Action::CloseEditor, close);
            });
            let version = &editor.sheet.version;
            commands.extend(line_ui(ui, tr!("Title"), &version.title).map(Command::Title));
            let author = version.author.as_deref().unwrap_or_default();
            commands.extend(line_ui(ui, tr!("Author"), author).map(Command::Author));
            if let AnyDraft::Level(draft) = editor.sheet.draft() {
                counts_ui(ui, draft);
            }
            verdict_ui(ui, cx, editor);
            let test =
                if editor.test.is_some() { tr!("Back to editing") } else { Action::Test.label() };
            let button = |label| Button::new(label).truncate();
            let watch = button(Action::ShowSolution.label());
            cx.add_row(ui, 28.0, vec![(Action::Test, button(test)), (Action::ShowSolution, watch)]);
            if let AnyDraft::Level(draft) = editor.sheet.draft() {
                cx.add_wide(ui, Action::Trim, button(Action::Trim.label()), 28.0);
                let goals = draft.find(".*+").count();
                commands.extend(self.generator_ui(ui, goals, !editor.is_generating));
            }
            keep_ui(ui, cx, editor, commands);
        });
    }

    fn generator_ui(&mut self, ui: &mut Ui, goals: usize, is_enabled: bool) -> Option<Command> {
        ui.add_space(6.0);
        widgets::section(ui, tr!("Generator"), |_| {});
        let usual = self.boxes.unwrap_or(if goals > 0 { goals } else { 3 }).max(goals);
        let mut boxes = usual;
        let row = ui.horizontal(|ui| {
            let label = ui.label(tr!("Boxes"));
            ui.add(DragValue::new(&mut boxes).range(BOXES).speed(0.1)).labelled_by(label.id);
            let tooltip =
                tr!("Keep the walls and goals, add goals if need be, and find the farthest start");
            ui.add_enabled(is_enabled, Button::new(tr!("Fill this room"))).on_hover_text(tooltip)
        });
        self.boxes = Some(boxes).filter(|_| boxes != usual).or(self.boxes);
        row.inner.clicked().then_some(Command::FillRoom { boxes })
    }
}

/// A level needs as many boxes as goals, so the counts stand out while they differ.
fn counts_ui(ui: &mut Ui, draft: &Draft) {
    let (boxes, goals) = (draft.find("$*").count(), draft.find(".*+").count());
    let palette = widgets::palette(ui);
    let color = if boxes == goals { palette.text } else { palette.warning };
    let text =
        tr!("{boxes} and {goals}", boxes = counted(boxes, "box"), goals = counted(goals, "goal"));
    ui.label(strong(text, 13.0).color(color));
}

/// Returns the text if the user has changed it.
fn line_ui(ui: &mut Ui, name: &str, text: &str) -> Option<String> {
    let mut text = text.to_owned();
    let field = TextEdit::singleline(&mut text).hint_text(name).char_limit(200).margin(6);
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name).changed().then_some(text)
}

fn keep_ui(ui: &mut Ui, cx: &PanelContext<'_>, editor: &Shown<'_>, commands: &mut Vec<Command>) {
    ui.add_space(6.0);
    widgets::section(ui, tr!("When it is done"), |_| {});
    let (session, document) = (cx.session, cx.session.document());
    let label = |placement: &Placement| match placement {
        Placement::Replace => {
            let title = document.map(|it| it.title(session.selected())).unwrap_or_default();
            tr!("Replace {title}", title)
        }
        Placement::Append => tr!("Add to {title}", title = document.map_or("", |it| it.heading())),
        Placement::Shelf(_) => Action::AddToCollection.label().into(),
        Placement::Alone if editor.sheet.is_level() => tr!("Start a new collection").into(),
        Placement::Alone => tr!("Open as a new puzzle").into(),
    };
    let shelf = Placement::Shelf(session.collections.usual_target());
    let choices = [Placement::Replace, Placement::Append, Placement::Alone, shelf];
    let choices = choices.into_iter().filter(|it| keeping::can_place(editor.sheet, it, session));
    for (index, placement) in choices.enumerate() {
        let label = label(&placement);
        let button = if index == 0 { primary_button(ui, &label) } else { Button::new(label) };
        let button = button.min_size(vec2(0.0, 28.0)).truncate();
        ui.vertical_centered_justified(|ui| {
            let button = ui.add_enabled(editor.judge.verdict().puzzle.is_some(), button);
            if button.on_disabled_hover_text(tr!("It is not a level yet")).clicked() {
                commands.push(match placement {
                    Placement::Shelf(_) => Command::OpenTargetForm,
                    placement => Command::Keep(placement),
                });
            }
        });
    }
}

/// The verdict's tone, headline and details.
fn words(editor: &Shown<'_>) -> (Tone, &'static str, Vec<String>) {
    let verdict = editor.judge.verdict();
    let is_blank =
        matches!(editor.sheet.draft(), AnyDraft::Level(draft) if draft.symbols().next().is_none());
    match (&verdict.puzzle, &verdict.fault, &verdict.analysis) {
        _ if is_blank => {
            let advice = tr!(
                "Drag to draw walls, then add goals, boxes and the player. The right button erases."
            );
            (Tone::Plain, tr!("An empty sheet"), vec![advice.to_owned()])
        }
        (None, Some(fault), _) => (Tone::Warning, tr!("Not a level yet"), vec![fault.clone()]),
        (Some(_), Some(fault), _) => (Tone::Error, tr!("Unsolvable"), vec![fault.clone()]),
        (Some(puzzle), _, Some(Analysis { solution: Some((_, score)), optimal, review, .. })) => {
            let proof = match optimal {
                Some(metric) => {
                    tr!("The fewest {metric}, proved", metric = translate(metric.name()))
                }
                None if editor.judge.is_working() => tr!("The shortest so far").to_owned(),
                None => tr!("The shortest that was found").to_owned(),
            };
            let idle = [
                (&verdict.needless_boxes, noun!("needless box")),
                (&verdict.unused_squares, noun!("unused square")),
            ];
            let idle = idle.into_iter().filter(|(points, _)| !points.is_empty());
            let idle = idle.map(|(points, noun)| counted(points.len(), noun));
            let difficulty = review.as_ref().map(|it| format!("{:.1}", it.difficulty));
            let difficulty =
                difficulty.map(|difficulty| tr!("Difficulty {difficulty}", difficulty));
            let figures = difficulty.into_iter().chain(idle).collect::<Vec<_>>().join(", ");
            let length = text::of(puzzle.game().length(*score));
            (Tone::Success, tr!("Solvable"), vec![length, proof, figures])
        }
        _ if editor.judge.is_working() => (Tone::Plain, tr!("Searching"), Vec::new()),
        (.., analysis) => {
            let reason = analysis.as_ref().and_then(|it| it.message.clone());
            let reason = reason.unwrap_or(message!("the search failed"));
            (Tone::Warning, tr!("Unknown"), vec![sentence(reason)])
        }
    }
}

fn verdict_ui(ui: &mut Ui, cx: &PanelContext<'_>, editor: &Shown<'_>) {
    let (tone, headline, details) = words(editor);
    let color = tone_color(cx.palette, tone);
    widgets::card(ui, cx.palette.wash(color), |ui| {
        ui.set_min_height(VERDICT_HEIGHT);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            widgets::icon(ui, tone_icon(tone), color);
            ui.label(strong(headline, 14.0));
        });
        for detail in details {
            ui.add(Label::new(detail).wrap());
        }
        if let Some(index) = editor.judge.verdict().duplicate_of {
            let text = tr!("The same as level {number}", number = index + 1);
            ui.label(RichText::new(text).color(cx.palette.warning));
        }
    });
}
