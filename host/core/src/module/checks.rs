//! What a valid module must keep to in order to be a game.

use anyhow::{Result, bail, ensure};
use sdk::abi::MODULE;
use wasmparser::{ExternalKind, FunctionBody, Import, Operator, TypeRef};

use super::abi::{self, Signature, export};
use super::complexity;
use super::survey::Survey;
use crate::engine::PAGE_BYTES;
use crate::guest::Fault;
use crate::limits;
use crate::text::quote;

pub fn check(survey: &Survey) -> Result<()> {
    complexity::check(&survey.complexities)?;
    for import in &survey.imports {
        check_import(survey, import)?;
    }
    check_exports(survey)?;
    check_globals(survey)?;
    for body in &survey.bodies {
        check_instructions(body)?;
    }
    Ok(check_sizes(survey)?)
}

pub fn check_function_size(body: &FunctionBody) -> Result<()> {
    ensure!(
        body.as_bytes().len() <= limits::FUNCTION_BYTES,
        "one of its functions is larger than the limit of {}",
        limits::size(limits::FUNCTION_BYTES)
    );
    Ok(())
}

/// How to keep the toolchain that is known to add this import from adding it.
fn advice(import: &Import) -> &'static str {
    match (import.module, import.name, import.ty) {
        (_, _, TypeRef::Memory(_)) => {
            "a game exports its own memory. Drop `--import-memory` from the linker's flags, or \
             `--importMemory` from AssemblyScript's"
        }
        (_, _, TypeRef::Table(_)) => {
            "a game has its own table. Drop `--import-table`, `-shared` and `-fPIC` from the flags, \
             or `--importTable` from AssemblyScript's"
        }
        (_, _, TypeRef::Global(_)) => {
            "a game is linked statically. Drop `-shared` and `-fPIC` from the flags"
        }
        ("env", "abort", _) => {
            "with AssemblyScript, pass `--use abort=`. In C, call `__builtin_trap()` instead, and \
             drop `--allow-undefined` from the linker's flags"
        }
        ("env", "seed" | "trace" | "console.log" | "Date.now", _) => {
            "AssemblyScript adds it for `Math.random`, `trace`, `console` and `Date`. Use the seed \
             of `ph_start` and the import `say` instead"
        }
        ("env", "memset" | "memcpy" | "memmove", _) => "with clang, pass `-mbulk-memory`",
        (module, _, _) if module.starts_with("wasi") => {
            "There is no WASI: build for wasm32-unknown-unknown"
        }
        (module, _, _) if module.contains("wbindgen") => {
            "a crate uses wasm-bindgen, which needs a browser. Turn off its `js` feature"
        }
        _ => "drop `--allow-undefined` from the linker's flags to see what refers to it",
    }
}

fn check_import(survey: &Survey, import: &Import) -> Result<()> {
    let name = quote(&format!("{}.{}", import.module, import.name));
    let signature = abi::IMPORTS.iter().find(|known| known.name == import.name);
    match (import.module, signature) {
        (MODULE, None) => bail!("it has the unknown import {name}. Was it built for a newer host?"),
        (MODULE, Some(signature)) => {
            let wanted = signature.func_type();
            let fits =
                matches!(import.ty, TypeRef::Func(index) if survey.types[index as usize] == wanted);
            ensure!(
                fits,
                "{name} has an incompatible import type: it must be {wanted}"
            );
            Ok(())
        }
        (_, Some(_)) if import.module == "env" => bail!(
            "it has the unknown import {name}\n  = help: declare it with the import module `{MODULE}`"
        ),
        _ => bail!(
            "it has the unknown import {name}. A game imports only from `{MODULE}`\n  = help: {}",
            advice(import)
        ),
    }
}

fn check_exports(survey: &Survey) -> Result<()> {
    for Signature { name, .. } in abi::REQUIRED_EXPORTS {
        ensure!(
            survey.export(ExternalKind::Func, name).is_some(),
            "the export `{name}` is missing. Does the game call `sdk::export!`?"
        );
    }
    for signature in abi::REQUIRED_EXPORTS.iter().chain(&abi::OPTIONAL_EXPORTS) {
        if let Some(function) = survey.export(ExternalKind::Func, signature.name) {
            let wanted = signature.func_type();
            ensure!(
                *survey.type_of(function) == wanted,
                "its export `{}` has the wrong type: it must be {wanted}",
                signature.name
            );
        }
    }
    ensure!(
        survey
            .export(ExternalKind::Memory, export::MEMORY)
            .is_some(),
        "the export `memory` is missing"
    );
    for found in &survey.exports {
        ensure!(
            !found.name.starts_with(export::ADDED_PREFIX),
            "it exports {}, but such names are the host's",
            quote(found.name)
        );
    }
    Ok(())
}

fn check_globals(survey: &Survey) -> Result<()> {
    ensure!(
        survey.globals.len() <= limits::GLOBALS,
        "it has more globals than the limit of {}",
        limits::GLOBALS
    );
    for global in &survey.globals {
        ensure!(
            !(global.mutable && global.content_type.is_reference_type()),
            "it keeps a reference in a mutable global, and a snapshot could not hold that"
        );
    }
    Ok(())
}

/// A snapshot holds only memory and globals.
fn check_instructions(body: &FunctionBody) -> Result<()> {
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
            "it uses `{name}`, but a game may not change its tables or segments: rewinding could \
             not undo that"
        );
    }
    Ok(())
}

/// Asking for too much is a fault, whether a game does it at once or while it runs.
fn check_sizes(survey: &Survey) -> Result<(), Fault> {
    let pages = survey.memory.map_or(0, |memory| memory.initial);
    if pages > (limits::MEMORY_BYTES / PAGE_BYTES) as u64 {
        return Err(Fault::of_game(format!(
            "it wants more memory than the limit of {}",
            limits::size(limits::MEMORY_BYTES)
        )));
    }
    let limit = limits::TABLE_ENTRIES;
    if survey.table_sizes.iter().any(|&size| size > limit as u64) {
        return Err(Fault::of_game(format!(
            "it wants a table larger than the limit of {limit} entries"
        )));
    }
    Ok(())
}
