//! Icons, painted as shapes so that they need no font.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    First,
    Back,
    PlayBackwards,
    Play,
    Pause,
    Forward,
    Last,
    Down,
    Check,
    Cross,
    Alert,
    Dots,
    Ring,
    Sliders,
    Curves,
}

impl Icon {
    /// Paints the icon in a square of side `size`.
    pub fn paint(self, painter: &Painter, center: Pos2, size: f32, color: Color32) {
        let is_mirrored = matches!(self, Self::First | Self::Back | Self::PlayBackwards);
        let scale = vec2(if is_mirrored { -size } else { size }, size) / 2.0;
        let at = |&(x, y): &(f32, f32)| center + vec2(x, y) * scale;
        let stroke = Stroke::new((size / 8.0).max(1.4), color);
        let line = |points: &[(f32, f32)]| {
            painter.line(points.iter().map(at).collect(), stroke);
        };
        let solid = |points: &[(f32, f32)]| {
            let corners = points.iter().map(at).collect();
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        };
        let dot = |point: (f32, f32), radius: f32| {
            painter.circle_filled(at(&point), radius * size / 2.0, color);
        };
        match self {
            Self::Play | Self::PlayBackwards => solid(&[(-0.55, -0.8), (0.85, 0.0), (-0.55, 0.8)]),
            Self::Pause => {
                for x in [-0.65, 0.2] {
                    solid(&[(x, -0.75), (x + 0.45, -0.75), (x + 0.45, 0.75), (x, 0.75)]);
                }
            }
            Self::Forward | Self::Back => line(&[(-0.3, -0.7), (0.4, 0.0), (-0.3, 0.7)]),
            Self::Last | Self::First => {
                line(&[(-0.65, -0.7), (0.05, 0.0), (-0.65, 0.7)]);
                line(&[(0.6, -0.75), (0.6, 0.75)]);
            }
            Self::Down => line(&[(-0.7, -0.3), (0.0, 0.4), (0.7, -0.3)]),
            Self::Check => line(&[(-0.75, 0.05), (-0.22, 0.58), (0.78, -0.55)]),
            Self::Cross => {
                line(&[(-0.6, -0.6), (0.6, 0.6)]);
                line(&[(-0.6, 0.6), (0.6, -0.6)]);
            }
            Self::Alert => {
                painter.circle_stroke(center, size / 2.0, stroke);
                line(&[(0.0, -0.55), (0.0, 0.12)]);
                dot((0.0, 0.48), 0.16);
            }
            Self::Dots => [-0.7, 0.0, 0.7].into_iter().for_each(|x| dot((x, 0.0), 0.22)),
            Self::Ring => {
                painter.circle_stroke(center, size / 3.2, (1.2, color));
            }
            Self::Sliders => {
                for (knob, y) in [(-0.35, -0.45), (0.35, 0.45)] {
                    line(&[(-0.95, y), (0.95, y)]);
                    dot((knob, y), 0.32);
                }
            }
            Self::Curves => {
                line(&[(-0.9, 0.6), (-0.35, -0.45), (0.9, -0.8)]);
                line(&[(-0.4, 0.8), (0.3, 0.45), (0.9, -0.1)]);
            }
        }
    }
}
