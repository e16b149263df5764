//! Shows the picture of the cells behind the panels, pixel for pixel.

use egui::Pos2;
use macroquad::miniquad::{
    Bindings, BufferLayout, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode,
    PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta, ShaderSource,
    UniformBlockLayout, VertexAttribute, VertexFormat, window,
};

use crate::render::Image;

const VERTEX: &str = "#version 100
attribute vec2 corner;
varying highp vec2 place;
void main() {
    place = corner;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}";

const FRAGMENT: &str = "#version 100
varying highp vec2 place;
uniform lowp sampler2D picture;
void main() {
    gl_FragColor = texture2D(picture, place);
}";

const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
const TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];

pub struct Screen {
    pipeline: Pipeline,
    bindings: Bindings,
}

impl Screen {
    pub fn new(backend: &mut dyn RenderingBackend) -> Self {
        let (vertex, fragment) = (VERTEX, FRAGMENT);
        let meta = ShaderMeta {
            images: vec!["picture".into()],
            uniforms: UniformBlockLayout {
                uniforms: Vec::new(),
            },
        };
        let shader = backend.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
        let pipeline = backend.new_pipeline(
            &[BufferLayout::default()],
            &[VertexAttribute::new("corner", VertexFormat::Float2)],
            shader.expect("the shader is plainer than macroquad's own"),
            PipelineParams::default(),
        );
        let texture = backend.new_texture_from_rgba8(1, 1, &[0; 4]);
        backend.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        let mut buffer = |kind, data| backend.new_buffer(kind, BufferUsage::Immutable, data);
        let bindings = Bindings {
            vertex_buffers: vec![buffer(
                BufferType::VertexBuffer,
                BufferSource::slice(&CORNERS),
            )],
            index_buffer: buffer(BufferType::IndexBuffer, BufferSource::slice(&TRIANGLES)),
            images: vec![texture],
        };
        Self { pipeline, bindings }
    }

    pub fn load(&self, backend: &mut dyn RenderingBackend, image: &Image) {
        let (texture, (width, height)) = (self.bindings.images[0], (image.width(), image.height()));
        match backend.texture_size(texture) == (width, height) {
            true => backend.texture_update(texture, image.rgba()),
            false => backend.texture_resize(texture, width, height, Some(image.rgba())),
        }
    }

    /// Draws with its top-left corner at `corner`, in physical pixels.
    pub fn draw(&self, backend: &mut dyn RenderingBackend, corner: Pos2) {
        let (width, height) = backend.texture_size(self.bindings.images[0]);
        let (width, height) = (width as i32, height as i32);
        let from_bottom = window::screen_size().1 as i32 - corner.y as i32 - height;
        backend.begin_default_pass(PassAction::Nothing);
        backend.apply_pipeline(&self.pipeline);
        backend.apply_viewport(corner.x as i32, from_bottom, width, height);
        backend.apply_bindings(&self.bindings);
        backend.draw(0, TRIANGLES.len() as i32, 1);
        backend.end_render_pass();
    }
}
