//! A crowd simulator whose people feel.

mod crowd;
mod floor;
mod movement;
mod neighbours;
mod text;
