//! `furor completions`: a script that completes commands and options in a shell.

use clap_complete::Shell;
use furor::Error;

use crate::terminal;

/// Print a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(furor completions bash)
  furor completions zsh > ~/.zfunc/_furor
  furor completions fish > ~/.config/fish/completions/furor.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

pub fn completions(completions: &Completions, mut program: clap::Command) -> Result<(), Error> {
    // Through a buffer, since the generator panics if a pipe closes.
    let mut script = Vec::new();
    clap_complete::generate(completions.shell, &mut program, "furor", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())
}
