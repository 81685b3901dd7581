//! The game and its side lines, with a cursor.

use connect4::rules::variant::{Game, Move, MoveError};

struct Node {
    /// The root has none, and is its own parent.
    step: Option<Move>,
    parent: usize,
    children: Vec<usize>,
    /// Where a step forward leads.
    next: Option<usize>,
}

/// The recorded game comes first, so there a node's number is its number of moves.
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
        game.moves().iter().for_each(|&step| _ = tree.play(step));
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
        Some(self.cursor).filter(|&node| self.is_recorded(node))
    }

    /// The last position of the recorded game on the way to the cursor.
    pub fn branch_ply(&self) -> usize {
        self.path_to(self.cursor).into_iter().rfind(|&node| self.is_recorded(node)).unwrap_or(0)
    }

    /// The moves of the line in view with their nodes, past the cursor too.
    pub fn line(&self) -> Vec<(usize, Move)> {
        let nodes = std::iter::successors(self.nodes[0].next, |&node| self.nodes[node].next);
        nodes.filter_map(|node| Some((node, self.nodes[node].step?))).collect()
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
        let known = self.nodes[parent]
            .children
            .iter()
            .copied()
            .find(|&child| self.nodes[child].step == Some(step));
        self.cursor = known.unwrap_or(self.nodes.len());
        if known.is_none() {
            self.nodes[parent].children.push(self.cursor);
            self.nodes.push(Node { step: Some(step), parent, children: Vec::new(), next: None });
        }
        self.nodes[parent].next = Some(self.cursor);
        Ok(())
    }

    pub fn back(&mut self) {
        self.position.undo();
        self.cursor = self.nodes[self.cursor].parent;
    }

    /// Returns whether the line goes on.
    pub fn forward(&mut self) -> bool {
        let step = self.nodes[self.cursor].next.and_then(|next| self.nodes[next].step);
        step.is_some_and(|step| self.play(step).is_ok())
    }

    pub fn go_to(&mut self, node: usize) {
        if node < self.nodes.len() {
            (self.cursor, self.position) = (0, self.position.truncated(0));
            let steps: Vec<_> =
                self.path_to(node).into_iter().filter_map(|node| self.nodes[node].step).collect();
            steps.into_iter().for_each(|step| _ = self.play(step));
        }
    }

    /// Brings the recorded game back into view, at this move.
    pub fn go_to_ply(&mut self, ply: usize) {
        self.go_to(self.recorded);
        self.nodes[self.recorded].next = None;
        self.go_to(ply.min(self.recorded));
    }

    fn path_to(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<_> =
            std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent))
                .collect();
        path.reverse();
        path
    }
}
