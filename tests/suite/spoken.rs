//! The game for a screen reader, through the real binary.

use crate::support::prints;

/// `script` has a comma between its lines.
fn spoken(options: &str, script: &str) -> String {
    let arguments: Vec<_> = ["--spoken"].into_iter().chain(options.split_whitespace()).collect();
    let said = prints(&arguments, &(script.replace(',', "\n") + "\n"));
    let is_spoken = |c: char| c.is_ascii_alphanumeric() || " \n.,:;?!'()+-/%".contains(c);
    assert!(said.chars().all(is_spoken), "{said}");
    for picture in ["..", ". .", "(Possible", "Moves:", "!r!", "?Y?", "Press "] {
        assert!(!said.contains(picture), "{picture} in {said}");
    }
    said
}

#[track_caller]
fn says_in_order(said: &str, sentences: &[&str]) {
    let mut rest = said;
    for sentence in sentences {
        let Some((_, after)) = rest.split_once(sentence) else {
            panic!("no {sentence:?} in {rest}")
        };
        rest = after;
    }
}

#[test]
fn a_move_is_one_short_sentence_and_the_board_answers_in_words() {
    let said =
        spoken("--red Ann", "4,4,3,5,2,last,column 4,column 7,column 8,row 1,row 0,board,threats");
    says_in_order(
        &said,
        &[
            "Ann?\nAnn: column 4, row 1.\nYellow?\nYellow: column 4, row 2.\nAnn?\n",
            "Ann: column 2, row 1.\nYellow?\nAnn: column 2, row 1.\n",
            "Column 4, from the bottom: Ann, Yellow.",
            "Column 7 is empty.",
            "The columns go from 1 to 7.",
            "Row 1: Ann in columns 2, 3 and 4; Yellow in column 5.",
            "The rows go from 1 to 6.",
            "Column 2: Ann. Column 3: Ann. Column 4: Ann, Yellow. Column 5: Yellow. The rest is empty.",
            "Ann threatens column 1, row 1, which can be played now.",
        ],
    );
    says_in_order(
        &spoken("--pop-out", "4,4,p4,column 4"),
        &["Red pops column 4.", "bottom: Yellow."],
    );
}

#[test]
fn hints_warnings_and_the_review_need_no_picture() {
    let said = spoken("--warn yellow", "4,4,3,hint,3,3,5,2,6,review,row 1,2,review");
    says_in_order(
        &said,
        &[
            "it stops a double threat. Imagine disc 1: Yellow at column",
            "Careful.",
            "Red wins",
            "How it ended",
            "With which move?",
            "Row 1: Red in columns 3 and 4.",
            "Column 2 is right.",
            "Next time",
            "Move 4",
        ],
    );
    spoken("--moves 54521566654455746217416647777122211233", "review,answer,review");
}

#[test]
fn the_set_up_the_standings_and_the_puzzles_are_reached_from_the_prompt() {
    let script = "set red Ann Lee,set clock 3+2,set clock soon,even out yellow,time,set-up";
    says_in_order(
        &spoken("", script),
        &[
            "red: Ann Lee.",
            "For clock, write minutes",
            "Yellow gets warnings",
            "Ann Lee has 3 minutes. Yellow has 6 minutes.",
            "hints: 0/2.",
        ],
    );
    says_in_order(
        &spoken("--red Ann", "1,2,1,2,1,2,1,standings,puzzles,board,hint,answer,back"),
        &["Ann leads Yellow 1-0.", "Ann, level 1.", "Column ", "The answer", "Back at the game."],
    );
}

#[test]
fn a_level_that_follows_the_player_is_called_so_and_starts_low() {
    says_in_order(
        &spoken("--vs 7 --red Ann", "set vs auto,resign,y,standings"),
        &["vs: auto.", "Computer (easy) leads Ann 1-0."],
    );
}

#[test]
fn the_standings_know_the_computer_by_name_and_say_when_they_know_nobody() {
    let said = spoken("--vs easy", "4,resign,y,standings Computer (easy),standings Zed");
    says_in_order(
        &said,
        &["Computer (easy) leads Red 1-0.", "Nobody in the history is called Zed."],
    );
}

#[test]
fn a_lesson_can_be_listened_to() {
    says_in_order(
        &spoken("", "lessons,4,next,next,row 1,answer,next,next,back"),
        &[
            "3: Stop the open two.",
            "Lesson 4",
            "Fours: 3 at column 1, row 1;",
            "Exercise 1 of 3",
            "Row 1",
            "The answer is",
            "Exercise 2 of 3",
        ],
    );
}

#[test]
fn a_story_outlasts_a_call_for_help_and_leads_to_the_losers_lesson() {
    let said = spoken(
        "--red Ann --yellow Ben",
        "4,4,5,5,6,6,7,review,help,6,lesson,back,next,explore,back",
    );
    says_in_order(
        &said,
        &[
            "With which move?",
            "Column 6 is right",
            "Type lesson",
            ", for Ben.",
            "New game.",
            "How it ended",
        ],
    );
}

#[test]
fn outcomes_that_stay_on_are_told_each_turn() {
    let said = spoken("--outcomes --moves 121212", "");
    says_in_order(&said, &["Column 1 wins in 1.", "loses in 1."]);
}

#[test]
fn both_line_games_take_the_words_of_the_game_and_of_practice() {
    let script = "names,set red Ann,set clock 5,4,pause,moves,standings,lessons,2,next,previous,puzzles,\
                  progress,return,duel,end duel,back,set board small,y,classic,new match,y";
    for said in [spoken("", script), prints(&["--plain"], &(script.replace(',', "\n") + "\n"))] {
        says_in_order(
            &said,
            &[
                "red: Ann.",
                "paused",
                "oves",
                "Lesson 2",
                "Ann, level 1",
                "will show here",
                "A duel, puzzle 1 of 10: Ann 0, Yellow 0",
                "Back at the game",
                "A new match begins",
            ],
        );
        assert!(!said.contains("That is no"), "{said}");
    }
}

#[test]
fn the_review_tab_can_be_explored_by_its_words() {
    says_in_order(
        &spoken(
            "--moves 4455667",
            "explore,next,answer,next,next,next,retry,1,return,errors,start,forward,threats,moves,back",
        ),
        &[
            "How it ended",
            "With which move?",
            "would have broken",
            "Next time",
            "the turning point",
            "Yellow's try",
            "Yellow slipped",
            "Move 1 of 7",
            "The moves are 4, 4, 5",
            "Back at the game.",
        ],
    );
}

#[test]
fn every_word_in_the_review_gets_an_answer() {
    let said = spoken("--moves 4455667", "explore,previous,next,answer,moments,1");
    says_in_order(
        &said,
        &["How it ended", "Type next", "Type next", "With which move?", "Side line"],
    );
}
