//! The `furor` program: commands and the viewer, on the library's public interface alone.

mod arguments;
mod command_line;
mod commands;
mod files;
mod palette;
mod render;
mod terminal;
#[cfg(feature = "viewer")]
mod viewer;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use command_line::{CommandLine, Subcommand};

fn main() -> ExitCode {
    let command = match CommandLine::try_parse() {
        Ok(line) => line.command,
        Err(error) => return terminal::report_usage(&error),
    };
    let done = match command {
        Some(Subcommand::Run(run)) => commands::run::run(&run),
        Some(Subcommand::Compare(compare)) => commands::compare::compare(&compare),
        Some(Subcommand::Sweep(sweep)) => commands::sweep::sweep(&sweep),
        Some(Subcommand::Options(options)) => commands::options::options(&options),
        Some(Subcommand::Check(check)) => commands::check::check(&check),
        Some(Subcommand::List(list)) => commands::list::list(&list),
        Some(Subcommand::New(new)) => commands::new::new(&new),
        Some(Subcommand::Schema(schema)) => commands::schema::schema(&schema),
        Some(Subcommand::Explain(explain)) => commands::explain::explain(&explain),
        Some(Subcommand::Render(render)) => commands::render::render(&render),
        Some(Subcommand::Completions(shell)) => {
            commands::completions::completions(&shell, CommandLine::command())
        }
        #[cfg(feature = "viewer")]
        Some(Subcommand::View(view)) => commands::view::view(&view),
        #[cfg(feature = "viewer")]
        None => commands::view::view(&Default::default()),
        #[cfg(not(feature = "viewer"))]
        None => Err(furor::Error::failure("this build has no viewer")
            .with_remedy("use `furor run` or `furor render`, or build with the feature `viewer`")),
    };
    done.map_or_else(|error| terminal::report(&error), |()| ExitCode::SUCCESS)
}
