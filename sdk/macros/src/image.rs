//! `png!`

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use png::{Decoder, Transformations};
use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

const MAX_SIDE: u32 = 2048;

fn read(path: &Path) -> Result<TokenStream, Box<dyn Error>> {
    let mut decoder = Decoder::new(Cursor::new(std::fs::read(path)?));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if width.max(height) > MAX_SIDE {
        return Err(
            format!("it is {width}x{height}, and the limit is {MAX_SIDE} pixels a side").into(),
        );
    }
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    let pixels = bytes[..frame.buffer_size()]
        .chunks(frame.color_type.samples())
        .flat_map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [blue, green, red, 255],
            _ => [pixel[2], pixel[1], pixel[0], pixel[3]],
        });
    // The top bit of the alpha is the bit that makes a sprite's pixel visible.
    let pixels: Vec<u8> = pixels.collect();
    let pixels = pixels
        .as_chunks()
        .0
        .iter()
        .map(|pixel| u32::from_le_bytes(*pixel));
    let (width, height) = (frame.width as i32, frame.height as i32);
    Ok(quote!(::sdk::internal::sprite(#width, #height, &[#(#pixels),*])))
}

pub fn expand(name: LitStr) -> syn::Result<TokenStream> {
    let path =
        Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(name.value());
    let sprite = read(&path).map_err(|why| {
        syn::Error::new_spanned(&name, format!("cannot read {}: {why}", path.display()))
    })?;
    let path = path.to_string_lossy();
    Ok(quote!({
        // Tells cargo to build again when the file changes.
        const _: &[u8] = include_bytes!(#path);
        #sprite
    }))
}
