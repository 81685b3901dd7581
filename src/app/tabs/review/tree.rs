//! The game and its side lines, with a cursor.

use connect4::rules::{Game, Move, MoveError};

struct Node {
    /// The root has none, and is its own parent.
    step: Option<Move>,
    parent: usize,
    children: Vec<usize>,
    /// Where a step forward leads.
    next: Option<usize>,
}

/// The recorded game comes first, so there a node's number is its number of moves. `position` is
/// the game at the cursor, which is always on the line in view.
pub struct Tree {
    nodes: Vec<Node>,
    recorded: usize,
    cursor: usize,
    position: Game,
}

impl Tree {
    /// With the cursor at the end.
    pub fn new(game: &Game) -> Self {
        let root = Node { step: None, parent: 0, children: Vec::new(), next: None };
        let mut tree = Self {
            nodes: vec![root],
            recorded: game.moves().len(),
            cursor: 0,
            position: game.truncated(0),
        };
        tree.play_line(game.moves());
        tree
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn position(&self) -> &Game {
        &self.position
    }

    pub fn is_recorded(&self, node: usize) -> bool {
        node <= self.recorded
    }

    /// The number of moves at the cursor, if that is in the recorded game.
    pub fn ply(&self) -> Option<usize> {
        if self.is_recorded(self.cursor) { Some(self.cursor) } else { None }
    }

    /// The last position of the recorded game on the way to the cursor.
    pub fn branch_ply(&self) -> usize {
        let mut node = self.cursor;
        while !self.is_recorded(node) {
            node = self.nodes[node].parent;
        }
        node
    }

    /// The moves of the line in view with their nodes, past the cursor too.
    pub fn line(&self) -> Vec<(usize, Move)> {
        let nodes = std::iter::successors(self.nodes[0].next, |&node| self.nodes[node].next);
        nodes.filter_map(|node| Some((node, self.nodes[node].step?))).collect()
    }

    pub fn end_of_line(&self) -> usize {
        self.line().last().map_or(0, |&(node, _)| node)
    }

    pub fn position_at(&self, node: usize) -> Game {
        let mut game = Game::with_rules(self.position.rules(), self.position.first());
        for step in self.moves_to(node) {
            game.play(step).expect("every move in the tree has been played there");
        }
        game
    }

    pub fn has_branches(&self, node: usize) -> bool {
        self.nodes[self.nodes[node].parent].children.len() > 1
    }

    /// Where each side line ends, oldest first.
    pub fn side_lines(&self) -> Vec<usize> {
        (self.recorded + 1..self.nodes.len())
            .filter(|&node| self.nodes[node].children.is_empty())
            .collect()
    }

    /// Makes the move from the cursor. If it has been made there before, no new line starts.
    pub fn play(&mut self, step: Move) -> Result<(), MoveError> {
        self.position.play(step)?;
        let parent = self.cursor;
        let is_same = |&&child: &&usize| self.nodes[child].step == Some(step);
        match self.nodes[parent].children.iter().find(is_same) {
            Some(&known) => self.cursor = known,
            None => {
                self.cursor = self.nodes.len();
                self.nodes[parent].children.push(self.cursor);
                self.nodes.push(Node {
                    step: Some(step),
                    parent,
                    children: Vec::new(),
                    next: None,
                });
            }
        }
        self.nodes[parent].next = Some(self.cursor);
        Ok(())
    }

    /// Makes these moves from the cursor, as far as they are legal.
    pub fn play_line(&mut self, moves: &[Move]) {
        for &step in moves {
            if self.play(step).is_err() {
                return;
            }
        }
    }

    pub fn back(&mut self) {
        self.position.undo();
        self.cursor = self.nodes[self.cursor].parent;
    }

    pub fn forward(&mut self) {
        if let Some(next) = self.nodes[self.cursor].next
            && let Some(step) = self.nodes[next].step
        {
            self.play_line(&[step]);
        }
    }

    pub fn go_to(&mut self, node: usize) {
        if node < self.nodes.len() {
            self.cursor = 0;
            self.position = Game::with_rules(self.position.rules(), self.position.first());
            self.play_line(&self.moves_to(node));
        }
    }

    /// Brings the recorded game back into view, at this move.
    pub fn go_to_ply(&mut self, ply: usize) {
        self.go_to(self.recorded);
        self.nodes[self.recorded].next = None;
        self.go_to(ply.min(self.recorded));
    }

    fn moves_to(&self, mut node: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(step) = self.nodes[node].step {
            moves.push(step);
            node = self.nodes[node].parent;
        }
        moves.reverse();
        moves
    }
}
