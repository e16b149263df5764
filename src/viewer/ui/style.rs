//! The colours, sizes and small widgets that every panel shares.

use crate::render::{Colour, Theme};
use egui::text::LayoutJob;
use egui::{
    Button, Color32, Context, CornerRadius, FontId, Frame, Margin, Painter, Pos2, Response,
    RichText, Shadow, Stroke, TextFormat, TextStyle, Ui, Visuals, vec2,
};

#[derive(Clone, Copy)]
pub struct Palette {
    pub panel: Color32,
    /// Cards, menus and dialogs.
    pub raised: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub field: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    colour([red, green, blue])
}

pub const fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    panel: rgb(0x171c25),
    raised: rgb(0x1e2530),
    control: rgb(0x2b3442),
    hovered: rgb(0x374254),
    field: rgb(0x10151c),
    line: rgb(0x2e3746),
    text: rgb(0xe3e9f1),
    faint: rgb(0x96a2b4),
    accent: rgb(0x5cb3f5),
    on_accent: rgb(0x08121c),
    warning: rgb(0xffb547),
    error: rgb(0xff8577),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf0eee9),
    raised: rgb(0xffffff),
    control: rgb(0xe2dfd8),
    hovered: rgb(0xd4d1c8),
    field: rgb(0xf8f7f4),
    line: rgb(0xd5d2ca),
    text: rgb(0x10151e),
    faint: rgb(0x555d6b),
    accent: rgb(0x1668b8),
    on_accent: rgb(0xffffff),
    warning: rgb(0xa85800),
    error: rgb(0xbd2a1c),
};

pub fn palette(ctx: &Context) -> Palette {
    let is_dark = ctx.style().visuals.dark_mode;
    if is_dark { DARK } else { LIGHT }
}

/// Whether the bars need two rows, and panels go below the board.
pub fn is_narrow(ctx: &Context) -> bool {
    ctx.screen_rect().width() < 600.0
}

/// Whether the screen is a phone's, upright or on its side. Nothing can be pointed at there, so
/// icons show their names.
pub fn is_phone(ctx: &Context) -> bool {
    is_narrow(ctx) || ctx.screen_rect().height() < 480.0
}

/// Dresses the panels to go with the board's theme.
pub(super) fn apply(ctx: &Context, theme: Theme) {
    let (palette, visuals) = match theme {
        Theme::Light => (LIGHT, Visuals::light()),
        _ => (DARK, Visuals::dark()),
    };
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut(|style| {
        style.visuals = dressed(visuals, palette);
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.menu_margin = Margin::same(6);
        style.spacing.window_margin = Margin::same(12);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
    });
}

fn dressed(mut visuals: Visuals, palette: Palette) -> Visuals {
    let line = Stroke::new(1.0, palette.line);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.control),
        (&mut widgets.hovered, palette.hovered),
        (&mut widgets.active, palette.hovered),
        (&mut widgets.open, palette.control),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::NONE, Stroke::new(1.5, palette.text));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(5), 0.0);
    }
    widgets.noninteractive.bg_stroke = line;
    // The boxes of checkboxes and the rails of sliders.
    widgets.inactive.bg_fill = palette.hovered;
    // A pale field on a white dialog needs an outline to be seen.
    if !visuals.dark_mode {
        (widgets.inactive.bg_stroke, widgets.hovered.bg_stroke) = (line, line);
    }
    let shadow = Shadow {
        offset: [0, 3],
        blur: 14,
        spread: 0,
        color: Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 }),
    };
    visuals.selection.bg_fill = palette.raised.lerp_to_gamma(palette.accent, 0.28);
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.raised);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.field, palette.raised);
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.error);
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.window_stroke = line;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.hyperlink_color = palette.accent;
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep the window redrawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent;
    visuals
}

/// The frame of something that floats over the board.
pub fn card(ctx: &Context) -> Frame {
    Frame::popup(&ctx.style())
}

/// The button that a dialog is there for.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = palette(ui.ctx());
    let button = Button::new(RichText::new(text).color(palette.on_accent));
    ui.add(button.fill(palette.accent).min_size(vec2(72.0, 0.0)))
}

pub fn quiet(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(palette(ui.ctx()).faint)
}

/// Small, quiet text.
pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(quiet(ui, text))
}

/// The text of a row of a menu, with room for a tick on its left.
pub fn menu_label(ui: &Ui, label: &str) -> LayoutJob {
    let font = TextStyle::Button.resolve(ui.style());
    let mut job = LayoutJob::default();
    job.append(label, 22.0, TextFormat::simple(font, Color32::PLACEHOLDER));
    job
}

/// A key, drawn as one.
pub fn key_cap(ui: &mut Ui, key: &str) {
    let palette = palette(ui.ctx());
    let text = (ui.painter()).layout_no_wrap(key.into(), FontId::proportional(12.0), palette.text);
    let size = vec2((text.size().x + 10.0).max(18.0), 18.0);
    let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().rect_filled(rect, 4, palette.control);
    (ui.painter()).galley(rect.center() - text.size() / 2.0, text, palette.text);
}

/// Small, quiet text that is cut off where the room ends.
pub fn caption_line(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(quiet(ui, text)).truncate());
}

/// Paints a line of text from the middle of its left end, and cuts it off at `width`.
pub fn paint_line(painter: &Painter, text: String, left: Pos2, width: f32, ink: Color32) {
    let mut line = LayoutJob::simple_singleline(text, FontId::proportional(14.0), ink);
    line.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let line = painter.layout_job(line);
    painter.galley(left - vec2(0.0, line.size().y / 2.0), line, ink);
}
