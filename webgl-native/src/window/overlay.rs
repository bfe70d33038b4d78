//! Shows what a window has over its canvas, on its screen or in a picture.

use webgl_api::ContextAttributes;

use super::view::View;
use crate::controls::{Picture, Viewport};
use crate::driver::{BatchingDriver, Overlay};
use crate::{Alpha, Bitmap, ContextError, Image, Result, platform};

impl View {
    fn measure(&self) -> Viewport {
        match &self.screen {
            Some(screen) => Viewport {
                pixels: screen.pixel_size(),
                scale: screen.scale() as f32,
            },
            None => Viewport {
                pixels: (self.canvas.client_width(), self.canvas.client_height()),
                scale: 1.0,
            },
        }
    }

    /// What input is aimed at. On a screen, that is what the user last saw.
    pub(super) fn viewport(&self) -> Viewport {
        let seen = self.layer.painted_on().filter(|_| self.screen.is_some());
        seen.unwrap_or_else(|| self.measure())
    }

    /// Brings up to date what the screen will show over the canvas.
    pub(super) fn paint_overlay(&self) {
        if let Some(screen) = &self.screen {
            screen.set_overlay(match self.layer.is_empty() {
                true => Overlay::default(),
                false => self.layer.paint(self.measure(), Overlay::default()),
            });
        }
    }

    /// Draws the overlay on `picture` in a context of its own, so it needs nothing of the canvas's.
    pub(super) fn with_overlay(&self, picture: Image) -> Result<Image> {
        let (viewport, mut under) = (self.measure(), Overlay::default());
        Picture::new(picture).paint(viewport, &mut under);
        let context = platform::create_headless(None).map_err(ContextError::new)?;
        let driver = BatchingDriver::new(context, &ContextAttributes::default())?;
        driver.set_overlay(self.layer.paint(viewport, under));
        let rgba = (driver.overlay_picture(viewport.pixels))
            .map_err(|why| format!("cannot draw the window's overlay: {why}"))?;
        let (width, height) = viewport.pixels;
        Ok(Bitmap::new(width, height, rgba, Alpha::Straight)?.into())
    }
}
