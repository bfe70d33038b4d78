//! `?` into and out of our `Result`.

use std::error::Error as StdError;
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use webgl_native::prelude::*;

fn raise<E>(error: E) -> Error
where
    Error: From<E>,
{
    (|| -> Result { Err(error)? })().unwrap_err()
}

#[derive(Debug, thiserror::Error)]
#[error("mine")]
struct Mine(std::rc::Rc<()>);

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Wrapper(#[from] Error);

impl Unpin for Wrapper {}

#[test]
fn any_error_converts_and_keeps_its_message() {
    let (borrowed, lock) = (String::from("mine"), Mutex::new(()));
    let errors = [
        raise(Mine(Default::default())),
        raise(Box::new(Mine(Default::default()))),
        raise(Box::<dyn StdError>::from("mine")),
        raise(Box::<dyn StdError + Send + Sync>::from("mine")),
        raise(anyhow::anyhow!("mine")),
        raise(Wrapper("mine".into())),
        raise(borrowed.as_str()),
        raise(borrowed.clone()),
    ];
    assert_eq!(errors.map(|error| format!("{error:?}")), ["mine"; 8]);
    let chain = "x".parse::<bool>().context("bad flag").unwrap_err();
    assert!(raise(chain).to_string().starts_with("bad flag: provided"));
    let poisoned = PoisonError::new(lock.lock().unwrap());
    assert!(raise(poisoned).to_string().contains("poisoned"));
}

#[test]
fn the_causes_that_we_know_can_be_matched() {
    let context = webgl_native::ContextError::new("no driver");
    assert!(matches!(raise(context), Error::Context(_)));
    let error = raise(std::io::Error::other("a disk"));
    assert!(matches!(error, Error::Other(cause) if cause.is::<std::io::Error>()));
    let error = raise("x".parse::<u8>().unwrap_err());
    assert!(matches!(error, Error::Other(cause) if cause.is::<std::num::ParseIntError>()));
    assert!(matches!(raise(Error::DisplayLost), Error::DisplayLost));
}

#[test]
fn ours_converts_to_boxes_and_to_anyhows() {
    fn through<E: From<Error>>() -> Result<Image, E> {
        Ok(Image::open("absent.png")?)
    }
    assert!(through::<Box<dyn StdError>>().unwrap_err().is::<Error>());
    assert!((through::<Box<dyn StdError + Send + Sync>>().unwrap_err()).is::<Error>());
    assert!(through::<anyhow::Error>().unwrap_err().is::<Error>());
}

#[cfg(feature = "window")]
#[test]
fn a_callback_can_raise_any_error() {
    let window = Window::headless(1, 1);
    window.set_timeout(
        |text| -> Result {
            *text = String::from_utf8(vec![0xFF])?;
            Ok(())
        },
        0,
    );
    assert!(
        window
            .run(String::new())
            .unwrap_err()
            .to_string()
            .contains("utf-8")
    );
}
