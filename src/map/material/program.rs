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
    /// The WGSL, with names that cannot clash with the renderer's.
    pub source: String,
    /// Each name's place among the uniform's numbers.
    pub parameters: Vec<(String, Range<usize>)>,
    /// Each name's binding, counted from the first for a texture.
    pub textures: Vec<(String, usize)>,
    pub reads_time: bool,
}

impl Program {
    pub const MOST_VALUES: usize = 256;
    pub const MOST_TEXTURES: usize = 4;

    pub fn new(path: &Path, source: &str) -> Result<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let source = source.trim_start_matches('\u{feff}');
        let line_of = |span: Span| Some(text::line_at(source, span.to_range()?.start.checked_sub(STAND_IN.len())?));
        let fault = |line: Option<usize>, cause: String| {
            let cause = if line.is_some() { cause } else { format!("{SIGNATURE} ({cause})") };
            Error::File { path: path.to_owned(), cause, missing: false, via: String::new(), line }
        };
        let module = naga::front::wgsl::parse_str(&[STAND_IN, source].concat())
            .map_err(|cause| fault(cause.labels().filter_map(|(span, _)| line_of(span)).max(), cause.to_string()))?;
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|cause| {
            let causes = std::iter::successors(Some(cause.as_inner() as &dyn std::error::Error), |it| it.source());
            let innermost = causes.last().map(ToString::to_string).unwrap_or_default();
            fault(cause.spans().filter_map(|(span, _)| line_of(*span)).last(), innermost)
        })?;
        let entries = module.entry_points.iter().skip(1).map(|entry| entry.function.body.span_iter().next());
        let overrides = module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle));
        if let Some(span) =
            entries.map(|first| first.map_or(Span::UNDEFINED, |(_, span)| *span)).chain(overrides).next()
        {
            return Err(fault(line_of(span), "a material can have no entry point and no override".to_owned()));
        }

        let mut program = Self {
            serial: NEXT.fetch_add(1, Ordering::Relaxed),
            source: names::set_apart(source),
            parameters: Vec::new(),
            textures: Vec::new(),
            reads_time: names::reads_member(source, "time"),
        };
        for (handle, variable) in module.global_variables.iter() {
            let line = line_of(module.global_variables.get_span(handle));
            if line.is_some() && program.add_variable(&module, variable).is_none() {
                return Err(fault(line, RESOURCES.to_owned()));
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
                TypeInner::Struct { members, .. },
            ) => {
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
