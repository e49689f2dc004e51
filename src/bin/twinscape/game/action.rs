//! What a player of Twinscape can do.

twinscape::actions! {
    pub enum Act {
        Left = "left",
        Right = "right",
        Up = "up",
        Down = "down",
        Jump = "jump",
        Run = "run",
        Interact = "interact",
        Ability = "ability",
        Switch = "switch",
        Peek = "peek",
        Rewind = "rewind",
        Retry = "retry",
        Next = "next",
        Previous = "previous",
        Possess1 = "possess1",
        Possess2 = "possess2",
        Possess3 = "possess3",
        Possess4 = "possess4",
        Possess5 = "possess5",
        Possess6 = "possess6",
        Possess7 = "possess7",
        Possess8 = "possess8",
        Possess9 = "possess9",
        /// While this is held, a double tap does not run. The option for running by a button holds it, so that a
        /// recording needs no settings.
        Steady = "steady",
        Pause = "pause",
        MenuUp = "menu_up",
        MenuDown = "menu_down",
        MenuLeft = "menu_left",
        MenuRight = "menu_right",
        Confirm = "confirm",
        Back = "back",
        Click = "click",
        Overlay = "overlay",
        Fullscreen = "fullscreen",
        /// While this is held, a rewind skips the ticks in which nothing happened. The game holds it for every player,
        /// and a script or recording without it rewinds through every tick.
        Skim = "skim",
    }
}

impl Act {
    /// Whether a player's control for it acts in the level, and so is recorded.
    #[cfg(any(test, feature = "window"))]
    pub fn is_played(self) -> bool {
        !(self.is_in_menus() || matches!(self, Self::Steady | Self::Skim | Self::Overlay | Self::Fullscreen))
    }

    #[cfg(any(test, feature = "window"))]
    pub fn is_in_menus(self) -> bool {
        use Act::*;
        matches!(self, Pause | MenuUp | MenuDown | MenuLeft | MenuRight | Confirm | Back | Click)
    }

    pub const POSSESS: [Self; 9] = {
        use Act::*;
        [Possess1, Possess2, Possess3, Possess4, Possess5, Possess6, Possess7, Possess8, Possess9]
    };
}
