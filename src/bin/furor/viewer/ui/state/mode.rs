//! Whom the window serves at present.

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// An instructor, who watches and directs.
    Watch,
    /// A trainee, who walks and acts and has no other tools.
    Train(Phase),
    /// A designer.
    Edit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Briefing,
    Attempt,
    Result,
    Replay,
}

impl Mode {
    pub const TRAINING: Self = Self::Train(Phase::Briefing);

    pub fn is_training(self) -> bool {
        matches!(self, Self::Train(_))
    }
}
