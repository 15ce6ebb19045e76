//! Compiles the shaders in this folder, and says how they read facets and figures.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderError, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc,
    UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use crate::viewer::frame::{Facet, Figure};

/// An instance's size in bytes, and its fields in order.
type Instance = (usize, [(&'static str, VertexFormat); 4]);

const FACET: Instance = (
    size_of::<Facet>(),
    [
        ("first", VertexFormat::Float2),
        ("second", VertexFormat::Float2),
        ("third", VertexFormat::Float2),
        ("colour", VertexFormat::Byte4),
    ],
);
const FIGURE: Instance = (
    size_of::<Figure>(),
    [
        ("position", VertexFormat::Float2),
        ("motion", VertexFormat::Byte4),
        ("colour", VertexFormat::Byte4),
        ("marks", VertexFormat::Byte4),
    ],
);

pub struct Pipelines {
    pub fill: Pipeline,
    pub edge: Pipeline,
    pub wall: Pipeline,
    pub hazard: Pipeline,
    pub glow: Pipeline,
    pub figure: Pipeline,
}

impl Pipelines {
    pub fn new(card: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        Ok(Self {
            fill: pipeline(card, include_str!("fill.glsl"), FACET)?,
            edge: pipeline(card, include_str!("edge.glsl"), FACET)?,
            wall: pipeline(card, include_str!("wall.glsl"), FACET)?,
            hazard: pipeline(card, include_str!("hazard.glsl"), FACET)?,
            glow: pipeline(card, include_str!("glow.glsl"), FIGURE)?,
            figure: pipeline(card, include_str!("figure.glsl"), FIGURE)?,
        })
    }
}

/// `source` holds both stages, and gives colours already multiplied by their opacity.
fn pipeline(
    card: &mut dyn RenderingBackend,
    source: &str,
    (bytes, fields): Instance,
) -> Result<Pipeline, ShaderError> {
    let common = include_str!("common.glsl");
    let [vertex, fragment] = ["VERTEX", "FRAGMENT"]
        .map(|stage| format!("#version 100\n#define {stage}\n{common}{source}"));
    let uniforms =
        ["view", "style", "clock"].map(|name| UniformDesc::new(name, UniformType::Float4));
    let meta = ShaderMeta {
        images: Vec::new(),
        uniforms: UniformBlockLayout { uniforms: uniforms.into() },
    };
    let shader =
        card.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta)?;

    let instances =
        BufferLayout { stride: bytes as i32, step_func: VertexStep::PerInstance, step_rate: 1 };
    let mut attributes = vec![VertexAttribute::new("corner", VertexFormat::Float2)];
    attributes.extend(fields.map(|(name, format)| VertexAttribute::with_buffer(name, format, 1)));
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
    let layouts = [BufferLayout::default(), instances];
    Ok(card.new_pipeline(
        &layouts,
        &attributes,
        shader,
        PipelineParams { color_blend, ..Default::default() },
    ))
}
