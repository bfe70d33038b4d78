//! The canvas and the framebuffers that operations read and write.

use std::rc::Rc;

use webgl_native::gl::Named;
use webgl_native::prelude::*;

use super::watcher::{ImageName, Plane, Watcher, whole};
use crate::compare::history::Key;
use crate::compare::seen::{Drawn, Fact, Operation, Owner, Region, Source, Value};

const MOST_DRAW_BUFFERS: u32 = 8;

impl Watcher {
    /// What every operation depends on.
    pub(super) fn context_facts(&self) -> Vec<Fact> {
        let version = Value::text(if self.gl2.is_some() {
            "WebGL 2"
        } else {
            "WebGL 1"
        });
        let asked = self.attributes;
        let facts = [
            ("the context", version),
            ("the context attribute `alpha`", Value::Bool(asked.alpha)),
            ("the context attribute `depth`", Value::Bool(asked.depth)),
            (
                "the context attribute `stencil`",
                Value::Bool(asked.stencil),
            ),
            (
                "the context attribute `antialias`",
                Value::Bool(asked.antialias),
            ),
            (
                "the context attribute `premultipliedAlpha`",
                Value::Bool(asked.premultiplied_alpha),
            ),
            (
                "the context attribute `preserveDrawingBuffer`",
                Value::Bool(asked.preserve_drawing_buffer),
            ),
        ];
        facts
            .map(|(name, value)| Fact::new(name, value, Key::Setting("get_context", 0)))
            .into()
    }

    pub(super) fn is_canvas(&self, target: GLenum) -> bool {
        self.bound_framebuffer(target).is_null()
    }

    /// `target` is `DRAW_FRAMEBUFFER` or `READ_FRAMEBUFFER`, even in WebGL 1.
    pub(super) fn binding_facts(&self, target: GLenum, facts: &mut Vec<Fact>) {
        let name = match target {
            gl::READ_FRAMEBUFFER => "READ_FRAMEBUFFER_BINDING",
            _ => "FRAMEBUFFER_BINDING",
        };
        let (gl, is_canvas) = (&self.gl, self.is_canvas(target));
        let bound = Value::text(if is_canvas {
            "null (the canvas)"
        } else {
            "a framebuffer"
        });
        facts.push(Fact::new(name, bound, Key::Binding(target, 0)));
        if is_canvas {
            let size = format!(
                "{}x{}",
                gl.drawing_buffer_width(),
                gl.drawing_buffer_height()
            );
            let space = format!("{:?}", gl.drawing_buffer_color_space());
            let all = [
                ("the size of the canvas", Value::text(size), "set_size"),
                (
                    "drawingBufferFormat",
                    Value::Constant(gl.drawing_buffer_format()),
                    "drawing_buffer_storage",
                ),
                (
                    "drawingBufferColorSpace",
                    Value::text(space),
                    "set_drawing_buffer_color_space",
                ),
            ];
            facts.extend(
                all.map(|(name, value, method)| Fact::new(name, value, Key::Setting(method, 0))),
            );
        }
    }

    pub(super) fn plane(&self, target: GLenum, point: GLenum) -> Option<Plane> {
        if self.is_canvas(target) {
            let has = self.gl.get_context_attributes()?;
            let exists = match point {
                gl::DEPTH_ATTACHMENT => has.depth,
                gl::STENCIL_ATTACHMENT => has.stencil,
                _ => point == gl::COLOR_ATTACHMENT0,
            };
            return exists.then_some(Plane {
                point,
                image: None,
                layer: 0,
            });
        }
        let target = if self.gl2.is_some() {
            target
        } else {
            gl::FRAMEBUFFER
        };
        let ask = |point, pname| {
            self.gl
                .get_framebuffer_attachment_parameter(target, point, pname)
        };
        // In WebGL 1, DEPTH_STENCIL_ATTACHMENT is a point of its own.
        let is_shared =
            self.gl2.is_none() && matches!(point, gl::DEPTH_ATTACHMENT | gl::STENCIL_ATTACHMENT);
        let mut points = [point]
            .into_iter()
            .chain(is_shared.then_some(gl::DEPTH_STENCIL_ATTACHMENT));
        let at = points.find(|&it| ask(it, gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE).is_true())?;
        let (name, layer) = match ask(at, gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) {
            Parameter::Texture(texture) => {
                let face = whole(ask(at, gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE));
                let level = whole(ask(at, gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL));
                let layer = self
                    .gl2
                    .as_ref()
                    .map(|_| ask(at, gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER));
                (
                    ImageName::of_texture(&texture, face, level),
                    layer.map_or(0, whole),
                )
            }
            other => (ImageName::of_renderbuffer(other.into_renderbuffer()), 0),
        };
        let image = Some(ImageName {
            is_stencil: point == gl::STENCIL_ATTACHMENT,
            ..name
        });
        Some(Plane {
            point,
            image,
            layer: layer as usize,
        })
    }

    /// The colour planes that are drawn to.
    pub(super) fn color_planes(&self) -> Vec<Plane> {
        let has_many = self.has_promoted(ExtensionId::WebglDrawBuffers);
        let count = if has_many {
            self.ask(gl::MAX_DRAW_BUFFERS).min(MOST_DRAW_BUFFERS)
        } else {
            1
        };
        let drawn = (0..count).filter(|index| !has_many || self.is_on(gl::DRAW_BUFFER0 + index));
        drawn
            .filter_map(|index| self.plane(gl::DRAW_FRAMEBUFFER, gl::COLOR_ATTACHMENT0 + index))
            .collect()
    }

    /// Which of them there are, and what each is.
    pub(super) fn color_facts(&self, planes: &[Plane], facts: &mut Vec<Fact>) {
        let points = Vec::from_iter(
            planes
                .iter()
                .map(|it| format!("COLOR_ATTACHMENT{}", it.point - gl::COLOR_ATTACHMENT0)),
        );
        let key = Key::Framebuffer(
            self.bound_framebuffer(gl::DRAW_FRAMEBUFFER),
            gl::DRAW_BUFFER0,
        );
        facts.push(Fact::new(
            "the list of draw buffers",
            Value::text(format!("[{}]", points.join(", "))),
            key,
        ));
        for plane in planes {
            self.attachment_facts(gl::DRAW_FRAMEBUFFER, plane.point, Some(plane), facts);
        }
    }

    fn owner_of(&self, target: GLenum, point: GLenum) -> (Rc<Owner>, Key) {
        let key = Key::Framebuffer(self.bound_framebuffer(target), point);
        let words = match target {
            gl::READ_FRAMEBUFFER => format!("{} of the framebuffer that is read", Named(point)),
            _ => Named(point).to_string(),
        };
        let causes = vec![
            key.clone().called("the attachment"),
            Key::Binding(target, 0).called("the framebuffer"),
        ];
        (Owner::new(words, causes), key)
    }

    /// The size and format of what is at a point of a framebuffer.
    pub(super) fn attachment_facts(
        &self,
        target: GLenum,
        point: GLenum,
        plane: Option<&Plane>,
        facts: &mut Vec<Fact>,
    ) {
        if self.is_canvas(target) {
            return;
        }
        let (owner, key) = self.owner_of(target, point);
        let mut add =
            |name: &'static str, value, key| facts.push(Fact::new(name, value, key).of(&owner));
        add(
            "",
            Value::text(if plane.is_some() {
                "attached"
            } else {
                "missing"
            }),
            key.clone(),
        );
        let Some(Plane {
            image: Some(name),
            layer,
            ..
        }) = plane
        else {
            return;
        };
        add(
            "FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE",
            Value::Constant(name.face),
            key.clone(),
        );
        add(
            "FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL",
            Value::integer(name.level),
            key.clone(),
        );
        add(
            "FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER",
            Value::integer(*layer as i64),
            key,
        );
        if let Some(image) = self.image(name) {
            let (key, [width, height, _]) = (Key::Call(image.defined_by), image.size);
            add(
                "the size",
                Value::text(format!("{width}x{height}")),
                key.clone(),
            );
            add(
                "the internal format",
                Value::text(image.format.0.to_string()),
                key.clone(),
            );
            add("RENDERBUFFER_SAMPLES", Value::integer(image.samples), key);
        }
    }

    /// What a plane holds before an operation. Unless that `is_read`, it is taken to matter only
    /// between the draws that make one picture: a target is often reused with no clear.
    pub(super) fn content_facts(
        &self,
        target: GLenum,
        plane: &Plane,
        is_read: bool,
        facts: &mut Vec<Fact>,
    ) {
        if let Some(image) = plane.image.as_ref().and_then(|it| self.image(it))
            && (image.is_being_drawn.take() || is_read)
        {
            let (owner, key) = self.owner_of(target, plane.point);
            facts.push(Fact::new("the image", Value::Image(Some(image)), key).of(&owner));
        }
    }

    /// What a blit or a copy reads at `point`, where a colour stands for the read buffer.
    pub(super) fn read_facts(&self, point: GLenum, facts: &mut Vec<Fact>) {
        let target = gl::READ_FRAMEBUFFER;
        let point = match point {
            gl::COLOR_ATTACHMENT0 if self.gl2.is_some() && !self.is_canvas(target) => {
                let (point, key) = (
                    self.ask(gl::READ_BUFFER),
                    Key::Framebuffer(self.bound_framebuffer(target), gl::READ_BUFFER),
                );
                facts.push(Fact::new("READ_BUFFER", Value::Constant(point), key));
                point
            }
            _ => point,
        };
        if let Some(plane) = self.plane(target, point) {
            self.content_facts(target, &plane, true, facts);
        }
    }

    pub(super) fn note_drawn(&mut self, plane: &Plane, operation: &Operation) {
        if let Some(name) = &plane.image
            && let Some(image) = self.image(name)
        {
            let region = Region {
                origin: [0, 0, plane.layer],
                size: [image.size[0], image.size[1], 1],
            };
            let drawn = Drawn {
                serial: operation.serial,
                title: operation.title.clone(),
                point: plane.point,
            };
            self.write_image(name, region, Source::Drawn(drawn));
        }
    }
}
