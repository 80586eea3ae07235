//! Lists the SDK's sources, so that the binary can carry a copy for `host new`.

use std::path::Path;
use std::{env, fs, io};

fn list(sdk: &Path, name: &str, entries: &mut Vec<String>) -> io::Result<()> {
    let path = sdk.join(name);
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            list(
                sdk,
                &format!("{name}/{}", entry?.file_name().to_string_lossy()),
                entries,
            )?;
        }
    } else if name.ends_with(".rs") || name.ends_with(".toml") {
        entries.push(format!("({name:?}, include_str!({path:?}))"));
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let folder =
        |variable| env::var_os(variable).ok_or_else(|| io::Error::other("run this through cargo"));
    let (sdk, mut entries) = (
        Path::new(&folder("CARGO_MANIFEST_DIR")?).join("../sdk"),
        Vec::new(),
    );
    for name in ["Cargo.toml", "src", "macros/Cargo.toml", "macros/src"] {
        println!("cargo::rerun-if-changed=../sdk/{name}");
        list(&sdk, name, &mut entries)?;
    }
    entries.sort();
    fs::write(
        Path::new(&folder("OUT_DIR")?).join("sdk_files.rs"),
        format!("&[{}]", entries.join(",\n")),
    )
}
