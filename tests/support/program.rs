//! Keeps the program running, and asks it about one position after another.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use connect4::notation::moves_line;
use connect4::rules::{Game, Move};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

/// A command that answers each position on stdin with one line. It ends when this is dropped.
pub struct Program {
    child: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
    _home: TempDir,
}

impl Program {
    pub fn start(binary: &str, arguments: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut child = Command::new(binary)
            .args(arguments)
            .env_clear()
            .env("HOME", home.path())
            .env("APPDATA", home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // On a terminal it would draw a progress bar.
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let questions = child.stdin.take().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, questions, answers, _home: home }
    }

    pub fn ask(&mut self, game: &Game) -> String {
        let question = moves_line(game);
        writeln!(self.questions, "{question}").unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        assert!(!answer.is_empty(), "the program ended at {question}");
        answer.trim_end().into()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// `connect4 move`.
pub struct Computer(Program);

impl Computer {
    pub fn new(binary: &str, level: &str, seed: u64) -> Self {
        Self(Program::start(binary, &["move", "--level", level, "--seed", &seed.to_string()]))
    }

    pub fn choose(&mut self, game: &Game) -> Move {
        assert!(game.outcome().is_none(), "a finished game would get no answer");
        let answer = self.0.ask(game);
        game.legal_moves().find(|step| step.to_string() == answer).expect("a legal move")
    }
}
