//! Makes a module fit for snapshots: exports its mutable globals, and refuses state that a snapshot
//! would miss.

use anyhow::{Result, bail, ensure};
use wasm_encoder::{Encode, ExportKind, RawSection, SectionId};
use wasmparser::{FunctionBody, Operator, Parser, Payload};

use host_core::limits;

/// A mutable global is exported under this prefix and its index.
pub const GLOBAL_PREFIX: &str = "pixelhost global ";

fn check_function(body: &FunctionBody) -> Result<()> {
    let limit = limits::FUNCTION_BYTES;
    ensure!(
        body.as_bytes().len() <= limit,
        "one of its functions is larger than the limit of {}",
        limits::size(limit)
    );
    for operator in body.get_operators_reader()? {
        let name = match operator? {
            Operator::TableGrow { .. } => "table.grow",
            Operator::TableSet { .. } => "table.set",
            Operator::TableFill { .. } => "table.fill",
            Operator::TableCopy { .. } => "table.copy",
            Operator::TableInit { .. } => "table.init",
            Operator::ElemDrop { .. } => "elem.drop",
            Operator::DataDrop { .. } => "data.drop",
            _ => continue,
        };
        bail!(
            "it uses `{name}`, but a game may not change its tables or segments: rewinding could not undo that"
        );
    }
    Ok(())
}

pub fn prepare(module: &[u8]) -> Result<Vec<u8>> {
    ensure!(
        Parser::is_core_wasm(module),
        "it is not a wasm module. `host build DIR` makes one"
    );
    rewrite(module).map_err(
        |why| match why.downcast::<wasmparser::BinaryReaderError>() {
            Ok(why) => anyhow::anyhow!(
                "the file is truncated or damaged ({why}). Build or download it again"
            ),
            Err(other) => other,
        },
    )
}

fn rewrite(module: &[u8]) -> Result<Vec<u8>> {
    let (mut output, mut mutable) = (wasm_encoder::Module::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        match &payload {
            Payload::CodeSectionEntry(body) => check_function(body)?,
            // No global can be imported, so these are numbered from 0.
            Payload::GlobalSection(globals) => {
                ensure!(
                    globals.count() as usize <= limits::GLOBALS,
                    "it has more globals than the limit of {}",
                    limits::GLOBALS
                );
                for (index, global) in (0u32..).zip(globals.clone()) {
                    let ty = global?.ty;
                    ensure!(
                        !(ty.mutable && ty.content_type.is_reference_type()),
                        "it keeps a reference in a mutable global"
                    );
                    mutable.extend(ty.mutable.then_some(index));
                }
            }
            Payload::ExportSection(exports) => {
                let mut data = Vec::new();
                exports
                    .count()
                    .saturating_add(mutable.len() as u32)
                    .encode(&mut data);
                data.extend(&module[exports.original_position()..exports.range().end]);
                for index in &mutable {
                    format!("{GLOBAL_PREFIX}{index}").encode(&mut data);
                    ExportKind::Global.encode(&mut data);
                    index.encode(&mut data);
                }
                output.section(&RawSection {
                    id: SectionId::Export.into(),
                    data: &data,
                });
                continue;
            }
            _ => {}
        }
        if let Some((id, range)) = payload.as_section() {
            let Some(data) = module.get(range) else {
                bail!("the file is truncated. Build or download it again")
            };
            output.section(&RawSection { id, data });
        }
    }
    Ok(output.finish())
}
