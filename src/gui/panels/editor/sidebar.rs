//! Beside the draft: its title, the solver's verdict, the generator, and where the draft is to go.

use egui::{Button, DragValue, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::gui::widgets::style::{tone_color, tone_icon};
use crate::gui::widgets::{self, primary_button, strong};
use crate::gui::{Action, PanelContext};
use crate::language::{counted, translate};
use crate::puzzle::Analysis;
use crate::reading::sentence;
use crate::sokoban::design::generator::BOXES;
use crate::workspace::{AnyDraft, Command, Edit, Editor, Placement, Tone};

/// Room for the longest verdict, so that the buttons below it hold still.
const VERDICT_HEIGHT: f32 = 104.0;

#[derive(Default)]
pub(super) struct Sidebar {
    /// For the generator, once the user has chosen.
    boxes: Option<usize>,
}

impl Sidebar {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, editor: &Editor) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::section(ui, tr!("Draft"), |ui| {
                cx.add_for(
                    ui,
                    Action::CloseEditor,
                    Button::new(tr!("Close")).frame_when_inactive(false),
                );
            });
            let mut title = editor.title().to_owned();
            let field = TextEdit::singleline(&mut title).hint_text(tr!("Title")).char_limit(200);
            if ui
                .add(field.desired_width(f32::INFINITY).margin(6))
                .accessible_name(tr!("Title"))
                .changed()
            {
                cx.send(Command::Edit(Edit::Title(title)));
            }
            verdict_ui(ui, cx, editor);
            let test =
                if editor.test().is_some() { tr!("Back to editing") } else { Action::Test.label() };
            ui.columns(2, |columns| {
                wide_button(&mut columns[0], cx, Action::Test, Button::new(test));
                wide_button(
                    &mut columns[1],
                    cx,
                    Action::ShowSolution,
                    Button::new(Action::ShowSolution.label()),
                );
            });
            if let AnyDraft::Level(draft) = editor.draft() {
                wide_button(ui, cx, Action::Trim, Button::new(Action::Trim.label()));
                self.generator_ui(ui, cx, draft.find(".*+").count());
            }
            keep_ui(ui, cx, editor);
        });
    }

    fn generator_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, goals: usize) {
        ui.add_space(6.0);
        widgets::section(ui, tr!("Generator"), |_| {});
        let usual = self.boxes.unwrap_or(if goals > 0 { goals } else { 3 }).max(goals);
        let mut boxes = usual;
        ui.horizontal(|ui| {
            let label = ui.label(tr!("Boxes"));
            ui.add(DragValue::new(&mut boxes).range(BOXES).speed(0.1)).labelled_by(label.id);
            let fill = ui.add_enabled(
                cx.workspace.generation().is_none(),
                Button::new(tr!("Fill this room")),
            );
            if fill
                .on_hover_text(tr!(
                    "Keep the walls and goals, add goals if need be, and find the farthest start"
                ))
                .clicked()
            {
                cx.send(Command::Edit(Edit::FillRoom { boxes }));
            }
        });
        self.boxes = Some(boxes).filter(|_| boxes != usual).or(self.boxes);
    }
}

fn wide_button(ui: &mut Ui, cx: &mut PanelContext<'_>, action: Action, button: Button<'_>) {
    ui.vertical_centered_justified(|ui| {
        cx.add_for(ui, action, button.min_size(vec2(0.0, 28.0)).truncate())
    });
}

fn keep_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, editor: &Editor) {
    ui.add_space(6.0);
    widgets::section(ui, tr!("When it is done"), |_| {});
    let (workspace, document) = (cx.workspace, cx.workspace.document());
    let choices = [
        (
            Placement::Replace,
            tr!(
                "Replace {title}",
                title = document.map(|it| it.title(workspace.selected())).unwrap_or_default()
            ),
        ),
        (Placement::Append, tr!("Add to {title}", title = document.map_or("", |it| it.heading()))),
        (
            Placement::NewCollection,
            if editor.is_level() {
                tr!("Start a new collection")
            } else {
                tr!("Open as a new puzzle")
            }
            .to_owned(),
        ),
    ];
    let choices =
        choices.into_iter().filter(|(placement, _)| workspace.can_place_draft(*placement));
    for (index, (placement, label)) in choices.enumerate() {
        let button = if index == 0 { primary_button(ui, &label) } else { Button::new(label) };
        ui.vertical_centered_justified(|ui| {
            let button = ui.add_enabled(
                editor.puzzle().is_some(),
                button.min_size(vec2(0.0, 28.0)).truncate(),
            );
            if button.on_disabled_hover_text(tr!("It is not a level yet")).clicked() {
                cx.send(Command::Edit(Edit::Keep(placement)));
            }
        });
    }
}

/// The verdict's tone, headline and details.
fn words(editor: &Editor) -> (Tone, &'static str, Vec<String>) {
    let verdict = &editor.verdict;
    let is_blank =
        matches!(editor.draft(), AnyDraft::Level(draft) if draft.symbols().next().is_none());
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
                None if editor.is_judging() => tr!("The shortest so far").to_owned(),
                None => tr!("The shortest that was found").to_owned(),
            };
            let idle = [
                (&verdict.needless_boxes, noun!("needless box")),
                (&verdict.unused_squares, noun!("unused square")),
            ];
            let idle = idle
                .into_iter()
                .filter(|it| !it.0.is_empty())
                .map(|(points, noun)| counted(points.len(), noun));
            let figures = review
                .iter()
                .map(|it| {
                    tr!("Difficulty {difficulty}", difficulty = format!("{:.1}", it.difficulty))
                })
                .chain(idle);
            (
                Tone::Success,
                tr!("Solvable"),
                vec![puzzle.game().length(*score), proof, figures.collect::<Vec<_>>().join(", ")],
            )
        }
        _ if editor.is_judging() => (Tone::Plain, tr!("Searching"), Vec::new()),
        (.., analysis) => {
            let reason = analysis
                .as_ref()
                .and_then(|it| it.message.as_deref())
                .unwrap_or(tr!("the search failed"));
            (Tone::Warning, tr!("Unknown"), vec![sentence(reason)])
        }
    }
}

fn verdict_ui(ui: &mut Ui, cx: &PanelContext<'_>, editor: &Editor) {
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
        if let Some(index) = editor.verdict.duplicate_of {
            ui.label(
                RichText::new(tr!("The same as level {number}", number = index + 1))
                    .color(cx.palette.warning),
            );
        }
    });
}
