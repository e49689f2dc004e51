//! What a player of Twinscape can do.

crate::actions! {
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
    }
}

impl Act {
    pub const POSSESS: [Self; 9] = {
        use Act::*;
        [Possess1, Possess2, Possess3, Possess4, Possess5, Possess6, Possess7, Possess8, Possess9]
    };
}
