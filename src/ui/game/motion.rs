//! Puts the discs that are in motion where they are seen.

use connect4::rules::{Board, Square, Squares};

use crate::app::tabs::game::MotionFrame;
use crate::coach::Stroke;
use crate::ui::discs::SquareLook;
use crate::ui::scene::Scene;

pub fn animate(scene: &mut Scene, picture: &MotionFrame, winning: Squares) {
    let board = scene.board;
    if let Some(lit) = picture.lit {
        let strokes = std::mem::take(&mut scene.strokes);
        *scene = Scene::of_board(board);
        for Stroke { squares, player } in strokes {
            let squares = squares & winning.iter().take(lit).collect();
            if !squares.is_empty() {
                scene.strokes.push(Stroke { squares, player });
            }
        }
        scene.spotlight();
    }
    if let Some((old, rows)) = picture.emptying {
        sink(scene, &old, rows);
    }
    if let Some(column) = picture.hanging {
        // The popped disc is gone, and those above it are still one square up.
        for square in board.rules().squares().in_column(column).iter() {
            scene[square] = SquareLook::plain(lower(square, 1).and_then(|under| board.get(under)));
        }
    }
    // A falling disc is not yet on its square, and no ghost stands in its way.
    for &(target, _) in &picture.falling {
        scene[target] = SquareLook::Empty;
        if let Some(ghost) = board.landing(target.column()) {
            scene[ghost] = SquareLook::Empty;
        }
    }
    for &(target, seen) in &picture.falling {
        if let Some(seen) = seen {
            scene[seen] = SquareLook::plain(board.get(target));
        }
    }
}

/// The last game's discs, on their way out.
fn sink(scene: &mut Scene, old: &Board, rows: usize) {
    for square in old.occupied().iter() {
        if let Some(seen) = lower(square, rows) {
            scene[seen] = SquareLook::plain(old.get(square));
        }
    }
}

fn lower(square: Square, rows: usize) -> Option<Square> {
    Square::new(square.column(), square.height().checked_sub(rows)?)
}
