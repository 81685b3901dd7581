//! The options that the game at one keyboard shares with `host` and `join`.

use connect4::rules::Disc;

use super::input::SettingParser;
use crate::model::{Choice, Setting};

#[derive(clap::Args)]
#[command(next_help_heading = "Screen")]
pub struct LookArguments {
    /// The colours, for this run
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Theme))]
    pub theme: Option<Choice>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Let discs land at once
    #[arg(long)]
    pub no_animation: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    pub no_mouse: bool,
    /// Play line by line, for dumb terminals and scripts
    #[arg(long)]
    pub plain: bool,
    /// Play line by line in words alone, for a screen reader
    #[arg(long, value_name = "false", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub spoken: Option<bool>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Set-up, which lasts until it is changed")]
pub struct SetUpArguments {
    /// Red's name
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Red))]
    red: Option<Choice>,
    /// Yellow's name
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Yellow))]
    yellow: Option<Choice>,
    /// Play the computer; auto follows your results
    #[arg(long, value_name = "LEVEL", value_parser = SettingParser(Setting::Vs))]
    pub vs: Option<Choice>,
    /// The computer's colour [default: yellow]
    #[arg(long, value_name = "COLOUR", value_parser = SettingParser(Setting::Computer))]
    computer: Option<Choice>,
    /// Who starts each next game
    #[arg(long, value_name = "WHO", value_parser = SettingParser(Setting::Starter))]
    starter: Option<Choice>,
    /// End the match after an odd number of games, draws aside; or off
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::BestOf))]
    pub best_of: Option<Choice>,
    /// Minutes, then seconds added a move; Red's and Yellow's, as in 5+2/1+0; or off
    #[arg(long, value_name = "3+2", value_parser = SettingParser(Setting::Clock))]
    clock: Option<Choice>,
    /// Deal a player an opening that is a proved win. Its size follows their results
    #[arg(long, value_name = "WHO", value_parser = SettingParser(Setting::HeadStart))]
    pub head_start: Option<Choice>,
    /// Mark playable fours for a player, and ask before a blunder
    #[arg(long, value_name = "WHO", value_parser = SettingParser(Setting::Warn))]
    warn: Option<Choice>,
    /// Hints a game; Red's and Yellow's, as in 3/0; or unlimited
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::Hints))]
    hints: Option<Choice>,
    /// Start each game from a few discs that are a proved draw
    #[arg(long, value_name = "FROM", value_parser = SettingParser(Setting::Start))]
    start: Option<Choice>,
    /// Red has a, d and s, and Yellow the arrows and Enter
    #[arg(long, value_name = "false", value_parser = SettingParser(Setting::OwnKeys))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    own_keys: Option<Choice>,
    /// Keep the outcome of each column in view. It counts as a hint each turn
    #[arg(long, value_name = "false", value_parser = SettingParser(Setting::Outcomes))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    outcomes: Option<Choice>,
    /// Ring the terminal's bell for a win and for low time
    #[arg(long, value_name = "false", value_parser = SettingParser(Setting::Bell))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    bell: Option<Choice>,
}

impl SetUpArguments {
    pub fn choices(&self) -> Vec<Choice> {
        let given = [
            &self.red,
            &self.yellow,
            &self.vs,
            &self.computer,
            &self.starter,
            &self.best_of,
            &self.clock,
            &self.warn,
            &self.hints,
            &self.start,
            &self.head_start,
            &self.own_keys,
            &self.outcomes,
            &self.bell,
        ];
        let mut choices: Vec<_> = given.into_iter().flatten().cloned().collect();
        if self.vs.is_some() && self.computer.is_none() {
            choices.push(Choice::ComputerPlays(Disc::Yellow));
        }
        choices
    }
}
