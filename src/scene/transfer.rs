//! How a scene's large arrays are serialised, on their way from a browser's worker: as the bytes that they are.

use std::borrow::Cow;

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub mod bytes {
    use super::*;

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}

#[derive(Deserialize, Serialize)]
#[serde(bound = "")]
pub struct Packed<'a, T: Pod>(#[serde(with = "packed")] pub Cow<'a, [T]>);

mod packed {
    use super::*;
    pub use bytes::serialize;

    pub fn deserialize<'de, 'a, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'a, [T]>, D::Error> {
        bytes::deserialize(deserializer).map(Cow::Owned)
    }
}

pub mod images {
    use image::{ImageBuffer, Pixel};

    use super::*;

    type Image<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

    pub fn serialize<P: Pixel<Subpixel: Pod>, S: Serializer>(all: &[Image<P>], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(all.iter().map(|image| (image.dimensions(), Packed(image.as_raw().into()))))
    }

    pub fn deserialize<'de, P: Pixel<Subpixel: Pod>, D: Deserializer<'de>>(from: D) -> Result<Vec<Image<P>>, D::Error> {
        let image = |((width, height), Packed(texels)): (_, Packed<_>)| {
            ImageBuffer::from_raw(width, height, texels.into_owned())
                .ok_or_else(|| serde::de::Error::custom("an image is cut short"))
        };
        Vec::deserialize(from)?.into_iter().map(image).collect()
    }
}
