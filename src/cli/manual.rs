use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Arguments, Status};

const DESCRIPTION: &str = "With no command, it opens the game and resumes an unfinished one. Aim with \
    the arrows, drop with Enter, and press ? for all the keys. After a game, w tells its story.";

pub fn completions(shell: Shell, out: &mut impl Write) -> Result<Status> {
    // The generator panics if a write fails, so it must not meet a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "connect4", &mut script);
    out.write_all(&script)?;
    Ok(Status::Success)
}

/// clap_mangen's own leaves out the options' values.
fn write_synopsis(command: &clap::Command, name: &str, out: &mut impl Write) -> Result<()> {
    write!(out, ".SH SYNOPSIS\n\\fB{name}\\fR")?;
    for argument in command.get_arguments() {
        if matches!(argument.get_long(), Some("help" | "version")) {
            continue;
        }
        if argument.is_required_set() {
            write!(out, " {}", usage(argument))?;
        } else {
            write!(out, " [{}]", usage(argument))?;
        }
    }
    if command.has_subcommands() {
        write!(out, "\n.br\n\\fBconnect4\\fR \\fICOMMAND\\fR ...")?;
    }
    Ok(writeln!(out)?)
}

/// In roff: the option in bold, and its value in italics.
fn usage(argument: &clap::Arg) -> String {
    let option = argument.get_long().map(|long| format!("\\fB--{long}\\fR"));
    let value = match argument.get_value_names() {
        Some([name, ..]) if argument.get_action().takes_values() => Some(format!("\\fI{name}\\fR")),
        _ => None,
    };
    let mut usage = match (option, value) {
        (Some(option), Some(value)) if argument.is_require_equals_set() => {
            format!("{option}[={value}]")
        }
        (Some(option), Some(value)) => format!("{option}\\ {value}"),
        (option, value) => option.or(value).unwrap_or_default(),
    };
    if argument.get_num_args().is_some_and(|count| count.max_values() > 1) {
        usage += "...";
    }
    usage.replace('-', "\\-")
}

/// One page for all commands, so that it names no page that is not installed.
pub fn man(out: &mut impl Write) -> Result<Status> {
    let mut program = Arguments::command().long_about(DESCRIPTION).disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone()).section("6");
    page.render_title(out)?;
    page.render_name_section(out)?;
    write_synopsis(&program, "connect4", out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
        writeln!(out, ".SH \"CONNECT4 {}\"", command.get_name().to_uppercase())?;
        let page = Man::new(command.clone());
        // The first heading needs a line end before it too, to be made a subheading below.
        let mut sections = vec![b'\n'];
        write_synopsis(command, &format!("connect4 {}", command.get_name()), &mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        if command.get_after_help().is_some() {
            page.render_extra_section(&mut sections)?;
        }
        let sections = String::from_utf8_lossy(&sections).replace(".SH EXTRA", ".PP");
        out.write_all(sections.replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    page.render_extra_section(out)?;
    page.render_version_section(out)?;
    Ok(Status::Success)
}
