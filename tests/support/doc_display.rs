// An expression that gives an example in the reference a display of its own, for as long as its value is kept.
{
    #[path = "display.rs"]
    mod display;
    let display = display::Display::start();
    for (name, value) in display.command("").get_envs() {
        // SAFETY: the example is a program of its own, which has started no thread yet.
        unsafe { std::env::set_var(name, value.unwrap()) };
    }
    display
}
