//! The command line: which commands there are.

use clap::Parser;

use crate::commands::{
    check, compare, completions, explain, list, new, options, render, run, schema, sweep,
};

/// A crowd simulator whose people feel. With no command, it opens the viewer.
#[derive(Parser)]
#[command(name = "furor", version)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    #[cfg(feature = "viewer")]
    View(crate::commands::view::View),
    Run(run::Run),
    Options(options::Arguments),
    Compare(compare::Compare),
    Sweep(sweep::Arguments),
    Check(check::Check),
    List(list::List),
    New(new::New),
    Render(render::Render),
    Explain(explain::Explain),
    Schema(schema::Schema),
    Completions(completions::Completions),
}
