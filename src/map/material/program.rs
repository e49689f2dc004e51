//! Checks a material's WGSL with no GPU, and finds its parameters and textures.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Handle, ImageClass, ImageDimension, Module, ResourceBinding, Scalar, Span, Type, TypeInner};

use super::names;
use crate::files::text;
use crate::{Error, Result};

/// What stands in for the renderer's shaders. It comes first, so that an unclosed bracket is the material's own fault.
const STAND_IN: &str = concat!(
    include_str!("../../../shaders/pixel.wgsl"),
    "fn sample_tile(uv: vec2<f32>) -> vec4<f32> { return vec4(uv, uv); }
    @fragment fn twinscape_fragment() -> @location(0) vec4<f32> { var pixel: Pixel; return shade(pixel); }\n"
);
const SIGNATURE: &str = "a material must define fn shade(pixel: Pixel) -> vec4<f32>";
const RESOURCES: &str = "a material may declare, in @group(1), a uniform of f32s of at most 1024 bytes at binding 0, \
    and a texture_2d<f32> at each of bindings 1 to 4";

pub struct Program {
    /// Tells programs apart.
    pub serial: u64,
    /// The WGSL, with names that cannot clash with the renderer's. It may have directives, so it must come first.
    pub source: String,
    /// Each name's place among the uniform's numbers.
    pub parameters: Vec<(String, Range<usize>)>,
    /// Each name's binding, counted from the first for a texture.
    pub textures: Vec<(String, usize)>,
    pub reads_time: bool,
}

/// A material's text, with the stand-in between its two parts.
#[derive(Clone, Copy)]
struct Checked<'a> {
    path: &'a Path,
    directives: &'a str,
    body: &'a str,
}

impl Checked<'_> {
    fn module(&self) -> Result<Module> {
        let module = naga::front::wgsl::parse_str(&[self.directives, STAND_IN, self.body].concat())
            .map_err(|cause| self.fault(cause.labels().map(|(span, _)| span), &cause.to_string()))?;
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|cause| {
            let causes = std::iter::successors(Some(cause.as_inner() as &dyn std::error::Error), |it| it.source());
            self.fault(
                cause.spans().map(|(span, _)| *span),
                &causes.last().map(ToString::to_string).unwrap_or_default(),
            )
        })?;
        Ok(module)
    }

    /// Nothing for a place in the stand-in.
    fn line_of(&self, span: Span) -> Option<usize> {
        let start = span.to_range()?.start;
        let in_body = if start < self.directives.len() {
            0
        } else {
            start.checked_sub(self.directives.len() + STAND_IN.len())?
        };
        Some(text::line_at(self.directives, start) + text::line_at(self.body, in_body) - 1)
    }

    fn fault(&self, spans: impl IntoIterator<Item = Span>, cause: &str) -> Error {
        let lines = spans.into_iter().filter(Span::is_defined).map(|span| self.line_of(span)).max();
        let cause = if lines == Some(None) { format!("{SIGNATURE} ({cause})") } else { cause.to_owned() };
        Error::File { path: self.path.to_owned(), cause, missing: false, via: String::new(), line: lines.flatten() }
    }
}

impl Program {
    pub const MOST_VALUES: usize = 256;
    pub const MOST_TEXTURES: usize = 4;

    pub fn new(path: &Path, source: &str) -> Result<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let plain = names::without_comments(source);
        let (directives, body) = names::split_directives(&plain);
        let text = Checked { path, directives, body };
        let module = text.module()?;
        let entries = module.entry_points.iter().skip(1).map(|entry| entry.function.body.span_iter().next());
        let overrides = module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle));
        if let Some(span) =
            entries.map(|first| first.map_or(Span::UNDEFINED, |(_, span)| *span)).chain(overrides).next()
        {
            return Err(text.fault([span], "a material can have no entry point and no override"));
        }
        // What the GPU gets must be sound too, or a save would replace a material that works.
        let renamed = names::set_apart(body);
        Checked { body: &renamed, ..text }.module()?;

        let mut program = Self {
            serial: NEXT.fetch_add(1, Ordering::Relaxed),
            source: [directives, &renamed, "\n"].concat(),
            parameters: Vec::new(),
            textures: Vec::new(),
            reads_time: names::reads_member(body, "time"),
        };
        for (handle, variable) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            if text.line_of(span).is_some() && program.add_variable(&module, variable).is_none() {
                return Err(text.fault([span], RESOURCES));
            }
        }
        Ok(program)
    }

    /// Nothing if the renderer cannot give a material this variable.
    fn add_variable(&mut self, module: &Module, variable: &naga::GlobalVariable) -> Option<()> {
        const PICTURE: TypeInner = TypeInner::Image {
            dim: ImageDimension::D2,
            arrayed: false,
            class: ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: false },
        };
        let name = variable.name.clone()?;
        match (variable.space, variable.binding, &module.types[variable.ty].inner) {
            (AddressSpace::Private, None, _) => {}
            (
                AddressSpace::Uniform,
                Some(ResourceBinding { group: 1, binding: 0 }),
                TypeInner::Struct { members, span },
            ) if *span as usize <= Self::MOST_VALUES * 4 => {
                for member in members {
                    self.add_parameter(module, member.name.clone()?, member.ty, member.offset)?;
                }
            }
            (AddressSpace::Uniform, Some(ResourceBinding { group: 1, binding: 0 }), _) => {
                self.add_parameter(module, name, variable.ty, 0)?;
            }
            (_, Some(ResourceBinding { group: 1, binding: binding @ 1..=4 }), inner) if *inner == PICTURE => {
                self.textures.push((name, binding as usize - 1));
            }
            _ => return None,
        }
        Some(())
    }

    fn add_parameter(&mut self, module: &Module, name: String, kind: Handle<Type>, offset: u32) -> Option<()> {
        let inner = &module.types[kind].inner;
        let item = if let TypeInner::Array { base, .. } = inner { &module.types[*base].inner } else { inner };
        let place = offset as usize / 4..(offset as usize + inner.size(module.to_ctx()) as usize) / 4;
        (item.scalar() == Some(Scalar::F32) && place.end <= Self::MOST_VALUES)
            .then(|| self.parameters.push((name, place)))
    }
}
