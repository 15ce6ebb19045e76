//! Draws floors and frames on the graphics card, each layer as one instanced call.

mod pipelines;

use std::sync::Arc;

use bytemuck::Pod;
use macroquad::miniquad::{
    Bindings, BufferId, BufferSource, BufferType, BufferUsage, PassAction, Pipeline,
    RenderingBackend, ShaderError, UniformsSource, window,
};

use super::camera::View;
use super::frame::{Facet, Frame, Tint};
use super::scenery::Scenery;
use crate::palette;
use pipelines::Pipelines;

/// One pane's picture.
pub struct Shot {
    pub view: View,
    pub scenery: Arc<Scenery>,
    pub frame: Arc<Frame>,
    /// Seconds, zero or less: people are drawn back along their way, so that they glide between steps.
    pub lag: f32,
    pub tint: Tint,
}

/// Instances on the card.
#[derive(Default)]
struct Batch {
    buffer: Option<BufferId>,
    count: usize,
}

/// What is on the card for one scenery or frame, and which that is.
struct Uploaded<T, const N: usize> {
    source: Option<Arc<T>>,
    batches: [Batch; N],
}

pub struct Graphics {
    pipelines: Pipelines,
    square: BufferId,
    indices: BufferId,
    panes: Vec<(Uploaded<Scenery, 5>, Uploaded<Frame, 7>)>,
}

impl Graphics {
    pub fn new(card: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let corners: [f32; 8] = [-1.0, -1.0, 1.0, -1.0, 1.0, 1.0, -1.0, 1.0];
        let indices: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let mut fixed = |kind, source| card.new_buffer(kind, BufferUsage::Immutable, source);
        Ok(Self {
            square: fixed(BufferType::VertexBuffer, BufferSource::slice(&corners)),
            indices: fixed(BufferType::IndexBuffer, BufferSource::slice(&indices)),
            pipelines: Pipelines::new(card)?,
            panes: Vec::new(),
        })
    }

    /// Clears the window and draws the shots. `density` is the pixels to a point.
    pub fn draw(&mut self, card: &mut dyn RenderingBackend, shots: &[Shot], density: f32) {
        let [r, g, b] = palette::BACKGROUND.map(|part| f32::from(part) / 255.0);
        card.begin_default_pass(PassAction::clear_color(r, g, b, 1.0));
        for (pane, shot) in shots.iter().enumerate() {
            self.upload(card, pane, shot);
            self.draw_shot(card, pane, shot, density);
        }
        card.end_render_pass();
    }

    fn upload(&mut self, card: &mut dyn RenderingBackend, pane: usize, shot: &Shot) {
        let (scenery, frame) = (&shot.scenery, &shot.frame);
        if self.panes.len() <= pane {
            self.panes.push((Uploaded::new(), Uploaded::new()));
        }
        if let Some([solids, walls, fills, places, edges]) = self.panes[pane].0.renew(scenery) {
            solids.fill(card, &scenery.solids);
            walls.fill(card, &scenery.walls);
            places.fill(card, &scenery.places);
            fills.fill(card, &scenery.fills);
            edges.fill(card, &scenery.edges);
        }
        if let Some([hazards, shut, doors, routes, outlines, crushed, figures]) =
            self.panes[pane].1.renew(frame)
        {
            let all = scenery.doors.iter().zip(&frame.doors_open);
            let closed = all.clone().filter(|(_, open)| !**open).flat_map(|([fills, _], _)| fills);
            shut.fill(card, &closed.copied().collect::<Vec<Facet>>());
            doors.fill(
                card,
                &all.flat_map(|([_, edges], _)| edges).copied().collect::<Vec<Facet>>(),
            );
            hazards.fill(card, &frame.hazards);
            routes.fill(card, &frame.routes);
            outlines.fill(card, &frame.outlines);
            crushed.fill(card, &frame.crushed);
            figures.fill(card, &frame.figures);
        }
    }

    fn draw_shot(&self, card: &mut dyn RenderingBackend, pane: usize, shot: &Shot, density: f32) {
        let (View { camera, rect }, height) = (shot.view, window::screen_size().1);
        let area = [rect.left() * density, height - rect.bottom() * density];
        let [x, y] = area.map(|pixels| pixels.round() as i32);
        let [w, h] = [rect.width(), rect.height()].map(|points| (points * density).round() as i32);
        card.apply_viewport(x, y, w.max(1), h.max(1));
        card.apply_scissor_rect(x, y, w.max(1), h.max(1));

        let (centre, scale) = ((camera.centre - shot.frame.origin).as_vec2(), camera.scale as f32);
        let view = [centre.x, centre.y, 2.0 * scale / rect.width(), 2.0 * scale / rect.height()];
        // An `f32` of a long run's time would make the flames jerk.
        let clock = [shot.lag, (shot.frame.time % 1000.0) as f32 + shot.lag, 0.0, 0.0];
        // `size` is a line's width in points, or the radius of a wall or a glow in metres.
        let mut layer = |pipeline: &Pipeline, batch: &Batch, opacity: f32, size: f32| {
            let Some(instances) = batch.buffer.filter(|_| batch.count > 0) else { return };
            let style = [(scale * density).recip(), density, opacity, size];
            card.apply_pipeline(pipeline);
            card.apply_bindings(&Bindings {
                vertex_buffers: vec![self.square, instances],
                index_buffer: self.indices,
                images: Vec::new(),
            });
            card.apply_uniforms(UniformsSource::table(&[view, style, clock]));
            let is_triangle = [self.pipelines.fill, self.pipelines.hazard].contains(pipeline);
            card.draw(0, if is_triangle { 3 } else { 6 }, batch.count as i32);
        };
        let Pipelines { fill, edge, wall, hazard, glow, figure } = &self.pipelines;
        let [solids, walls, floor, places, faces] = &self.panes[pane].0.batches;
        let [hazards, shut, doors, routes, outlines, crushed, figures] =
            &self.panes[pane].1.batches;
        let (strength, reach) = if shot.tint == Tint::Emotion { (0.13, 1.1) } else { (0.16, 1.7) };
        // Outlines fade as they shrink, or they would hide the people.
        let near = (scale / 24.0).clamp(0.35, 1.0);
        // The floor covers the inner half of each wall.
        layer(fill, solids, 1.0, 0.0);
        layer(wall, walls, 1.0, palette::wall_weight(scale));
        layer(fill, floor, 1.0, 0.0);
        layer(hazard, hazards, 1.0, 0.0);
        layer(fill, places, 1.0, 0.0);
        // A glow no wider than a dot would be hidden by it.
        if reach * scale > 2.0 {
            layer(glow, figures, strength, reach);
        }
        layer(glow, crushed, 0.7, (7.0 / scale).max(0.9));
        layer(fill, outlines, 0.08, 0.0);
        layer(edge, outlines, 0.45 * near, 1.0);
        layer(edge, routes, 0.35, 1.2);
        layer(edge, faces, 1.0, 1.1);
        layer(fill, shut, 1.0, 0.0);
        layer(edge, doors, 0.8, 1.2);
        layer(figure, figures, 1.0, 0.0);
    }
}

impl<T, const N: usize> Uploaded<T, N> {
    fn new() -> Self {
        Self { source: None, batches: std::array::from_fn(|_| Batch::default()) }
    }

    /// The batches to fill, unless they already hold `source`.
    fn renew(&mut self, source: &Arc<T>) -> Option<&mut [Batch; N]> {
        let old = self.source.replace(Arc::clone(source));
        old.is_none_or(|old| !Arc::ptr_eq(&old, source)).then_some(&mut self.batches)
    }
}

impl Batch {
    fn fill<T: Pod>(&mut self, card: &mut dyn RenderingBackend, instances: &[T]) {
        self.count = instances.len();
        if let Some(small) =
            self.buffer.take_if(|old| card.buffer_size(*old) < size_of_val(instances))
        {
            card.delete_buffer(small);
        }
        let buffer = *self.buffer.get_or_insert_with(|| {
            let room = BufferSource::empty::<T>(instances.len().next_power_of_two());
            card.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room)
        });
        card.buffer_update(buffer, BufferSource::slice(instances));
    }
}
