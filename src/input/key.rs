//! Keys, by where they are on the keyboard.

use crate::Error;
use crate::files::text;

/// A physical key, whatever the layout prints on it. It is named after the key in that place on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u16);

/// Runs of names, each from its first USB usage code.
const NAMES: [(u16, &str); 4] = [
    (
        4,
        "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z,1,2,3,4,5,6,7,8,9,0,enter,escape,backspace,tab,space,\
         minus,equals,left bracket,right bracket,backslash,hash,semicolon,apostrophe,grave,comma,period,slash,\
         caps lock,f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,f11,f12,print screen,scroll lock,pause,insert,home,page up,delete,\
         end,page down,right,left,down,up,num lock,keypad divide,keypad multiply,keypad minus,keypad plus,\
         keypad enter,keypad 1,keypad 2,keypad 3,keypad 4,keypad 5,keypad 6,keypad 7,keypad 8,keypad 9,keypad 0,\
         keypad period,iso backslash,menu",
    ),
    (104, "f13,f14,f15,f16,f17,f18,f19,f20,f21,f22,f23,f24"),
    (LEFT_CTRL, "left ctrl,left shift,left alt,left super,right ctrl,right shift,right alt,right super"),
    (EITHER_CTRL, "ctrl,shift,alt,super"),
];
/// The keys from `minus` to `slash` may also be named by their marks.
const MARKS: (u16, &str) = (45, r"-=[]\#;'`,./");
const LEFT_CTRL: u16 = 224;
/// These four stand for the left or the right key. No keyboard sends them.
const EITHER_CTRL: u16 = 508;

fn names() -> impl Iterator<Item = (&'static str, Key)> {
    NAMES.into_iter().flat_map(|(first, names)| names.split(',').zip((first..).map(Key)))
}

impl Key {
    pub(super) const COUNT: usize = 512;

    /// The key with this SDL scancode. Below 257, which is all but media keys, that is its USB HID usage code.
    pub const fn from_usage(code: u16) -> Option<Self> {
        if code > 0 && code < EITHER_CTRL { Some(Self(code)) } else { None }
    }

    /// Its code, as for [`Self::from_usage`].
    pub const fn usage(self) -> u16 {
        self.0
    }

    /// The keys that count as this one: both sides for `shift`, `ctrl`, `alt` and `super`, else itself twice.
    pub(super) const fn sides(self) -> [Self; 2] {
        match self.0.checked_sub(EITHER_CTRL) {
            Some(modifier) => [Self(LEFT_CTRL + modifier), Self(LEFT_CTRL + 4 + modifier)],
            None => [self; 2],
        }
    }

    /// For a modifier key, the name that stands for both sides.
    pub(super) fn either_side(self) -> Option<Self> {
        (LEFT_CTRL..LEFT_CTRL + 8).contains(&self.0).then(|| Self(EITHER_CTRL + (self.0 - LEFT_CTRL) % 4))
    }

    pub(super) fn named() -> impl Iterator<Item = (&'static str, Self)> {
        names().chain([("return", Self(40)), ("esc", Self(41))])
    }
}

/// Its name in a bindings file. Keys without one are written as `key 135`.
impl std::fmt::Display for Key {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match names().find(|(_, key)| key == self) {
            Some((name, _)) => formatter.write_str(name),
            None => write!(formatter, "key {}", self.0),
        }
    }
}

impl std::str::FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.trim();
        let code = name.to_ascii_lowercase().strip_prefix("key").and_then(|code| code.trim().parse().ok());
        let mark = MARKS.1.chars().zip(MARKS.0..).find(|&(mark, _)| name.chars().eq([mark])).map(|(_, code)| code);
        code.or(mark).and_then(Self::from_usage).map_or_else(|| text::choose("key", name, Self::named()), Ok)
    }
}
