use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Arguments, Status};

pub fn completions(shell: Shell, out: &mut impl Write) -> Result<Status> {
    // The generator panics if a write fails, so it must not meet a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "connect4", &mut script);
    out.write_all(&script)?;
    Ok(Status::Success)
}

/// One page for all commands, so that it names no page that is not installed.
pub fn man(out: &mut impl Write) -> Result<Status> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        writeln!(out, ".SH \"CONNECT4 {}\"", command.get_name().to_uppercase())?;
        let page = Man::new(command.clone());
        let mut sections = Vec::new();
        page.render_synopsis_section(&mut sections)?;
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
