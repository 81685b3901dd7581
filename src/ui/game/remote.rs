//! The lobby of a remote match, and what its status line says.

use ratatui::layout::Rect;

use crate::app::FieldPurpose;
use crate::app::dialog::Lobby;
use crate::remote::{Address, Code, Wait};
use crate::support::display::{line_count, width};
use crate::ui::areas::{below, line};
use crate::ui::canvas::Canvas;
use crate::ui::chrome::{Badge, Status};
use crate::ui::{DrawContext, dialog, lettering};
use crate::words::{self, remote};

const WIDTH: u16 = 56;
const LARGE_CODE_LINES: u16 = 3;
/// The blank lines of a roomy invitation, and its large code.
const ROOMY_LINES: u16 = 4 + LARGE_CODE_LINES;
const BORDER_LINES: u16 = 2;
/// The sentences of a remote match may cover so many lines of the board.
const MAX_EXTRA_LINES: u16 = 8;

pub fn draw_lobby(canvas: &mut Canvas, area: Rect, lobby: &Lobby) {
    let Some(wait) = &lobby.wait else { return };
    let mut note = remote::wait(wait, None).join(" ");
    let notices = words::notices(canvas.context.app.notices(), canvas.shared);
    if !notices.is_empty() {
        note = format!("{notices} {note}");
    }
    match (wait, &lobby.field) {
        (Wait::Starting, _) => {}
        (Wait::NeedsAddress, Some(field)) if field.purpose == FieldPurpose::OwnName => {
            dialog::draw_field(canvas, area, field, remote::ASK_NAME);
        }
        (_, Some(field)) => dialog::draw_field(canvas, area, field, &note),
        (Wait::Inviting { addresses, code, .. }, _) => {
            draw_invitation(canvas, area, wait, Invitation { addresses, code: *code, note });
        }
        _ => {
            let lines = line_count(&note, dialog::inner_width(area, WIDTH));
            let inside = dialog::open(canvas, area, remote::lobby_title(wait), WIDTH, lines);
            canvas.paragraph(inside, &note, canvas.theme.page);
        }
    }
}

struct Invitation<'a> {
    addresses: &'a [Address],
    code: Code,
    note: String,
}

/// In a small window the code and the first address stay, and the rest gives way.
fn draw_invitation(canvas: &mut Canvas, area: Rect, wait: &Wait, invitation: Invitation) {
    let theme = canvas.theme;
    let mut commands: Vec<_> = invitation.addresses.iter().map(remote::join_line).collect();
    let wanted = commands.iter().map(|command| width(command) + 4).fold(WIDTH, u16::max);
    let columns = dialog::inner_width(area, wanted);
    let room = area.height.saturating_sub(BORDER_LINES);
    let heading =
        if commands.len() == 1 { remote::TELL_YOUR_FRIEND } else { remote::TELL_ONE_OF_THESE };
    let lines_for = |commands: &[String]| {
        let own: u16 = commands.iter().map(|command| line_count(command, columns)).sum();
        line_count(heading, columns) + own + 2
    };
    let note_lines = line_count(&invitation.note, columns);
    while commands.len() > 1 && lines_for(&commands) + note_lines > room {
        commands.pop();
    }
    let mut lines = lines_for(&commands) + note_lines;
    let is_roomy = lines + ROOMY_LINES <= room;
    let gap = u16::from(is_roomy);
    if is_roomy {
        lines += ROOMY_LINES;
    }

    let inside = dialog::open(canvas, area, remote::lobby_title(wait), wanted, lines);
    let mut rest = below(canvas.centered_paragraph(inside, heading, theme.page), gap);
    for command in &commands {
        rest = canvas.centered_paragraph(rest, command, theme.heading);
    }
    rest = canvas.centered_paragraph(below(rest, gap), remote::AND_THIS_CODE, theme.page);
    rest = draw_code(canvas, rest, invitation.code, is_roomy);
    if !rest.is_empty() {
        canvas.centered_paragraph(rest, &invitation.note, theme.muted);
    }
}

/// Returns the area below it. The small digits stay, for whoever copies them.
fn draw_code(canvas: &mut Canvas, mut area: Rect, code: Code, is_roomy: bool) -> Rect {
    let style = canvas.theme.heading;
    if is_roomy {
        area = below(area, 1);
        let large = lettering::large(&code.digits(), canvas.theme).unwrap_or_default();
        for (text, row) in large.iter().zip(0..) {
            canvas.centered_text(line(area, row), text, style);
        }
        area = below(area, LARGE_CODE_LINES);
    }
    canvas.centered_text(line(area, 0), &remote::code(code), style);
    below(area, 1 + u16::from(is_roomy))
}

/// A wait or a question takes the status line, and is never cut short.
pub fn urgent_status(context: &DrawContext) -> Option<Status> {
    let play = &context.shared.play;
    let synced = play.synced()?;
    let (text, sentences) = match play.wait() {
        Some(wait) => (remote::away_badge(&wait, synced), remote::wait(&wait, Some(synced))),
        // The dialog has the keys.
        None if context.app.has_dialog() => {
            synced.question()?;
            (remote::QUESTION.into(), vec![remote::question_waits(synced)])
        }
        None => {
            let question = remote::question(synced.question()?, synced);
            (remote::QUESTION.into(), vec![question, remote::answer_keys(&context.shared.keymap)])
        }
    };
    let badge = Some(Badge { text, style: context.theme.selected });
    Some(Status {
        badge,
        sentences,
        extra_lines: MAX_EXTRA_LINES,
        stays_beside_notices: synced.question().is_some(),
    })
}
