//! The settings and the gallery.

use super::*;

#[test]
fn a_mistake_in_the_settings_costs_only_its_line() {
    for (line, words) in [
        ("theme = \"pink\"", "write dark, light"),
        ("muose = false", "no setting \"muose\""),
        ("red = Ann", "quote"),
        ("red = [\"Ann\"", ""),
        ("red = \"\\u001b[2J\"", "a name cannot hold the control character"),
        ("best-of = 4", "odd number"),
        ("yellow = 'Twice'", "duplicate"),
    ] {
        let settings =
            Settings::parse(format!("yellow = 'Ben'\r\n{line}\nmouse = false").as_bytes());
        let message = settings.mistakes.iter().map(words::setting_mistake).collect::<String>();
        assert!(
            message.starts_with("settings.toml, line 2 is ignored")
                && message.contains(words)
                && settings.mistakes.len() == 1,
            "{message}"
        );
        assert_eq!((&*settings.choices[&Setting::Yellow].text, settings.mouse), ("Ben", false));
    }
    let notepad = "\u{feff}```toml\r\nred\u{a0}= 'Zoë'\r\ntheme = 'Light'\r\nbest_of = 3\r\n```";
    let settings =
        Settings::parse(&notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()[..]);
    let choices: Vec<_> = settings.choices.into_values().map(|line| line.choice).collect();
    assert_eq!(
        choices,
        [
            Choice::Person(Disc::Red, "Zoë".parse().ok()),
            Choice::BestOf(Some(3)),
            Choice::Theme(ThemeName::Light)
        ]
    );
    assert_eq!(Settings::read(Path::new("no/such/folder")), Settings::default());
}

#[test]
fn a_bad_line_of_the_gallery_is_reported_and_left_in_place() {
    let folder = Folder::with(&[("patterns.txt", b"# mine\r\nOne: + 3\r\nTwo: + 3, spin\r\n")]);
    for (name, recipe) in [("one", "x 4, shift x2"), ("Three", "\", \" 2")] {
        keep_pattern(
            folder.0.path(),
            &Pattern { name: name.into(), recipe: recipe.parse().unwrap() },
        )
        .unwrap();
    }
    assert_eq!(
        folder.read("patterns.txt"),
        b"# mine\r\none: x 4, shift x2\r\nTwo: + 3, spin\r\nThree: \", \" 2\r\n"
    );
    let gallery = read_gallery(folder.0.path());
    assert_eq!(gallery.patterns.len(), 2);
    assert!(matches!(gallery.mistakes[..], [GalleryMistake::Line { number: 3, .. }]));
}

fn pattern(name: &str) -> Pattern {
    Pattern { name: name.into(), recipe: "+ 3".parse().unwrap() }
}

#[test]
fn keeping_a_pattern_touches_only_its_own_line() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let cases: [(&[u8], &[u8]); 3] = [
        (b"# \xd3\xe7", b"# \xd3\xe7\n```Zo\xc3\xab: + 3\n"),
        (b"\xef\xbb\xbf```zo\xc3\xab: x 4\r# \xff", b"\xef\xbb\xbf```Zo\xc3\xab: + 3\r# \xff"),
        (&wide("\u{feff}山: x 4\r\n"), "山: x 4\r\n```Zoë: + 3\r\n".as_bytes()),
    ];
    for (before, after) in cases {
        let folder = Folder::with(&[("patterns.txt", before)]);
        keep_pattern(folder.0.path(), &pattern("```Zoë")).unwrap();
        assert_eq!(folder.read("patterns.txt"), after);
        assert!(read_gallery(folder.0.path()).patterns.contains(&pattern("```Zoë")));
    }
}

#[test]
fn a_name_or_a_pattern_that_is_not_utf8_is_refused_and_its_file_stays() {
    let patterns = b"One: x 4\nZo\xeb: x 4\n";
    let folder = Folder::with(&[("patterns.txt", patterns)]);
    let gallery = read_gallery(folder.0.path());
    assert!(matches!(&gallery.mistakes[..], [GalleryMistake::Line { number: 2, cause, .. }]
        if cause.to_string().contains("as UTF-8")));
    let error = keep_pattern(folder.0.path(), &pattern("Zoë")).unwrap_err();
    assert!(error.to_string().contains("as UTF-8"));
    assert_eq!((gallery.patterns.len(), folder.read("patterns.txt")), (1, patterns.into()));

    let settings = Settings::parse(&b"yellow = 'Ben' # Zo\xeb\nred = '#1 Zo\xeb'"[..]);
    let message = settings.mistakes.iter().map(words::setting_mistake).collect::<String>();
    assert!(message.contains("line 2") && message.contains("as UTF-8"), "{message}");
    assert_eq!(Vec::from_iter(settings.choices.keys()), [&Setting::Yellow]);
}

#[test]
fn a_gallery_that_is_read_only_stays_as_it_is() {
    let folder = Folder::with(&[("patterns.txt", b"One: x 4\n")]);
    let mut permissions = folder.path("patterns.txt").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("patterns.txt"), permissions).unwrap();
    let error = keep_pattern(folder.0.path(), &pattern("Two")).unwrap_err();
    assert!(error.to_string().contains("read-only"));
    assert_eq!(folder.read("patterns.txt"), b"One: x 4\n");
}

#[test]
fn two_copies_that_keep_patterns_at_once_lose_none() {
    let folder = &Folder::with(&[]);
    std::thread::scope(|scope| {
        for copy in ["A", "B"] {
            scope.spawn(move || {
                for number in 0..20 {
                    keep_pattern(folder.0.path(), &pattern(&format!("{copy}{number}"))).unwrap();
                }
            });
        }
    });
    assert_eq!(read_gallery(folder.0.path()).patterns.len(), 40);
}

#[test]
fn time_controls_have_limits() {
    for text in ["3+2", "5", "0.5+0", "600+600"] {
        assert!(text.parse::<TimeControl>().is_ok(), "{text}");
    }
    for text in ["", "0", "0+2", "-1", "3+", "3+-1", "601", "3+601", "nan", "inf", "3:00"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}
